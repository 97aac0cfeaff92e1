//! A unit's progress through the slices of one turn: delay, credit and waiting.

use crate::model::{Delay, Setup};

#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    pub delay: Delay,
    pub allowance: u32,
    pub pinned: bool,
    /// MP times slices. An overrun can overdraw it.
    credit: i64,
    /// The slices for which its present step has been held up.
    pub held_for: u16,
    pub has_stepped: bool,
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
        if self.held_for > 0 {
            self.credit = self.credit.min(price);
        }
        let owed_one_step =
            self.allowance > 0 && !self.has_stepped && !self.pinned && self.delay.wait == 0;
        self.credit >= price || (slice == slices && owed_one_step)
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

    pub fn left(&self) -> u32 {
        self.allowance.saturating_sub(self.spent)
    }
}

impl Setup {
    /// The slices lost to a failed command check, and again to being out of command.
    pub fn command_delay(&self) -> u16 {
        (u32::from(self.calendar.slices) * u32::from(self.tables.movement.command_delay))
            .div_ceil(100) as u16
    }

    pub fn pinned_delay(&self) -> u16 {
        (u32::from(self.calendar.slices) * u32::from(self.tables.movement.pinned_delay) / 100)
            as u16
    }
}
