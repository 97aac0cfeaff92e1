//! Who is to stand, and who is to give ground, if attacked.

use super::{
    power::{defence, trenches},
    staff::Staff,
};
use crate::{
    ai::lookups::turns_left,
    model::{Hex, Stance, Unit},
};

/// A garrison with no more strength than this to lose would be destroyed by standing.
const LEAST_SPARE_STRENGTH_TO_HOLD: u16 = 5;
/// With this many turns left, an objective is worth more than its garrison.
const TURNS_TO_HOLD_AT_ANY_COST: f32 = 2.0;
/// A weaker unit gives ground, since one more battle might finish it.
const LEAST_STRENGTH_TO_DEFEND: u8 = 40;
/// At worse odds a unit would probably be driven out anyway, and withdrawing lessens its loss.
const ODDS_TO_GIVE_GROUND: f32 = 2.3;

impl Staff<'_> {
    pub fn set_stances(&mut self) {
        for unit in &self.assessment.commanded {
            let Some(at) = unit.at() else {
                continue;
            };
            let stance = self.stance_for(unit, at);
            if stance != unit.stance {
                self.plan.stances.insert(unit.id, stance);
            }
        }
    }

    /// One stance serves both where the unit starts, since set-piece battles come first, and where
    /// it ends.
    fn stance_for(&self, unit: &Unit, start: Hex) -> Stance {
        let end = self.end_of(unit, start);
        let starts_on_objective = self.assessment.task_at(start).is_some();
        let ends_on_objective = self.assessment.task_at(end).is_some();
        let is_outmatched = self.is_outmatched(start, self.defence_now(start))
            || (end != start && self.is_outmatched(end, self.occupancy[end].defence));
        let should_hold = starts_on_objective || (ends_on_objective && !is_outmatched);
        let is_weak = !unit.kind().has_zoc() || unit.strength < LEAST_STRENGTH_TO_DEFEND;
        if should_hold && self.can_afford_to_hold(unit) {
            Stance::Hold
        } else if is_outmatched || is_weak {
            Stance::Withdraw
        } else {
            Stance::Defend
        }
    }

    fn can_afford_to_hold(&self, unit: &Unit) -> bool {
        let eliminated_below = self.view.setup.tables.losses.eliminated_below;
        let spare_strength = u16::from(unit.strength).saturating_sub(eliminated_below);
        spare_strength > LEAST_SPARE_STRENGTH_TO_HOLD
            || turns_left(self.view) <= TURNS_TO_HOLD_AT_ANY_COST
    }

    /// Of the units that are in a hex before anyone moves, with their trenches.
    pub fn defence_now(&self, hex: Hex) -> f32 {
        let view = self.view;
        view.units_at(hex)
            .map(|unit| defence(unit, view) * trenches(unit, view))
            .sum()
    }

    fn is_outmatched(&self, hex: Hex, defence: f32) -> bool {
        let threat = self.assessment.threats.attack_on[hex];
        threat > ODDS_TO_GIVE_GROUND * defence * self.assessment.shelter(hex)
    }
}
