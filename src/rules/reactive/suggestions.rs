//! Legal fights and goes, put together for a player who has not chosen one.

use std::collections::BTreeSet;

use super::Board;
use crate::model::{
    Hex, Side, Unit, UnitId,
    reactive::{Attack, ReactiveDecision},
};

impl<'a> Board<'a> {
    /// The go of a side that wants to do as little as the rules allow.
    pub fn least_go(&self) -> ReactiveDecision {
        if let Some(question) = self.question() {
            return question.suggestion;
        }
        let Some(unit) = self.next_to_fight(self.round.to_act) else {
            return ReactiveDecision::Done;
        };
        let strongest = self.strongest_fight(unit, None);
        ReactiveDecision::Attack(strongest.unwrap_or_else(|| self.stack_fight(unit)))
    }

    /// A unit that must fight before its side can be Done, the most pressing first.
    fn next_to_fight(&self, side: Side) -> Option<&'a Unit> {
        if let Some(arrival) = self.round.arrival {
            return Some(self.unit(arrival.unit));
        }
        match self.due(side).first() {
            Some(&unit) => Some(unit),
            None => self.owing(side).next(),
        }
    }

    /// A unit's stack against all that it touches, which is always a legal fight for a unit that
    /// owes one.
    pub fn stack_fight(&self, unit: &'a Unit) -> Attack {
        let Some(at) = unit.at() else {
            return Attack::default();
        };
        Attack {
            attackers: self.fresh_in(at).collect(),
            targets: self.foes_of(unit).collect(),
            ..Attack::default()
        }
    }

    /// The strongest legal fight that has a unit in it, against as few hexes as may be, `target`
    /// among them if given.
    pub fn strongest_fight(&self, unit: &'a Unit, target: Option<Hex>) -> Option<Attack> {
        if !self.may_attack(unit) {
            return None;
        }
        let side = unit.side();
        let stack_fight = self.stack_fight(unit);
        let strongest = stack_fight
            .targets
            .iter()
            .filter(|&&hex| target.is_none_or(|target| target == hex))
            .filter_map(|&hex| self.largest_fight(side, &stack_fight.attackers, hex))
            .max_by_key(|attack| self.strengths(attack).odds());
        if strongest.is_some() {
            return strongest;
        }
        self.check_attack(side, &stack_fight).ok()?;
        Some(stack_fight)
    }

    /// A fight by these attackers, with every other stack beside the target that can legally join.
    fn largest_fight(
        &self,
        side: Side,
        attackers: &BTreeSet<UnitId>,
        target: Hex,
    ) -> Option<Attack> {
        let mut largest = self.supported_fight(side, attackers.clone(), target)?;
        for hex in self.touching(target) {
            if self.holder(hex) != Some(side) {
                continue;
            }
            let mut attackers = largest.attackers.clone();
            attackers.extend(self.fresh_in(hex));
            if let Some(larger) = self.supported_fight(side, attackers, target) {
                largest = larger;
            }
        }
        Some(largest)
    }

    /// A fight for a target and the hexes that cannot be left out, with every gun that bears, if it
    /// is legal.
    fn supported_fight(
        &self,
        side: Side,
        attackers: BTreeSet<UnitId>,
        target: Hex,
    ) -> Option<Attack> {
        let mut targets = self.compulsory_targets(side, &attackers);
        targets.insert(target);
        let guns = self.guns_bearing_on(side, &targets);
        let attack = Attack {
            attackers,
            targets,
            guns,
            column: None,
        };
        self.check_attack(side, &attack).ok()?;
        Some(attack)
    }
}
