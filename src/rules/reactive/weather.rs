//! What a storm does to marching and to gunfire.
//!
//! Rulebook: "Storms" in docs/rules-reactive.md.

use super::Board;
use crate::model::Unit;

impl Board<'_> {
    /// A unit's MP in this turn's weather.
    pub fn allowance(&self, unit: &Unit) -> u16 {
        let usual = unit.profile.movement;
        if !self.is_storm {
            return usual;
        }
        let cut = u32::from(usual) * u32::from(self.rules.tables.storm.movement) / 100;
        u16::try_from(cut.max(1)).map_or(usual, |cut| cut.min(usual))
    }

    /// The furthest that guns fire in this turn's weather.
    pub fn gun_range(&self) -> u16 {
        let tables = &self.rules.tables;
        if self.is_storm {
            tables.gun_range.min(tables.storm.gun_range)
        } else {
            tables.gun_range
        }
    }
}
