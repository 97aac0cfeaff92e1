//! Random legal orders of every kind, to shake out faults in the rules.

use rand::{RngExt, seq::IteratorRandom};

use crate::{
    knowledge::SideView,
    model::{Dir, Hex, Intensity, Kind, MissionKind, Mode, Order, Plan, Route, Stance, Unit, Work},
    planning::Router,
    rng::Rng,
};

pub fn plan(view: &SideView, rng: &mut Rng) -> Plan {
    let mut plan = Plan::default();
    for unit in view
        .units
        .iter()
        .filter(|unit| unit.kind() == Kind::Hq || !unit.profile.parts.is_empty())
    {
        let mut trial = plan.clone();
        let list = match (unit.kind(), rng.random_range(0..4)) {
            (Kind::Hq, 0) => &mut trial.fuel,
            (Kind::Hq, 1) => &mut trial.ammunition,
            (_, 0) => &mut trial.split,
            _ => &mut trial.combine,
        };
        list.insert(unit.id);
        if view.refusals(&trial).is_empty() {
            plan = trial;
        }
    }
    let view = view.with_plan(&plan);
    let router = Router::new(&view);
    for unit in view.units.iter().filter(|unit| unit.is_in_play()) {
        if unit.at().is_some() && rng.random_ratio(1, 5) {
            plan.stances.extend(
                Stance::ALL
                    .into_iter()
                    .choose(rng)
                    .map(|stance| (unit.id, stance)),
            );
        }
        let legal = candidates(&view, &router, unit, rng)
            .into_iter()
            .filter(|order| view.check_order(unit, order).is_ok());
        if let Some(order) = legal.choose(rng).filter(|_| rng.random_ratio(9, 10)) {
            plan.orders.insert(unit.id, order);
        }
    }
    plan
}

fn candidates(view: &SideView, router: &Router, unit: &Unit, rng: &mut Rng) -> Vec<Order> {
    let map = &view.setup.map;
    let enemies = view.knowledge.contacts.values().map(|contact| contact.at);
    let landmarks = enemies
        .chain(view.setup.objectives.iter().map(|objective| objective.at))
        .chain(view.on_map().map(|(_, at)| at));
    let Some(landmark) = landmarks.choose(rng) else {
        return Vec::new();
    };
    let target = map
        .terrain
        .within(landmark, rng.random_range(0..2))
        .choose(rng)
        .unwrap_or(landmark);
    let intensity = Intensity::ORDERABLE
        .into_iter()
        .choose(rng)
        .unwrap_or_default();
    let missions = [
        MissionKind::Recon,
        MissionKind::Interdict,
        MissionKind::CounterAir,
        MissionKind::Raid,
    ];
    let mut orders = vec![Order::Fire { target }];
    orders.extend(missions.map(|kind| Order::Mission { kind, target }));
    let Some(at) = unit.at() else { return orders };

    orders.push(Order::DigIn);
    for mode in [Mode::Normal, Mode::Road, Mode::Attack] {
        let nearby: Option<Hex> = map
            .terrain
            .within(at, 4)
            .choose(rng)
            .filter(|_| rng.random_ratio(1, 3));
        let wait = if rng.random_ratio(1, 5) {
            rng.random_range(0..=view.setup.calendar.slices)
        } else {
            0
        };
        let path = router.route(unit, mode, at, nearby.unwrap_or(target));
        orders.extend(path.map(|path| {
            Order::Move(Route {
                path,
                mode,
                wait,
                intensity,
            })
        }));
    }
    let blind = Dir::ALL.into_iter().choose(rng);
    for (dir, hex) in map.neighbours(at) {
        if router.holds_enemy(hex) || Some(dir) == blind {
            orders.push(Order::Attack {
                target: hex,
                intensity,
                advance: rng.random(),
            });
        }
        let works = [
            Work::Breach(hex),
            Work::Clear(hex),
            Work::Demolish(dir),
            Work::Repair(dir),
            Work::Pontoon(dir),
        ];
        orders.extend(works.map(Order::Work));
    }
    orders
}
