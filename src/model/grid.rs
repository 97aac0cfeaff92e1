//! A value for every hex of a map.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Dir, Hex};

/// Indexing needs a hex on the map; use [`Grid::get`] for one that may not be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Grid<T> {
    width: i32,
    height: i32,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn from_fn(width: i32, height: i32, value: impl FnMut(Hex) -> T) -> Self {
        Self {
            width,
            height,
            cells: hexes(width, height).map(value).collect(),
        }
    }

    /// A grid of the same shape, holding `value` everywhere.
    pub fn filled<U: Clone>(&self, value: U) -> Grid<U> {
        Grid {
            width: self.width,
            height: self.height,
            cells: vec![value; self.cells.len()],
        }
    }

    /// Whether it has this size and a cell for each hex. One that was read from a file may not.
    pub fn is_shaped(&self, width: i32, height: i32) -> bool {
        self.width == width
            && self.height == height
            && self.cells.len() as i64 == i64::from(width) * i64::from(height)
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    #[inline]
    pub fn contains(&self, hex: Hex) -> bool {
        (0..self.width).contains(&hex.column) && (0..self.height).contains(&hex.row)
    }

    #[inline]
    pub fn get(&self, hex: Hex) -> Option<&T> {
        self.contains(hex).then(|| &self[hex])
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<T> {
        hexes(self.width, self.height)
    }

    pub fn neighbours(&self, hex: Hex) -> impl Iterator<Item = (Dir, Hex)> {
        Dir::ALL
            .into_iter()
            .map(move |dir| (dir, hex.step(dir)))
            .filter(|&(_, next)| self.contains(next))
    }

    pub fn within(&self, hex: Hex, radius: u32) -> impl Iterator<Item = Hex> {
        hex.within(radius).filter(|&near| self.contains(near))
    }

    #[inline]
    fn offset(&self, hex: Hex) -> usize {
        debug_assert!(self.contains(hex), "{hex} is off the map");
        (hex.row * self.width + hex.column) as usize
    }
}

fn hexes(width: i32, height: i32) -> impl Iterator<Item = Hex> {
    (0..height).flat_map(move |row| (0..width).map(move |column| Hex::new(column, row)))
}

impl<T> Index<Hex> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, hex: Hex) -> &T {
        &self.cells[self.offset(hex)]
    }
}

impl<T> IndexMut<Hex> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        let offset = self.offset(hex);
        &mut self.cells[offset]
    }
}
