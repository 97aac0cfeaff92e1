//! What several of the players read from the scenario's tables and from the scoreboard.

use crate::{
    knowledge::SideView,
    model::{Hex, Scoreboard, Setup, Side, Tables, Unit},
};

/// The throws of two dice, out of which [`crate::model::Dice::chances`] counts.
pub const DICE_OUTCOMES: f32 = 36.0;
/// An objective that changes hands moves the lead by twice its points.
pub const OBJECTIVE_SWING: f32 = 2.0;

/// What digging in multiplies a defence by.
pub fn dug_in_factor(tables: &Tables) -> f64 {
    f64::from(tables.combat.dug_in) / 100.0
}

/// What a unit's trenches, if it has any, multiply its defence by.
pub fn trench_factor(unit: &Unit, tables: &Tables) -> f64 {
    if unit.dug_in {
        dug_in_factor(tables)
    } else {
        1.0
    }
}

/// What the terrain of a hex multiplies a defence by, in the WEGO tables.
pub fn terrain_factor(setup: &Setup, hex: Hex) -> f32 {
    match setup.tables.terrain.get(&setup.map.terrain[hex]) {
        Some(row) => f32::from(row.defence) / 100.0,
        None => 1.0,
    }
}

/// This turn and those after it.
pub fn turns_left(view: &SideView) -> f32 {
    f32::from(view.setup.calendar.turns.saturating_sub(view.turn)) + 1.0
}

pub fn is_last_turn(view: &SideView) -> bool {
    view.turn >= view.setup.calendar.turns
}

/// The objectives that the viewer's side does not hold.
pub fn objectives_to_take(view: &SideView) -> impl Iterator<Item = Hex> {
    objectives_not_held(&view.setup, &view.knowledge.scoreboard, view.side)
}

pub fn objectives_not_held(
    setup: &Setup,
    scoreboard: &Scoreboard,
    side: Side,
) -> impl Iterator<Item = Hex> {
    let objectives = setup.objectives.iter().zip(&scoreboard.holders);
    objectives
        .filter(move |(_, holder)| **holder != Some(side))
        .map(|(objective, _)| objective.at)
}
