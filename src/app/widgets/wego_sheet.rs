//! A WEGO battle's arithmetic, line by line: before it for the odds, and after it for the reasons.

use bevy_egui::egui::{RichText, Ui};

use super::{
    ledger,
    roll_strip::{self, Square},
};
use crate::{
    app::theme::{BAD, GOOD, MUTED},
    model::{BattleKind, Intensity, Line, Modifier, Push, Role, Setup, decimal},
};

pub fn total<Who>(lines: &[Line<Who>]) -> f64 {
    lines.iter().map(|line| line.modified().as_f64()).sum()
}

/// A multiplier, green if it helps the reader.
pub fn factor(ui: &mut Ui, name: &str, factor: f64, is_ours: bool) {
    let colour = if (factor > 1.0) == is_ours { GOOD } else { BAD };
    ledger(
        ui,
        RichText::new(format!("   {name}")).color(MUTED),
        RichText::new(format!("×{}", decimal(factor, 2))).color(colour),
    );
}

/// One side's lines. A modifier that all its troops share is shown once, after them.
pub fn lines<Who>(ui: &mut Ui, lines: &[Line<Who>], name: impl Fn(&Who) -> String, is_ours: bool) {
    let (troops, fire): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line.role == Role::Troops);
    let is_shared =
        |modifier: &&(Modifier, u16)| troops.iter().all(|line| line.modifiers.contains(modifier));
    let show = |ui: &mut Ui, &(modifier, percent): &(Modifier, u16)| {
        factor(ui, modifier.name(), f64::from(percent) / 100.0, is_ours)
    };
    let power = |ui: &mut Ui, line: &Line<Who>, sign: &str| {
        let figure = format!("{sign}{}", decimal(line.power.as_f64(), 1));
        ledger(ui, name(&line.who), figure)
            .on_hover_text("Its printed value, reduced by losses, fatigue and want of supply");
    };
    for line in &troops {
        power(ui, line, "");
        line.modifiers
            .iter()
            .filter(|modifier| !is_shared(modifier))
            .for_each(|modifier| show(ui, modifier));
    }
    troops
        .first()
        .into_iter()
        .flat_map(|line| &line.modifiers)
        .filter(is_shared)
        .for_each(|modifier| show(ui, modifier));
    for line in fire {
        power(ui, line, if troops.is_empty() { "" } else { "+" });
        line.modifiers
            .iter()
            .for_each(|modifier| show(ui, modifier));
    }
}

pub fn quality(ui: &mut Ui, (better, worse): (u64, u64), kind: BattleKind, we_attack: bool) {
    if better != worse {
        let name = if kind == BattleKind::Meeting {
            "Odds, for quality (doubled)"
        } else {
            "Odds, for quality"
        };
        factor(ui, name, better as f64 / worse as f64, we_attack);
    }
}

/// The six rolls in a column of the table, with the one that fell lit up.
pub fn rolls(
    ui: &mut Ui,
    setup: &Setup,
    kind: BattleKind,
    intensity: Intensity,
    column: usize,
    fell: Option<u8>,
) {
    roll_strip::show(ui, setup.dice, fell, |roll| {
        let outcome = kind.outcome(intensity, column, roll, &setup.tables);
        let push = match outcome.push {
            Push::None => "",
            Push::Retreat => " The defenders retreat, unless they hold at all costs.",
            Push::Rout => " The defenders retreat whatever their stance.",
        };
        let meaning = format!(
            "Each attacker loses {} strength and each defender {}.{push}",
            outcome.attacker, outcome.defender
        );
        Square {
            result: outcome.to_string().replace(' ', ""),
            meaning,
            tint: None,
        }
    });
}
