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
    /// The activations that a side has in this turn, if they are limited.
    pub fn activation_limit(&self, side: Side) -> Option<u16> {
        let by_scenario = self.rules.limits[side].as_ref();
        self.round.limits[side].or(by_scenario.map(|limit| limit.in_turn(self.turn)))
    }

    pub fn limit_mode(&self, side: Side) -> Option<LimitMode> {
        Some(self.rules.limits[side].as_ref()?.mode)
    }

    /// Whether a side in Dice mode takes its go without rolling for it.
    pub fn is_spared_its_roll(&self, side: Side) -> bool {
        let enemy = side.enemy();
        if self.round.done[enemy] {
            return true;
        }
        self.rules.tables.spare_rolls && (self.round.idled[enemy] || !self.due(side).is_empty())
    }

    /// The activations that a side has left, if they are limited.
    pub fn activations_left(&self, side: Side) -> Option<u16> {
        let limit = self.activation_limit(side)?;
        let used = self.round.activations[side];
        Some(limit.saturating_sub(used))
    }

    pub(super) fn check_pass(&self, side: Side) -> Result<(), ReactiveObjection> {
        let may_pass = self.limit_mode(side) == Some(LimitMode::Pass);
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
    /// Whether the initiative is settled afresh as this turn begins.
    pub fn is_initiative_turn(&self, turn: u16) -> bool {
        turn.saturating_sub(1).is_multiple_of(self.initiative_every)
    }

    /// How many dice a side with this limit rolls before each go, if any.
    pub fn dice_for(&self, limit: u16) -> Option<u8> {
        let band = self
            .activation_dice
            .iter()
            .position(|&most| limit <= most)?;
        Some(FEWEST_DICE + band as u8)
    }
}
