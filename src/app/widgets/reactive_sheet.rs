//! A Reactive combat in a panel: each unit's strength, the column, and the dice.

use bevy_egui::egui::{self, Color32, RichText, Sense, Ui, vec2};

use super::{
    ledger,
    roll_strip::{self, Square},
};
use crate::{
    app::theme::{self, DEEP, MUTED},
    art::pips,
    english,
    knowledge::SideView,
    model::{
        Setup,
        reactive::{Combat, CombatResult, CombatStrengths, Share},
    },
};

pub fn result_colour(result: CombatResult) -> Color32 {
    let [red, green, blue] = [
        [0x26, 0x6b, 0x3a],
        [0x45, 0x8d, 0x52],
        [0xa8, 0x74, 0x1c],
        [0x5a, 0x62, 0x6e],
        [0xa8, 0x3a, 0x34],
    ][result as usize];
    Color32::from_rgb(red, green, blue)
}

pub fn shares(ui: &mut Ui, view: &SideView, title: &str, shares: &[Share]) {
    ledger(
        ui,
        theme::strong(title, 13.0),
        theme::strong(
            shares.iter().map(Share::strength).sum::<u32>().to_string(),
            13.0,
        ),
    );
    for share in shares {
        let reasons: Vec<String> = share
            .adjustments
            .iter()
            .map(|adjustment| adjustment.words())
            .collect();
        ledger(
            ui,
            format!("   {}", view.unit(share.unit).name()),
            share.strength().to_string(),
        );
        if !reasons.is_empty() {
            ui.label(
                RichText::new(format!("      {}: {}", share.printed, reasons.join("; ")))
                    .size(11.5)
                    .color(MUTED),
            );
        }
    }
}

pub fn strengths(ui: &mut Ui, view: &SideView, strengths: &CombatStrengths) {
    shares(ui, view, "Attack", &strengths.attack);
    shares(ui, view, "Defence", &strengths.defence);
}

/// A column of the table: each roll with its result and its chance, and the one that fell lit up.
pub fn column(ui: &mut Ui, setup: &Setup, column: usize, is_bombardment: bool, fell: Option<u8>) {
    let Some(rules) = setup.rules.reactive() else {
        return;
    };
    roll_strip::show(ui, setup.dice, fell, |roll| {
        let result = rules.tables.result(column, roll);
        let meaning = english::capitalised(&format!("{}.", result.meaning(is_bombardment)));
        Square {
            result: result.code().to_owned(),
            meaning,
            tint: Some(result_colour(result)),
        }
    });
}

fn die(ui: &mut Ui, face: u8, is_averaging: bool) {
    let (rect, _) = ui.allocate_exact_size(vec2(26.0, 26.0), Sense::hover());
    ui.painter().rect_filled(
        rect,
        5.0,
        if is_averaging {
            Color32::from_rgb(0xff, 0xd9, 0x77)
        } else {
            theme::BRIGHT
        },
    );
    for pip in pips(face) {
        ui.painter()
            .circle_filled(rect.center() + vec2(pip.x, pip.y) * 13.0, 2.4, DEEP);
    }
}

/// A combat that has been rolled, with its reasons.
pub fn fought(ui: &mut Ui, view: &SideView, combat: &Combat) {
    let Some(rules) = view.setup.rules.reactive() else {
        return;
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    let title = format!(
        "{} at {}",
        combat.name(),
        view.setup.map.name_of(combat.at())
    );
    ledger(
        ui,
        theme::strong(title, 14.0),
        theme::strong(rules.tables.column_name(combat.column), 14.0),
    );
    strengths(ui, view, &combat.strengths);
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        combat
            .dice
            .iter()
            .enumerate()
            .for_each(|(index, &face)| die(ui, face, index == 0 && combat.dice.len() > 1));
        let reading = match combat.dice[..] {
            [middling, plain] if plain > middling => {
                format!(
                    "{middling}, and 1 more as the white die is higher: {}",
                    combat.roll
                )
            }
            [middling, plain] if plain < middling => {
                format!(
                    "{middling}, and 1 less as the white die is lower: {}",
                    combat.roll
                )
            }
            _ => format!("Rolled {}", combat.roll),
        };
        ui.add(egui::Label::new(theme::muted(reading)).wrap());
    });
    ui.add_space(4.0);
    column(
        ui,
        &view.setup,
        combat.column,
        combat.attack.is_bombardment(),
        Some(combat.roll),
    );
    ui.label(english::capitalised(&format!("{}.", combat.meaning())));
}
