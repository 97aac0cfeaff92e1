//! The lines that cross or follow hexsides: roads, rivers and the like.

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};

use super::{Dir, Dirs, Grid, Hex};

/// A line that crosses or follows hexsides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum Way {
    Road,
    River,
    Stream,
    Trail,
    Ford,
    Railway,
    Ferry,
    /// It is a river too, and no pontoon spans it.
    WideRiver,
}

const _: () = assert!(Way::LENGTH <= size_of::<HexWays>());

/// The sides of one hex that each way marks. It is one word, with a byte for each [`Way`], since
/// every step of every search asks about most of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HexWays(u64);

impl HexWays {
    /// The northern side, in every way.
    const NORTH: u64 = u64::from_le_bytes([1; 8]);

    #[inline]
    pub fn sides(self, way: Way) -> Dirs {
        Dirs::from_bits((self.0 >> (8 * way as u32)) as u8)
    }

    #[inline]
    pub fn has(self, way: Way, dir: Dir) -> bool {
        self.sides(way).has(dir)
    }

    #[inline]
    pub fn has_any(self, dir: Dir) -> bool {
        self.0 & (Self::NORTH << dir as u32) != 0
    }

    fn add(&mut self, way: Way, sides: Dirs) {
        self.0 |= u64::from(sides.bits()) << (8 * way as u32);
    }
}

/// A save lists a layer for each [`Way`], in order and without their names. An older one has fewer.
pub type Layers = Vec<Grid<Dirs>>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Layers", into = "Layers")]
pub struct Ways {
    by_hex: Grid<HexWays>,
    /// Those of all the hexes together.
    anywhere: HexWays,
}

impl Ways {
    pub fn unmarked<T>(shape: &Grid<T>) -> Self {
        Self {
            by_hex: shape.filled(HexWays::default()),
            anywhere: HexWays::default(),
        }
    }

    pub fn is_shaped(&self, width: i32, height: i32) -> bool {
        self.by_hex.is_shaped(width, height)
    }

    #[inline]
    pub fn at(&self, hex: Hex) -> HexWays {
        self.by_hex.get(hex).copied().unwrap_or_default()
    }

    pub fn is_anywhere(&self, way: Way) -> bool {
        !self.anywhere.sides(way).is_empty()
    }

    /// A hex that is off the map is passed over.
    pub fn add(&mut self, way: Way, hex: Hex, sides: Dirs) {
        if self.by_hex.contains(hex) {
            self.by_hex[hex].add(way, sides);
            self.anywhere.add(way, sides);
        }
    }
}

/// Layers that are not all of one shape give ways that fit no map.
impl From<Layers> for Ways {
    fn from(mut layers: Layers) -> Self {
        layers.truncate(Way::LENGTH);
        let Some(first) = layers.first() else {
            return Self::default();
        };
        let fits = |layer: &Grid<Dirs>| layer.is_shaped(first.width(), first.height());
        if first.width() <= 0 || !layers.iter().all(fits) {
            return Self::default();
        }
        let mut ways = Self::unmarked(first);
        for (index, layer) in layers.iter().enumerate() {
            for hex in layer.hexes() {
                ways.add(Way::from_usize(index), hex, layer[hex]);
            }
        }
        ways
    }
}

impl From<Ways> for Layers {
    fn from(ways: Ways) -> Self {
        let layers = EnumMap::from_fn(|way: Way| ways.by_hex.map(|hex| hex.sides(way)));
        layers.into_values().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_of_different_shapes_fit_no_map() {
        let layer = |width| Grid::repeating(width, 3, Dirs::default().with(Dir::S));
        let ways = Ways::from(vec![layer(4), layer(4)]);
        assert!(ways.is_shaped(4, 3));
        assert!(ways.is_anywhere(Way::River));
        assert!(!ways.is_anywhere(Way::Stream));
        assert!(!Ways::from(vec![layer(4), layer(5)]).is_shaped(4, 3));
    }
}
