//! How far every hex is from each task, and whether supply can get to it.

use enum_map::EnumMap;

use crate::{
    ai::{inward_costs::InwardCosts, prizes::known_drop_zones, tasks::Task},
    knowledge::SideView,
    model::{Class, Dir, Edge, Feature, Flood, Grid, Ground, Hex, Kind, Mode, Way},
    planning::Router,
};

/// The MP that an unbridged river is counted as, by a side that has engineers.
const MP_TO_BRIDGE: u32 = 16;
/// The MP that a unit would go out of its way to avoid a minefield.
const MP_TO_AVOID_MINES: u32 = 6;

/// For each class of unit, the MP from every hex to each task.
pub struct Marches {
    foot: Vec<Flood>,
    wheeled: Vec<Flood>,
    tracked: Vec<Flood>,
}

impl Marches {
    pub fn new(view: &SideView, tasks: &[Task], delays: &Grid<u32>) -> Self {
        Self {
            foot: ways_to_tasks(view, Class::Foot, tasks, delays),
            wheeled: ways_to_tasks(view, Class::Wheeled, tasks, delays),
            tracked: ways_to_tasks(view, Class::Tracked, tasks, delays),
        }
    }

    pub fn mp(&self, class: Class, from: Hex, task: usize) -> Option<u32> {
        let ways = match class {
            Class::Foot => &self.foot,
            Class::Wheeled => &self.wheeled,
            Class::Tracked => &self.tracked,
        };
        ways[task].cost(from)
    }
}

fn ways_to_tasks(view: &SideView, class: Class, tasks: &[Task], delays: &Grid<u32>) -> Vec<Flood> {
    let costs = inward_costs(view, class, MP_TO_BRIDGE, delays);
    tasks.iter().map(|task| costs.ways_to(task.at)).collect()
}

/// The cost of every step, with the enemy's delays and mines. If the side has engineers, a river
/// can be crossed for `mp_to_bridge`.
pub fn inward_costs(
    view: &SideView,
    class: Class,
    mp_to_bridge: u32,
    delays: &Grid<u32>,
) -> InwardCosts {
    let ground = view.ground();
    let has_engineers = view.on_map().any(|(unit, _)| unit.kind() == Kind::Engineer);
    InwardCosts::new(ground.map, |hex| {
        let mut hindrance = delays[hex];
        if ground.has(Feature::Mines(hex, view.side.enemy())) {
            hindrance += MP_TO_AVOID_MINES;
        }
        EnumMap::from_fn(|dir: Dir| {
            match ground.step_cost(class, Mode::Normal, hex.step(dir), dir.opposite()) {
                Some(mp) => Some(mp + hindrance),
                None if has_engineers && needs_a_bridge(ground, hex, dir) => {
                    Some(mp_to_bridge + hindrance)
                }
                None => None,
            }
        })
    })
}

/// Whether a hexside is a river with dry banks and no crossing, which engineers could span.
fn needs_a_bridge(ground: Ground, hex: Hex, dir: Dir) -> bool {
    let can_be_spanned = || {
        !ground.map.has(Way::WideRiver, hex, dir)
            || ground.has(Feature::BlownBridge(Edge::new(hex, dir)))
    };
    ground.map.has(Way::River, hex, dir)
        && can_be_spanned()
        && !ground.is_open(hex, dir)
        && !ground.map.is_water(hex)
        && !ground.map.is_water(hex.step(dir))
}

/// Where supply could get to past the enemies in sight. A side that needs none has it everywhere.
pub fn ground_in_supply(view: &SideView, router: &Router) -> Grid<bool> {
    let ground = view.ground();
    let terrain = &ground.map.terrain;
    let side = &view.setup.sides[view.side];
    if side.sources.is_empty() && !side.is_supplied_by_air {
        return terrain.filled(true);
    }
    let mut is_held = terrain.filled(false);
    for (_, at) in view.on_map() {
        is_held[at] = true;
    }
    let step = |hex: Hex, dir: Dir| {
        let is_blocked = router.holds_enemy(hex) || (!is_held[hex] && router.in_enemy_zoc(hex));
        let crosses = ground.is_open(hex, dir) || ground.map.has(Way::Ferry, hex, dir);
        let passes = !is_blocked && crosses && !ground.map.is_water(hex.step(dir));
        passes.then_some(1)
    };
    let by_land = Flood::spread(terrain, view.stores.sources(side), u32::MAX, step, |_| {
        false
    });
    let zones = known_drop_zones(view).filter(|&(_, owner)| owner == view.side);
    let range = ground.tables.landing.drop_zone_range.into();
    let carry = |hex, dir| step(hex, dir).and(ground.supply_cost(hex, dir));
    let by_air = Flood::spread(terrain, zones.map(|(at, _)| at), range, carry, |_| false);
    Grid::from_fn(terrain.width(), terrain.height(), |hex| {
        by_land.cost(hex).or(by_air.cost(hex)).is_some()
    })
}
