//! How far every hex is from each task, and whether supply can get to it.

use crate::{
    ai::{inward_costs::InwardCosts, tasks::Task},
    knowledge::SideView,
    model::{Class, Dir, Feature, Flood, Grid, Ground, Hex, Kind, Mode, Way},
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
        Dir::ALL.map(|dir| {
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

/// Whether a hexside is a river with dry banks and no crossing.
fn needs_a_bridge(ground: Ground, hex: Hex, dir: Dir) -> bool {
    ground.map.has(Way::River, hex, dir)
        && !ground.is_open(hex, dir)
        && !ground.map.is_water(hex)
        && !ground.map.is_water(hex.step(dir))
}

/// Where supply could get to past the enemies in sight. A side with no sources has it everywhere.
pub fn ground_in_supply(view: &SideView, router: &Router) -> Grid<bool> {
    let ground = view.ground();
    let terrain = &ground.map.terrain;
    let sources = &view.setup.sides[view.side].sources;
    if sources.is_empty() {
        return terrain.filled(true);
    }
    let mut is_held = terrain.filled(false);
    for (_, at) in view.on_map() {
        is_held[at] = true;
    }
    let step = |hex: Hex, dir: Dir| {
        let is_blocked = router.holds_enemy(hex) || (!is_held[hex] && router.in_enemy_zoc(hex));
        let passes = !is_blocked && ground.is_open(hex, dir) && !ground.map.is_water(hex.step(dir));
        passes.then_some(1)
    };
    let supply = Flood::spread(terrain, sources.iter().copied(), u32::MAX, step, |_| false);
    Grid::from_fn(terrain.width(), terrain.height(), |hex| {
        supply.cost(hex).is_some()
    })
}
