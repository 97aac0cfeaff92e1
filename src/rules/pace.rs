//! A unit's progress through the slices of one turn: delay, credit and waiting.
//!
//! Rulebook: "Movement" and "Delays" in docs/rules-wego.md.

use crate::model::{Delay, Setup};

#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    pub delay: Delay,
    /// Its MP for the turn.
    pub allowance: u32,
    pub pinned: bool,
    /// MP times slices. An overrun can overdraw it.
    credit: i64,
    /// The slices for which its present step has been held up.
    pub held_for: u16,
    pub has_stepped: bool,
    /// The MP that it has paid for steps.
    pub spent: u32,
}

impl Pace {
    pub fn new(delay: Delay, allowance: u32) -> Self {
        Self {
            delay,
            allowance,
            ..Self::default()
        }
    }

    pub fn is_under_way(&self, slice: u16) -> bool {
        slice > self.delay.slices()
    }

    /// Earns a slice's credit, and says whether a step of `cost` MP can now be paid for.
    pub fn earn(&mut self, cost: u32, slice: u16, slices: u16) -> bool {
        if !self.is_under_way(slice) {
            return false;
        }
        let price = i64::from(cost) * i64::from(slices);
        self.credit += i64::from(self.allowance);
        // Time spent in a jam is gone: credit stops growing at the price of the one step.
        if self.held_for > 0 {
            self.credit = self.credit.min(price);
        }
        self.credit >= price || (slice == slices && self.is_owed_a_step())
    }

    /// A unit that has not managed a single step may take one in the last slice, whatever it costs.
    fn is_owed_a_step(&self) -> bool {
        self.allowance > 0 && !self.has_stepped && !self.pinned && self.delay.wait == 0
    }

    pub fn pay(&mut self, cost: u32, slices: u16) {
        self.credit -= i64::from(cost) * i64::from(slices);
        self.spent += cost;
        self.held_for = 0;
        self.has_stepped = true;
    }

    /// Makes the unit try its step again next slice, and returns how long it has now waited.
    pub fn hold_up(&mut self) -> u16 {
        self.held_for += 1;
        self.held_for
    }

    /// The MP that it has not spent.
    pub fn left(&self) -> u32 {
        self.allowance.saturating_sub(self.spent)
    }
}

impl Setup {
    /// The slices lost to a failed command check, and again to being out of command.
    pub fn command_delay(&self) -> u16 {
        let percent = u32::from(self.tables.movement.command_delay);
        (u32::from(self.calendar.slices) * percent).div_ceil(100) as u16
    }

    /// The slices lost to being pinned.
    pub fn pinned_delay(&self) -> u16 {
        let percent = u32::from(self.tables.movement.pinned_delay);
        (u32::from(self.calendar.slices) * percent / 100) as u16
    }
}
