//! The one shortest-path search, shared by routes, reach and supply.

use super::{
    Dir, Grid, Hex,
    frontier::{Entry, Frontier},
};

/// The cost of a hex that the search has not reached.
const UNREACHED: u32 = u32::MAX;
/// The fewest hexes by which a patch grows on each side.
const LEAST_MARGIN: i32 = 12;
/// Up to this many hexes, it is quicker to cover the whole map from the start.
const SMALL_MAP: i32 = 4096;

/// The cheapest way to each hex reached from some starting hexes.
pub struct Flood {
    patch: Patch,
    settled: Vec<Hex>,
    /// The first hex reached that was a goal. The search stops there.
    pub goal: Option<Hex>,
}

impl Flood {
    /// The `limit` of a search that goes as far as it can.
    pub const NO_LIMIT: u32 = UNREACHED - 1;

    /// Dijkstra's search. `step` prices leaving a hex by a side, or closes it; no path costs more
    /// than `limit`.
    pub fn spread<T>(
        shape: &Grid<T>,
        starts: impl IntoIterator<Item = Hex>,
        limit: u32,
        step: impl Fn(Hex, Dir) -> Option<u32>,
        is_goal: impl Fn(Hex) -> bool,
    ) -> Self {
        Self::guided(shape, starts, limit, step, is_goal, |_| 0)
    }

    /// The same, trying first the hexes that seem nearest to the goal (A*). `at_least` is the least
    /// that is left to pay from a hex, and must not fall by more than any step costs.
    pub fn guided<T>(
        shape: &Grid<T>,
        starts: impl IntoIterator<Item = Hex>,
        limit: u32,
        step: impl Fn(Hex, Dir) -> Option<u32>,
        is_goal: impl Fn(Hex) -> bool,
        at_least: impl Fn(Hex) -> u32,
    ) -> Self {
        let mut patch = Patch::new(shape.width(), shape.height());
        let mut settled = Vec::with_capacity(128);
        let mut goal = None;
        let entry = |cost: u32, hex: Hex| Entry::new(cost.saturating_add(at_least(hex)), hex);
        let mut open = Frontier::new();
        for start in starts {
            if shape.contains(start) && patch.cost(start) == UNREACHED {
                patch.note(start, 0, None);
                open.push(entry(0, start));
            }
        }
        while let Some(popped) = open.pop() {
            let hex = popped.hex();
            let cost = patch.cost(hex);
            if popped != entry(cost, hex) {
                // A cheaper way to the hex has been found since.
                continue;
            }
            settled.push(hex);
            if is_goal(hex) {
                goal = Some(hex);
                break;
            }
            let is_dearer = |known: Option<&u32>| known.is_none_or(|&known| known > cost);
            for dir in patch.cost.sides_where(patch.local(hex), is_dearer).iter() {
                let next = hex.step(dir);
                if shape.contains(next)
                    && let Some(price) = step(hex, dir)
                {
                    let total = cost.saturating_add(price);
                    if total <= limit && total < patch.cost(next) {
                        patch.note(next, total, Some(dir));
                        open.push(entry(total, next));
                    }
                }
            }
        }
        Self {
            patch,
            settled,
            goal,
        }
    }

    #[inline]
    pub fn cost(&self, hex: Hex) -> Option<u32> {
        Some(self.patch.cost(hex)).filter(|&cost| cost != UNREACHED)
    }

    /// The hexes whose cost is final, the cheapest first.
    pub fn reached(&self) -> impl ExactSizeIterator<Item = Hex> {
        self.settled.iter().copied()
    }

    /// The hexes from a start to `hex`, both included.
    pub fn path_to(&self, hex: Hex) -> Option<Vec<Hex>> {
        self.cost(hex)?;
        let mut path = Vec::new();
        let mut at = hex;
        while let Some(dir) = self.patch.entered_by[self.patch.local(at)] {
            path.push(at);
            at = at.step(dir.opposite());
        }
        path.push(at);
        path.reverse();
        Some(path)
    }
}

/// What a search has found, on a rectangle of the map that grows with it. So a short search costs
/// no more on a large map than on a small one.
struct Patch {
    map_width: i32,
    map_height: i32,
    top_left: Hex,
    cost: Grid<u32>,
    entered_by: Grid<Option<Dir>>,
}

impl Patch {
    fn new(map_width: i32, map_height: i32) -> Self {
        let cost = if map_width * map_height <= SMALL_MAP {
            Grid::repeating(map_width, map_height, UNREACHED)
        } else {
            Grid::default()
        };
        Self {
            map_width,
            map_height,
            top_left: Hex::new(0, 0),
            entered_by: cost.filled(None),
            cost,
        }
    }

    /// Where a hex of the map is in the grids.
    #[inline]
    fn local(&self, hex: Hex) -> Hex {
        Hex::new(
            hex.column - self.top_left.column,
            hex.row - self.top_left.row,
        )
    }

    #[inline]
    fn cost(&self, hex: Hex) -> u32 {
        self.cost.get(self.local(hex)).copied().unwrap_or(UNREACHED)
    }

    /// The hex must be on the map.
    #[inline]
    fn note(&mut self, hex: Hex, cost: u32, entered_by: Option<Dir>) {
        if !self.cost.contains(self.local(hex)) {
            self.grow_to(hex);
        }
        let local = self.local(hex);
        self.cost[local] = cost;
        self.entered_by[local] = entered_by;
    }

    #[cold]
    fn grow_to(&mut self, hex: Hex) {
        if self.cost.width() == 0 {
            self.top_left = hex;
        }
        let old = self.top_left;
        let width = self.cost.width();
        let height = self.cost.height();
        let margin = LEAST_MARGIN.max(width.max(height) / 2);
        // It is even, so that a hex has the same neighbours in the grids as on the map.
        let left = (old.column.min(hex.column) - margin).max(0) / 2 * 2;
        let top = (old.row.min(hex.row) - margin).max(0);
        let right = ((old.column + width).max(hex.column + 1) + margin).min(self.map_width);
        let bottom = ((old.row + height).max(hex.row + 1) + margin).min(self.map_height);
        self.top_left = Hex::new(left, top);

        let mut cost = Grid::repeating(right - left, bottom - top, UNREACHED);
        let mut entered_by = cost.filled(None);
        cost.paste(&self.cost, self.local(old));
        entered_by.paste(&self.entered_by, self.local(old));
        self.cost = cost;
        self.entered_by = entered_by;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_finds_every_hex_of_a_large_map_from_starts_that_are_far_apart() {
        let map = Grid::repeating(150, 110, ());
        let starts = [Hex::new(101, 37), Hex::new(3, 108)];
        let flood = Flood::spread(&map, starts, Flood::NO_LIMIT, |_, _| Some(1), |_| false);
        for hex in map.hexes() {
            let distance = starts[0].distance(hex).min(starts[1].distance(hex));
            assert_eq!(flood.cost(hex), Some(distance));
            assert_eq!(flood.path_to(hex).unwrap().len() as u32, distance + 1);
        }
        assert_eq!(flood.cost(Hex::new(150, 0)), None);
    }

    #[test]
    fn a_short_search_keeps_to_a_small_part_of_a_large_map() {
        let map = Grid::repeating(500, 500, ());
        let flood = Flood::spread(&map, [Hex::new(250, 250)], 3, |_, _| Some(1), |_| false);
        assert_eq!(flood.reached().count(), 37);
        assert!(flood.patch.cost.hexes().count() < 1000);
    }
}
