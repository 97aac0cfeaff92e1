//! What several of the players read from the scenario's tables and from the scoreboard.

use crate::{
    knowledge::SideView,
    model::{Dir, Feature, Hex, Intensity, Scoreboard, Setup, Side, Tables, Unit, Way},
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

/// What the terrain and the height of a hex multiply a defence by, in the WEGO tables.
pub fn terrain_factor(setup: &Setup, hex: Hex) -> f32 {
    f32::from(defence_percent(setup, hex)) / 100.0 * height_factor(setup, hex)
}

/// The same, with any fort of ours in it.
pub fn shelter(view: &SideView, hex: Hex) -> f32 {
    let setup = &view.setup;
    let fort_percent = if view.ground().has(Feature::Fort(hex, view.side)) {
        setup.tables.combat.fort
    } else {
        100
    };
    let works = f32::from(defence_percent(setup, hex)) * f32::from(fort_percent) / (100.0 * 100.0);
    works * height_factor(setup, hex)
}

pub fn defence_percent(setup: &Setup, hex: Hex) -> u16 {
    let row = setup.tables.terrain_at(&setup.map, hex);
    row.map_or(100, |row| row.defence)
}

/// A hex is the stronger for each side from which an attack would have to climb.
pub fn height_factor(setup: &Setup, hex: Hex) -> f32 {
    let map = &setup.map;
    if !map.has_heights() {
        return 1.0;
    }
    let neighbours = map.neighbours(hex);
    let lower = neighbours.filter(|&(_, next)| map.height(next) < map.height(hex));
    let share_uphill = lower.count() as f32 / 6.0;
    let uphill = f32::from(setup.tables.combat.uphill.max(1)) / 100.0;
    1.0 / (1.0 - share_uphill + share_uphill * uphill)
}

/// What a river, a stream and a climb multiply an attack over a hexside by.
pub fn approach_factor(setup: &Setup, from: Hex, dir: Dir) -> f32 {
    let map = &setup.map;
    let combat = &setup.tables.combat;
    let crossing = if map.has(Way::River, from, dir) {
        combat.across_river
    } else if map.has(Way::Stream, from, dir) {
        combat.across_stream
    } else {
        100
    };
    let climb = if map.height(from) < map.height(from.step(dir)) {
        combat.uphill
    } else {
        100
    };
    f32::from(crossing) * f32::from(climb) / (100.0 * 100.0)
}

/// The intensity that is wanted, or the hardest below it that a unit is not too tired for.
pub fn hardest_allowed(unit: &Unit, wanted: Intensity, tables: &Tables) -> Intensity {
    let mut hardest_first = Intensity::ORDERABLE.into_iter().rev();
    hardest_first
        .find(|&intensity| intensity <= wanted && unit.is_fit_for(intensity, tables))
        .unwrap_or(Intensity::Probe)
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

/// The enemy's first source of supply, or the middle of the map.
pub fn enemy_base(view: &SideView) -> Hex {
    let terrain = &view.setup.map.terrain;
    match view.setup.sides[view.side.enemy()].sources.first() {
        Some(&source) => source,
        None => Hex::new(terrain.width() / 2, terrain.height() / 2),
    }
}
