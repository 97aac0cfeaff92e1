//! Who can be reached by supply at all, and who is surely in range.
//!
//! The resolver needs no more than that for most units. A search that takes any way is several
//! times as quick as one for the cheapest.

use super::supply::Tracer;
use crate::model::{Grid, Hex, Unit};

const UNREACHED: u32 = u32::MAX;

/// The cost of some way to each of the units that were sought. There may be a cheaper.
pub(super) struct AnyWays(Grid<u32>);

impl AnyWays {
    pub fn cost(&self, hex: Hex) -> Option<u32> {
        Some(self.0[hex]).filter(|&cost| cost != UNREACHED)
    }

    pub fn reach(&self, hex: Hex) -> bool {
        self.cost(hex).is_some()
    }
}

impl Tracer<'_> {
    /// Spreads by the fewest steps, until it has reached all the units or can go no further.
    pub(super) fn any_ways(
        &self,
        starts: impl IntoIterator<Item = Hex>,
        units: &[(&Unit, Hex)],
    ) -> AnyWays {
        let is_last = self.last_to_be_reached(units);
        let mut open = self.net.barred.map(|&is_barred| !is_barred);
        let mut costs = open.filled(UNREACHED);
        let mut reached = Vec::with_capacity(256);
        for hex in starts {
            if std::mem::take(&mut open[hex]) {
                costs[hex] = 0;
                reached.push(hex);
            }
        }
        let mut visited = 0;
        while let Some(&hex) = reached.get(visited)
            && !is_last(hex)
        {
            visited += 1;
            let sides = open.sides_where(hex, |is_open| is_open == Some(&true));
            for dir in sides.shared_with(self.costs.open_sides(hex)).iter() {
                let next = hex.step(dir);
                let step = self.step_cost(hex, dir).unwrap_or(UNREACHED);
                open[next] = false;
                costs[next] = costs[hex].saturating_add(step).min(UNREACHED - 1);
                reached.push(next);
            }
        }
        AnyWays(costs)
    }
}
