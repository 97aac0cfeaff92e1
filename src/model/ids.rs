//! Sides and unit ids.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of the two sides, in the order of the scenario file.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Side {
    #[default]
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// Its index among a scenario file's `sides`.
    pub fn place_in_file(self) -> usize {
        match self {
            Self::First => 0,
            Self::Second => 1,
        }
    }

    pub fn enemy(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct PerSide<T>(pub [T; 2]);

impl<T> PerSide<T> {
    pub fn from_fn(value: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(value))
    }
}

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        let [first, second] = &self.0;
        match side {
            Side::First => first,
            Side::Second => second,
        }
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        let [first, second] = &mut self.0;
        match side {
            Side::First => first,
            Side::Second => second,
        }
    }
}

/// A unit or asset. Each side is numbered on its own, so a side's ids say nothing about the enemy's
/// forces. The first side has the even numbers, and the second the odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct UnitId(u32);

impl UnitId {
    pub const fn new(side: Side, index: usize) -> Self {
        Self(index as u32 * 2 + side as u32)
    }

    pub fn side(self) -> Side {
        match self.0 % 2 {
            0 => Side::First,
            _ => Side::Second,
        }
    }

    /// The unit's place in its side's roster.
    pub fn index(self) -> usize {
        self.0 as usize / 2
    }
}
