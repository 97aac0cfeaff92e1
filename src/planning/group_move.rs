//! Sending many units to one place with one order, so that they do not jam each other.

use super::Router;
use crate::{
    knowledge::SideView,
    model::{Grid, Hex, Mode, Order, Points, Route, Unit, UnitId},
};

/// How far from the goal a unit may be billeted.
const SPREAD: u32 = 8;

impl SideView {
    /// A route for each unit that can get near `goal`. Each gets a hex with room, the nearest units first, and
    /// waits are staggered until the forecast shows no jam. `pattern` gives the mode, wait and intensity; a unit
    /// that cannot march by road goes across country.
    pub fn group_routes(
        &self,
        group: &[UnitId],
        goal: Hex,
        pattern: &Route,
    ) -> Vec<(UnitId, Route)> {
        let router = Router::new(self);
        let mut billeted = self.setup.map.terrain.filled(Points(0));
        for (unit, at) in self.on_map().filter(|(unit, _)| !group.contains(&unit.id)) {
            let end = unit
                .route()
                .and_then(|route| route.path.last().copied())
                .unwrap_or(at);
            billeted[end] = billeted[end] + unit.profile.size;
        }
        let mut movers: Vec<(&Unit, Hex)> = self
            .on_map()
            .filter(|(unit, _)| group.contains(&unit.id))
            .collect();
        // Fighting units take the places in front; guns and staffs come behind.
        movers.sort_by_key(|&(unit, at)| (!unit.kind().has_zoc(), at.distance(goal)));

        let mut routes = Vec::new();
        for (unit, at) in movers {
            let preferred =
                (pattern.mode != Mode::Road || self.stores.can_march(unit)).then_some(pattern.mode);
            let found = preferred
                .into_iter()
                .chain([Mode::Normal])
                .find_map(|mode| {
                    let path = self.path_to_billet(&router, &billeted, unit, mode, goal)?;
                    Some(Route {
                        path,
                        mode,
                        ..*pattern
                    })
                });
            let end = found
                .as_ref()
                .and_then(|route| route.path.last().copied())
                .unwrap_or(at);
            billeted[end] = billeted[end] + unit.profile.size;
            routes.extend(found.map(|route| (unit.id, route)));
        }
        self.stagger(&mut routes);
        routes
    }

    fn path_to_billet(
        &self,
        router: &Router,
        billeted: &Grid<Points>,
        unit: &Unit,
        mode: Mode,
        goal: Hex,
    ) -> Option<Vec<Hex>> {
        let from = unit.at().filter(|_| unit.profile.movement > 0)?;
        let is_full = |hex: Hex| billeted[hex] + unit.profile.size > self.setup.stacking;
        let storms = mode == Mode::Attack && unit.kind().has_zoc();
        let is_vacant =
            |hex: Hex| !is_full(hex) && (!router.is_dangerous(hex) || storms && hex == goal);
        let vacancies = || billeted.within(goal, SPREAD).filter(|&hex| is_vacant(hex));
        // The first hex reached in the innermost ring with room cannot be bettered, so the search ends there.
        let ring = vacancies().map(|hex| hex.distance(goal)).min()?;
        let is_best = |hex: Hex| hex.distance(goal) == ring && is_vacant(hex);
        let flood = router.spread(unit, mode, from, u32::MAX - 1, is_full, is_best);
        let billet = vacancies()
            .filter_map(|hex| Some((hex.distance(goal), flood.cost(hex)?, hex)))
            .min()?;
        router.route_avoiding(unit, mode, from, billet.2, is_full)
    }

    fn stagger(&self, routes: &mut [(UnitId, Route)]) {
        let mut trial = self.clone();
        let slices = self.setup.calendar.slices;
        for _ in 0..slices {
            for (id, route) in routes.iter() {
                trial.units[id.index()].order = Order::Move(route.clone()).standing();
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
