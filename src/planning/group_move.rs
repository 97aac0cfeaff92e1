//! Sending many units to one place with one order, so that they do not jam each other.

use super::Router;
use crate::{
    knowledge::SideView,
    model::{Grid, Hex, Mode, Order, Points, Route, Unit, UnitId},
};

/// How far from the goal a unit's route may end.
const MAX_SPREAD: u32 = 8;

impl SideView {
    /// A route for each unit that can get near `goal`. Each gets a hex with room, the nearest units
    /// first, and waits are staggered until the forecast shows no jam. `pattern` gives the mode,
    /// wait and intensity; a unit that cannot march by road goes across country. If it has
    /// `exit` and the goal is one, they all leave by it.
    pub fn group_routes(
        &self,
        group: &[UnitId],
        goal: Hex,
        pattern: &Route,
    ) -> Vec<(UnitId, Route)> {
        let router = Router::new(self);
        // The total size of the units that will end up in each hex.
        let mut reserved = self.setup.map.terrain.filled(Points(0));
        let mut movers = Vec::new();
        for (unit, at) in self.on_map() {
            if group.contains(&unit.id) {
                movers.push((unit, at));
            } else if !matches!(unit.order, Some(Order::Exit)) {
                reserve_end(&mut reserved, unit, unit.route(), at);
            }
        }
        // Fighting units take the places in front; guns and staffs come behind.
        movers.sort_by_key(|&(unit, at)| (!unit.kind().has_zoc(), at.distance(goal)));

        let mut routes = Vec::new();
        for (unit, at) in movers {
            let route = self.route_near(&router, &reserved, unit, goal, pattern);
            reserve_end(&mut reserved, unit, route.as_ref(), at);
            if let Some(route) = route {
                routes.push((unit.id, route));
            }
        }
        self.stagger(&mut routes);
        routes
    }

    /// A route in the pattern's mode, or failing that in Normal mode.
    fn route_near(
        &self,
        router: &Router,
        reserved: &Grid<Points>,
        unit: &Unit,
        goal: Hex,
        pattern: &Route,
    ) -> Option<Route> {
        if unit.profile.movement == 0 || unit.fixed {
            return None;
        }
        let exit = pattern.exit && self.setup.sides[self.side].exit_at(goal).is_some();
        for mode in [pattern.mode, Mode::Normal] {
            if mode == Mode::Road && !self.stores.can_march(unit) {
                continue;
            }
            let path = if exit {
                router.route(unit, mode, unit.at()?, goal)
            } else {
                self.path_near(router, reserved, unit, mode, goal)
            };
            if let Some(path) = path {
                let route = Route {
                    path,
                    mode,
                    exit,
                    drafted: false,
                    ..*pattern
                };
                return Some(unit.eased(route, &self.setup.tables));
            }
        }
        None
    }

    /// The path to the hex with room that is nearest to the goal, and then the quickest to reach.
    fn path_near(
        &self,
        router: &Router,
        reserved: &Grid<Points>,
        unit: &Unit,
        mode: Mode,
        goal: Hex,
    ) -> Option<Vec<Hex>> {
        let from = unit.at()?;
        let attacks_goal = mode == Mode::Attack && unit.kind().has_zoc();
        let is_full = |hex: Hex| reserved[hex] + unit.profile.size > self.setup.stacking;
        let is_vacant = |hex: Hex| {
            !is_full(hex) && (!router.is_dangerous(hex) || (attacks_goal && hex == goal))
        };
        let vacancies = || {
            reserved
                .within(goal, MAX_SPREAD)
                .filter(|&hex| is_vacant(hex))
        };

        // The first hex reached in the innermost ring with room is the best, so the search ends.
        let innermost_ring = vacancies().map(|hex| hex.distance(goal)).min()?;
        let is_best = |hex: Hex| hex.distance(goal) == innermost_ring && is_vacant(hex);
        let flood = router.spread(unit, mode, from, u32::MAX, is_full, is_best);
        let (_, _, destination) = vacancies()
            .filter_map(|hex| Some((hex.distance(goal), flood.cost(hex)?, hex)))
            .min()?;
        router.route_avoiding(unit, mode, from, destination, is_full)
    }

    /// Makes the units that would be held up wait, a slice longer at each try.
    fn stagger(&self, routes: &mut [(UnitId, Route)]) {
        let mut trial = self.clone();
        let slices = self.setup.calendar.slices;
        for _ in 0..slices {
            for (id, route) in routes.iter() {
                trial.units[id.index()].order = Order::Move(route.clone()).in_effect();
            }
            let forecast = trial.forecast();
            let mut settled = true;
            for (id, route) in routes.iter_mut() {
                let held_for = forecast.get(id).map_or(0, |march| march.held_for);
                // A unit held up for most of the turn gains nothing by waiting at home instead.
                if held_for > 0 && route.wait + held_for <= slices / 2 {
                    route.wait += 1;
                    settled = false;
                }
            }
            if settled {
                return;
            }
        }
    }
}

/// Counts a unit that is now in the hex `at` where it will end up, unless that is off the map.
fn reserve_end(reserved: &mut Grid<Points>, unit: &Unit, route: Option<&Route>, at: Hex) {
    let end = match route {
        Some(route) if route.exit => return,
        Some(route) => route.path.last().copied().unwrap_or(at),
        None => at,
    };
    reserved[end].0 += unit.profile.size.0;
}
