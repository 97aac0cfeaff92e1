//! What each step costs supply, worked out once for many tracings.

use enum_map::EnumMap;

use crate::model::{Dir, Dirs, Feature, Grid, Ground, Hex};

/// [`Ground::supply_cost`] for every side of every hex.
#[derive(PartialEq, Eq)]
pub struct SupplyCosts(Grid<Steps>);

/// The steps out of one hex.
#[derive(PartialEq, Eq)]
struct Steps {
    open: Dirs,
    costs: EnumMap<Dir, u32>,
}

impl Steps {
    fn out_of(hex: Hex, ground: Ground) -> Self {
        let costs = EnumMap::from_fn(|dir| ground.supply_cost(hex, dir));
        Self {
            open: Dirs::from_fn(|dir| costs[dir].is_some()),
            costs: costs.map(|_, cost| cost.unwrap_or(0)),
        }
    }
}

impl SupplyCosts {
    pub fn new(ground: Ground) -> Self {
        let terrain = &ground.map.terrain;
        let steps = |hex| Steps::out_of(hex, ground);
        Self(Grid::from_fn(terrain.width(), terrain.height(), steps))
    }

    /// Takes account of a feature that has come or gone.
    pub fn revise(&mut self, ground: Ground, feature: Feature) {
        // Both banks of a crossing are within one hex of the first.
        let [at, _] = feature.hexes();
        for hex in ground.map.terrain.within(at, 1) {
            self.0[hex] = Steps::out_of(hex, ground);
        }
    }

    /// The sides by which supply can leave a hex. None of them leads off the map.
    #[inline]
    pub fn open_sides(&self, hex: Hex) -> Dirs {
        self.0[hex].open
    }

    #[inline]
    pub fn step(&self, from: Hex, dir: Dir) -> Option<u32> {
        let steps = &self.0[from];
        steps.open.has(dir).then_some(steps.costs[dir])
    }
}
