//! A value for every hex of a map.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Dir, Dirs, Hex};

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

    pub fn repeating(width: i32, height: i32, value: T) -> Self
    where
        T: Clone,
    {
        Self {
            width,
            height,
            cells: vec![value; (width * height) as usize],
        }
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            width: self.width,
            height: self.height,
            cells: self.cells.iter().map(convert).collect(),
        }
    }

    /// Copies in a grid that fits, with its first cell at `top_left`.
    pub fn paste(&mut self, part: &Self, top_left: Hex)
    where
        T: Copy,
    {
        let width = part.width as usize;
        for row in 0..part.height {
            let from = part.offset(Hex::new(0, row));
            let to = self.offset(Hex::new(top_left.column, top_left.row + row));
            self.cells[to..to + width].copy_from_slice(&part.cells[from..from + width]);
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
        (hex.column | hex.row) >= 0 && hex.column < self.width && hex.row < self.height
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

    /// The sides of a hex whose neighbour passes a test. A neighbour off the grid is `None`. All six
    /// are tested at once, since a branch on each would be hard to predict.
    #[inline]
    pub fn sides_where(&self, hex: Hex, test: impl Fn(Option<&T>) -> bool) -> Dirs {
        let is_clear_of_the_edge =
            (1..self.width - 1).contains(&hex.column) && (1..self.height - 1).contains(&hex.row);
        if is_clear_of_the_edge {
            Dirs::from_fn(|dir| test(Some(&self[hex.step(dir)])))
        } else {
            Dirs::from_fn(|dir| test(self.get(hex.step(dir))))
        }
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
