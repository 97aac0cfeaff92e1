//! Objectives and the end of the game, which both rule sets judge alike.
//!
//! Rulebook: "Victory" in docs/rules-wego.md and docs/rules-reactive.md.

use super::{Event, battlefield::Battlefield};
use crate::model::{Side, Verdict, Whereabouts};

impl Battlefield<'_, '_> {
    /// Objectives go to whoever stands on them, and stay with their last holder.
    pub fn capture_objectives(&mut self) {
        for (index, objective) in self.shared_setup().objectives.iter().enumerate() {
            if let Some(holder) = self.holder(objective.at) {
                self.take_objective(index, holder);
            }
        }
    }

    fn take_objective(&mut self, index: usize, holder: Side) {
        if self.situation().scoreboard.holders[index] != Some(holder) {
            self.emit(Event::Objective { index, holder });
        }
    }

    /// Gives the verdict if the turn that is ending was the last, or if a side has nothing left.
    /// Returns whether it did.
    pub fn end_the_game_if_it_is_over(&mut self) -> bool {
        let setup = self.shared_setup();
        let survivors: Vec<Side> = Side::BOTH
            .into_iter()
            .filter(|&side| self.has_forces(side))
            .collect();
        if survivors == Side::BOTH && self.situation().turn < setup.calendar.turns {
            return false;
        }
        if let [survivor] = survivors[..] {
            for index in 0..setup.objectives.len() {
                self.take_objective(index, survivor);
            }
        }
        let scoreboard = self.situation().scoreboard.clone();
        let winner = scoreboard.leader(&setup);
        self.emit(Event::GameOver(Verdict { winner, scoreboard }));
        true
    }

    /// Whether the side has a unit on the map, or one that is due before the game ends.
    fn has_forces(&self, side: Side) -> bool {
        self.roster(side).any(|unit| match unit.whereabouts {
            Whereabouts::Due { turn, .. } => turn <= self.setup().calendar.turns,
            _ => unit.at().is_some(),
        })
    }
}
