//! Fights joined, bombardments and their odds.

use std::collections::BTreeSet;

use super::{Board, ReactiveObjection, objection::UnitObjection};
use crate::{
    model::{Hex, Side, Unit, UnitId, reactive::Attack},
    rules::require,
};

impl<'a> Board<'a> {
    /// The units in a hex that have yet to attack, and so attack together.
    pub fn fresh_in(&self, hex: Hex) -> impl Iterator<Item = UnitId> {
        self.stack(hex)
            .iter()
            .map(|unit| unit.id)
            .filter(|id| !self.round.attacked.contains(id))
    }

    /// The enemy hexes that a fight by these attackers cannot leave out.
    pub fn compulsory_targets(&self, side: Side, attackers: &BTreeSet<UnitId>) -> BTreeSet<Hex> {
        let others = || {
            self.round
                .owing
                .iter()
                .filter(|id| id.side() == side && !attackers.contains(id))
                .map(|&id| self.unit(id))
        };
        let is_seen_to = |hex: Hex| {
            self.round.struck.contains(&(side, hex))
                || others().any(|friend| self.touches(friend, hex))
        };
        attackers
            .iter()
            .flat_map(|&id| self.foes_of(self.unit(id)))
            .filter(|&hex| !is_seen_to(hex))
            .collect()
    }

    /// A unit's stack against all that it touches, which is always a legal fight for a unit in
    /// contact.
    pub fn stack_fight(&self, unit: &'a Unit) -> Attack {
        let attackers = unit
            .at()
            .into_iter()
            .flat_map(|at| self.fresh_in(at))
            .collect();
        Attack {
            attackers,
            targets: self.foes_of(unit).collect(),
            ..Attack::default()
        }
    }

    /// The strongest legal fight that has a unit in it, against as few hexes as may be, `target`
    /// among them if given.
    pub fn strongest_fight(&self, unit: &'a Unit, target: Option<Hex>) -> Option<Attack> {
        let (side, whole) = (unit.side(), self.stack_fight(unit));
        let aims = whole
            .targets
            .iter()
            .copied()
            .filter(|&hex| target.is_none_or(|target| target == hex));
        let fights = aims.filter_map(|aim| {
            let with = |attackers: BTreeSet<UnitId>| {
                let targets: BTreeSet<Hex> = self
                    .compulsory_targets(side, &attackers)
                    .into_iter()
                    .chain([aim])
                    .collect();
                let attack = Attack {
                    guns: self.guns_bearing_on(side, &targets),
                    attackers,
                    targets,
                    column: None,
                };
                self.check_attack(side, &attack).is_ok().then_some(attack)
            };
            let friends = self
                .touching(aim)
                .filter(|&hex| self.holder(hex) == Some(side));
            let alone = with(whole.attackers.clone())?;
            Some(friends.fold(alone, |best, hex| {
                with(
                    best.attackers
                        .iter()
                        .copied()
                        .chain(self.fresh_in(hex))
                        .collect(),
                )
                .unwrap_or(best)
            }))
        });
        let best = fights.max_by_key(|attack| self.strengths(attack).odds());
        best.or(self.check_attack(side, &whole).is_ok().then_some(whole))
    }

    pub(super) fn check_attack(
        &self,
        side: Side,
        attack: &Attack,
    ) -> Result<(), ReactiveObjection> {
        require(!self.is_night(), ReactiveObjection::Night)?;
        require(!attack.targets.is_empty(), ReactiveObjection::NoTarget)?;
        require(
            !attack.attackers.is_empty() || !attack.guns.is_empty(),
            ReactiveObjection::NoAttacker,
        )?;
        for &hex in &attack.targets {
            require(
                self.holder(hex) == Some(side.enemy()),
                ReactiveObjection::NoEnemy(hex),
            )?;
        }
        for &id in &attack.guns {
            let gun = self.unit(id);
            self.check_any_shot(gun, &attack.targets)
                .map_err(|why| why.about(gun))?;
        }
        if attack.is_bombardment() {
            self.check_bombardment(side, attack)?;
        } else {
            self.check_fight(side, attack)?;
        }
        let best = self.best_column(attack);
        if attack.column.is_some_and(|column| column > best) {
            let name = self.rules.tables.column_name(best);
            return Err(ReactiveObjection::ColumnTooHigh(name));
        }
        Ok(())
    }

    fn check_fight(&self, side: Side, attack: &Attack) -> Result<(), ReactiveObjection> {
        for &id in &attack.attackers {
            self.check_attacker(self.unit(id), attack)?;
        }
        for hex in self.compulsory_targets(side, &attack.attackers) {
            require(
                attack.targets.contains(&hex),
                ReactiveObjection::TargetLeftOut(hex),
            )?;
        }
        self.check_charge_target(attack)
    }

    fn check_attacker(&self, unit: &Unit, attack: &Attack) -> Result<(), ReactiveObjection> {
        let Some(at) = unit.at() else {
            return Err(UnitObjection::NotOnMap.about(unit));
        };
        if self.round.attacked.contains(&unit.id) {
            return Err(UnitObjection::HasAttacked.about(unit));
        }
        if let Some(&hex) = attack.targets.iter().find(|&&hex| !self.touches(unit, hex)) {
            return Err(UnitObjection::NotTouching(hex).about(unit));
        }
        if let Some(other) = self.fresh_in(at).find(|id| !attack.attackers.contains(id)) {
            return Err(ReactiveObjection::StackDivided {
                unit: self.unit(other).label(),
                attacker: unit.label(),
            });
        }
        Ok(())
    }
}
