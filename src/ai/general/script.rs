//! The set moves that a scenario may give the computer.

use crate::{
    knowledge::SideView,
    model::{Order, Plan, Route, Scripted, UnitId},
    planning::Router,
};

/// This turn's set moves, or `None` once the side's script has run out.
pub fn scripted_plan(view: &SideView) -> Option<Plan> {
    let script = &view.setup.sides[view.side].script;
    if script.iter().all(|step| step.turn < view.turn) {
        return None;
    }
    let router = Router::new(view);
    let mut plan = Plan::default();
    for step in script.iter().filter(|step| step.turn == view.turn) {
        if let Some((unit, order)) = legal_order(view, &router, step) {
            plan.orders.insert(unit, order);
        }
    }
    Some(plan)
}

fn legal_order(view: &SideView, router: &Router, step: &Scripted) -> Option<(UnitId, Order)> {
    let unit = view.unit_by_key(&step.unit)?;
    let order = Order::Move(Route {
        path: router.route(unit, step.mode, unit.at()?, step.to)?,
        mode: step.mode,
        wait: step.wait,
        ..Route::default()
    });
    view.check_order(unit, &order).ok()?;
    Some((unit.id, order))
}
