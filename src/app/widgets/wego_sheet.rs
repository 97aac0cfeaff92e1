//! A WEGO battle's arithmetic, line by line: before it for the odds, and after it for the reasons.

use bevy_egui::egui::{RichText, Ui};

use super::{
    ledger,
    roll_strip::{self, Square},
};
use crate::{
    app::theme::{BAD, GOOD, MUTED},
    model::{
        BattleKind, Fraction, Hex, Intensity, Line, Map, Modifier, Power, Push, Role, Setup,
        decimal,
    },
    rules::FireSupport,
};

/// Sets one unit's modifiers apart from those that all the troops share.
const OWN_INDENT: &str = "   ";
/// A smaller figure would be rounded to nothing.
const LEAST_SHOWN: f64 = 0.05;

/// What one side's lines are read with.
pub struct Sheet<'a> {
    pub map: &'a Map,
    /// The hex that is fought for.
    pub at: Hex,
    pub fire: FireSupport,
    pub support_cap: Option<u16>,
    pub is_ours: bool,
}

/// What counts of one side's lines.
pub fn total<Who>(lines: &[Line<Who>], fire: FireSupport) -> f64 {
    let offered: f64 = lines.iter().map(|line| line.modified().as_f64()).sum();
    offered - wasted(fire)
}

fn wasted(fire: FireSupport) -> f64 {
    fire.offered.as_f64() - fire.counted.as_f64()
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
pub fn lines<Who>(ui: &mut Ui, sheet: &Sheet, lines: &[Line<Who>], name: impl Fn(&Who) -> String) {
    let (troops, fire): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line.role == Role::Troops);
    let mut shared = troops
        .first()
        .map(|line| line.modifiers.clone())
        .unwrap_or_default();
    shared.retain(|modifier| troops.iter().all(|line| line.modifiers.contains(modifier)));
    for line in &troops {
        power(ui, name(&line.who), line.power, "");
        let mut own = line.modifiers.clone();
        own.retain(|modifier| !shared.contains(modifier));
        modifiers(ui, sheet, &own, OWN_INDENT);
    }
    modifiers(ui, sheet, &shared, "");
    let sign = if troops.is_empty() { "" } else { "+" };
    for line in fire {
        power(ui, name(&line.who), line.power, sign);
        modifiers(ui, sheet, &line.modifiers, OWN_INDENT);
    }
    wasted_fire(ui, sheet);
}

fn wasted_fire(ui: &mut Ui, sheet: &Sheet) {
    let wasted = wasted(sheet.fire);
    let Some(cap) = sheet.support_cap else {
        return;
    };
    if wasted < LEAST_SHOWN {
        return;
    }
    let colour = if sheet.is_ours { BAD } else { GOOD };
    let name = RichText::new(format!("   Fire over {cap}% of the troops")).color(MUTED);
    let figure = RichText::new(format!("−{}", decimal(wasted, 1))).color(colour);
    ledger(ui, name, figure).on_hover_text(format!(
        "Fire counts up to {cap}% of the troops that it supports. Of {}, only {} counts",
        decimal(sheet.fire.offered.as_f64(), 1),
        decimal(sheet.fire.counted.as_f64(), 1)
    ));
}

fn power(ui: &mut Ui, name: String, power: Power, sign: &str) {
    let figure = format!("{sign}{}", decimal(power.as_f64(), 1));
    ledger(ui, name, figure)
        .on_hover_text("Its printed value, reduced by losses, fatigue and want of supply");
}

fn modifiers(ui: &mut Ui, sheet: &Sheet, modifiers: &[(Modifier, u16)], indent: &str) {
    for &(modifier, percent) in modifiers {
        let name = format!("{indent}{}", modifier.name_at(sheet.map, sheet.at));
        factor(ui, &name, f64::from(percent) / 100.0, sheet.is_ours);
    }
}

pub fn quality(ui: &mut Ui, quality: Fraction, kind: BattleKind, we_attack: bool) {
    if quality.numerator != quality.denominator {
        let name = if kind == BattleKind::Meeting {
            "Odds, for quality (doubled)"
        } else {
            "Odds, for quality"
        };
        let value = quality.numerator as f64 / quality.denominator as f64;
        factor(ui, name, value, we_attack);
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
