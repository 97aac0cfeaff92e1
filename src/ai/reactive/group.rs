//! A set of one side's units in a single word, so that a search can follow them all at once.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A unit's place in its [`Army`](super::army::Army), which lists the strongest first.
pub type Slot = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Group(u64);

impl Group {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);
    pub const MOST_UNITS: usize = u64::BITS as usize;

    pub fn of(slot: Slot) -> Self {
        Self(1 << slot)
    }

    pub fn has(self, slot: Slot) -> bool {
        self.meets(Self::of(slot))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn set(&mut self, slot: Slot, is_member: bool) {
        if is_member {
            *self |= Self::of(slot);
        } else {
            *self -= Self::of(slot);
        }
    }

    pub fn strongest(self) -> Option<Slot> {
        (!self.is_empty()).then(|| self.0.trailing_zeros() as Slot)
    }

    pub fn weakest(self) -> Option<Slot> {
        self.0.checked_ilog2().map(|slot| slot as Slot)
    }

    /// The strongest first.
    pub fn slots(mut self) -> impl Iterator<Item = Slot> {
        std::iter::from_fn(move || {
            let slot = self.strongest()?;
            self.0 &= self.0 - 1;
            Some(slot)
        })
    }
}

impl BitAnd for Group {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Group {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Group {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitAndAssign for Group {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Group {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for Group {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
