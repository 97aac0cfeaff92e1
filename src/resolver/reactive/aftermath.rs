//! Losses, retreats and the advance, as their owners choose them or as they must be.

use bevy_ecs::prelude::*;

use super::Decided;
use crate::{
    model::{
        Change, Harm, Hex, Step, UnitId,
        reactive::{Deed, Go},
    },
    resolver::field::Field,
};

pub(super) fn take_answer(mut field: Field, decided: Res<Decided>) {
    if matches!(decided.go, Go::Lose(_) | Go::Retreat { .. } | Go::Advance { .. } | Go::Stay) {
        field.settle(&decided.go);
    }
}

pub(super) fn settle_what_needs_no_choice(mut field: Field) {
    loop {
        field.release_debts();
        let Some(mut aftermath) = field.situation().round.aftermath.clone() else { return };
        let (trapped, question) = {
            let contest = field.contest();
            (contest.trapped(), contest.question())
        };
        match question {
            _ if !trapped.is_empty() => {
                aftermath.retreating.retain(|id| !trapped.contains(id));
                trapped.into_iter().for_each(|id| field.strike_off(id, Harm::Surrender));
                field.record(Deed::Aftermath(Some(aftermath)));
            }
            Some(question) if question.is_forced => field.settle(&question.suggestion),
            Some(_) => return,
            None => field.record(Deed::Aftermath(None)),
        }
    }
}

impl Field<'_, '_> {
    pub(super) fn strike_off(&mut self, id: UnitId, why: Harm) {
        let at = self.unit(id).at();
        self.change(id, Change::Eliminated { at, why });
    }

    fn shift(&mut self, id: UnitId, to: Hex, why: Step) {
        if let Some(from) = self.unit(id).at() {
            self.change(id, Change::Moved { from, to, why });
        }
    }

    fn settle(&mut self, answer: &Go) {
        let Some(mut aftermath) = self.situation().round.aftermath.clone() else { return };
        match *answer {
            Go::Lose(ref lost) => {
                for &id in lost {
                    self.strike_off(
                        id,
                        if id.side() == self.situation().round.to_act { Harm::Attacking } else { Harm::Defending },
                    );
                    aftermath.retreating.remove(&id);
                }
                aftermath.toll = None;
            }
            Go::Retreat { unit, to } => {
                aftermath.chain.push((unit, to));
                // Nobody moves until the last of a chain has room, so that no hex is ever overstacked.
                if self.contest().room(to) > 0 {
                    for (id, to) in std::mem::take(&mut aftermath.chain).into_iter().rev() {
                        self.shift(id, to, Step::Retreat);
                        aftermath.retreating.remove(&id);
                    }
                }
            }
            Go::Advance { unit, to } => {
                self.shift(unit, to, Step::Advance);
                return self.record(Deed::Aftermath(None));
            }
            _ => return self.record(Deed::Aftermath(None)),
        }
        self.record(Deed::Aftermath(Some(aftermath)));
    }

    /// A debt ends when contact is broken.
    fn release_debts(&mut self) {
        let contest = self.contest();
        let released: Vec<UnitId> =
            contest.round.owing.iter().copied().filter(|&id| !contest.is_in_contact(contest.unit(id))).collect();
        released.into_iter().for_each(|id| self.record(Deed::Released(id)));
    }
}
