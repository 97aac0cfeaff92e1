//! Seeded random Reactive games that use all of scenario format 2.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};

use super::{HEIGHT, PLAYERS, UNITS_A_SIDE, WIDTH, check_board, hexes_in, reactive_events};
use crate::{
    ai::Player,
    game::Game,
    model::{Hex, Side, reactive::ReactiveEvent},
    rng::Rng,
    tests::{
        assert_has_every_word, folded_view, play_out, save_and_load, seeded, skirmish,
        words_in_films,
    },
};

/// Map letters, each repeated to make it as likely as it should be. `c` is the scenario's own.
const TERRAIN: &[u8] = b".......whxtc";

/// A crowded field with heights, a ferry, exits, formations, reserves, storms and events, under any
/// setting of the switches.
fn random_story(seed: u64) -> Game {
    let rng = &mut Rng::seed_from_u64(seed);
    let map = random_map(rng);
    let blue = random_side("b", &hexes_in(0..3), Hex::new(5, 0), rng);
    let red = random_side("r", &hexes_in(3..WIDTH), Hex::new(2, 0), rng);
    let tables = random_tables(rng);
    let mut events = random_events(rng);
    if blue.contains("limit:") {
        events += r#", (when: Chance(50), then: [Limit("blue", 4)])"#;
    }
    let settings = format!(
        r#"format: 2, rules: Reactive, turns: 5, nights: [3], weather: [(storm: 30, persists: 50)],
        terrains: {{"c": (name: "Corn", like: Clear, cost: 2, blocks_sight: true)}},
        objectives: [(at: (4, 2), each_turn: 1), (at: (2, 2), side: "red")],
        tables: ({tables}), events: [{events}]"#
    );
    skirmish(&map, &blue, &red, &settings, seed)
}

fn random_map(rng: &mut Rng) -> String {
    let rows = random_rows(TERRAIN, rng);
    let heights = random_rows(b"0012", rng);
    let river: Vec<String> = (0..HEIGHT)
        .map(|row| format!("((4, {row}), [NE, SE])"))
        .collect();
    format!(
        "rows: {rows:?}, heights: {heights:?}, rivers: [{}], bridges: [((4, 1), [SE])],
        fords: [((4, 4), [NE])], ferries: [((4, 3), [NE, SE]), ((4, 0), [SE])],
        railways: [[(2, 1), (3, 1), (4, 1), (5, 1), (6, 1)]]",
        river.join(",")
    )
}

fn random_rows(letters: &[u8], rng: &mut Rng) -> Vec<String> {
    let mut rows = Vec::new();
    for _ in 0..HEIGHT {
        let row = (0..WIDTH).map(|_| char::from(*letters.choose(rng).unwrap()));
        rows.push(row.collect());
    }
    rows
}

/// Its unit 0 is on call, 1 is fixed, and 2 is on the map and may be deployed.
fn random_side(prefix: &str, hexes: &[Hex], far_exit: Hex, rng: &mut Rng) -> String {
    // A hex holds two units.
    let mut places: Vec<Hex> = hexes.iter().flat_map(|&hex| [hex, hex]).collect();
    places.shuffle(rng);
    let limits = [
        "",
        "limit: (units: 3, mode: Pass),",
        "limit: (units: 6, mode: Dice),",
        "limit: (units: 1, mode: Dice),",
    ];
    let limit = limits.choose(rng).unwrap();
    let mut units = Vec::new();
    for (number, &at) in places.iter().take(UNITS_A_SIDE).enumerate() {
        units.push(random_unit(prefix, number, at, rng));
    }
    let zone: Vec<String> = hexes.iter().map(Hex::to_string).collect();
    format!(
        r#"{limit} exits: [(at: [{far_exit}], points: 2), (at: [{}], points: 0)],
        deploy: [(units: ["{prefix}2"], hexes: [{}])], units: [{}]"#,
        hexes[HEIGHT as usize - 1],
        zone.join(","),
        units.join(",")
    )
}

fn random_unit(prefix: &str, number: usize, at: Hex, rng: &mut Rng) -> String {
    let kinds = ["Infantry", "Infantry", "Cavalry", "Artillery"];
    let kind = kinds.choose(rng).unwrap();
    let combat = rng.random_range(1..9);
    let states = ["", "", "", "", "fixed: true", "arrives: 2"];
    let state = match number {
        0 => "on_call: true",
        1 => "fixed: true",
        2 => "",
        _ => states.choose(rng).unwrap(),
    };
    let formation = format!("{prefix} corps {}", number % 3);
    format!(
        r#"(id: "{prefix}{number}", kind: {kind}, combat: {combat}, at: {at},
        formation: "{formation}", {state})"#
    )
}

fn random_tables(rng: &mut Rng) -> String {
    let approached = ["Owes", "Owes", "Free"].choose(rng).unwrap();
    let spare_rolls: bool = rng.random();
    let initiative_every = rng.random_range(1..=2);
    let formation = [10, 40].choose(rng).unwrap();
    let army = [45, 90].choose(rng).unwrap();
    format!(
        "approached: {approached}, spare_rolls: {spare_rolls}, initiative_every: {initiative_every},
        morale: (formation: {formation}, army: {army})"
    )
}

fn random_events(rng: &mut Rng) -> String {
    let effects = [
        r#"Arrive("b0")"#,
        r#"Arrive("r0")"#,
        r#"Release("b1")"#,
        r#"Withdraw("r3")"#,
        r#"Blow((4, 1), SE)"#,
        r#"Weather(Storm, 1)"#,
        r#"Score("red", 2), Tell("red", "Hold on.")"#,
    ];
    let conditions = [
        "Turn(1)",
        "Turn(2)",
        "Chance(50)",
        r#"Near("blue", (4, 2), 1)"#,
        r#"Losses("red", 10)"#,
    ];
    let mut events = Vec::new();
    for effect in effects {
        let when = conditions.choose(rng).unwrap();
        events.push(format!("(when: {when}, then: [{effect}])"));
    }
    events.join(",")
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_story_always_leaves_a_legal_decision(seed: u64, player in 0..PLAYERS.len()) {
        let mut game = random_story(seed);
        play_out(&mut game, PLAYERS[player], seed, |game| check_story(game));
        prop_assert!(game.is_over());
        prop_assert_eq!(game.verify(), Ok(()));
        for side in Side::BOTH {
            prop_assert!(folded_view(&game, side) == game.view(side));
        }
        check_shaken_once(&game);
    }
}

fn check_story(game: &Game) {
    check_board(game);
    let board = game.position().reactive_board().unwrap();
    for &id in &board.round.owing {
        let unit = board.unit(id);
        assert!(board.can_owe(unit), "{} cannot pay", unit.label());
        assert!(!board.round.attacked.contains(&id), "{}", unit.label());
        assert!(!board.round.done[id.side()], "{}", unit.label());
    }
}

/// Each formation that is shaken has been said to be so, once.
fn check_shaken_once(game: &Game) {
    let mut told = BTreeMap::new();
    for event in reactive_events(game) {
        if let ReactiveEvent::Shaken { formation, .. } = event {
            *told.entry(formation).or_insert(0) += 1;
        }
    }
    let board = game.position().reactive_board().unwrap();
    let mut shaken = BTreeMap::new();
    for side in Side::BOTH {
        for formation in board.formations(side) {
            if formation.is_shaken {
                shaken.insert(formation.name.to_owned(), 1);
            }
        }
    }
    assert_eq!(told, shaken);
}

#[test]
fn the_computer_plays_a_story_out_at_every_level() {
    let levels = [Player::Easy, Player::Normal, Player::Hard];
    for (seed, player) in (0..6).zip(levels.into_iter().cycle()) {
        let mut game = random_story(seed);
        play_out(&mut game, player, seed, |game| check_story(game));
        assert!(game.is_over());
    }
}

#[test]
fn saving_and_loading_in_the_middle_of_a_story_changes_nothing() {
    let mut unbroken = random_story(1);
    let mut reloaded = random_story(1);
    play_out(&mut unbroken, Player::Random, 1, |_| {});
    play_out(&mut reloaded, Player::Random, 1, save_and_load);
    assert!(unbroken.to_bytes().unwrap() == reloaded.to_bytes().unwrap());
}

#[test]
fn random_play_reaches_every_kind_of_event_in_a_story() {
    let mut seen = BTreeSet::new();
    for seed in 0..16 {
        let mut game = random_story(seed);
        play_out(&mut game, Player::Random, seed, |_| {});
        seen.extend(words_in_films(&game));
    }
    let wanted = "shaken exited called released withdrawn limit weather scored message go_lost";
    assert_has_every_word(&seen, wanted);
}
