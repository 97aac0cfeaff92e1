//! Where cavalry may charge.
//!
//! Rulebook: "Cavalry" in docs/rules-reactive.md.

use super::{Board, ReactiveObjection, objection::UnitObjection};
use crate::{
    model::{Hex, Kind, Side, Terrain, Unit, UnitId, reactive::Attack},
    rules::require,
};

/// The hexes at the end of a charge that must be clear. The starting hex may be one of them.
const RUN_UP: usize = 2;

impl Board<'_> {
    /// The unit that has just charged into contact, and has yet to fight.
    pub fn charger(&self) -> Option<UnitId> {
        let arrival = self.round.arrival?;
        arrival.charges.then_some(arrival.unit)
    }

    pub(super) fn check_charge(&self, unit: &Unit, path: &[Hex]) -> Result<(), UnitObjection> {
        require(unit.kind() == Kind::Cavalry, UnitObjection::NotCavalry)?;
        self.check_may_attack(unit)?;
        require(unit.blown_until.is_none(), UnitObjection::Blown)?;
        let mut run_up = path.iter().rev().copied().chain(unit.at()).take(RUN_UP);
        require(run_up.all(|hex| self.is_clear(hex)), UnitObjection::NoRunUp)?;
        let &end = path.last().ok_or(UnitObjection::NobodyToCharge)?;
        let has_target = self
            .touching(end)
            .any(|hex| self.can_be_charged(hex, unit.side()));
        require(has_target, UnitObjection::NobodyToCharge)
    }

    /// The fight that follows a charge must take in a clear hex.
    pub(super) fn check_charge_target(&self, attack: &Attack) -> Result<(), ReactiveObjection> {
        let Some(charger) = self.charger() else {
            return Ok(());
        };
        let has_target = attack
            .targets
            .iter()
            .any(|&hex| self.can_be_charged(hex, charger.side()));
        require(has_target, ReactiveObjection::ChargeIntoCover)
    }

    fn can_be_charged(&self, hex: Hex, by: Side) -> bool {
        self.holder(hex) == Some(by.enemy()) && self.is_clear(hex)
    }

    pub(super) fn is_clear(&self, hex: Hex) -> bool {
        self.setup.map.terrain[hex] == Terrain::Clear
    }
}
