//! Random legal WEGO orders of every kind, to shake out faults in the rules.

use rand::{RngExt, seq::IteratorRandom};

use super::random_standing;
use crate::{
    knowledge::SideView,
    model::{Dir, Hex, Intensity, Kind, MissionKind, Mode, Order, Plan, Route, Stance, Unit, Work},
    planning::Router,
    rng::Rng,
};

/// The radius of a move that is aimed at nothing.
const WANDERING: u32 = 4;

pub fn plan(view: &SideView, rng: &mut Rng) -> Plan {
    let mut plan = stores_and_regrouping(view, rng);
    let view = view.with_plan(&plan);
    let router = Router::new(&view);
    for unit in view.units.iter().filter(|unit| unit.is_in_play()) {
        if unit.at().is_some()
            && rng.random_ratio(1, 5)
            && let Some(stance) = Stance::ALL.into_iter().choose(rng)
        {
            plan.stances.insert(unit.id, stance);
        }
        let legal = candidates(&view, &router, unit, rng)
            .into_iter()
            .filter(|order| view.check_order(unit, order).is_ok());
        if let Some(order) = legal.choose(rng)
            && rng.random_ratio(9, 10)
        {
            plan.orders.insert(unit.id, order);
        }
    }
    random_standing::add_to(&mut plan, view.clone(), rng);
    plan
}

/// A plan that only issues stores, splits units and combines them.
fn stores_and_regrouping(view: &SideView, rng: &mut Rng) -> Plan {
    let mut plan = Plan::default();
    for unit in &view.units {
        if unit.kind() != Kind::Hq && unit.profile.parts.is_empty() {
            continue;
        }
        let mut tried = plan.clone();
        let list = match (unit.kind(), rng.random_range(0..4)) {
            (Kind::Hq, 0) => &mut tried.fuel,
            (Kind::Hq, 1) => &mut tried.ammunition,
            (_, 0) => &mut tried.split,
            _ => &mut tried.combine,
        };
        list.insert(unit.id);
        if view.refusals(&tried).is_empty() {
            plan = tried;
        }
    }
    plan
}

/// Orders of every kind for a unit, legal or not.
fn candidates(view: &SideView, router: &Router, unit: &Unit, rng: &mut Rng) -> Vec<Order> {
    let Some(target) = random_target(view, rng) else {
        return Vec::new();
    };
    let intensities = Intensity::ORDERABLE.into_iter();
    let intensity = intensities.choose(rng).unwrap_or_default();
    let mut orders = orders_from_afar(target);
    let Some(at) = unit.at() else {
        return orders;
    };
    orders.push(Order::DigIn);
    for mode in [Mode::Normal, Mode::Road, Mode::Attack] {
        let goal = random_goal(view, at, target, rng);
        let wait = random_wait(view, rng);
        if let Some(path) = router.route(unit, mode, at, goal) {
            orders.push(Order::Move(Route {
                path,
                mode,
                wait,
                intensity,
                ..Route::default()
            }));
        }
    }
    if view.stores.replacements.is_some() {
        orders.push(Order::Refit);
    }
    orders.extend(view.resumed_route(unit).map(Order::Move));
    orders.extend(random_exit(view, router, unit, rng).map(Order::Move));
    let blind_attack = Dir::ALL.into_iter().choose(rng);
    for (dir, hex) in view.setup.map.neighbours(at) {
        if router.holds_enemy(hex) || Some(dir) == blind_attack {
            orders.push(Order::Attack {
                target: hex,
                intensity,
                advance: rng.random(),
            });
        }
        orders.extend(works_on(dir, hex).map(Order::Work));
    }
    orders
}

/// Only now and then, so that the armies stay to fight.
fn random_exit(view: &SideView, router: &Router, unit: &Unit, rng: &mut Rng) -> Option<Route> {
    let exits = &view.setup.sides[view.side].exits;
    if exits.is_empty() || !rng.random_ratio(1, 3) {
        return None;
    }
    let &hex = exits.iter().flat_map(|exit| &exit.at).choose(rng)?;
    Some(Route {
        path: router.route(unit, Mode::Normal, unit.at()?, hex)?,
        exit: true,
        ..Route::default()
    })
}

/// A hex on or beside an enemy, an objective or a friend.
fn random_target(view: &SideView, rng: &mut Rng) -> Option<Hex> {
    let enemies = view.knowledge.contacts.values().map(|contact| contact.at);
    let objectives = view.setup.objectives.iter().map(|objective| objective.at);
    let friends = view.on_map().map(|(_, at)| at);
    let landmark = enemies.chain(objectives).chain(friends).choose(rng)?;
    let radius = rng.random_range(0..2);
    let near = view.setup.map.terrain.within(landmark, radius);
    Some(near.choose(rng).unwrap_or(landmark))
}

/// Mostly the target, and sometimes a hex nearby.
fn random_goal(view: &SideView, at: Hex, target: Hex, rng: &mut Rng) -> Hex {
    match view.setup.map.terrain.within(at, WANDERING).choose(rng) {
        Some(nearby) if rng.random_ratio(1, 3) => nearby,
        _ => target,
    }
}

fn random_wait(view: &SideView, rng: &mut Rng) -> u16 {
    if rng.random_ratio(1, 5) {
        rng.random_range(0..=view.setup.calendar.slices)
    } else {
        0
    }
}

/// Fire on a hex, and every mission over it.
fn orders_from_afar(target: Hex) -> Vec<Order> {
    let mut orders = vec![Order::Fire { target }];
    for kind in [
        MissionKind::Recon,
        MissionKind::Interdict,
        MissionKind::CounterAir,
        MissionKind::Raid,
    ] {
        orders.push(Order::Mission { kind, target });
    }
    orders
}

/// Every work on a hexside, and on the hex beyond it.
fn works_on(dir: Dir, hex: Hex) -> [Work; 5] {
    [
        Work::Breach(hex),
        Work::Clear(hex),
        Work::Demolish(dir),
        Work::Repair(dir),
        Work::Pontoon(dir),
    ]
}
