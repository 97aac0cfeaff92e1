//! Objectives and the end of the game, which both rule sets judge alike.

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

    /// At the end of a turn: gives the verdict if that was the last, or if a side has nothing left.
    pub fn end_the_game_if_it_is_over(&mut self) -> bool {
        let setup = self.shared_setup();
        let has_forces = |side| {
            self.roster(side).any(|unit| match unit.whereabouts {
                Whereabouts::Due { turn, .. } => turn <= setup.calendar.turns,
                _ => unit.at().is_some(),
            })
        };
        let in_the_field: Vec<Side> = Side::BOTH
            .into_iter()
            .filter(|&side| has_forces(side))
            .collect();
        match in_the_field[..] {
            [_, _] if self.situation().turn < setup.calendar.turns => return false,
            [survivor] => {
                (0..setup.objectives.len()).for_each(|index| self.take_objective(index, survivor))
            }
            _ => {}
        }
        let scoreboard = self.situation().scoreboard.clone();
        self.emit(Event::GameOver(Verdict {
            winner: scoreboard.leader(&setup),
            scoreboard,
        }));
        true
    }
}
