//! What every step on the map costs, worked out once, and the searches that are made over it.

use std::cell::Cell;

use enum_map::EnumMap;

use crate::model::{Class, Dir, Edge, Feature, Flood, Grid, Ground, Hex, Mode, Unit, Way};

/// A search goes on for this many hexes after its last find, and half as many again as it had
/// covered, so that it also holds the ground beside and behind those that it found.
const HEXES_TO_SPARE: u32 = 60;

#[derive(Clone, Copy)]
enum Step {
    Closed,
    Costs(u8),
    /// A river that engineers could span.
    Unbridged,
}

type Steps = Grid<EnumMap<Dir, Step>>;

pub struct Going {
    foot: Steps,
    wheeled: Steps,
    tracked: Steps,
}

/// What a search for the way to a goal allows for, beside the ground.
#[derive(Clone, Copy)]
pub struct March<'a> {
    pub class: Class,
    /// The MP that the enemy and his mines are taken to add to a step into each hex.
    pub hindrance: &'a Grid<u32>,
    /// The MP that a river with no crossing is counted as.
    pub to_bridge: u32,
}

impl Going {
    pub fn new(ground: Ground) -> Self {
        Self {
            foot: steps(ground, Class::Foot),
            wheeled: steps(ground, Class::Wheeled),
            tracked: steps(ground, Class::Tracked),
        }
    }

    fn of(&self, class: Class) -> &Steps {
        match class {
            Class::Foot => &self.foot,
            Class::Wheeled => &self.wheeled,
            Class::Tracked => &self.tracked,
        }
    }

    /// The MP of a step over the ground alone.
    #[inline]
    pub fn cost(&self, class: Class, from: Hex, dir: Dir) -> Option<u32> {
        match self.of(class)[from][dir] {
            Step::Costs(mp) => Some(mp.into()),
            Step::Closed | Step::Unbridged => None,
        }
    }

    /// Whether there is any side from which a unit could step into a hex.
    pub fn can_enter(&self, unit: &Unit, hex: Hex) -> bool {
        let steps = self.of(unit.profile.class);
        Dir::ALL.into_iter().any(|dir| {
            let beside = steps.get(hex.step(dir));
            beside.is_some_and(|steps| !matches!(steps[dir.opposite()], Step::Closed))
        })
    }

    pub fn is_unbridged(&self, from: Hex, dir: Dir) -> bool {
        matches!(self.foot[from][dir], Step::Unbridged)
    }

    /// The MP from the hexes around to the nearest of some goals. The search goes only a little
    /// further than it takes to find `sought` of the units that `units_in` counts.
    pub fn ways_to(
        &self,
        goals: &[Hex],
        march: March,
        sought: u32,
        units_in: impl Fn(Hex) -> u32,
    ) -> Flood {
        let steps = self.of(march.class);
        let step = |hex: Hex, dir: Dir| {
            let mp = match steps[hex.step(dir)][dir.opposite()] {
                Step::Costs(mp) => mp.into(),
                Step::Unbridged => march.to_bridge,
                Step::Closed => return None,
            };
            // What bars the goal itself has to be fought by any way, and makes it no further off.
            let is_the_goal = goals == [hex];
            Some(mp + if is_the_goal { 0 } else { march.hindrance[hex] })
        };
        let found = Cell::new(0);
        let covered = Cell::new(0);
        let stop_at = Cell::new(u32::MAX);
        let is_far_enough = |hex| {
            covered.set(covered.get() + 1);
            if found.get() < sought {
                found.set(found.get() + units_in(hex));
                stop_at.set(covered.get() * 3 / 2 + HEXES_TO_SPARE);
                return false;
            }
            covered.get() >= stop_at.get()
        };
        Flood::spread(
            steps,
            goals.iter().copied(),
            Flood::NO_LIMIT,
            step,
            is_far_enough,
        )
    }
}

fn steps(ground: Ground, class: Class) -> Steps {
    let terrain = &ground.map.terrain;
    Grid::from_fn(terrain.width(), terrain.height(), |hex| {
        EnumMap::from_fn(
            |dir| match ground.step_cost(class, Mode::Normal, hex, dir) {
                Some(mp) => Step::Costs(u8::try_from(mp).unwrap_or(u8::MAX)),
                None if needs_a_bridge(ground, class, hex, dir) => Step::Unbridged,
                None => Step::Closed,
            },
        )
    })
}

/// Whether a hexside is a river with no crossing, which engineers could span for a class.
fn needs_a_bridge(ground: Ground, class: Class, hex: Hex, dir: Dir) -> bool {
    let map = ground.map;
    let far = hex.step(dir);
    if !map.has(Way::River, hex, dir) || ground.is_open(hex, dir) || map.is_water(hex) {
        return false;
    }
    let can_be_spanned =
        !map.has(Way::WideRiver, hex, dir) || ground.has(Feature::BlownBridge(Edge::new(hex, dir)));
    let can_be_entered = map.has(Way::Road, hex, dir)
        || ground
            .terrain(far)
            .is_some_and(|row| row.cost(class).is_some());
    can_be_spanned && can_be_entered && map.contains(far) && !map.is_water(far)
}
