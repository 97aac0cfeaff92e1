//! From Tiled's four ways of staggering hexes to the game's one.

use std::collections::BTreeMap;

use tiled::{StaggerAxis, StaggerIndex};

use crate::{
    model::{Grid, Hex, Terrain},
    scenario::LARGEST_SIDE,
};

/// A place among flat-topped hexes, however the map was staggered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    column: i64,
    /// How far down it is, in half hexes.
    depth: i64,
}

impl Cell {
    /// A map of pointy-topped hexes is given a quarter turn.
    pub fn of_tile(map: &tiled::Map, x: i64, y: i64) -> Self {
        match map.stagger_axis {
            StaggerAxis::X => Self {
                column: x,
                depth: 2 * y + stagger(map, x),
            },
            StaggerAxis::Y => Self {
                column: y,
                depth: -(2 * x + stagger(map, y)),
            },
        }
    }

    /// The depth of its row, on a grid that starts at the column `left`. The game's odd columns are
    /// half a hex lower than their rows.
    fn row_depth(self, left: i64) -> i64 {
        self.depth - ((self.column - left) & 1)
    }
}

/// 1 if Tiled shifts a line of tiles by half a hex, and otherwise 0.
fn stagger(map: &tiled::Map, line: i64) -> i64 {
    match map.stagger_index {
        StaggerIndex::Odd => line & 1,
        StaggerIndex::Even => (line + 1) & 1,
    }
}

/// The smallest grid that holds the cells, with water where there are none.
pub fn smallest_holding(cells: &BTreeMap<Cell, Terrain>) -> Result<Grid<Terrain>, String> {
    let columns = cells.keys().map(|cell| cell.column);
    let left = columns.clone().min().ok_or("the map has no tiles")?;
    let right = columns.max().unwrap_or(left);
    let depths = cells.keys().map(|cell| cell.row_depth(left));
    let top = depths.clone().min().unwrap_or(0);
    let bottom = depths.max().unwrap_or(top);

    let width = right - left + 1;
    let height = (bottom - top) / 2 + 1;
    if width.max(height) > LARGEST_SIDE as i64 {
        return Err(format!(
            "the map is {width} by {height} hexes, and the limit is {LARGEST_SIDE} each way"
        ));
    }
    let mut grid = Grid::from_fn(width as i32, height as i32, |_| Terrain::Water);
    for (cell, &terrain) in cells {
        let column = cell.column - left;
        let row = (cell.row_depth(left) - top) / 2;
        grid[Hex::new(column as i32, row as i32)] = terrain;
    }
    Ok(grid)
}
