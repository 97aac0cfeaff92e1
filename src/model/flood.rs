//! The one shortest-path search, shared by routes, reach and supply.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Dir, Grid, Hex};

/// The cost of a hex that the search has not reached.
const UNREACHED: u32 = u32::MAX;

/// The cheapest way to each hex reached from some starting hexes.
pub struct Flood {
    cost: Grid<u32>,
    entered_by: Grid<Option<Dir>>,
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
        let mut flood = Self::unreached(shape);
        let entry = |cost: u32, hex: Hex| pack(cost.saturating_add(at_least(hex)), hex);
        let mut open = BinaryHeap::new();
        for start in starts {
            if flood.cost[start] == UNREACHED {
                flood.cost[start] = 0;
                open.push(Reverse(entry(0, start)));
            }
        }
        while let Some(Reverse(popped)) = open.pop() {
            let hex = unpack_hex(popped);
            let cost = flood.cost[hex];
            if popped != entry(cost, hex) {
                // A cheaper way to the hex has been found since.
                continue;
            }
            flood.settled.push(hex);
            if is_goal(hex) {
                flood.goal = Some(hex);
                break;
            }
            for dir in Dir::ALL {
                let next = hex.step(dir);
                if let Some(&known) = flood.cost.get(next)
                    && known > cost
                    && let Some(price) = step(hex, dir)
                {
                    let total = cost.saturating_add(price);
                    if total <= limit && total < known {
                        flood.cost[next] = total;
                        flood.entered_by[next] = Some(dir);
                        open.push(Reverse(entry(total, next)));
                    }
                }
            }
        }
        flood
    }

    fn unreached<T>(shape: &Grid<T>) -> Self {
        Self {
            cost: shape.filled(UNREACHED),
            entered_by: shape.filled(None),
            settled: Vec::new(),
            goal: None,
        }
    }

    pub fn cost(&self, hex: Hex) -> Option<u32> {
        self.cost
            .get(hex)
            .copied()
            .filter(|&cost| cost != UNREACHED)
    }

    /// The hexes whose cost is final, the cheapest first.
    pub fn reached(&self) -> impl Iterator<Item = Hex> {
        self.settled.iter().copied()
    }

    /// The hexes from a start to `hex`, both included.
    pub fn path_to(&self, hex: Hex) -> Option<Vec<Hex>> {
        self.cost(hex)?;
        let mut path = Vec::new();
        let mut at = hex;
        while let Some(dir) = self.entered_by[at] {
            path.push(at);
            at = at.step(dir.opposite());
        }
        path.push(at);
        path.reverse();
        Some(path)
    }
}

/// An entry of the heap. It orders by cost, then column, then row, and is one word so as to compare
/// quickly.
#[inline]
fn pack(cost: u32, hex: Hex) -> u64 {
    let place = hex.column << 16 | hex.row;
    u64::from(cost) << 32 | place as u64
}

#[inline]
fn unpack_hex(entry: u64) -> Hex {
    let column = (entry >> 16) as u16;
    let row = entry as u16;
    Hex::new(column.into(), row.into())
}
