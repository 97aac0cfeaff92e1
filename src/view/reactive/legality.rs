//! Whether a go, or an answer after a combat, is legal.

use super::{Ask, Contest, Question};
use crate::{
    model::{
        Hex, Side, UnitId,
        reactive::{Go, LimitMode},
    },
    view::{Objection, narrate, require},
};

impl Contest<'_> {
    /// Judges a decision of the awaited side, whose units it names. The objection is a whole sentence.
    pub fn check(&self, go: &Go) -> Result<(), Objection> {
        if let Some(question) = self.question() {
            return self.check_answer(&question, go);
        }
        let (side, round) = (self.round.to_act, self.round);
        match go {
            Go::Move(order) => {
                self.check_nothing_is_due(side)?;
                self.check_move(order).map_err(|objection| format!("{} {objection}", self.unit(order.unit).label()))
            }
            Go::Attack(attack) => {
                self.check_attack(side, attack)?;
                let due = round
                    .arrival
                    .map_or_else(|| self.due(side).iter().map(|unit| unit.id).collect(), |arrival| vec![arrival.unit]);
                if due.iter().any(|id| attack.attackers.contains(id)) {
                    Ok(())
                } else {
                    self.check_nothing_is_due(side)
                }
            }
            Go::Build(target) => self.check_build(side, *target),
            Go::Pass => {
                let may_pass = self.rules.limits[side].as_ref().is_some_and(|limit| limit.mode == LimitMode::Pass);
                require(may_pass, || "only a side whose activations are limited, in Pass mode, may pass".into())?;
                require(!round.idled[side], || "a side cannot pass twice running".into())?;
                require(!round.done[side.enemy()], || "a side cannot pass once its opponent is done".into())?;
                self.check_nothing_is_due(side)
            }
            Go::Done => {
                let owing: Vec<UnitId> = round.owing.iter().copied().filter(|id| id.side() == side).collect();
                require(owing.is_empty(), || format!("an attack is still owed by {}", self.labels(owing)))
            }
            Go::Lose(_) | Go::Retreat { .. } | Go::Advance { .. } | Go::Stay => {
                Err("no losses, retreat or advance are being asked for".into())
            }
        }
    }

    fn labels(&self, units: impl IntoIterator<Item = UnitId>) -> String {
        narrate::list(units.into_iter().map(|id| self.unit(id).label()).collect())
    }

    fn check_nothing_is_due(&self, side: Side) -> Result<(), Objection> {
        if let Some(arrival) = self.round.arrival {
            let or_build = if arrival.charges { "" } else { ", or the fight must be declared Building" };
            return Err(format!(
                "{} has just moved into contact, and must fight{or_build}",
                self.unit(arrival.unit).label()
            ));
        }
        let due = self.due(side);
        require(due.is_empty(), || format!("a fight is due first, for {}", self.labels(due.iter().map(|unit| unit.id))))
    }

    fn check_build(&self, side: Side, target: Hex) -> Result<(), Objection> {
        require(self.holder(target) == Some(side.enemy()), || format!("there is no enemy at {target}"))?;
        match self.round.arrival {
            Some(arrival) => {
                let unit = self.unit(arrival.unit);
                require(!arrival.charges, || "a charge must go in at once".into())?;
                require(self.touches(unit, target), || {
                    format!("{} has just moved into contact, and does not touch {target}", unit.label())
                })?;
            }
            None => require(!self.round.building.contains(&(side, target)), || {
                format!("{target} is marked Building already")
            })?,
        }
        require(self.helpers(side, target).next().is_some(), || {
            format!("nobody else can still come up beside {target}, so it cannot be built on")
        })
    }

    fn check_answer(&self, question: &Question, go: &Go) -> Result<(), Objection> {
        let choices = |options: &[(UnitId, Hex)]| {
            options
                .iter()
                .map(|&(id, hex)| format!("{} to {hex}", self.unit(id).label()))
                .collect::<Vec<_>>()
                .join("; ")
        };
        match (&question.ask, go) {
            (Ask::Losses { among, at_least }, _) => {
                let pays = matches!(go, Go::Lose(lost) if lost.is_subset(among) && self.pays_exactly(lost, *at_least));
                require(pays, || {
                    format!(
                        "losses of {at_least} or more are asked for, with no unit to spare, from {}",
                        self.labels(among.clone())
                    )
                })
            }
            (Ask::Retreat { options, .. }, _) => {
                let is_listed = matches!(*go, Go::Retreat { unit, to } if options.contains(&(unit, to)));
                require(is_listed, || format!("a retreat is asked for: {}", choices(options)))
            }
            (Ask::Advance { compulsory, .. }, Go::Stay) => {
                require(!compulsory, || "cavalry that wins a charge must advance".into())
            }
            (Ask::Advance { options, .. }, _) => {
                let is_listed = matches!(*go, Go::Advance { unit, to } if options.contains(&(unit, to)));
                require(is_listed, || format!("an advance is asked for: {}", choices(options)))
            }
        }
    }

    /// The go of a side that wants to do as little as the rules allow.
    pub fn least_go(&self) -> Go {
        let side = self.round.to_act;
        let owing = || self.roster(side).find(|unit| self.round.owing.contains(&unit.id));
        let obliged = self
            .round
            .arrival
            .map(|arrival| self.unit(arrival.unit))
            .or(self.due(side).first().copied())
            .or_else(owing);
        match (self.question(), obliged) {
            (Some(question), _) => question.suggestion,
            (None, Some(unit)) => {
                Go::Attack(self.strongest_fight(unit, None).unwrap_or_else(|| self.stack_fight(unit)))
            }
            (None, None) => Go::Done,
        }
    }
}
