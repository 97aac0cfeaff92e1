//! Turning a click on a hex into orders for the selected units.

use std::collections::BTreeMap;

use super::{
    selection::Selection,
    tool::{Tool, attack_order},
};
use crate::{
    knowledge::SideView,
    model::{Hex, Intensity, Mode, Order, Route, Unit, UnitId},
    planning::Router,
};

const NOT_ADJACENT: &str = "must be next to that hex";

/// Entries for a plan's `orders`. The first is the one that the caption describes.
pub type Orders = Vec<(UnitId, Order)>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Click {
    pub hex: Hex,
    /// A move is added to the unit's route instead of replacing it.
    pub is_waypoint: bool,
}

/// What a click means for one unit, before the rules are asked whether it is legal.
struct Candidate<'a> {
    unit: &'a Unit,
    /// An objection is worded to follow the unit's name.
    order: Result<Order, String>,
}

/// The orders for those of the selected units that can obey. If none can, the first one's reason.
pub fn orders_for_click(
    view: &SideView,
    selection: &Selection,
    click: Click,
) -> Result<Orders, String> {
    let candidates = match selection.tool {
        Tool::Move(mode) => move_candidates(view, selection, click, mode),
        Tool::Attack | Tool::Fire | Tool::Mission(_) | Tool::Work(_) => {
            target_candidates(view, selection, click.hex)
        }
    };
    let mut orders = Orders::new();
    let mut objections = Vec::new();
    for Candidate { unit, order } in candidates {
        match order.and_then(|order| checked(view, unit, order)) {
            Ok(order) => orders.push((unit.id, order)),
            Err(objection) => objections.push(format!("{} {objection}", unit.name())),
        }
    }
    view.keep_garrisons(&mut orders);
    match objections.first() {
        Some(objection) if orders.is_empty() => Err(objection.clone()),
        _ => Ok(orders),
    }
}

fn checked(view: &SideView, unit: &Unit, order: Order) -> Result<Order, String> {
    match view.check_order(unit, &order) {
        Ok(()) => Ok(order),
        Err(objection) => Err(objection.to_string()),
    }
}

/// For a tool that needs nothing but its target.
fn target_candidates<'a>(
    view: &'a SideView,
    selection: &Selection,
    target: Hex,
) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    for unit in selection.units(view) {
        let order = selection.tool.order_at(unit, target, selection.intensity);
        let order = order.ok_or_else(|| NOT_ADJACENT.to_owned());
        candidates.push(Candidate { unit, order });
    }
    candidates
}

/// Unless the player picked the tool, a click on an enemy is an attack. Units that can attack or
/// fire from where they stand do so, and the rest fight their way there.
fn move_candidates<'a>(
    view: &'a SideView,
    selection: &Selection,
    click: Click,
    mode: Mode,
) -> Vec<Candidate<'a>> {
    let means_attack = !selection.is_tool_picked && view.knowledge.sees_enemy_at(click.hex);
    let mut candidates = Vec::new();
    let mut movers = Vec::new();
    for unit in selection.units(view) {
        if means_attack
            && !click.is_waypoint
            && let Some(order) = attack_or_fire(view, unit, click.hex, selection.intensity)
        {
            let order = Ok(order);
            candidates.push(Candidate { unit, order });
        } else if unit.at().is_some() {
            movers.push(unit);
        } else {
            let order = Err(NOT_ADJACENT.to_owned());
            candidates.push(Candidate { unit, order });
        }
    }
    let fights_through = means_attack && movers.iter().any(|unit| unit.kind().has_zoc());
    if fights_through {
        // An Hq or flak that is selected along with the attackers stays out of the attack.
        movers.retain(|unit| unit.kind().has_zoc());
    }
    let pattern = Route {
        path: Vec::new(),
        mode: if fights_through { Mode::Attack } else { mode },
        wait: selection.wait,
        intensity: selection.intensity,
        exit: false,
        drafted: false,
    };
    let routes = find_routes(view, &movers, click, &pattern);
    for (unit, route) in movers.into_iter().zip(routes) {
        let order = match route {
            Some(route) if means_attack && route.path.is_empty() => {
                Err("can get no nearer to that enemy".to_owned())
            }
            Some(route) => Ok(Order::Move(route)),
            None if unit.fixed => Err("is fixed until it is released or attacked".to_owned()),
            None => Err(no_route_objection(view, pattern.mode, click.hex)),
        };
        candidates.push(Candidate { unit, order });
    }
    // The caption tells of the attack, and not of the fire that supports it.
    candidates.sort_by_key(|candidate| matches!(candidate.order, Ok(Order::Fire { .. })));
    candidates
}

/// Guns get the order to fire even when it is illegal, so that the player is told why. They should
/// not drive at the enemy instead.
fn attack_or_fire(
    view: &SideView,
    unit: &Unit,
    target: Hex,
    intensity: Intensity,
) -> Option<Order> {
    let attack = attack_order(target, intensity);
    let fire = Order::Fire { target };
    if view.check_order(unit, &attack).is_ok() {
        Some(attack)
    } else if unit.kind().can_fire() || view.check_order(unit, &fire).is_ok() {
        Some(fire)
    } else {
        None
    }
}

/// Each mover's route, if it has one. A new route takes all but its path from `pattern`.
fn find_routes(
    view: &SideView,
    movers: &[&Unit],
    click: Click,
    pattern: &Route,
) -> Vec<Option<Route>> {
    if movers.len() > 1 && !click.is_waypoint {
        return group_routes(view, movers, click.hex, pattern);
    }
    let router = Router::new(view);
    movers
        .iter()
        .map(|unit| single_route(&router, unit, click, pattern))
        .collect()
}

/// A group spreads out around the goal, since one hex may not hold it all.
fn group_routes(
    view: &SideView,
    movers: &[&Unit],
    goal: Hex,
    pattern: &Route,
) -> Vec<Option<Route>> {
    let ids: Vec<UnitId> = movers.iter().map(|unit| unit.id).collect();
    let mut routes = BTreeMap::from_iter(view.group_routes(&ids, goal, pattern));
    ids.iter().map(|id| routes.remove(id)).collect()
}

fn single_route(router: &Router, unit: &Unit, click: Click, pattern: &Route) -> Option<Route> {
    let mut route = match unit.route() {
        Some(route) if click.is_waypoint => route.clone(),
        _ => pattern.clone(),
    };
    let from = route.path.last().copied().or(unit.at())?;
    let leg = router.route(unit, route.mode, from, click.hex)?;
    route.path.extend(leg);
    // Its end has moved, so the player is asked afresh whether it leaves the map there.
    route.exit = false;
    Some(route)
}

pub fn no_route_objection(view: &SideView, mode: Mode, goal: Hex) -> String {
    let way = match mode {
        Mode::Road => "road",
        Mode::Normal | Mode::Attack => "way",
    };
    format!("knows no {way} to {}", view.setup.map.name_of(goal))
}
