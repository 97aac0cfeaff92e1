//! Who may attack whom, and who cannot be left out.
//!
//! Rulebook: "Fights" in docs/rules-reactive.md.

use std::collections::BTreeSet;

use super::{Board, ReactiveObjection, objection::UnitObjection};
use crate::{
    model::{Hex, Side, Unit, UnitId, reactive::Attack},
    rules::require,
};

impl Board<'_> {
    /// The units in a hex that can attack and have yet to, and so attack together.
    pub fn fresh_in(&self, hex: Hex) -> impl Iterator<Item = UnitId> {
        self.stack(hex)
            .iter()
            .filter(|unit| self.may_attack(unit))
            .map(|unit| unit.id)
            .filter(|id| !self.round.attacked.contains(id))
    }

    /// The enemy hexes that a fight by these attackers cannot leave out.
    pub fn compulsory_targets(&self, side: Side, attackers: &BTreeSet<UnitId>) -> BTreeSet<Hex> {
        attackers
            .iter()
            .flat_map(|&id| self.foes_of(self.unit(id)))
            .filter(|&hex| !self.may_leave_out(side, attackers, hex))
            .collect()
    }

    /// Whether an enemy hex has been attacked this turn, or touches another unit that still owes an
    /// attack.
    fn may_leave_out(&self, side: Side, attackers: &BTreeSet<UnitId>, hex: Hex) -> bool {
        if self.round.struck.contains(&(side, hex)) {
            return true;
        }
        let mut others_owing = self
            .round
            .owing
            .iter()
            .filter(|id| id.side() == side && !attackers.contains(id));
        others_owing.any(|&id| self.touches(self.unit(id), hex))
    }

    /// Judges a fight or a bombardment.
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
        self.check_may_attack(unit).map_err(|why| why.about(unit))?;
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
