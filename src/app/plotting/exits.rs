//! Leaving the map at the end of a route.

use bevy_egui::egui::Ui;

use super::{PlottingScreen, click_orders::Orders};
use crate::{
    english,
    knowledge::SideView,
    model::{Exit, Hex, Order, Route, Unit},
    planning::Router,
};

impl PlottingScreen {
    /// It is offered once any selected unit's route ends on an exit.
    pub(super) fn exit_checkbox(&mut self, ui: &mut Ui) {
        let view = &self.draft.view;
        let routes: Vec<&Route> = self.selection.units(view).filter_map(Unit::route).collect();
        let mut ends = routes.iter().filter_map(|route| route.path.last().copied());
        let Some((goal, exit)) = ends.find_map(|end| Some((end, exit_at(view, end)?))) else {
            return;
        };
        let mut leaves = routes.iter().all(|route| route.exit);
        let checkbox = ui
            .checkbox(&mut leaves, "Leave the map by this exit")
            .on_hover_text(exit_tip(exit));
        if checkbox.changed() {
            let orders = self.routes_with_exit(goal, leaves);
            self.edit(|plan| plan.orders.extend(orders));
        }
    }

    /// A group is spread around its goal, so those that would stop short of an exit go on to it.
    fn routes_with_exit(&self, goal: Hex, leaves: bool) -> Orders {
        let view = &self.draft.view;
        let router = Router::new(view);
        let mut orders = Orders::new();
        for unit in self.selection.units(view) {
            let Some(mut route) = unit.route().cloned() else {
                continue;
            };
            if leaves
                && !ends_on_exit(view, &route)
                && let Some(at) = unit.at()
                && let Some(path) = router.route(unit, route.mode, at, goal)
            {
                route.path = path;
            }
            route.exit = leaves;
            orders.push((unit.id, Order::Move(route)));
        }
        orders
    }
}

pub fn exit_at(view: &SideView, hex: Hex) -> Option<&Exit> {
    view.setup.sides[view.side].exit_at(hex)
}

pub fn ends_on_exit(view: &SideView, route: &Route) -> bool {
    let end = route.path.last();
    end.is_some_and(|&end| exit_at(view, end).is_some())
}

pub fn exit_tip(exit: &Exit) -> String {
    let points = english::count(exit.points.into(), "point");
    format!("Leave for good. It is no loss, and scores {points} for each point of size")
}
