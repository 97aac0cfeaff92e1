//! The WEGO rush: everything heads for the nearest objective that its side does not hold.

use crate::{
    ai::lookups::{hardest_allowed, objectives_to_take},
    knowledge::SideView,
    model::{Hex, Intensity, Mode, Order, Plan, Route, Unit},
    planning::Router,
};

pub fn plan(view: &SideView) -> Plan {
    let router = Router::new(view);
    let mut goals: Vec<Hex> = objectives_to_take(view).collect();
    if goals.is_empty() {
        goals.extend(enemies_in_sight(view));
    }
    let mut plan = Plan::default();
    for unit in &view.units {
        if let Some(order) = fire(view, unit, &goals)
            && view.check_order(unit, &order).is_ok()
        {
            plan.orders.insert(unit.id, order);
        } else if let Some(order) = advance(view, &router, unit, &goals)
            && view.check_order(unit, &order).is_ok()
        {
            plan.orders.insert(unit.id, order);
        }
    }
    plan
}

fn enemies_in_sight(view: &SideView) -> impl Iterator<Item = Hex> {
    let contacts = view.knowledge.live_contacts();
    contacts.map(|(_, contact)| contact.at)
}

/// Fire on the enemy that is nearest to a goal.
fn fire(view: &SideView, unit: &Unit, goals: &[Hex]) -> Option<Order> {
    let target = enemies_in_sight(view)
        .filter(|&hex| unit.has_in_range(hex))
        .min_by_key(|&hex| goals.iter().map(|goal| goal.distance(hex)).min())?;
    Some(Order::Fire { target })
}

/// A move towards the nearest goal that can be reached, or an attack on what bars the first step.
fn advance(view: &SideView, router: &Router, unit: &Unit, goals: &[Hex]) -> Option<Order> {
    let at = unit.at()?;
    let mut goals = goals.to_vec();
    goals.sort_by_key(|goal| goal.distance(at));
    let path = goals
        .into_iter()
        .find_map(|goal| router.route(unit, Mode::Attack, at, goal))?;
    let intensity = hardest_allowed(unit, Intensity::Assault, &view.setup.tables);
    if let Some(&target) = path.first()
        && router.holds_enemy(target)
        && unit.kind().has_zoc()
    {
        return Some(Order::Attack {
            target,
            intensity,
            advance: true,
        });
    }
    Some(Order::Move(Route {
        path,
        mode: Mode::Attack,
        intensity,
        ..Route::default()
    }))
}
