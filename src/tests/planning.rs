//! What a player is told while plotting is what then happens.

use super::{latest_record, play, skirmish, try_order};
use crate::{
    game::{Game, read_decision},
    knowledge::SideView,
    model::{Change, Decision, Hex, Mode, Order, Plan, Route, Side, UnitId},
    planning::Concern,
    resolver::Event,
    ron_file::Source,
};

const FAR: &str = r#"units: [(id: "far", kind: Infantry, at: (15, 9))]"#;
const ROAD: &str = "roads: [[(0, 4), (1, 4), (2, 4), (3, 4), (4, 4), (5, 4), (6, 4), (7, 4), (8, 4), (9, 4), (10, 4)]]";

fn planned(game: &Game, plan: &str) -> SideView {
    let view = game.view(Side::First);
    let Decision::Plan(plan) = read_decision(Source::new("plan", plan), &view).unwrap() else {
        unreachable!()
    };
    view.with_plan(&plan)
}

fn events(game: &Game) -> impl Iterator<Item = (u16, UnitId, Change)> {
    latest_record(game)
        .event_log
        .events
        .clone()
        .into_iter()
        .filter_map(|(stamp, event)| match event {
            Event::Unit(id, change) => Some((stamp.slice(), id, change)),
            _ => None,
        })
}

#[test]
fn forecast_arrival_times_come_true_even_in_a_jam() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (2, 4), size: 6), (id: "b", kind: Armour, at: (0, 4), size: 2)]"#;
    let orders =
        r#""a": Move(to: (9, 4), mode: Road, wait: 5), "b": Move(to: (10, 4), mode: Road)"#;
    let mut game = skirmish(ROAD, blue, FAR, "", 1);
    let forecast = planned(&game, &format!("Plan(orders: {{{orders}}})")).forecast();
    play(&mut game, orders, "");
    for (id, march) in &forecast {
        let steps = events(&game)
            .filter(|(_, unit, change)| unit == id && matches!(change, Change::Moved { .. }));
        let this_turn: Vec<u32> = march
            .arrivals
            .iter()
            .copied()
            .filter(|&slice| slice <= 16)
            .collect();
        assert_eq!(
            steps
                .map(|(slice, ..)| u32::from(slice))
                .collect::<Vec<_>>(),
            this_turn
        );
    }
    assert_eq!(
        forecast.values().map(|march| march.jam).collect::<Vec<_>>(),
        [None, Some(Hex::new(2, 4))]
    );
}

#[test]
fn a_formation_sent_with_one_order_does_not_jam_itself() {
    let units = (0..5).map(|number| {
        format!(
            r#"(id: "u{number}", kind: Motorised, at: ({}, 4), size: 3)"#,
            number / 2
        )
    });
    for mode in [Mode::Normal, Mode::Road] {
        let mut game = skirmish(
            ROAD,
            &format!("units: [{}]", units.clone().collect::<Vec<_>>().join(",")),
            FAR,
            "",
            1,
        );
        let (view, goal) = (game.view(Side::First), Hex::new(6, 4));
        let group: Vec<UnitId> = view.units.iter().map(|unit| unit.id).collect();
        let orders = view
            .group_routes(
                &group,
                goal,
                &Route {
                    mode,
                    ..Route::default()
                },
            )
            .into_iter()
            .map(|(id, route)| (id, Order::Move(route)));
        game.submit(
            Side::First,
            Decision::Plan(Plan {
                orders: orders.collect(),
                ..Plan::default()
            }),
        )
        .unwrap();
        try_order(&mut game, Side::Second, "Plan()").unwrap();
        assert!(
            !events(&game).any(|(.., change)| matches!(change, Change::HeldUp { .. })),
            "{mode:?}"
        );
        assert!(
            game.view(Side::First)
                .on_map()
                .all(|(_, at)| at.distance(goal) <= 2),
            "{mode:?}"
        );
    }
}

#[test]
fn without_fog_the_preview_brackets_the_odds_fought() {
    let blue = r#"units: [(id: "a", kind: Armour, at: (4, 4), attack: 30, quality: 4), (id: "g", kind: Artillery, at: (2, 4))]"#;
    let mut game = skirmish(
        "",
        blue,
        r#"units: [(id: "d", kind: Infantry, at: (5, 4), dug_in: true, readiness: 80)]"#,
        "fog: false",
        1,
    );
    let orders = r#""a": Attack(target: (5, 4), intensity: Probe), "g": Fire(target: (5, 4))"#;
    let preview = planned(&game, &format!("Plan(orders: {{{orders}}})"))
        .preview(Hex::new(5, 4))
        .unwrap();
    play(&mut game, orders, "");
    let record = latest_record(&game);
    let fought = record.event_log.events.iter().find_map(|(_, event)| {
        if let Event::Battle(battle) = event {
            Some(battle)
        } else {
            None
        }
    });
    let fought = &fought.unwrap().breakdown;
    assert_eq!(preview.likely().attack, fought.attack);
    assert!(preview.cases[2].odds() < fought.odds() && fought.odds() < preview.cases[0].odds());
}

#[test]
fn each_kind_of_warning_is_raised() {
    let blue = r#"fuel: 2, ammunition: 2, units: [
        (id: "column", kind: Infantry, at: (0, 4)), (id: "engineer", kind: Engineer, at: (3, 1)), (id: "hq", kind: Hq, at: (8, 3), dug_in: true),
        (id: "idle", kind: Infantry, at: (0, 8), size: 6), (id: "stuck", kind: Infantry, at: (0, 9))]"#;
    let map = format!("{ROAD}, rivers: [((3, 1), [NE])]");
    let mut game = skirmish(
        &map,
        blue,
        r#"units: [(id: "d", kind: Infantry, at: (8, 5))]"#,
        "dice: Fixed(6)",
        1,
    );
    play(&mut game, r#""engineer": Pontoon(side: NE)"#, "");
    let view = planned(
        &game,
        r#"Plan(fuel: ["hq"], ammunition: ["hq"], orders: {
        "column": Move(to: (8, 4), mode: Road), "engineer": Move(to: (2, 1)), "stuck": Move(path: [(0, 8)])})"#,
    );
    let warnings: Vec<_> = view
        .warnings(&view.forecast())
        .into_iter()
        .map(|it| (it.concern, view.unit(it.unit).name()))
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
    let (blue, red) = (
        r#"units: [(id: "a", kind: Infantry, at: (0, 2))]"#,
        r#"units: [(id: "d", kind: Infantry, at: (7, 4))]"#,
    );
    let view = skirmish(lake, blue, red, "", 1).view(Side::First);
    let ends = [Hex::new(2, 2), Hex::new(5, 2)].map(|goal| {
        let routes = view.group_routes(&[view.units[0].id], goal, &Route::default());
        routes[0].1.path.last().unwrap().distance(goal)
    });
    assert_eq!(ends, [0, 2]);
}
