//! Routes and reach over the ground as a side knows it.

use std::cell::Cell;

use enum_map::EnumMap;

use crate::{
    knowledge::SideView,
    model::{Class, Dir, Feature, Flood, Grid, Ground, Hex, Mode, OwnRow, Regions, Unit, Way},
    rules::step_cost,
};

/// Route costs are MP times this, which leaves room to favour straight lines among routes that are
/// equally quick.
const COST_PER_MP: u32 = 64;
/// The most that is added to a step's cost for straying from the straight line.
const MAX_DRIFT: u32 = 4;
/// The detour, in MP, worth making to avoid known mines or a known enemy.
const DANGER_DETOUR: u32 = 40;

pub struct Router<'a> {
    view: &'a SideView,
    ground: Ground<'a>,
    zoc: Grid<bool>,
    enemy: Grid<bool>,
    /// The hexes of known enemies and mines.
    danger: Grid<bool>,
    regions: EnumMap<Class, EnumMap<Mode, Regions>>,
}

impl<'a> Router<'a> {
    pub fn new(view: &'a SideView) -> Self {
        let mut enemy = view.setup.map.terrain.filled(false);
        for (_, contact) in view.knowledge.live_contacts() {
            enemy[contact.at] = true;
        }
        let mut danger = enemy.clone();
        for feature in &view.knowledge.features {
            if let Feature::Mines(hex, owner) = *feature
                && owner != view.side
            {
                danger[hex] = true;
            }
        }
        Self {
            view,
            ground: view.ground(),
            zoc: view.enemy_zoc(),
            enemy,
            danger,
            regions: EnumMap::default(),
        }
    }

    #[inline]
    pub fn in_enemy_zoc(&self, hex: Hex) -> bool {
        self.zoc[hex]
    }

    #[inline]
    pub fn holds_enemy(&self, hex: Hex) -> bool {
        self.enemy[hex]
    }

    /// Whether entering the hex ends a route.
    #[inline]
    pub fn is_dangerous(&self, hex: Hex) -> bool {
        self.danger[hex]
    }

    /// The MP for a step, or `None` if the unit cannot take it in this mode. Where the enemy will
    /// interdict is not known until the turn is played.
    #[inline]
    pub fn step_cost(&self, unit: &Unit, mode: Mode, from: Hex, dir: Dir) -> Option<u32> {
        let ground = self.ground;
        if mode == Mode::Road && !ground.map.has(Way::Road, from, dir) {
            return None;
        }
        let in_enemy_zoc = |hex| self.zoc[hex];
        let no_interdiction = |_| 0;
        let cost = step_cost(ground, unit, mode, from, dir, in_enemy_zoc, no_interdiction)?;
        let to = from.step(dir);
        let is_opposed_crossing = self.enemy[to] && ground.needs_ferry(from, to);
        (!is_opposed_crossing).then_some(cost)
    }

    /// The quickest path, without `from`.
    pub fn route(&self, unit: &Unit, mode: Mode, from: Hex, to: Hex) -> Option<Vec<Hex>> {
        self.route_avoiding(unit, mode, from, to, |_| false)
    }

    /// The quickest path that shuns some hexes as it shuns the enemy.
    pub fn route_avoiding(
        &self,
        unit: &Unit,
        mode: Mode,
        from: Hex,
        to: Hex,
        shun: impl Fn(Hex) -> bool,
    ) -> Option<Vec<Hex>> {
        // Otherwise the search would try the whole map before it gave up.
        let regions = &self.regions[unit.profile.class][mode];
        let is_open = |hex, dir| self.step_cost(unit, mode, hex, dir).is_some();
        if from != to
            && !(self.can_enter(unit, mode, to) && regions.may_join(&self.zoc, is_open, from, to))
        {
            return None;
        }
        let line = StraightLine::new(from, to);
        let step = |hex: Hex, dir| {
            let mut mp = self.step_cost(unit, mode, hex, dir)?;
            let next = hex.step(dir);
            if next != to && (self.is_dangerous(next) || shun(next)) {
                mp += DANGER_DETOUR;
            }
            Some(mp * COST_PER_MP + line.drift(next).min(MAX_DRIFT))
        };
        let cheapest_step = self.cheapest_step(unit, mode);
        let at_least = |hex: Hex| hex.distance(to) * cheapest_step * COST_PER_MP;
        let is_goal = |hex| hex == to;
        let flood = Flood::guided(&self.zoc, [from], u32::MAX, step, is_goal, at_least);
        let Some(mut path) = flood.path_to(to) else {
            regions.note_failure(&flood);
            return None;
        };
        path.remove(0);
        Some(path)
    }

    /// The quickest way from each of some hexes to whichever goal is nearest, for units that move
    /// as this one does. One search serves them all.
    pub fn ways_to_nearest(
        &self,
        unit: &Unit,
        mode: Mode,
        starts: &[Hex],
        goals: &[Hex],
    ) -> WaysBack {
        let mut is_goal = self.zoc.filled(false);
        let mut is_start = is_goal.clone();
        for &goal in goals {
            is_goal[goal] = true;
        }
        let unique = starts
            .iter()
            .filter(|&&hex| !std::mem::replace(&mut is_start[hex], true));
        let unreached = Cell::new(unique.count());
        // The search goes out from the goals, so each of its steps is one of the unit's, backwards.
        let step = |hex: Hex, dir: Dir| {
            let mp = self.step_cost(unit, mode, hex.step(dir), dir.opposite())?;
            let is_shunned = self.is_dangerous(hex) && !is_goal[hex];
            Some(mp + DANGER_DETOUR * u32::from(is_shunned))
        };
        let is_last = |hex| {
            unreached.set(unreached.get() - usize::from(is_start[hex]));
            unreached.get() == 0
        };
        WaysBack(Flood::spread(
            &self.zoc,
            goals.iter().copied(),
            Flood::NO_LIMIT,
            step,
            is_last,
        ))
    }

    fn can_enter(&self, unit: &Unit, mode: Mode, hex: Hex) -> bool {
        let mut neighbours = self.ground.map.neighbours(hex);
        neighbours.any(|(_, from)| self.can_step(unit, mode, from, hex))
    }

    /// The fewest MP that any step can cost the unit.
    fn cheapest_step(&self, unit: &Unit, mode: Mode) -> u32 {
        let tables = &self.view.setup.tables;
        let mut cheapest = if mode == Mode::Road {
            tables.movement.road_march
        } else {
            tables.movement.road
        };
        for (_, row) in tables.terrain.iter() {
            if let Some(cost) = row.cost(unit.profile.class) {
                cheapest = cheapest.min(cost);
            }
        }
        let map = &self.view.setup.map;
        for own in &map.own_terrains {
            if let OwnRow::Wego(row) = &own.row
                && let Some(cost) = row.cost(unit.profile.class)
            {
                cheapest = cheapest.min(cost);
            }
        }
        let costs = &tables.movement;
        for (way, cost) in [(Way::Trail, costs.trail), (Way::Railway, costs.railway)] {
            if cost < cheapest && map.has_anywhere(way) {
                cheapest = cost;
            }
        }
        u32::from(cheapest.max(1))
    }

    /// The MP to each hex within `limit`, never passing through a known enemy, mines or a hex that
    /// `is_full`. The search ends at the first hex that `is_goal`.
    pub fn spread(
        &self,
        unit: &Unit,
        mode: Mode,
        from: Hex,
        limit: u32,
        is_full: impl Fn(Hex) -> bool,
        is_goal: impl Fn(Hex) -> bool,
    ) -> Flood {
        let step = |hex, dir| {
            if hex != from && (self.is_dangerous(hex) || is_full(hex)) {
                None
            } else {
                self.step_cost(unit, mode, hex, dir)
            }
        };
        Flood::spread(&self.zoc, [from], limit, step, is_goal)
    }

    /// The hexes that the unit can reach this turn if its Hq is prompt and nothing holds it up.
    pub fn reach(&self, unit: &Unit, mode: Mode, wait: u16) -> Vec<Hex> {
        let Some(from) = unit.at() else {
            return Vec::new();
        };
        if unit.fixed {
            return Vec::new();
        }
        let setup = &self.view.setup;
        let slices = setup.calendar.slices;
        let allowance = unit.allowance(&setup.tables);
        let delay = self.view.known_delay(unit, wait);
        let slices_moving = slices.saturating_sub(delay.slices());
        let limit = allowance * u32::from(slices_moving) / u32::from(slices);
        let flood = self.spread(unit, mode, from, limit, |_| false, |_| false);
        let mut hexes: Vec<Hex> = flood.reached().collect();
        // A unit that can pay for no step is still given one in the last slice.
        if allowance > 0 && wait == 0 {
            for (_, hex) in setup.map.neighbours(from) {
                if flood.cost(hex).is_none() && self.can_step(unit, mode, from, hex) {
                    hexes.push(hex);
                }
            }
        }
        hexes.sort_unstable_by_key(|hex| hex.sort_key());
        hexes
    }

    fn can_step(&self, unit: &Unit, mode: Mode, from: Hex, to: Hex) -> bool {
        from.dir_to(to)
            .is_some_and(|dir| self.step_cost(unit, mode, from, dir).is_some())
    }
}

/// What [`Router::ways_to_nearest`] finds.
pub struct WaysBack(Flood);

impl WaysBack {
    /// Without `start`.
    pub fn route_from(&self, start: Hex) -> Option<Vec<Hex>> {
        let mut path = self.0.path_to(start)?;
        path.pop();
        path.reverse();
        Some(path)
    }
}

/// Measures how far hexes lie from the line between two others, with no division for each hex.
struct StraightLine {
    origin: hexx::Hex,
    heading: hexx::Hex,
    /// Two divided by the line's length, in fixed point.
    scale: u32,
}

impl StraightLine {
    const FRACTION_BITS: u32 = 16;
    /// A greater cross product could overflow when it is scaled.
    const MAX_CROSS_PRODUCT: u32 = 4096;

    fn new(from: Hex, to: Hex) -> Self {
        let heading = to.axial() - from.axial();
        Self {
            origin: from.axial(),
            heading,
            scale: (2u32 << Self::FRACTION_BITS).div_ceil(heading.ulength().max(1)),
        }
    }

    /// The distance from the line, in half hexes.
    #[inline]
    fn drift(&self, hex: Hex) -> u32 {
        let offset = hex.axial() - self.origin;
        let cross_product = offset.x * self.heading.y - offset.y * self.heading.x;
        let cross_product = cross_product.unsigned_abs().min(Self::MAX_CROSS_PRODUCT);
        (cross_product * self.scale) >> Self::FRACTION_BITS
    }
}
