//! What holds in every Reactive game, tried on seeded random ones.

mod computer;
mod stories;

use std::{collections::BTreeSet, ops::Range};

use proptest::prelude::*;
use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    BLUE, assert_has_every_word, folded_view, history, play_out, save_and_load, seeded, skirmish,
    try_order, words_in_films,
};
use crate::{
    ai::Player,
    game::Game,
    model::{
        Dice, Hex, Side, Unit,
        reactive::{Combat, ReactiveEvent, ReactiveTables},
    },
    resolver::Event,
    rng::Rng,
};

const WIDTH: i32 = 8;
const HEIGHT: i32 = 5;
const UNITS_A_SIDE: usize = 9;

/// Map letters, each repeated to make it as likely as it should be.
const TERRAIN: &[u8] = b".......whxt";

/// A crowded field, on which units start in contact and have little room to retreat.
pub fn random_game(seed: u64) -> Game {
    let rng = &mut Rng::seed_from_u64(seed);
    let map = random_map(rng);

    // The sides share column 3: Blue has its first three rows, and Red the rest.
    let mut blue_hexes = hexes_in(0..4);
    blue_hexes.retain(|hex| hex.column != 3 || hex.row < 3);
    let mut red_hexes = hexes_in(3..WIDTH);
    red_hexes.retain(|hex| !blue_hexes.contains(hex));
    let blue = random_side("b", &blue_hexes, rng);
    let red = random_side("r", &red_hexes, rng);

    let dice = ["Flat", "Average"].choose(rng).unwrap();
    let losses = ["Proportional", "Classic"].choose(rng).unwrap();
    let settings = format!(
        "rules: Reactive, turns: 4, nights: [3], dice: {dice}, losses: {losses},
        objectives: [(at: (4, 2))]"
    );
    skirmish(&map, &blue, &red, &settings, seed)
}

fn random_map(rng: &mut Rng) -> String {
    let rows: Vec<String> = (0..HEIGHT).map(|_| random_row(rng)).collect();
    let river: Vec<String> = (0..HEIGHT)
        .map(|row| format!("((4, {row}), [NE, SE])"))
        .collect();
    format!(
        "rows: {rows:?}, rivers: [{}], bridges: [((4, 1), [SE])], fords: [((4, 3), [NE, SE])],
        trails: [[(3, 1), (4, 1), (5, 1)]]",
        river.join(",")
    )
}

fn random_row(rng: &mut Rng) -> String {
    (0..WIDTH)
        .map(|_| char::from(*TERRAIN.choose(rng).unwrap()))
        .collect()
}

fn hexes_in(columns: Range<i32>) -> Vec<Hex> {
    let mut hexes = Vec::new();
    for column in columns {
        hexes.extend((0..HEIGHT).map(|row| Hex::new(column, row)));
    }
    hexes
}

fn random_side(prefix: &str, hexes: &[Hex], rng: &mut Rng) -> String {
    // A hex holds two units.
    let mut places: Vec<Hex> = hexes.iter().flat_map(|&hex| [hex, hex]).collect();
    places.shuffle(rng);
    let limits = [
        "",
        "limit: (units: 3, mode: Pass),",
        "limit: (units: 5, mode: Dice),",
    ];
    let limit = limits.choose(rng).unwrap();
    let mut units = Vec::new();
    for (number, at) in places.iter().take(UNITS_A_SIDE).enumerate() {
        let id = format!("{prefix}{number}");
        let kind = ["Infantry", "Infantry", "Cavalry", "Artillery"]
            .choose(rng)
            .unwrap();
        let combat = rng.random_range(1..9);
        let arrives = [1, 1, 1, 1, 2].choose(rng).unwrap();
        units.push(format!(
            r#"(id: "{id}", kind: {kind}, combat: {combat}, at: {at}, arrives: {arrives})"#
        ));
    }
    format!("{limit} units: [{}]", units.join(","))
}

/// Random play finds the most, so it is tried twice as often.
const PLAYERS: [Player; 4] = [Player::Idle, Player::Rush, Player::Random, Player::Random];

proptest! {
    #![proptest_config(seeded(48))]

    /// `play_out` fails on the first decision that is refused, so reaching the end shows that a
    /// legal one always existed.
    #[test]
    fn a_legal_decision_always_exists_and_every_turn_ends(seed: u64, player in 0..PLAYERS.len()) {
        let mut game = random_game(seed);
        play_out(&mut game, PLAYERS[player], seed, |game| check_board(game));
        prop_assert!(game.is_over());
        prop_assert_eq!(game.verify(), Ok(()));
        for side in Side::BOTH {
            prop_assert!(folded_view(&game, side) == game.view(side));
        }
    }
}

fn check_board(game: &Game) {
    assert!(
        game.latest_decisions() < UNITS_A_SIDE * 40,
        "the turn does not end"
    );
    let board = game.position().reactive_board().unwrap();
    assert!(
        game.is_over() || game.is_deploying() || board.check(&board.least_go()).is_ok(),
        "there is no legal way on"
    );
    for hex in board.units().filter_map(Unit::at) {
        let stack = board.stack(hex);
        assert!(stack.len() <= 2, "{stack:?}");
        let is_one_side = stack.iter().all(|unit| unit.side() == stack[0].side());
        assert!(is_one_side, "{stack:?}");
    }
}

#[test]
fn saving_and_loading_in_the_middle_of_a_go_changes_nothing() {
    let mut unbroken = random_game(1);
    let mut reloaded = random_game(1);
    play_out(&mut unbroken, Player::Random, 1, |_| {});
    play_out(&mut reloaded, Player::Random, 1, save_and_load);
    assert!(unbroken.to_bytes().unwrap() == reloaded.to_bytes().unwrap());
}

#[test]
fn random_play_reaches_every_kind_of_event() {
    let mut seen = BTreeSet::new();
    for seed in 0..24 {
        let mut game = random_game(seed);
        play_out(&mut game, Player::Random, seed, |_| {});
        seen.extend(words_in_films(&game));
    }
    let wanted = "fight bombardment Ae Ar De Dr Ex retreat advance surrender charge blown \
                  limbered building passed go_lost arrived";
    assert_has_every_word(&seen, wanted);
}

#[test]
fn the_dice_shown_for_the_average_roll_make_its_result() {
    let mut rolls = BTreeSet::new();
    for seed in 0..40 {
        let combat = even_fight_with_average_dice(seed);
        let [average_die, plain_die] = combat.dice[..] else {
            panic!("the average roll shows two dice")
        };
        assert!((1..=6).any(|face| Dice::average_face(face) == average_die));
        // The plain die pulls the roll one pip towards itself.
        let pull = (i16::from(plain_die) - i16::from(average_die)).signum();
        assert_eq!(i16::from(combat.roll), i16::from(average_die) + pull);
        rolls.insert(combat.roll);
    }
    assert!(rolls.len() > 2);
}

fn even_fight_with_average_dice(seed: u64) -> Combat {
    let blue = r#"units: [(id: "a", kind: Infantry, combat: 4, at: (4, 4))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, combat: 4, at: (5, 4))]"#;
    let settings = r#"rules: Reactive, initiative: "blue", dice: Average"#;
    let mut game = skirmish("", blue, red, settings, seed);
    let fight = r#"Fight(attackers: ["a"], targets: [(5, 4)])"#;
    try_order(&mut game, BLUE, fight).unwrap();
    for event in reactive_events(&game) {
        if let ReactiveEvent::Fought(combat) = event {
            return *combat;
        }
    }
    panic!("nobody fought")
}

/// One unit a side, far apart.
fn quiet_game(blue_fields: &str, settings: &str, seed: u64) -> Game {
    let blue =
        format!(r#"{blue_fields} units: [(id: "a", kind: Infantry, combat: 4, at: (0, 0))]"#);
    let red = r#"units: [(id: "d", kind: Infantry, combat: 4, at: (9, 9))]"#;
    let settings = format!("rules: Reactive, {settings}");
    skirmish("", &blue, red, &settings, seed)
}

fn reactive_events(game: &Game) -> Vec<ReactiveEvent> {
    let mut events = Vec::new();
    for record in history(game) {
        for (_, event) in &record.event_log.events {
            if let Event::Reactive(event) = event {
                events.push(event.clone());
            }
        }
    }
    events
}

#[test]
fn the_higher_roll_wins_the_initiative_and_a_tie_takes_it_from_its_holder() {
    let mut game = quiet_game("", "turns: 120", 1);
    play_out(&mut game, Player::Idle, 1, |_| {});
    let mut holder = None;
    let mut times_rolled = 0;
    let mut ties = 0;
    for event in reactive_events(&game) {
        let ReactiveEvent::Initiative {
            side: winner,
            rolls: Some(rolls),
        } = event
        else {
            continue;
        };
        if let Some(holder) = holder {
            assert!(rolls[winner] >= rolls[winner.enemy()]);
            if rolls[winner] == rolls[winner.enemy()] {
                assert_ne!(winner, holder);
                ties += 1;
            }
        }
        holder = Some(winner);
        times_rolled += 1;
    }
    assert_eq!(times_rolled, 60);
    assert!(ties > 0);
}

#[test]
fn the_activation_roll_takes_more_dice_as_the_limit_rises() {
    let tables = ReactiveTables::standard();
    assert_eq!(
        [7, 8, 12, 13, 17, 18].map(|limit| tables.dice_for(limit)),
        [Some(2), Some(3), Some(3), Some(4), Some(4), None]
    );
    // A limit of 13 takes four dice, and three could not roll over 18.
    let lost: Vec<u8> = (0..60).filter_map(roll_that_lost_the_first_go).collect();
    assert!(lost.iter().all(|roll| (14..=24).contains(roll)), "{lost:?}");
    assert!(lost.iter().any(|&roll| roll > 18), "{lost:?}");
}

fn roll_that_lost_the_first_go(seed: u64) -> Option<u8> {
    let limit = "limit: (units: 13, mode: Dice),";
    let game = quiet_game(limit, r#"initiative: "blue""#, seed);
    for event in reactive_events(&game) {
        if let ReactiveEvent::GoLost { roll, .. } = event {
            return Some(roll);
        }
    }
    None
}
