//! Saves whose standing orders or attachments were edited.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{save_with, unpacked};
use crate::{
    game::{Game, TurnRecord},
    harness,
    knowledge::Report,
    model::{Change, Hex, Side, UnitId},
    resolver::Event,
    tests::{latest_record, skirmish, try_order, with_a_number_changed},
};

const BATTALION: UnitId = UnitId::new(Side::First, 0);
const UPPER_HQ: UnitId = UnitId::new(Side::First, 1);
const LOWER_HQ: UnitId = UnitId::new(Side::First, 2);

/// One turn has been played with every kind of standing order, and Blue has committed more.
fn commanded() -> Game {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (4, 4), hq: "h"),
        (id: "h", kind: Hq, at: (1, 2)),
        (id: "k", kind: Hq, at: (1, 3), hq: "h"),
    ]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (5, 4))]"#;
    let mut game = skirmish("", blue, red, "", 1);
    let first = r#"Plan(attach: {"a": "k"}, intents: {"h": Hold(line: [(6, 0), (6, 9)])},
        duties: {"a": StayPut}, declined: {"a": (5, 4)})"#;
    let second = r#"Plan(attach: {"a": "h"}, intents: {"k": Take(at: (5, 4))})"#;
    try_order(&mut game, Side::First, first).unwrap();
    try_order(&mut game, Side::Second, "Plan()").unwrap();
    try_order(&mut game, Side::First, second).unwrap();
    game
}

/// A map from one unit, as it is saved.
fn map_of(id: UnitId, value: Value) -> Value {
    json!(BTreeMap::from([(id, value)]))
}

#[test]
fn a_position_or_a_plan_that_leads_outside_the_game_is_refused() {
    let game = commanded();
    let nobody = json!(UnitId::new(Side::First, 9));
    let enemy = json!(UnitId::new(Side::Second, 0));
    let off_map = json!(Hex::new(99, 0));
    let line = "/state/rosters/0/1/standing/intent/Hold/line";
    let edits = [
        ("/state/rosters/0/1/profile/hq", json!(LOWER_HQ)),
        ("/state/rosters/0/2/profile/hq", json!(BATTALION)),
        ("/state/rosters/0/0/attachment/own_hq", nobody.clone()),
        ("/state/rosters/0/0/attachment/own_hq", enemy.clone()),
        ("/state/rosters/0/0/standing/intent", json!("Manual")),
        (
            "/state/rosters/0/0/standing/declined/target",
            off_map.clone(),
        ),
        (line, json!([])),
        (line, json!([off_map])),
        (line, json!(vec![Hex::new(1, 1); 33])),
        ("/desks/0/plan/attach", map_of(BATTALION, nobody)),
        ("/desks/0/plan/attach", map_of(BATTALION, enemy)),
        (
            "/desks/0/plan/intents",
            map_of(UPPER_HQ, json!({"Take": {"at": off_map}})),
        ),
    ];
    for (pointer, value) in edits {
        let bytes = save_with(&game, pointer, value);
        let fault = Game::from_bytes(&bytes).unwrap_err().to_string();
        assert!(fault.contains("does not fit"), "{pointer}: {fault}");
    }
}

#[test]
fn a_committed_circle_of_command_is_awaited_again() {
    let circle = map_of(UPPER_HQ, json!(LOWER_HQ));
    let game = Game::from_bytes(&save_with(&commanded(), "/desks/0/plan/attach", circle)).unwrap();
    assert_eq!(game.awaiting(), Side::BOTH);
    let planned = game
        .view(Side::First)
        .with_plan(&game.slot(Side::First).plan);
    assert_eq!(planned.unit(UPPER_HQ).profile.hq, None);
}

#[test]
fn a_past_turn_that_makes_a_circle_of_command_is_refused() {
    let game = commanded();
    let record = latest_record(&game);
    assert!(game.check_turn(1, &record).is_ok());
    let circle = Change::Attached { to: LOWER_HQ };

    let mut in_truth = TurnRecord::clone(&record);
    in_truth.event_log.events[0].1 = Event::Unit(UPPER_HQ, circle.clone());
    assert!(game.check_turn(1, &in_truth).is_err());

    let mut in_a_film = TurnRecord::clone(&record);
    in_a_film.event_log.films[Side::First][0].1 = Report::Unit(UPPER_HQ, circle);
    assert!(game.check_turn(1, &in_a_film).is_err());
}

#[test]
fn a_save_with_standing_orders_and_any_number_changed_is_refused_or_plays() {
    let body = unpacked(&commanded()).to_string();
    let loaded = (0..150)
        .map(|seed| with_a_number_changed(&body, seed))
        .filter(|edited| harness::fuzz_save(edited.as_bytes()))
        .count();
    assert!((1..150).contains(&loaded), "{loaded} of 150 were taken");
}
