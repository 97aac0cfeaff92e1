//! What a player is told while plotting is what then happens.

mod dangers;
mod second_edition;
mod trenches;

use super::{
    BLUE, RED, latest_battles, latest_events, latest_record, plan_text, play, read_plan, skirmish,
    try_order,
};
use crate::{
    game::Game,
    knowledge::SideView,
    model::{Change, Decision, Hex, Mode, Order, Plan, Route, UnitId},
    planning::Concern,
    resolver::Event,
};

const SLICES_IN_A_TURN: u32 = 16;
const DISTANT_ENEMY: &str = r#"units: [(id: "far", kind: Infantry, at: (15, 9))]"#;
const ROAD: &str = "roads: [
    [(0, 4), (1, 4), (2, 4), (3, 4), (4, 4), (5, 4), (6, 4), (7, 4), (8, 4), (9, 4), (10, 4)],
]";

/// Blue's view with a plan applied to it, as while plotting.
fn planned(game: &Game, plan: &str) -> SideView {
    let view = game.view(BLUE);
    let plan = read_plan(plan, &view);
    view.with_plan(&plan)
}

#[test]
fn forecast_arrival_times_come_true_even_in_a_jam() {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (2, 4), size: 6),
        (id: "b", kind: Armour, at: (0, 4), size: 2),
    ]"#;
    let orders =
        r#""a": Move(to: (9, 4), mode: Road, wait: 5), "b": Move(to: (10, 4), mode: Road)"#;
    let mut game = skirmish(ROAD, blue, DISTANT_ENEMY, "", 1);
    let forecast = planned(&game, &plan_text(orders)).forecast();
    play(&mut game, orders, "");
    for (&id, march) in &forecast {
        let mut due_this_turn = march.arrivals.clone();
        due_this_turn.retain(|&slice| slice <= SLICES_IN_A_TURN);
        assert_eq!(arrivals(&game, id), due_this_turn);
    }
    let jams: Vec<Option<Hex>> = forecast.values().map(|march| march.jam).collect();
    assert_eq!(jams, [None, Some(Hex::new(2, 4))]);
}

/// The slices of the latest turn in which a unit entered a hex.
fn arrivals(game: &Game, id: UnitId) -> Vec<u32> {
    let mut slices = Vec::new();
    for (stamp, event) in &latest_record(game).event_log.events {
        if matches!(event, Event::Unit(unit, Change::Moved { .. }) if *unit == id) {
            slices.push(u32::from(stamp.slice()));
        }
    }
    slices
}

#[test]
fn a_formation_sent_with_one_order_does_not_jam_itself() {
    let blue = r#"units: [
        (id: "u0", kind: Motorised, at: (0, 4), size: 3),
        (id: "u1", kind: Motorised, at: (0, 4), size: 3),
        (id: "u2", kind: Motorised, at: (1, 4), size: 3),
        (id: "u3", kind: Motorised, at: (1, 4), size: 3),
        (id: "u4", kind: Motorised, at: (2, 4), size: 3),
    ]"#;
    let goal = Hex::new(6, 4);
    for mode in [Mode::Normal, Mode::Road] {
        let mut game = skirmish(ROAD, blue, DISTANT_ENEMY, "", 1);
        let plan = send_every_unit(&game.view(BLUE), goal, mode);
        game.submit(BLUE, Decision::Plan(plan)).unwrap();
        try_order(&mut game, RED, "Plan()").unwrap();
        for event in latest_events(&game) {
            let is_held_up = matches!(event, Event::Unit(_, Change::HeldUp { .. }));
            assert!(!is_held_up, "{mode:?}");
        }
        for (_, at) in game.view(BLUE).on_map() {
            assert!(at.distance(goal) <= 2, "{mode:?}");
        }
    }
}

fn send_every_unit(view: &SideView, goal: Hex, mode: Mode) -> Plan {
    let group: Vec<UnitId> = view.units.iter().map(|unit| unit.id).collect();
    let template = Route {
        mode,
        ..Route::default()
    };
    let mut plan = Plan::default();
    for (id, route) in view.group_routes(&group, goal, &template) {
        plan.orders.insert(id, Order::Move(route));
    }
    plan
}

#[test]
fn without_fog_the_preview_brackets_the_odds_fought() {
    let blue = r#"units: [
        (id: "a", kind: Armour, at: (4, 4), attack: 30, quality: 4),
        (id: "g", kind: Artillery, at: (2, 4)),
    ]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (5, 4), dug_in: true, readiness: 80)]"#;
    let mut game = skirmish("", blue, red, "fog: false", 1);
    let orders = r#""a": Attack(target: (5, 4), intensity: Probe), "g": Fire(target: (5, 4))"#;
    let view = planned(&game, &plan_text(orders));
    let preview = view.preview(Hex::new(5, 4)).unwrap();
    play(&mut game, orders, "");

    let battles = latest_battles(&game);
    let fought = &battles[0].breakdown;
    assert_eq!(preview.likely().attack, fought.attack);
    let [best, _, worst] = &preview.cases;
    assert!(worst.odds() < fought.odds());
    assert!(fought.odds() < best.odds());
}

#[test]
fn each_kind_of_warning_is_raised() {
    let map = format!("{ROAD}, rivers: [((3, 1), [NE])]");
    let blue = r#"fuel: 2, ammunition: 2, units: [
        (id: "column", kind: Infantry, at: (0, 4)),
        (id: "engineer", kind: Engineer, at: (3, 1)),
        (id: "hq", kind: Hq, at: (8, 3), dug_in: true),
        (id: "idle", kind: Infantry, at: (0, 8), size: 6),
        (id: "stuck", kind: Infantry, at: (0, 9)),
    ]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (8, 5))]"#;
    let mut game = skirmish(&map, blue, red, "dice: Fixed(6)", 1);
    play(&mut game, r#""engineer": Pontoon(side: NE)"#, "");

    let plan = r#"Plan(fuel: ["hq"], ammunition: ["hq"], orders: {
        "column": Move(to: (8, 4), mode: Road),
        "engineer": Move(to: (2, 1)),
        "stuck": Move(path: [(0, 8)]),
    })"#;
    let view = planned(&game, plan);
    let warnings: Vec<_> = view
        .warnings(&view.forecast())
        .into_iter()
        .map(|warning| (warning.concern, view.unit(warning.unit).name()))
        .collect();
    let wanted = [
        (Concern::MarchIntoEnemy(Hex::new(8, 5)), "column"),
        (Concern::PontoonLifted, "engineer"),
        (Concern::Jam(Hex::new(0, 8)), "stuck"),
        (Concern::FuelUnused, "hq"),
        (Concern::AmmunitionUnused, "hq"),
        (Concern::NoOrder, "idle"),
    ];
    assert_eq!(warnings, wanted);
}

#[test]
fn a_group_sent_where_it_cannot_go_stops_as_near_as_it_can() {
    let lake = r#"rows: ["........", "....~~~.", "....~.~.", "....~~~.", "........"]"#;
    let blue = r#"units: [(id: "a", kind: Infantry, at: (0, 2))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (7, 4))]"#;
    let view = skirmish(lake, blue, red, "", 1).view(BLUE);
    let mainland = Hex::new(2, 2);
    let island = Hex::new(5, 2);
    for (goal, hexes_short) in [(mainland, 0), (island, 2)] {
        let routes = view.group_routes(&[view.units[0].id], goal, &Route::default());
        let (_, route) = &routes[0];
        assert_eq!(route.path.last().unwrap().distance(goal), hexes_short);
    }
}
