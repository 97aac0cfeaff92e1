//! Objectives and the end of the game, which both rule sets judge alike.
//!
//! Rulebook: "Victory" in docs/rules-wego.md and docs/rules-reactive.md.

use super::{Event, battlefield::Battlefield};
use crate::model::{
    Award, Effect, Grade, PerSide, RuleSet, Score, Side, SuddenEnd, Unit, UnitId, Verdict,
    Whereabouts,
};

/// What a broken army loses by at the least.
const VICTORY_OVER_A_BROKEN_ARMY: Grade = Grade::Major;

/// A victory that an event gives.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub grade: Grade,
    pub term: usize,
}

/// A side's win before the score is counted.
#[derive(Clone, Copy)]
struct SuddenWin {
    grade: Grade,
    cause: SuddenEnd,
}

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

    pub(super) fn pay_objectives(&mut self) {
        let setup = self.shared_setup();
        if setup.objectives.iter().all(|it| it.each_turn == 0) {
            return;
        }
        let situation = self.situation();
        for pay in situation.scoreboard.objective_pay(&setup, situation.turn) {
            self.award(pay.side, pay.points, Award::Objective(pay.objective));
        }
        self.report_objective_pay();
    }

    pub(super) fn award(&mut self, side: Side, points: Score, award: Award) {
        if points > Score(0) {
            self.emit(Event::Scored {
                side,
                points,
                award,
            });
        }
    }

    pub(super) fn claim_victory(&mut self, side: Side, claim: Claim) {
        let best = &mut self.recorder.claims[side];
        if best.is_none_or(|best| claim.grade > best.grade) {
            *best = Some(claim);
        }
    }

    /// Gives the verdict if a side has won suddenly, if the turn that is ending was the last, or if
    /// a side has nothing left. Returns whether it did.
    pub fn end_the_game_if_it_is_over(&mut self) -> bool {
        let Some(verdict) = self.sudden_verdict().or_else(|| self.verdict_on_points()) else {
            return false;
        };
        self.emit(Event::GameOver(verdict));
        true
    }

    fn sudden_verdict(&self) -> Option<Verdict> {
        let scoreboard = &self.situation().scoreboard;
        let (winner, cause) = match PerSide::from_fn(|side| self.sudden_win(side)).0 {
            [None, None] => return None,
            [Some(win), None] => (Some((Side::First, win.grade)), win.cause),
            [None, Some(win)] => (Some((Side::Second, win.grade)), win.cause),
            [Some(_), Some(_)] => (scoreboard.leader(self.setup()), SuddenEnd::BothWon),
        };
        Some(Verdict {
            winner,
            scoreboard: scoreboard.clone(),
            sudden_end: Some(cause),
        })
    }

    fn sudden_win(&self, side: Side) -> Option<SuddenWin> {
        if let Some(Claim { grade, term }) = self.recorder.claims[side] {
            let cause = SuddenEnd::Term(term);
            return Some(SuddenWin { grade, cause });
        }
        if !self.is_broken(side.enemy()) {
            return None;
        }
        let grade = match self.situation().scoreboard.leader(self.setup()) {
            Some((leader, grade)) if leader == side => grade.max(VICTORY_OVER_A_BROKEN_ARMY),
            _ => VICTORY_OVER_A_BROKEN_ARMY,
        };
        let cause = SuddenEnd::BrokenArmy(side.enemy());
        Some(SuddenWin { grade, cause })
    }

    fn is_broken(&self, side: Side) -> bool {
        match self.setup().rules {
            RuleSet::Wego => false,
            RuleSet::Reactive(_) => self.reactive_board().is_broken(side),
        }
    }

    fn verdict_on_points(&mut self) -> Option<Verdict> {
        let setup = self.shared_setup();
        let survivors: Vec<Side> = Side::BOTH
            .into_iter()
            .filter(|&side| self.has_forces(side))
            .collect();
        let is_last_turn = self.situation().turn >= setup.calendar.turns;
        let has_stakes = !setup.objectives.is_empty() || !setup.terms.is_empty();
        match survivors[..] {
            [_, _] if !is_last_turn => return None,
            [survivor] if !self.has_evacuated(survivor.enemy()) => {
                self.leave_the_field_to(survivor)
            }
            // The ground is still to be taken, and the story may have more to tell.
            [_] if !is_last_turn && has_stakes => {
                return None;
            }
            _ => {}
        }
        let scoreboard = self.situation().scoreboard.clone();
        Some(Verdict {
            winner: scoreboard.leader(&setup),
            scoreboard,
            sudden_end: None,
        })
    }

    /// The survivor takes every objective, with all that it would have paid in the turns left.
    fn leave_the_field_to(&mut self, survivor: Side) {
        let setup = self.shared_setup();
        let turns_left = self.situation().turn + 1..=setup.calendar.turns;
        for (index, objective) in setup.objectives.iter().enumerate() {
            self.take_objective(index, survivor);
            let pay = turns_left.clone().map(|turn| objective.pay(survivor, turn));
            let points = Score::whole(pay.map(u64::from).sum());
            self.award(survivor, points, Award::Objective(index));
        }
    }

    /// Whether any of a side's units has left the battle alive.
    fn has_evacuated(&self, side: Side) -> bool {
        let mut units = self.roster(side).filter(|unit| !unit.kind().is_asset());
        units.any(|unit| {
            matches!(
                unit.whereabouts,
                Whereabouts::Exited | Whereabouts::Withdrawn
            )
        })
    }

    /// Whether the side has a unit on the map, or one that may come before the game ends.
    fn has_forces(&self, side: Side) -> bool {
        self.roster(side).any(|unit| self.is_here_or_to_come(unit))
    }

    fn is_here_or_to_come(&self, unit: &Unit) -> bool {
        match unit.whereabouts {
            Whereabouts::At(_) => true,
            Whereabouts::Due { turn, .. } => {
                turn <= self.setup().calendar.turns || self.may_be_called(unit.id)
            }
            Whereabouts::OnCall(Some(_)) => self.may_be_called(unit.id),
            Whereabouts::OnCall(None)
            | Whereabouts::AssetDue(_)
            | Whereabouts::OffMap
            | Whereabouts::Folded
            | Whereabouts::Eliminated
            | Whereabouts::Exited
            | Whereabouts::Withdrawn => false,
        }
    }

    fn may_be_called(&self, id: UnitId) -> bool {
        let situation = self.situation();
        if situation.turn >= self.setup().calendar.turns {
            return false;
        }
        for (index, event) in self.story().events.iter().enumerate() {
            let mut effects = event.then.iter();
            let calls = effects.any(|it| matches!(it, Effect::Arrive(ids) if ids.contains(&id)));
            if calls && !situation.fired.contains(&index) {
                return true;
            }
        }
        false
    }
}
