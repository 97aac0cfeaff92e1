//! What holds in every WEGO game, tried on seeded random ones.

mod command;
mod coverage;

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use proptest::prelude::*;

use super::{
    BLUE, RED, folded_view, latest_record, play, play_out, random_scenario::RandomScenario,
    save_and_load, seeded, skirmish,
};
use crate::{
    ai::Player,
    game::Game,
    knowledge::Contact,
    model::{Change, Hex, PerSide, Points, Setup, Side, Stamp, Terrain, Unit, Way},
    resolver::{Event, Position},
};

/// A property is tried on scenarios of both formats.
const FORMATS: RangeInclusive<u32> = 1..=2;

fn random_game(format: u32, seed: u64) -> Game {
    RandomScenario::of_format(format, seed).start(seed)
}

/// Plays a WEGO game out, checking the steps and the stacks of every turn.
pub fn play_out_checking_stacks(game: &mut Game, player: Player, seed: u64) {
    let mut before = game.position().clone();
    play_out(game, player, seed, |game| {
        if game.position() == &before {
            return;
        }
        if before.situation().is_deploying {
            let rosters = &game.position().state.rosters;
            check_stacks(rosters, before.setup.stacking, Stamp::default());
        } else {
            check_latest_turn(&before, game);
        }
        before = game.position().clone();
    });
}

/// Replays a turn's events. Units that step at the same moment may pass through each other's
/// hexes, so the stacks are checked when the moment is over, and before each battle.
fn check_latest_turn(before: &Position, game: &Game) {
    let mut rosters = before.state.rosters.clone();
    let record = latest_record(game);
    let events = &record.event_log.events;
    for (index, (stamp, event)) in events.iter().enumerate() {
        if let Event::Unit(id, change) = event {
            rosters[id.side()][id.index()].apply(change);
            if let Change::Moved { from, to, .. } = *change {
                assert!(
                    can_step(&before.setup, before.unit(*id), from, to),
                    "{event:?}"
                );
            }
        }
        let is_settled = match events.get(index + 1) {
            Some((_, Event::Battle(_))) | None => true,
            Some((next_stamp, _)) => next_stamp != stamp,
        };
        if is_settled {
            check_stacks(&rosters, before.setup.stacking, *stamp);
        }
    }
}

fn can_step(setup: &Setup, unit: &Unit, from: Hex, to: Hex) -> bool {
    let dir = from.dir_to(to).expect("a step is one hex");
    let map = &setup.map;
    let cost = setup
        .tables
        .terrain_at(map, to)
        .unwrap()
        .cost(unit.profile.class);
    let mut ways = [Way::Road, Way::Trail, Way::Railway].into_iter();
    map.terrain[to] != Terrain::Water && (cost.is_some() || ways.any(|way| map.has(way, from, dir)))
}

fn check_stacks(rosters: &PerSide<Vec<Unit>>, limit: Points, stamp: Stamp) {
    let mut stacks: BTreeMap<Hex, Vec<&Unit>> = BTreeMap::new();
    for unit in rosters.0.iter().flatten() {
        if let Some(at) = unit.at() {
            stacks.entry(at).or_default().push(unit);
        }
    }
    for (hex, stack) in stacks {
        let size: Points = stack.iter().map(|unit| unit.profile.size).sum();
        assert!(size <= limit, "{hex} is overstacked at {stamp:?}");
        let is_one_side = stack.iter().all(|unit| unit.side() == stack[0].side());
        assert!(is_one_side, "{hex} is mixed at {stamp:?}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_hex_is_ever_overstacked_or_mixed_and_every_game_ends(
        format in FORMATS,
        seed: u64,
        rushes: bool,
    ) {
        let mut game = random_game(format, seed);
        let player = if rushes { Player::Rush } else { Player::Random };
        play_out_checking_stacks(&mut game, player, seed);
        prop_assert!(game.is_over());
        prop_assert!(game.latest_turn() <= 6);
        prop_assert_eq!(game.verify(), Ok(()));
    }

    #[test]
    fn the_fold_of_a_sides_films_is_its_view_and_its_contacts_are_true(
        format in FORMATS,
        seed: u64,
    ) {
        play_out(&mut random_game(format, seed), Player::Random, seed, |game| {
            check_view(game, BLUE);
            check_view(game, RED);
        });
    }

    #[test]
    fn the_order_of_sides_units_and_events_in_the_file_changes_nothing(
        format in FORMATS,
        seed: u64,
    ) {
        let straight = RandomScenario::of_format(format, seed);
        let reversed = RandomScenario::of_format(format, seed).reordered();
        prop_assert_eq!(units_at_the_end(&straight, seed), units_at_the_end(&reversed, seed));
    }
}

fn check_view(game: &Game, side: Side) {
    let view = folded_view(game, side);
    if let Ok(mut latest) = game.film(Some(side), game.latest_turn()) {
        latest.before.fold(&latest.film);
        assert_eq!(latest.before, view);
    }
    assert_eq!(view, game.view(side));

    let enemies = &game.position().state.rosters[side.enemy()];
    for (_, contact) in view.knowledge.live_contacts() {
        assert!(
            enemies.iter().any(|unit| could_be(contact, unit)),
            "{contact:?}"
        );
    }
}

fn could_be(contact: &Contact, unit: &Unit) -> bool {
    let kind_fits = contact
        .identity
        .is_none_or(|identity| identity.kind == unit.kind());
    unit.at() == Some(contact.at) && kind_fits
}

/// How a unit ended a game.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct FinalState {
    key: String,
    at: Option<Hex>,
    strength: u8,
    readiness: u8,
}

fn units_at_the_end(scenario: &RandomScenario, seed: u64) -> BTreeSet<FinalState> {
    let mut game = scenario.start(seed);
    play_out(&mut game, Player::Random, seed, |_| {});
    game.position()
        .units()
        .map(|unit| FinalState {
            key: unit.profile.key.clone(),
            at: unit.at(),
            strength: unit.strength,
            readiness: unit.readiness,
        })
        .collect()
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn saving_and_loading_at_any_point_changes_nothing(format in FORMATS, seed: u64) {
        let mut unbroken = random_game(format, seed);
        let mut reloaded = random_game(format, seed);
        play_out(&mut unbroken, Player::Random, seed, |_| {});
        play_out(&mut reloaded, Player::Random, seed, save_and_load);
        prop_assert!(unbroken.to_bytes().unwrap() == reloaded.to_bytes().unwrap());
    }
}

#[test]
fn a_mirrored_battle_is_even() {
    const GAMES: u64 = 400;
    let blue = two_armoured_units("b", 4);
    let red = two_armoured_units("r", 10);
    let settings = "turns: 1, objectives: [(at: (7, 3), points: 9)]";
    let mut wins: PerSide<u64> = PerSide([0, 0]);
    for seed in 0..GAMES {
        let mut game = skirmish("", &blue, &red, settings, seed);
        play(
            &mut game,
            &attack_the_objective("b"),
            &attack_the_objective("r"),
        );
        let verdict = game.position().situation().verdict.as_ref().unwrap();
        if let Some((side, _)) = verdict.winner {
            wins[side] += 1;
        }
    }
    assert!(wins[BLUE] + wins[RED] > GAMES / 2, "{wins:?}");
    // Three standard deviations of the difference between two even counts.
    assert!(
        wins[BLUE].abs_diff(wins[RED]) <= 3 * GAMES.isqrt(),
        "{wins:?}"
    );
}

fn two_armoured_units(prefix: &str, column: i32) -> String {
    format!(
        r#"units: [
            (id: "{prefix}1", kind: Armour, at: ({column}, 3)),
            (id: "{prefix}2", kind: Armour, at: ({column}, 4)),
        ]"#
    )
}

fn attack_the_objective(prefix: &str) -> String {
    let order = "Move(to: (7, 3), mode: Attack)";
    format!(r#""{prefix}1": {order}, "{prefix}2": {order}"#)
}
