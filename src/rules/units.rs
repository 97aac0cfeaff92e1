//! What a unit's numbers come to: its power, its MP and its range.
//!
//! Rulebook: "Units" in docs/rules-wego.md.

use crate::model::{Hex, Points, Power, Tables, Unit};

impl Unit {
    pub fn attack_power(&self, tables: &Tables) -> Power {
        self.power(self.profile.attack, tables)
    }

    pub fn defence_power(&self, tables: &Tables) -> Power {
        self.power(self.profile.defence, tables)
    }

    fn power(&self, points: Points, tables: &Tables) -> Power {
        let supply_percent = tables.supply[&self.supply].power;
        Power::new(points, self.strength, self.readiness, supply_percent)
    }

    /// Its MP this turn.
    pub fn allowance(&self, tables: &Tables) -> u32 {
        let supply_percent = tables.supply[&self.supply].movement;
        u32::from(self.profile.movement) * u32::from(supply_percent) / 100
    }

    /// An asset with no station reaches every hex.
    pub fn has_in_range(&self, hex: Hex) -> bool {
        self.firing_point()
            .is_none_or(|at| at.distance(hex) <= self.profile.range.into())
    }

    /// Whether this Hq is on the map with `unit` in its range.
    pub fn commands(&self, unit: &Self) -> bool {
        match (self.at(), unit.at()) {
            (Some(here), Some(there)) => here.distance(there) <= self.profile.range.into(),
            _ => false,
        }
    }
}
