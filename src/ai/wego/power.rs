//! A unit's numbers as the floats that the computer scores with.

use crate::{ai::lookups::trench_factor, knowledge::SideView, model::Unit};

/// Attacks are divided by defences, so no defence is taken to be lower than this.
pub const LEAST_DEFENCE: f32 = 0.1;

pub fn attack(unit: &Unit, view: &SideView) -> f32 {
    unit.attack_power(&view.setup.tables).as_f64() as f32
}

pub fn defence(unit: &Unit, view: &SideView) -> f32 {
    unit.defence_power(&view.setup.tables).as_f64() as f32
}

/// The mean of its attack and its defence.
pub fn power(unit: &Unit, view: &SideView) -> f32 {
    attack(unit, view).midpoint(defence(unit, view))
}

/// What its trenches, if it has any, multiply its defence by.
pub fn trenches(unit: &Unit, view: &SideView) -> f32 {
    trench_factor(unit, &view.setup.tables) as f32
}

pub fn size(unit: &Unit) -> f32 {
    unit.profile.size.as_f64() as f32
}

/// The mean power of our fighting troops on the map, and at least 1.
pub fn typical_power(view: &SideView) -> f32 {
    let mut total = 0.0;
    let mut count = 0;
    for (unit, _) in view.on_map() {
        if unit.kind().has_zoc() {
            total += power(unit, view);
            count += 1;
        }
    }
    f32::max(total / count.max(1) as f32, 1.0)
}
