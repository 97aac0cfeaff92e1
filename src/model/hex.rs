//! Hexes and hexsides: flat-topped, counted from the top left, odd columns half a hex lower.

use std::fmt;

use enum_map::Enum;
use hexx::{HexOrientation, OffsetHexMode};
use serde::{Deserialize, Serialize};

/// Files hold 16-bit coordinates, so no arithmetic on a hex that was read can overflow.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(from = "(i16, i16)", into = "(i32, i32)")]
pub struct Hex {
    pub column: i32,
    pub row: i32,
}

impl Hex {
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    #[inline]
    pub fn axial(self) -> hexx::Hex {
        hexx::Hex::from_offset_coordinates(
            [self.column, self.row],
            OffsetHexMode::Odd,
            HexOrientation::Flat,
        )
    }

    #[inline]
    pub fn from_axial(axial: hexx::Hex) -> Self {
        let [column, row] = axial.to_offset_coordinates(OffsetHexMode::Odd, HexOrientation::Flat);
        Self { column, row }
    }

    #[inline]
    pub fn step(self, dir: Dir) -> Self {
        // A `match` here becomes a jump, which a search cannot predict.
        const ACROSS: [i32; 6] = [0, 1, 1, 0, -1, -1];
        const DOWN: [i32; 6] = [-1, -1, 0, 1, 0, -1];
        let across = ACROSS[dir as usize];
        let shift = self.row_shift() * (across & 1);
        Self::new(self.column + across, self.row + DOWN[dir as usize] + shift)
    }

    /// One word that sorts as the hex does, if the hex is on a map.
    #[inline]
    pub fn sort_key(self) -> u32 {
        (self.column << 16 | self.row).cast_unsigned()
    }

    /// An odd column lies lower, so its neighbours to either side are one row further down.
    #[inline]
    fn row_shift(self) -> i32 {
        self.column & 1
    }

    /// The hexside towards `other`, if the two touch.
    #[inline]
    pub fn dir_to(self, other: Self) -> Option<Dir> {
        let across = other.column - self.column;
        let down = other.row - self.row;
        match (across, down - self.row_shift()) {
            (0, _) if down == -1 => Some(Dir::N),
            (0, _) if down == 1 => Some(Dir::S),
            (1, -1) => Some(Dir::NE),
            (1, 0) => Some(Dir::SE),
            (-1, 0) => Some(Dir::SW),
            (-1, -1) => Some(Dir::NW),
            _ => None,
        }
    }

    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        self.axial().unsigned_distance_to(other.axial())
    }

    /// Every hex within `radius`, this one included, on the map or off it.
    pub fn within(self, radius: u32) -> impl Iterator<Item = Self> {
        self.axial().range(radius).map(Self::from_axial)
    }
}

impl From<(i16, i16)> for Hex {
    fn from((column, row): (i16, i16)) -> Self {
        Self::new(column.into(), row.into())
    }
}

impl From<Hex> for (i32, i32) {
    fn from(hex: Hex) -> Self {
        (hex.column, hex.row)
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.column, self.row)
    }
}

/// A hexside as seen from inside a hex, clockwise from the top.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Dir {
    N,
    NE,
    SE,
    S,
    SW,
    NW,
}

impl Dir {
    pub const ALL: [Self; 6] = [Self::N, Self::NE, Self::SE, Self::S, Self::SW, Self::NW];

    /// Clockwise, by sixths of a circle.
    #[inline]
    pub fn turned(self, sixths: usize) -> Self {
        Self::ALL[(self as usize + sixths) % 6]
    }

    #[inline]
    pub fn opposite(self) -> Self {
        self.turned(3)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::N => "north",
            Self::NE => "north-east",
            Self::SE => "south-east",
            Self::S => "south",
            Self::SW => "south-west",
            Self::NW => "north-west",
        }
    }
}

/// Some of a hex's six sides, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Dirs(u8);

impl Dirs {
    #[inline]
    pub fn from_fn(has: impl Fn(Dir) -> bool) -> Self {
        let mut bits = 0;
        for dir in Dir::ALL {
            bits |= u8::from(has(dir)) << dir as u8;
        }
        Self(bits)
    }

    #[inline]
    pub(super) fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    pub(super) fn bits(self) -> u8 {
        self.0
    }

    #[inline]
    pub fn has(self, dir: Dir) -> bool {
        self.0 & (1 << dir as u8) != 0
    }

    pub fn with(self, dir: Dir) -> Self {
        Self(self.0 | 1 << dir as u8)
    }

    #[inline]
    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Clockwise from the top.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Dir> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let dir = *Dir::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(dir)
        })
    }
}

impl FromIterator<Dir> for Dirs {
    fn from_iter<I: IntoIterator<Item = Dir>>(dirs: I) -> Self {
        dirs.into_iter().fold(Self::default(), Self::with)
    }
}

/// A hexside, the same from either bank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Edge(Hex, Hex);

impl Edge {
    #[inline]
    pub fn new(hex: Hex, dir: Dir) -> Self {
        let other = hex.step(dir);
        Self(hex.min(other), hex.max(other))
    }

    pub fn hexes(self) -> [Hex; 2] {
        [self.0, self.1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_columns_lie_half_a_hex_lower() {
        assert_eq!(Hex::new(0, 1).step(Dir::NE), Hex::new(1, 0));
        assert_eq!(Hex::new(0, 1).step(Dir::SE), Hex::new(1, 1));
    }

    #[test]
    fn steps_agree_with_axial_distances_and_can_be_retraced() {
        for hex in Hex::new(0, 0).within(3) {
            for dir in Dir::ALL {
                assert_eq!(hex.distance(hex.step(dir)), 1);
                assert_eq!(hex.step(dir).step(dir.opposite()), hex);
            }
        }
    }
}
