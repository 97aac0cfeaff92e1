//! Phrases that several of the Reactive panels use.

use std::collections::BTreeSet;

use crate::{
    english,
    model::{Hex, Unit, UnitId, Whereabouts, reactive::ReactiveDecision},
    rules::reactive::Board,
};

/// "Iron Brigade and Stone".
pub fn names(board: &Board, units: &BTreeSet<UnitId>) -> String {
    let names = units.iter().map(|&id| board.unit(id).name().to_owned());
    english::list(names.collect())
}

/// "Iron Brigade (5)".
pub fn name_and_strength(board: &Board, id: UnitId) -> String {
    format!("{} ({})", board.unit(id).name(), board.printed([id]))
}

pub fn advance_label(board: &Board, unit: UnitId, to: Hex) -> String {
    format!("Advance {} to {to}", board.unit(unit).name())
}

/// Why the rules forbid a decision, with a capital letter.
pub fn objection_to(board: &Board, decision: &ReactiveDecision) -> Option<String> {
    let objection = board.check(decision).err()?;
    Some(english::capitalised(&objection.to_string()))
}

/// Where a unit is, in a word or two, for a list.
pub fn state(unit: &Unit) -> String {
    match unit.whereabouts {
        Whereabouts::At(hex) if unit.fixed => format!("fixed at {hex}"),
        Whereabouts::At(hex) => format!("at {hex}"),
        Whereabouts::Due { turn, .. } | Whereabouts::AssetDue(turn) => format!("due, turn {turn}"),
        Whereabouts::OnCall(_) => "not yet called".to_owned(),
        Whereabouts::Eliminated => "lost".to_owned(),
        Whereabouts::Exited => "left by an exit".to_owned(),
        Whereabouts::Withdrawn => "withdrawn".to_owned(),
        Whereabouts::OffMap | Whereabouts::Folded => "off the map".to_owned(),
    }
}
