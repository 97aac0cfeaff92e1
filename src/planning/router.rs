//! Routes and reach over the ground as a side knows it.

use crate::{
    knowledge::SideView,
    model::{Dir, Feature, Flood, Grid, Hex, Mode, Unit, Way},
    rules::step_cost,
};

/// Route costs are MP times this; the rest of the range favours straight lines among equally quick routes.
const FINENESS: u32 = 64;
/// The detour, in MP, worth making to avoid known mines or a known enemy.
const DANGER_DETOUR: u32 = 40;

pub struct Router<'a> {
    view: &'a SideView,
    zoc: Grid<bool>,
    enemy: Grid<bool>,
    /// The hexes of known enemies and mines.
    danger: Grid<bool>,
}

impl<'a> Router<'a> {
    pub fn new(view: &'a SideView) -> Self {
        let mut enemy = view.setup.map.terrain.filled(false);
        view.knowledge
            .live_contacts()
            .for_each(|(_, contact)| enemy[contact.at] = true);
        let mut danger = enemy.clone();
        for feature in &view.knowledge.features {
            if let Feature::Mines(hex, owner) = *feature {
                danger[hex] |= owner != view.side;
            }
        }
        Self {
            view,
            zoc: view.enemy_zoc(),
            enemy,
            danger,
        }
    }

    pub fn in_enemy_zoc(&self, hex: Hex) -> bool {
        self.zoc[hex]
    }

    pub fn holds_enemy(&self, hex: Hex) -> bool {
        self.enemy[hex]
    }

    /// Whether entering the hex ends a route.
    pub fn is_dangerous(&self, hex: Hex) -> bool {
        self.danger[hex]
    }

    /// The MP for a step, or `None` if the unit cannot take it in this mode.
    #[inline]
    pub fn step_cost(&self, unit: &Unit, mode: Mode, from: Hex, dir: Dir) -> Option<u32> {
        let ground = self.view.ground();
        if mode == Mode::Road && !ground.map.has(Way::Road, from, dir) {
            return None;
        }
        let in_enemy_zoc = |hex| self.zoc[hex];
        let no_interdiction = |_| 0;
        step_cost(ground, unit, mode, from, dir, in_enemy_zoc, no_interdiction)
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
        let (origin, heading) = (from.axial(), to.axial() - from.axial());
        // Turns the cross product into half hexes from the straight line, with no division in the search.
        let scale = (2u32 << 16).div_ceil(heading.ulength().max(1));
        let step = |hex: Hex, dir| {
            let (cost, next) = (self.step_cost(unit, mode, hex, dir)?, hex.step(dir));
            let detour = if next != to && (self.is_dangerous(next) || shun(next)) {
                DANGER_DETOUR
            } else {
                0
            };
            let offset = next.axial() - origin;
            let drift = ((offset.x * heading.y - offset.y * heading.x)
                .unsigned_abs()
                .min(4096)
                * scale)
                >> 16;
            Some((cost + detour) * FINENESS + drift.min(4))
        };
        let tables = &self.view.setup.tables;
        let by_road = if mode == Mode::Road {
            tables.movement.road_march
        } else {
            tables.movement.road
        };
        let cheapest = tables
            .terrain
            .iter()
            .filter_map(|(_, row)| row.cost(unit.profile.class))
            .fold(by_road, u16::min)
            .max(1);
        let at_least = |hex: Hex| hex.distance(to) * u32::from(cheapest) * FINENESS;
        let flood = Flood::guided(
            &self.zoc,
            [from],
            u32::MAX - 1,
            step,
            |hex| hex == to,
            at_least,
        );
        flood.path_to(to).map(|path| path[1..].to_vec())
    }

    /// The MP to each hex within `limit`, never passing through a known enemy, mines or a hex that `is_full`. The
    /// search ends at the first hex that `is_goal`.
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
        let setup = &self.view.setup;
        let (slices, allowance) = (setup.calendar.slices, unit.allowance(&setup.tables));
        let moving = slices.saturating_sub(self.view.known_delay(unit, wait).slices());
        let flood = self.spread(
            unit,
            mode,
            from,
            allowance * u32::from(moving) / u32::from(slices),
            |_| false,
            |_| false,
        );
        let one_step_is_free = allowance > 0 && wait == 0;
        let first_step = |hex| {
            from.dir_to(hex)
                .is_some_and(|dir| self.step_cost(unit, mode, from, dir).is_some())
        };
        let near = setup.map.terrain.within(from, allowance.max(1));
        near.filter(|&hex| flood.cost(hex).is_some() || one_step_is_free && first_step(hex))
            .collect()
    }
}
