//! Whether an event's condition holds.
//!
//! Rulebook: "Conditions" in docs/stories.md.

use super::{
    battlefield::Battlefield,
    dice::{Key, Purpose},
};
use crate::model::{Condition, Hex, Side, StoryEvent, Unit, UnitId, Whereabouts};

impl Battlefield<'_, '_> {
    pub(super) fn is_met(&self, event: &StoryEvent) -> bool {
        let key = self.key(Purpose::Story).named(&event.key);
        self.holds(&event.when, key)
    }

    /// `key` differs for each place in a condition, so that two chances in one are two rolls.
    fn holds(&self, condition: &Condition, key: Key) -> bool {
        let situation = self.situation();
        match condition {
            Condition::Turn(turn) => situation.turn >= *turn,
            Condition::Holds(side, hex) => self.holder_of_ground(*hex) == Some(*side),
            Condition::Near(side, hex, within) => self.is_near(*side, *hex, *within),
            Condition::Destroyed(units) => units.iter().all(|&id| self.is_destroyed(id)),
            Condition::Supplied(units) => units.iter().any(|&id| self.is_supplied(id)),
            Condition::Losses(side, percent) => self.has_lost(*side, *percent),
            Condition::Fired(index) => situation.fired.contains(index),
            Condition::Chance(percent) => key.passes(*percent),
            Condition::Weather(weather) => {
                let calendar = &self.setup().calendar;
                calendar.weather(&situation.weather, situation.turn) == *weather
            }
            Condition::All(parts) => {
                let mut parts = parts.iter().zip(0..);
                parts.all(|(part, place)| self.holds(part, key.with(place)))
            }
            Condition::Any(parts) => {
                let mut parts = parts.iter().zip(0..);
                parts.any(|(part, place)| self.holds(part, key.with(place)))
            }
            Condition::Not(part) => !self.holds(part, key),
        }
    }

    /// The holder of the objective in a hex or, where there is none, whoever stands there.
    fn holder_of_ground(&self, hex: Hex) -> Option<Side> {
        let mut objectives = self.setup().objectives.iter();
        match objectives.position(|objective| objective.at == hex) {
            Some(index) => self.situation().scoreboard.holders[index],
            None => self.holder(hex),
        }
    }

    fn is_near(&self, side: Side, hex: Hex, within: u16) -> bool {
        let mut hexes = self.roster(side).filter_map(Unit::at);
        hexes.any(|at| at.distance(hex) <= within.into())
    }

    /// The unit itself or, while it is split, its parts.
    pub(super) fn present_form(&self, id: UnitId) -> Vec<&Unit> {
        let unit = self.unit(id);
        if unit.whereabouts != Whereabouts::Folded {
            return vec![unit];
        }
        let parts = unit.profile.parts.iter();
        parts.map(|&part| self.unit(part)).collect()
    }

    fn is_destroyed(&self, id: UnitId) -> bool {
        let mut form = self.present_form(id).into_iter();
        form.all(|unit| unit.whereabouts == Whereabouts::Eliminated)
    }

    fn is_supplied(&self, id: UnitId) -> bool {
        let mut form = self.present_form(id).into_iter();
        form.any(|unit| self.is_reached_by_supply(unit))
    }

    fn has_lost(&self, side: Side, percent: u8) -> bool {
        let lost = self.situation().scoreboard.destroyed[side.enemy()];
        let whole = self.story().orders_of_battle[side];
        lost.0 * 100 >= whole.0 * u64::from(percent)
    }
}
