//! Who is to stand, and who is to give ground, if attacked.

use super::{assessment::defence, staff::Staff};
use crate::{
    ai::tasks::turns_left,
    model::{Hex, Stance, Unit},
};

/// A weaker garrison would be destroyed by standing.
const LEAST_STRENGTH_TO_HOLD: u8 = 25;
const LEAST_STRENGTH_TO_DEFEND: u8 = 40;
/// At worse odds a unit would probably be driven out anyway, and withdrawing halves its loss.
const ODDS_TO_GIVE_GROUND: f32 = 2.3;

impl Staff<'_> {
    pub fn set_stances(&mut self) {
        for (unit, at) in self
            .situation
            .free
            .iter()
            .filter_map(|unit| Some((unit, unit.at()?)))
        {
            let stance = self.stance_for(unit, at);
            self.plan
                .stances
                .extend((stance != unit.stance).then_some((unit.id, stance)));
        }
    }

    /// One stance serves both where the unit starts, since set-piece battles come first, and where it ends.
    fn stance_for(&self, unit: &Unit, at: Hex) -> Stance {
        let end = self.end_of(unit, at);
        let [starts_on_objective, ends_on_objective] =
            [at, end].map(|hex| self.situation.task_at(hex).is_some());
        let is_outmatched = self.is_outmatched(at, at) || self.is_outmatched(end, at);
        let can_hold = unit.strength > LEAST_STRENGTH_TO_HOLD || turns_left(self.view) <= 2.0;
        if can_hold && (starts_on_objective || (ends_on_objective && !is_outmatched)) {
            Stance::Hold
        } else if is_outmatched
            || !unit.kind().has_zoc()
            || unit.strength < LEAST_STRENGTH_TO_DEFEND
        {
            Stance::Withdraw
        } else {
            Stance::Defend
        }
    }

    /// The hex that a unit starts in is defended by those there now, and any other by those sent to it.
    fn is_outmatched(&self, hex: Hex, start: Hex) -> bool {
        let entrenched =
            |unit: &Unit| defence(unit, self.view) * if unit.dug_in { 1.5 } else { 1.0 };
        let troops = if hex == start {
            self.view.units_at(hex).map(entrenched).sum()
        } else {
            self.reserved_room[hex].defence
        };
        self.situation.threat[hex] > ODDS_TO_GIVE_GROUND * troops * self.situation.shelter(hex)
    }
}
