//! The WEGO rush: everything heads for the nearest objective that its side does not hold.

use enum_map::EnumMap;

use crate::{
    ai::lookups::{hardest_allowed, objectives_to_take},
    knowledge::SideView,
    model::{Class, Hex, Intensity, Mode, Order, Plan, Route, Unit},
    planning::Router,
};

pub fn plan(view: &SideView) -> Plan {
    let router = Router::new(view);
    let mut goals: Vec<Hex> = objectives_to_take(view).collect();
    if goals.is_empty() {
        goals.extend(enemies_in_sight(view));
    }
    let mut targets: Vec<Hex> = enemies_in_sight(view).collect();
    targets.sort_by_cached_key(|&hex| goals.iter().map(|goal| goal.distance(hex)).min());
    let ways = EnumMap::from_fn(|class: Class| {
        let alike: Vec<(&Unit, Hex)> = view
            .on_map()
            .filter(|(unit, _)| unit.profile.class == class)
            .collect();
        let starts: Vec<Hex> = alike.iter().map(|&(_, at)| at).collect();
        let (any, _) = alike.first()?;
        Some(router.ways_to_nearest(any, Mode::Attack, &starts, &goals))
    });
    let route = |unit: &Unit| ways[unit.profile.class].as_ref()?.route_from(unit.at()?);
    let mut plan = Plan::default();
    for unit in &view.units {
        if let Some(order) = fire(unit, &targets)
            && view.check_order(unit, &order).is_ok()
        {
            plan.orders.insert(unit.id, order);
        } else if let Some(order) = route(unit).map(|path| advance(view, &router, unit, path))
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

/// Fire on the first of the targets that is in range.
fn fire(unit: &Unit, targets: &[Hex]) -> Option<Order> {
    let &target = targets.iter().find(|&&hex| unit.has_in_range(hex))?;
    Some(Order::Fire { target })
}

/// A move along the path, or an attack on what bars its first step.
fn advance(view: &SideView, router: &Router, unit: &Unit, path: Vec<Hex>) -> Order {
    let intensity = hardest_allowed(unit, Intensity::Assault, &view.setup.tables);
    if let Some(&target) = path.first()
        && router.holds_enemy(target)
        && unit.kind().has_zoc()
    {
        return Order::Attack {
            target,
            intensity,
            advance: true,
        };
    }
    Order::Move(Route {
        path,
        mode: Mode::Attack,
        intensity,
        ..Route::default()
    })
}
