//! The warnings that one change to a unit's orders will cure, with no judgement needed.

use super::{Concern, Router, Warning};
use crate::{
    knowledge::SideView,
    model::{Mode, Order, Plan, Route, Unit, UnitId},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    unit: UnitId,
    pub label: &'static str,
    cure: Cure,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cure {
    Order(Order),
    TakeBackFuel,
    TakeBackAmmunition,
}

impl Remedy {
    pub fn apply(&self, plan: &mut Plan) {
        match &self.cure {
            Cure::Order(order) => {
                plan.orders.insert(self.unit, order.clone());
            }
            Cure::TakeBackFuel => {
                plan.fuel.remove(&self.unit);
            }
            Cure::TakeBackAmmunition => {
                plan.ammunition.remove(&self.unit);
            }
        }
    }

    /// The unit whose order it replaces, if it replaces one.
    pub fn reorders(&self) -> Option<UnitId> {
        matches!(self.cure, Cure::Order(_)).then_some(self.unit)
    }

    fn new(unit: &Unit, label: &'static str, cure: Cure) -> Self {
        Self {
            unit: unit.id,
            label,
            cure,
        }
    }

    /// The route becomes the player's own, even if the staff drafted it.
    fn by_route(unit: &Unit, label: &'static str, route: Route) -> Self {
        let route = Route {
            drafted: false,
            ..route
        };
        Self::new(unit, label, Cure::Order(Order::Move(route)))
    }
}

impl SideView {
    /// For one of this view's warnings.
    pub fn remedy(&self, warning: Warning) -> Option<Remedy> {
        let unit = self.unit(warning.unit);
        let remedy = match warning.concern {
            Concern::IntoMines(_) => no_advance(unit)
                .or_else(|| self.way_round_mines(unit))
                .or_else(|| self.stop_short_of_mines(unit)),
            Concern::ObjectiveLeftEmpty(_) => no_advance(unit),
            Concern::MarchIntoEnemy(_) => leave_column(unit),
            Concern::FuelUnused => Some(Remedy::new(unit, "Take it back", Cure::TakeBackFuel)),
            Concern::AmmunitionUnused => {
                Some(Remedy::new(unit, "Take it back", Cure::TakeBackAmmunition))
            }
            Concern::MarchWaits(_) => self.resume_clear_of_mines(unit),
            Concern::Unescorted(_)
            | Concern::PoorOdds(_)
            | Concern::FerryOpposed(_)
            | Concern::LeftAfloat
            | Concern::PontoonLifted
            | Concern::TooTired(_)
            | Concern::RefitWillFail(_)
            | Concern::Jam(_)
            | Concern::FireWasted(_)
            | Concern::NoOrder => None,
        };
        remedy.filter(|remedy| match &remedy.cure {
            Cure::Order(order) => self.check_order(unit, order).is_ok(),
            Cure::TakeBackFuel | Cure::TakeBackAmmunition => true,
        })
    }

    /// To the same goal, past no known mines or enemy. A road march leaves the road if it must.
    fn way_round_mines(&self, unit: &Unit) -> Option<Remedy> {
        let route = unit.route()?;
        let from = unit.at()?;
        let goal = *route.path.last()?;
        if self.knows_of_enemy_mines(goal) {
            return None;
        }
        let modes: &[Mode] = match route.mode {
            Mode::Road => &[Mode::Road, Mode::Normal],
            Mode::Normal => &[Mode::Normal],
            Mode::Attack => &[Mode::Attack],
        };
        let router = Router::new(self);
        for &mode in modes {
            if let Some(path) = router.route(unit, mode, from, goal)
                && let Some((_, on_the_way)) = path.split_last()
                && !on_the_way.iter().any(|&hex| router.is_dangerous(hex))
            {
                let detour = Route {
                    path,
                    mode,
                    ..route.clone()
                };
                return Some(Remedy::by_route(unit, "Go round", self.eased(unit, detour)));
            }
        }
        None
    }

    fn stop_short_of_mines(&self, unit: &Unit) -> Option<Remedy> {
        let mut route = unit.route()?.clone();
        let mut hexes = route.path.iter();
        let steps = hexes.position(|&hex| self.knows_of_enemy_mines(hex))?;
        route.path.truncate(steps);
        route.exit = false;
        Some(Remedy::by_route(
            unit,
            "Stop short",
            self.eased(unit, route),
        ))
    }

    /// A route that was carried over may ask for more than the unit could be ordered to do now.
    pub(super) fn eased(&self, unit: &Unit, route: Route) -> Route {
        let mut route = unit.eased(route, &self.setup.tables);
        if route.mode == Mode::Road && !self.stores.can_march(unit) {
            route.mode = Mode::Normal;
        }
        route
    }

    fn resume_clear_of_mines(&self, unit: &Unit) -> Option<Remedy> {
        let route = self.resumed_route(unit)?;
        let is_mined = route.path.iter().any(|&hex| self.knows_of_enemy_mines(hex));
        (!is_mined).then(|| Remedy::by_route(unit, "Resume", route))
    }
}

fn no_advance(unit: &Unit) -> Option<Remedy> {
    let Some(Order::Attack {
        target, intensity, ..
    }) = unit.order
    else {
        return None;
    };
    let order = Order::Attack {
        target,
        intensity,
        advance: false,
    };
    Some(Remedy::new(unit, "Do not advance", Cure::Order(order)))
}

fn leave_column(unit: &Unit) -> Option<Remedy> {
    let route = Route {
        mode: Mode::Normal,
        ..unit.route()?.clone()
    };
    Some(Remedy::by_route(unit, "Leave the column", route))
}
