//! The rules for units that are cut off, and for those that take replacements.

use crate::{
    english::count,
    model::{Kind, Supply, Tables, Unit},
};

/// Whether a unit's count of turns without supply has reached a point that a player should hear of:
/// the last turn before it may surrender, or the first in which an Hq sustains nobody.
pub fn is_grave(turns_cut_off: u16, unit: &Unit, tables: &Tables) -> bool {
    let pockets = &tables.pockets;
    let Some(earlier_turns) = turns_cut_off.checked_sub(1) else {
        return false;
    };
    let is_exhausted = unit.kind() == Kind::Hq && pockets.hq_sustains_for == Some(earlier_turns);
    is_exhausted || pockets.surrender_after == Some(turns_cut_off.saturating_add(1))
}

/// What lies ahead of a unit in this state of supply.
pub(super) fn outlook(state: Supply, tables: &Tables) -> Option<String> {
    match state {
        Supply::Supplied | Supply::Extended => None,
        Supply::Encircled | Supply::Isolated => rules(tables),
    }
}

pub(super) fn rules(tables: &Tables) -> Option<String> {
    let rules: Vec<String> = refuge(tables)
        .into_iter()
        .chain(surrender(tables))
        .collect();
    (!rules.is_empty()).then(|| rules.join(" "))
}

fn refuge(tables: &Tables) -> Option<String> {
    let pockets = &tables.pockets;
    let whom = if pockets.within_hq_range {
        "only the units within its range"
    } else {
        "its pocket"
    };
    match pockets.hq_sustains_for {
        Some(turns) => {
            let turns = count(turns.into(), "turn");
            Some(format!(
                "An Hq that is cut off sustains {whom}, for {turns}."
            ))
        }
        None if pockets.within_hq_range => Some(format!("An Hq that is cut off sustains {whom}.")),
        None => None,
    }
}

pub(super) fn surrender(tables: &Tables) -> Option<String> {
    let turns = count(tables.pockets.surrender_after?.into(), "turn");
    Some(format!(
        "An isolated unit surrenders once it has been cut off for {turns}."
    ))
}

pub(super) fn replacements(unit: &Unit, tables: &Tables) -> String {
    format!(
        "A turn of refitting gives up to {} strength, and the weakest are served first. Each 10 \
         strength costs a point of replacements for each point of size, and its size is {}.",
        tables.upkeep.replacement_rate, unit.profile.size
    )
}
