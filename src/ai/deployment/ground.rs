//! What can be told of the ground before anyone has seen the enemy.

use enum_map::EnumMap;

use super::inward_costs::InwardCosts;
use crate::{
    ai::lookups::{objectives_to_take, shelter},
    knowledge::SideView,
    model::{Class, Dir, Flood, Hex, Mode, RuleSet, Unit},
};

/// What a point of height is worth under the Reactive rules, as a share of a unit's strength.
const REACTIVE_HEIGHT: f32 = 0.1;

/// How far each hex is from where the enemy is expected.
pub struct Approaches(Flood);

impl Approaches {
    pub fn new(view: &SideView) -> Self {
        let terrain = &view.setup.map.terrain;
        let enemy = expected_enemy(view);
        let one_hex = |_, _| Some(1);
        let flood = Flood::spread(terrain, enemy, Flood::NO_LIMIT, one_hex, |_| false);
        Self(flood)
    }

    /// In hexes.
    pub fn clearance(&self, hex: Hex) -> u32 {
        self.0.cost(hex).unwrap_or(0)
    }
}

/// The best sign of the enemy that the scenario gives: his units and zones, his objectives and
/// sources, what we have yet to take, or else the middle of the map.
fn expected_enemy(view: &SideView) -> Vec<Hex> {
    let setup = &view.setup;
    let enemy = view.side.enemy();
    let mut hexes: Vec<Hex> = view.opponents.iter().filter_map(Unit::at).collect();
    hexes.extend(setup.sides[enemy].zones.iter().flatten());
    if hexes.is_empty() {
        let objectives = setup.objectives.iter();
        let held = objectives.filter(|objective| objective.held_by == Some(enemy));
        hexes.extend(held.map(|objective| objective.at));
        hexes.extend(&setup.sides[enemy].sources);
    }
    if hexes.is_empty() {
        hexes.extend(objectives_to_take(view));
    }
    if hexes.is_empty() {
        let terrain = &setup.map.terrain;
        hexes.push(Hex::new(terrain.width() / 2, terrain.height() / 2));
    }
    hexes
}

/// What a hex multiplies a defence by.
pub fn strength_of_ground(view: &SideView, hex: Hex) -> f32 {
    let map = &view.setup.map;
    match &view.setup.rules {
        RuleSet::Wego => shelter(view, hex),
        RuleSet::Reactive(rules) => {
            let row = rules.tables.terrain_at(map, hex);
            let doubling = f32::from(row.is_some_and(|row| row.doubles));
            1.0 + doubling + REACTIVE_HEIGHT * f32::from(map.height(hex))
        }
    }
}

/// The cost of every step to a unit of a class.
pub fn marching_costs(view: &SideView, class: Class) -> InwardCosts {
    let board = view.reactive_board();
    let ground = view.ground();
    InwardCosts::new(ground.map, |hex| {
        EnumMap::from_fn(|dir: Dir| match &board {
            Some(board) => board.step_cost(hex.step(dir), dir.opposite()),
            None => ground.step_cost(class, Mode::Normal, hex.step(dir), dir.opposite()),
        })
    })
}
