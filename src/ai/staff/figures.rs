//! A unit's numbers as the floats that the computer scores with.

use crate::{
    knowledge::SideView,
    model::{Tables, Unit},
};

/// Attacks are divided by defences, so no defence is taken to be lower than this.
pub const LEAST_DEFENCE: f32 = 0.1;
/// Gains are divided by sizes, so no size is taken to be lower than this.
const LEAST_SIZE: f32 = 0.1;

/// Attack and defence are after strength, readiness and supply, and before terrain and trenches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figures {
    pub attack: f32,
    pub defence: f32,
    pub size: f32,
}

impl Figures {
    pub fn of(unit: &Unit, tables: &Tables) -> Self {
        Self {
            attack: unit.attack_power(tables).as_f64() as f32,
            defence: unit.defence_power(tables).as_f64() as f32,
            size: (unit.profile.size.as_f64() as f32).max(LEAST_SIZE),
        }
    }

    /// The mean of our fighting troops, with the parts of a split unit counted as one. It is what
    /// an enemy that has not been made out is taken to be like.
    pub fn typical(view: &SideView) -> Self {
        let mut total = Self::default();
        let mut count = 0.0;
        for (unit, _) in view.on_map().filter(|(unit, _)| unit.kind().has_zoc()) {
            let figures = Self::of(unit, &view.setup.tables);
            total.attack += figures.attack;
            total.defence += figures.defence;
            total.size += figures.size;
            count += match unit.profile.whole {
                Some(whole) => 1.0 / view.unit(whole).profile.parts.len() as f32,
                None => 1.0,
            };
        }
        let mean = |sum: f32| (sum / f32::max(count, 1.0)).max(1.0);
        Self {
            attack: mean(total.attack),
            defence: mean(total.defence),
            size: mean(total.size),
        }
    }

    /// The mean of its attack and its defence.
    pub fn power(self) -> f32 {
        self.attack.midpoint(self.defence)
    }
}
