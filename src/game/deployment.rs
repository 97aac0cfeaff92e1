//! The step before the first turn, in which the sides that have zones place their units in secret.

use std::sync::Arc;

use super::{Game, Refused};
use crate::{
    model::{PerSide, Placing, Side},
    resolver::Resolver,
};

impl Game {
    pub fn is_deploying(&self) -> bool {
        self.position.situation().is_deploying
    }

    /// Keeps a half-made placing, so that it is saved with the game.
    pub fn keep_placing(&mut self, side: Side, placing: Placing) -> Result<(), Refused> {
        self.check_awaited(side)?;
        self.check_placing(side, &placing)?;
        self.slots[side].placing = placing;
        Ok(())
    }

    pub(super) fn has_to_deploy(&self, side: Side) -> bool {
        !self.setup().sides[side].zones.is_empty() && !self.slots[side].committed
    }

    pub(super) fn check_placing(&self, side: Side, placing: &Placing) -> Result<(), Refused> {
        if !self.is_deploying() {
            return Err(Refused::NotDeploying);
        }
        let refusals = self.view(side).placing_refusals(placing);
        if !refusals.is_empty() {
            return Err(Refused::Placing(refusals));
        }
        Ok(())
    }

    pub(super) fn commit_placing(&mut self, side: Side, placing: Placing) -> Result<(), Refused> {
        self.keep_placing(side, placing)?;
        self.slots[side].committed = true;
        if self.awaiting().is_empty() {
            self.deploy();
        }
        Ok(())
    }

    /// The game's history begins from the position as deployed.
    fn deploy(&mut self) {
        let mut placings: PerSide<Placing> = PerSide::default();
        for side in Side::BOTH {
            self.slots[side].committed = false;
            placings[side] = std::mem::take(&mut self.slots[side].placing);
        }
        let opening = Resolver::with(|resolver| resolver.deploy(&self.position, &placings));
        let slots = std::mem::take(&mut self.slots);
        *self = Self::from_opening(Arc::new(opening));
        self.slots = slots;
    }
}
