//! Limits on how much a side may do in a turn.
//!
//! Rulebook: "Activations" in docs/rules-reactive.md.

use super::{Board, ReactiveObjection};
use crate::{
    model::{
        Side,
        reactive::{Limit, LimitMode, ReactiveTables},
    },
    rules::require,
};

/// The dice for the lowest band of limits in Dice mode. Each higher band adds one.
const FEWEST_DICE: u8 = 2;

impl Board<'_> {
    /// The activations that a side has left, if they are limited.
    pub fn activations_left(&self, side: Side) -> Option<u16> {
        let limit = self.rules.limits[side].as_ref()?;
        let used = self.round.activations[side];
        Some(limit.in_turn(self.turn).saturating_sub(used))
    }

    pub(super) fn check_pass(&self, side: Side) -> Result<(), ReactiveObjection> {
        let may_pass = self.rules.limits[side]
            .as_ref()
            .is_some_and(|limit| limit.mode == LimitMode::Pass);
        require(may_pass, ReactiveObjection::MayNotPass)?;
        require(!self.round.idled[side], ReactiveObjection::SecondPass)?;
        require(
            !self.round.done[side.enemy()],
            ReactiveObjection::PassAfterDone,
        )?;
        self.check_nothing_is_due(side)
    }
}

impl Limit {
    pub fn in_turn(&self, turn: u16) -> u16 {
        let latest_change = self.from_turn.range(..=turn).next_back();
        match latest_change {
            Some((_, &units)) => units,
            None => self.units,
        }
    }
}

impl ReactiveTables {
    /// How many dice a side with this limit rolls before each go, if any.
    pub fn dice_for(&self, limit: u16) -> Option<u8> {
        let band = self
            .activation_dice
            .iter()
            .position(|&most| limit <= most)?;
        Some(FEWEST_DICE + band as u8)
    }
}
