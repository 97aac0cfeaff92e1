//! The one shortest-path search, shared by routes, reach and supply.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Dir, Grid, Hex};

/// The cheapest way to each hex reached from some starting hexes.
pub struct Flood {
    cost: Grid<u32>,
    entered_by: Grid<Option<Dir>>,
    settled: Vec<Hex>,
    /// The first hex reached that was a goal. The search stops there.
    pub goal: Option<Hex>,
}

impl Flood {
    /// Dijkstra's search. `step` prices leaving a hex by a side, or closes it; no path costs more than `limit`.
    pub fn spread<T>(
        shape: &Grid<T>,
        starts: impl IntoIterator<Item = Hex>,
        limit: u32,
        step: impl Fn(Hex, Dir) -> Option<u32>,
        is_goal: impl Fn(Hex) -> bool,
    ) -> Self {
        Self::guided(shape, starts, limit, step, is_goal, |_| 0)
    }

    /// The same, trying first the hexes that seem nearest to the goal (A*). `at_least` is what is left to pay from a
    /// hex, and must not fall by more than any step costs.
    pub fn guided<T>(
        shape: &Grid<T>,
        starts: impl IntoIterator<Item = Hex>,
        limit: u32,
        step: impl Fn(Hex, Dir) -> Option<u32>,
        is_goal: impl Fn(Hex) -> bool,
        at_least: impl Fn(Hex) -> u32,
    ) -> Self {
        let mut flood = Self {
            cost: shape.filled(u32::MAX),
            entered_by: shape.filled(None),
            settled: Vec::new(),
            goal: None,
        };
        // One word for the heap to compare, which orders by cost and then by hex.
        let entry = |cost: u32, hex: Hex| {
            Reverse(
                u64::from(cost.saturating_add(at_least(hex))) << 32
                    | (hex.column << 16 | hex.row) as u64,
            )
        };
        let mut open = BinaryHeap::new();
        for start in starts {
            if std::mem::replace(&mut flood.cost[start], 0) > 0 {
                open.push(entry(0, start));
            }
        }
        while let Some(popped) = open.pop() {
            let hex = Hex::new((popped.0 >> 16) as u16 as i32, popped.0 as u16 as i32);
            let cost = flood.cost[hex];
            if popped != entry(cost, hex) {
                continue;
            }
            flood.settled.push(hex);
            if is_goal(hex) {
                flood.goal = Some(hex);
                break;
            }
            for dir in Dir::ALL {
                let next = hex.step(dir);
                let Some(&known) = flood.cost.get(next).filter(|&&known| known > cost) else {
                    continue;
                };
                if let Some(total) = step(hex, dir)
                    .map(|price| cost.saturating_add(price))
                    .filter(|&total| total <= limit && total < known)
                {
                    (flood.cost[next], flood.entered_by[next]) = (total, Some(dir));
                    open.push(entry(total, next));
                }
            }
        }
        flood
    }

    pub fn cost(&self, hex: Hex) -> Option<u32> {
        self.cost.get(hex).copied().filter(|&cost| cost < u32::MAX)
    }

    /// The hexes whose cost is final, the cheapest first.
    pub fn reached(&self) -> impl Iterator<Item = Hex> {
        self.settled.iter().copied()
    }

    /// The hexes from a start to `hex`, both included.
    pub fn path_to(&self, hex: Hex) -> Option<Vec<Hex>> {
        self.cost(hex)?;
        let back = |&at: &Hex| self.entered_by[at].map(|dir| at.step(dir.opposite()));
        let mut path: Vec<Hex> = std::iter::successors(Some(hex), back).collect();
        path.reverse();
        Some(path)
    }
}
