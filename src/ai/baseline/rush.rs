//! The baseline opponent: everything heads for the nearest objective that it does not hold.

use crate::ai::objectives_to_take;
use crate::{
    knowledge::SideView,
    model::{Hex, Intensity, Mode, Order, Plan, Route, Unit},
    planning::Router,
};

pub fn plan(view: &SideView) -> Plan {
    let router = Router::new(view);
    let mut goals = objectives_to_take(view);
    if goals.is_empty() {
        goals.extend(
            view.knowledge
                .live_contacts()
                .map(|(_, contact)| contact.at),
        );
    }
    let legal = |unit: &Unit, order: Option<Order>| {
        order.filter(|order| view.check_order(unit, order).is_ok())
    };
    let orders = view.units.iter().filter_map(|unit| {
        let order = legal(unit, fire(view, unit, &goals))
            .or_else(|| legal(unit, advance(&router, unit, &goals)));
        Some((unit.id, order?))
    });
    Plan {
        orders: orders.collect(),
        ..Plan::default()
    }
}

/// Fire on the enemy that is nearest to a goal.
fn fire(view: &SideView, unit: &Unit, goals: &[Hex]) -> Option<Order> {
    let enemies = view
        .knowledge
        .live_contacts()
        .map(|(_, contact)| contact.at)
        .filter(|&hex| unit.has_in_range(hex));
    enemies
        .min_by_key(|hex| goals.iter().map(|goal| goal.distance(*hex)).min())
        .map(|target| Order::Fire { target })
}

fn advance(router: &Router, unit: &Unit, goals: &[Hex]) -> Option<Order> {
    let at = unit.at()?;
    let mut goals = goals.to_vec();
    goals.sort_by_key(|goal| goal.distance(at));
    let path = goals
        .into_iter()
        .find_map(|goal| router.route(unit, Mode::Attack, at, goal))?;
    Some(match path.first() {
        Some(&target) if router.holds_enemy(target) && unit.kind().has_zoc() => Order::Attack {
            target,
            intensity: Intensity::Assault,
            advance: true,
        },
        _ => Order::Move(Route {
            path,
            mode: Mode::Attack,
            ..Route::default()
        }),
    })
}
