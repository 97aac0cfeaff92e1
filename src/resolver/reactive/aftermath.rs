//! Losses, retreats and the advance, as their owners choose them or as they must be.
//!
//! Rulebook: "After a fight" and "Morale" in docs/rules-reactive.md.

use bevy_ecs::prelude::*;

use super::CurrentDecision;
use crate::{
    model::{
        Change, Harm, Hex, Step, UnitId,
        reactive::{Aftermath, ReactiveDecision, ReactiveEvent},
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
        let board = field.reactive_board();
        let trapped = board.trapped();
        if !trapped.is_empty() {
            for id in trapped {
                aftermath.retreating.remove(&id);
                field.eliminate(id, Harm::Surrender);
            }
            field.record(ReactiveEvent::Aftermath(Some(aftermath)));
            continue;
        }
        match board.question() {
            Some(question) if question.is_forced => field.settle(&question.suggestion),
            Some(_) => return,
            None => field.record(ReactiveEvent::Aftermath(None)),
        }
    }
}

impl Battlefield<'_, '_> {
    pub(super) fn eliminate(&mut self, id: UnitId, why: Harm) {
        let at = self.unit(id).at();
        let was_shaken = self.is_shaken(id);
        self.change(id, Change::Eliminated { at, why });
        if !was_shaken
            && self.is_shaken(id)
            && let Some(formation) = self.unit(id).profile.formation.clone()
        {
            let side = id.side();
            self.record(ReactiveEvent::Shaken { side, formation });
        }
    }

    fn is_shaken(&self, id: UnitId) -> bool {
        self.reactive_board().is_shaken(self.unit(id))
    }

    fn move_to(&mut self, id: UnitId, to: Hex, why: Step) {
        if let Some(from) = self.unit(id).at() {
            self.change(id, Change::Moved { from, to, why });
        }
    }

    /// Carries out an answer, and records what is left to be settled.
    fn settle(&mut self, answer: &ReactiveDecision) {
        let Some(mut aftermath) = self.situation().round.aftermath.clone() else {
            return;
        };
        let unsettled = match answer {
            ReactiveDecision::Lose(lost) => {
                for &id in lost {
                    self.lose(id);
                    aftermath.retreating.remove(&id);
                }
                aftermath.losses = None;
                Some(aftermath)
            }
            ReactiveDecision::Retreat { unit, to } => {
                self.retreat(&mut aftermath, *unit, *to);
                Some(aftermath)
            }
            ReactiveDecision::Advance { unit, to } => {
                self.move_to(*unit, *to, Step::Advance);
                None
            }
            _ => None,
        };
        self.record(ReactiveEvent::Aftermath(unsettled));
    }

    fn lose(&mut self, id: UnitId) {
        let why = if id.side() == self.situation().round.to_act {
            Harm::Attacking
        } else {
            Harm::Defending
        };
        self.eliminate(id, why);
    }

    /// Nobody moves until the last of a chain has room, so that no hex is ever overstacked.
    fn retreat(&mut self, aftermath: &mut Aftermath, unit: UnitId, to: Hex) {
        aftermath.chain.push((unit, to));
        if self.reactive_board().room(to) > 0 {
            while let Some((id, to)) = aftermath.chain.pop() {
                self.move_to(id, to, Step::Retreat);
                aftermath.retreating.remove(&id);
            }
        }
    }

    /// A unit no longer owes an attack once contact is broken, or its formation is shaken.
    fn release_debts(&mut self) {
        let board = self.reactive_board();
        let owing = board.round.owing.iter().copied();
        let released: Vec<UnitId> = owing.filter(|&id| !board.can_owe(board.unit(id))).collect();
        for id in released {
            self.record(ReactiveEvent::Released(id));
        }
    }
}
