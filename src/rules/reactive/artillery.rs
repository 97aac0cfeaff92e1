//! Limbering, fire in support, and bombardments.
//!
//! Rulebook: "Artillery" in docs/rules-reactive.md.

use std::collections::BTreeSet;

use super::{Board, ReactiveObjection, objection::UnitObjection};
use crate::{
    model::{
        Hex, Kind, Side, Unit, UnitId,
        reactive::{Attack, Move},
    },
    rules::require,
};

impl Board<'_> {
    /// The MP that a move spends on limbering and unlimbering.
    pub(super) fn limbering_cost(&self, unit: &Unit, limber: bool, unlimber: bool) -> u32 {
        let each = u32::from(self.rules.tables.movement.limber);
        let mut cost = 0;
        if limber && !unit.limbered {
            cost += each;
        }
        if unlimber {
            cost += each;
        }
        cost
    }

    /// Whether guns are ready to fire at all, and if so from which hex.
    pub fn check_ready(&self, gun: &Unit) -> Result<Hex, UnitObjection> {
        require(gun.kind() == Kind::Artillery, UnitObjection::NotArtillery)?;
        let at = gun.at().ok_or(UnitObjection::NotOnMap)?;
        require(!gun.limbered, UnitObjection::Limbered)?;
        require(!self.round.has_acted(gun.id), UnitObjection::HasActed)?;
        require(!self.is_in_contact(gun), UnitObjection::GunsInContact)?;
        Ok(at)
    }

    pub fn check_shot(&self, gun: &Unit, target: Hex) -> Result<(), UnitObjection> {
        let from = self.check_ready(gun)?;
        let range = self.gun_range();
        // There is no least range: guns out of contact are next to an enemy only across a river.
        let is_in_range = from.distance(target) <= range.into();
        require(is_in_range, UnitObjection::OutOfRange { range, target })?;
        let is_in_sight = self.has_line_of_fire(from, target);
        require(is_in_sight, UnitObjection::NoLineOfSight(target))
    }

    pub fn has_line_of_fire(&self, from: Hex, target: Hex) -> bool {
        let is_cover = |hex| self.terrain(hex).is_some_and(|row| row.blocks_sight);
        self.setup.map.line_is_clear(from, target, is_cover)
    }

    /// The guns that could fire on any of some hexes.
    pub fn guns_bearing_on(&self, side: Side, targets: &BTreeSet<Hex>) -> BTreeSet<UnitId> {
        self.roster(side)
            .filter(|gun| targets.iter().any(|&hex| self.check_shot(gun, hex).is_ok()))
            .map(|gun| gun.id)
            .collect()
    }

    /// Guns must be able to hit one of the targets. If they can hit none, the last gives the
    /// reason.
    pub(super) fn check_any_shot(
        &self,
        gun: &Unit,
        targets: &BTreeSet<Hex>,
    ) -> Result<(), UnitObjection> {
        let mut verdict = Ok(());
        for &target in targets {
            verdict = self.check_shot(gun, target);
            if verdict.is_ok() {
                break;
            }
        }
        verdict
    }

    pub(super) fn check_bombardment(
        &self,
        side: Side,
        attack: &Attack,
    ) -> Result<(), ReactiveObjection> {
        require(attack.targets.len() == 1, ReactiveObjection::SeveralTargets)?;
        if let Some(left) = self.activations_left(side)
            && attack.guns.len() > left.into()
        {
            return Err(ReactiveObjection::TooManyBatteries(left));
        }
        Ok(())
    }
}

pub(super) fn must_limber(unit: &Unit) -> bool {
    unit.kind() == Kind::Artillery && !unit.limbered
}

pub(super) fn check_limbering(unit: &Unit, order: &Move) -> Result<(), UnitObjection> {
    if unit.kind() != Kind::Artillery {
        return require(!order.limber && !order.unlimber, UnitObjection::NoLimber);
    }
    if order.limber && unit.limbered && unit.at().is_some() {
        return Err(UnitObjection::AlreadyLimbered);
    }
    require(order.limber || unit.limbered, UnitObjection::MustLimber)
}
