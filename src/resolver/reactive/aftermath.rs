//! Losses, retreats and the advance, as their owners choose them or as they must be.

use bevy_ecs::prelude::*;

use super::CurrentDecision;
use crate::{
    model::{
        Change, Harm, Hex, Step, UnitId,
        reactive::{ReactiveDecision, ReactiveEvent},
    },
    resolver::battlefield::Battlefield,
};

pub(super) fn take_answer(mut field: Battlefield, current: Res<CurrentDecision>) {
    if matches!(
        current.decision,
        ReactiveDecision::Lose(_)
            | ReactiveDecision::Retreat { .. }
            | ReactiveDecision::Advance { .. }
            | ReactiveDecision::Stay
    ) {
        field.settle(&current.decision);
    }
}

pub(super) fn settle_what_needs_no_choice(mut field: Battlefield) {
    loop {
        field.release_debts();
        let Some(mut aftermath) = field.situation().round.aftermath.clone() else {
            return;
        };
        let (trapped, question) = {
            let board = field.reactive_board();
            (board.trapped(), board.question())
        };
        match question {
            _ if !trapped.is_empty() => {
                aftermath.retreating.retain(|id| !trapped.contains(id));
                trapped
                    .into_iter()
                    .for_each(|id| field.eliminate(id, Harm::Surrender));
                field.record(ReactiveEvent::Aftermath(Some(aftermath)));
            }
            Some(question) if question.is_forced => field.settle(&question.suggestion),
            Some(_) => return,
            None => field.record(ReactiveEvent::Aftermath(None)),
        }
    }
}

impl Battlefield<'_, '_> {
    pub(super) fn eliminate(&mut self, id: UnitId, why: Harm) {
        let at = self.unit(id).at();
        self.change(id, Change::Eliminated { at, why });
    }

    fn shift(&mut self, id: UnitId, to: Hex, why: Step) {
        if let Some(from) = self.unit(id).at() {
            self.change(id, Change::Moved { from, to, why });
        }
    }

    fn settle(&mut self, answer: &ReactiveDecision) {
        let Some(mut aftermath) = self.situation().round.aftermath.clone() else {
            return;
        };
        match *answer {
            ReactiveDecision::Lose(ref lost) => {
                for &id in lost {
                    self.eliminate(
                        id,
                        if id.side() == self.situation().round.to_act {
                            Harm::Attacking
                        } else {
                            Harm::Defending
                        },
                    );
                    aftermath.retreating.remove(&id);
                }
                aftermath.toll = None;
            }
            ReactiveDecision::Retreat { unit, to } => {
                aftermath.chain.push((unit, to));
                // Nobody moves until the last of a chain has room, so that no hex is ever overstacked.
                if self.reactive_board().room(to) > 0 {
                    for (id, to) in std::mem::take(&mut aftermath.chain).into_iter().rev() {
                        self.shift(id, to, Step::Retreat);
                        aftermath.retreating.remove(&id);
                    }
                }
            }
            ReactiveDecision::Advance { unit, to } => {
                self.shift(unit, to, Step::Advance);
                return self.record(ReactiveEvent::Aftermath(None));
            }
            _ => return self.record(ReactiveEvent::Aftermath(None)),
        }
        self.record(ReactiveEvent::Aftermath(Some(aftermath)));
    }

    /// A debt ends when contact is broken.
    fn release_debts(&mut self) {
        let board = self.reactive_board();
        let released: Vec<UnitId> = board
            .round
            .owing
            .iter()
            .copied()
            .filter(|&id| !board.is_in_contact(board.unit(id)))
            .collect();
        released
            .into_iter()
            .for_each(|id| self.record(ReactiveEvent::Released(id)));
    }
}
