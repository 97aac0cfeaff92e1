//! Whether a go, or an answer after a combat, is legal.
//!
//! Rulebook: "The turn" in docs/rules-reactive.md.

use super::{Ask, Board, Question, ReactiveObjection, objection::UnitObjection};
use crate::{
    model::{Hex, Side, Unit, UnitId, reactive::ReactiveDecision},
    rules::require,
};

impl UnitObjection {
    pub(super) fn about(self, unit: &Unit) -> ReactiveObjection {
        ReactiveObjection::Unit {
            unit: unit.label(),
            why: self,
        }
    }
}

impl Board<'_> {
    /// Judges a decision of the awaited side.
    pub fn check(&self, decision: &ReactiveDecision) -> Result<(), ReactiveObjection> {
        match self.question() {
            Some(question) => self.check_answer(&question, decision),
            None => self.check_go(self.round.to_act, decision),
        }
    }

    fn check_go(&self, side: Side, go: &ReactiveDecision) -> Result<(), ReactiveObjection> {
        match go {
            ReactiveDecision::Move(order) => {
                self.check_owner(side, order.unit)?;
                self.check_nothing_is_due(side)?;
                self.check_move(order)
                    .map_err(|why| why.about(self.unit(order.unit)))
            }
            ReactiveDecision::Attack(attack) => {
                for &id in attack.attackers.iter().chain(&attack.guns) {
                    self.check_owner(side, id)?;
                }
                self.check_attack(side, attack)?;
                if self.is_due(side, attack) {
                    Ok(())
                } else {
                    self.check_nothing_is_due(side)
                }
            }
            ReactiveDecision::Build(target) => self.check_build(side, *target),
            ReactiveDecision::Pass => self.check_pass(side),
            ReactiveDecision::Done => self.check_nothing_is_owed(side),
            ReactiveDecision::Lose(_)
            | ReactiveDecision::Retreat { .. }
            | ReactiveDecision::Advance { .. }
            | ReactiveDecision::Stay => Err(ReactiveObjection::NothingAsked),
        }
    }

    fn check_owner(&self, side: Side, id: UnitId) -> Result<(), ReactiveObjection> {
        require(
            id.side() == side && id.index() < self.rosters[side].len(),
            ReactiveObjection::NotOurs,
        )
    }

    pub(super) fn labels(&self, units: impl IntoIterator<Item = UnitId>) -> Vec<String> {
        units.into_iter().map(|id| self.unit(id).label()).collect()
    }

    /// An answer must be among those offered, so it can name no other side's unit.
    fn check_answer(
        &self,
        question: &Question,
        answer: &ReactiveDecision,
    ) -> Result<(), ReactiveObjection> {
        match (&question.ask, answer) {
            (Ask::Losses { among, at_least }, ReactiveDecision::Lose(lost))
                if lost.is_subset(among) && self.pays_exactly(lost, *at_least) =>
            {
                Ok(())
            }
            (Ask::Retreat { options, .. }, &ReactiveDecision::Retreat { unit, to })
            | (Ask::Advance { options, .. }, &ReactiveDecision::Advance { unit, to })
                if options.contains(&(unit, to)) =>
            {
                Ok(())
            }
            (Ask::Advance { compulsory, .. }, ReactiveDecision::Stay) => {
                require(!compulsory, ReactiveObjection::MustAdvance)
            }
            (ask, _) => Err(self.ask_again(ask)),
        }
    }

    /// The objection to a wrong answer, which says what is wanted.
    fn ask_again(&self, ask: &Ask) -> ReactiveObjection {
        match ask {
            Ask::Losses { among, at_least } => ReactiveObjection::LossesAsked {
                at_least: *at_least,
                among: self.labels(among.iter().copied()),
            },
            Ask::Retreat { options, .. } => {
                ReactiveObjection::RetreatAsked(self.describe_options(options))
            }
            Ask::Advance { options, .. } => {
                ReactiveObjection::AdvanceAsked(self.describe_options(options))
            }
        }
    }

    fn describe_options(&self, options: &[(UnitId, Hex)]) -> Vec<String> {
        options
            .iter()
            .map(|&(id, hex)| format!("{} to {hex}", self.unit(id).label()))
            .collect()
    }
}
