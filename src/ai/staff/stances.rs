//! Who is to stand, and who is to give ground, if attacked.

use super::{drafting::Staff, task::Purpose};
use crate::{
    ai::lookups::turns_left,
    model::{Hex, Stance, Unit},
};

/// A garrison with no more strength than this to lose would be destroyed by standing.
const LEAST_SPARE_STRENGTH_TO_HOLD: u16 = 5;
/// With this many turns left, an objective is worth more than its garrison.
const TURNS_TO_HOLD_AT_ANY_COST: f32 = 2.0;

impl Staff<'_> {
    /// A unit on a duty keeps the stance that the player gave it.
    pub fn set_stances(&mut self) {
        if !self.survey.skills.is_trained {
            return;
        }
        for unit in &self.assignment.commanded {
            if let Some(at) = unit.at()
                && unit.standing.duty.is_none()
                && let stance = self.stance_for(unit, at)
                && stance != unit.stance
            {
                self.plan.stances.insert(unit.id, stance);
            }
        }
    }

    /// One stance serves both where the unit starts, since set-piece battles come first, and where
    /// it ends.
    fn stance_for(&self, unit: &Unit, start: Hex) -> Stance {
        if let Some(escort) = self.escort_of(unit, start) {
            return self.stance_for(escort, start);
        }
        let end = self.end_of(unit).unwrap_or(start);
        let places = &self.assignment.places;
        let post = self.assignment.post(unit);
        let is_on_station = post.and_then(|post| post.station) == Some(start);
        match self.assignment.task(unit).map(|task| task.purpose) {
            Some(Purpose::Screen) => return Stance::Withdraw,
            Some(Purpose::FallBack) if !is_on_station => return Stance::Withdraw,
            Some(_) | None => {}
        }
        let is_outmatched = self.is_outmatched(unit, start, self.survey.our_defence[start])
            || (end != start && self.is_outmatched(unit, end, self.occupancy[end].defence));
        let should_hold = places[start].is_some() || (places[end].is_some() && !is_outmatched);
        let is_weak =
            !unit.kind().has_zoc() || f32::from(unit.strength) < self.weights.strength_to_defend;
        let is_worth_dying_for = turns_left(self.view) <= TURNS_TO_HOLD_AT_ANY_COST;
        if should_hold && (is_worth_dying_for || self.can_afford_to_hold(unit, start)) {
            Stance::Hold
        } else if is_weak || (is_outmatched && !is_on_station) {
            Stance::Withdraw
        } else {
            Stance::Defend
        }
    }

    /// Guns and Hqs take the stance of the troops in their hex, so as not to be parted from them.
    fn escort_of(&self, unit: &Unit, at: Hex) -> Option<&Unit> {
        let mut troops = self.assignment.troops_at.get(&at)?.iter().copied();
        troops.find(|escort| !unit.kind().has_zoc() && self.end_of(escort) == Some(at))
    }

    /// To hold doubles the loss, which a small place does not repay.
    fn can_afford_to_hold(&self, unit: &Unit, at: Hex) -> bool {
        let eliminated_below = self.view.setup.tables.losses.eliminated_below;
        let spare_strength = u16::from(unit.strength).saturating_sub(eliminated_below);
        let load = self.survey.our_load[at].as_f64() as f32;
        let place = self.assignment.places[at];
        unit.kind().has_zoc()
            && spare_strength > LEAST_SPARE_STRENGTH_TO_HOLD
            && place.is_none_or(|place| place.worth >= self.weights.worth_to_hold * load)
    }

    fn is_outmatched(&self, unit: &Unit, hex: Hex, defence: f32) -> bool {
        let threat = self.survey.threats.attack_on[hex] * self.doctrine(unit).caution;
        threat > self.weights.odds_to_give_ground * defence * self.survey.shelter[hex]
    }
}
