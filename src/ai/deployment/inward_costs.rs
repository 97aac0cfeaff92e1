//! Searching outwards from a goal, which gives the cost of marching to it from every hex at once.

use enum_map::EnumMap;

use crate::model::{Dir, Flood, Grid, Hex, Map};

/// For each hex and each of its sides, the MP of the step into the hex over that side. They are
/// worked out once, since there is a search for every objective.
pub struct InwardCosts(Grid<EnumMap<Dir, Option<u32>>>);

impl InwardCosts {
    pub fn new(map: &Map, costs_into: impl FnMut(Hex) -> EnumMap<Dir, Option<u32>>) -> Self {
        let terrain = &map.terrain;
        Self(Grid::from_fn(terrain.width(), terrain.height(), costs_into))
    }

    /// The MP from every hex to `goal`.
    pub fn ways_to(&self, goal: Hex) -> Flood {
        let cost = |hex: Hex, dir: Dir| self.0[hex][dir];
        Flood::spread(&self.0, [goal], u32::MAX, cost, |_| false)
    }
}
