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
        let mut flood =
            Self { cost: shape.filled(u32::MAX), entered_by: shape.filled(None), settled: Vec::new(), goal: None };
        let mut open = BinaryHeap::new();
        for start in starts {
            flood.cost[start] = 0;
            open.push(Reverse((0, start)));
        }
        while let Some(Reverse((cost, hex))) = open.pop() {
            if cost > flood.cost[hex] {
                continue;
            }
            flood.settled.push(hex);
            if is_goal(hex) {
                flood.goal = Some(hex);
                break;
            }
            for (dir, next) in shape.neighbours(hex) {
                if flood.cost[next] <= cost {
                    continue;
                }
                let Some(total) = step(hex, dir).map(|price| cost.saturating_add(price)) else { continue };
                if total <= limit && total < flood.cost[next] {
                    flood.cost[next] = total;
                    flood.entered_by[next] = Some(dir);
                    open.push(Reverse((total, next)));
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
