//! What holds in every game, tried on seeded random ones.

use std::collections::{BTreeMap, BTreeSet};

use proptest::{prelude::*, test_runner::RngSeed};

use super::{
    folded_view, latest_record, note_words, play, play_out, random_scenario::RandomScenario, save_and_load,
    scenario, skirmish,
};
use crate::{
    ai::Player,
    game::Game,
    model::{Change, Hex, Points, Side, Terrain, Unit, Way},
    resolver::{Event, Position},
};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1944),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::with_cases(cases)
    }
}

fn random_game(seed: u64) -> Game {
    Game::new(
        &scenario(&RandomScenario::new(seed).text()),
        seed,
        Default::default(),
    )
}

/// Replays a turn's steps, and checks the stacks whenever something other than a step happens.
pub fn check_stacks(before: &Position, game: &Game) {
    let (setup, mut rosters) = (&before.setup, before.state.rosters.clone());
    let record = latest_record(game);
    let events = &record.event_log.events;
    for (index, (stamp, event)) in events.iter().enumerate() {
        if let Event::Unit(id, change) = event {
            rosters[id.side()][id.index()].apply(change);
            if let Change::Moved { from, to, .. } = *change {
                let (dir, terrain) = (
                    from.dir_to(to).expect("a step is one hex"),
                    setup.map.terrain[to],
                );
                let is_open = setup.tables.terrain[&terrain]
                    .cost(before.unit(*id).profile.class)
                    .is_some();
                assert!(
                    terrain != Terrain::Water && (is_open || setup.map.has(Way::Road, from, dir)),
                    "{event:?}"
                );
            }
        }
        if events
            .get(index + 1)
            .is_some_and(|(next, event)| next == stamp && !matches!(event, Event::Battle(_)))
        {
            continue;
        }
        let mut stacks: BTreeMap<Hex, Vec<&Unit>> = BTreeMap::new();
        rosters
            .0
            .iter()
            .flatten()
            .filter_map(|unit| Some((unit.at()?, unit)))
            .for_each(|(at, unit)| stacks.entry(at).or_default().push(unit));
        for (hex, stack) in stacks {
            assert!(
                stack.iter().map(|unit| unit.profile.size).sum::<Points>() <= setup.stacking,
                "{hex} is overstacked at {stamp:?}"
            );
            assert!(
                stack.iter().all(|unit| unit.side() == stack[0].side()),
                "{hex} is mixed at {stamp:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_hex_is_ever_overstacked_or_mixed_and_every_game_ends(seed: u64, rushes: bool) {
        let mut game = random_game(seed);
        let mut before = game.position().clone();
        play_out(&mut game, if rushes { Player::Rush } else { Player::Random }, seed, |game| {
            if game.position() != &before {
                check_stacks(&before, game);
                before = game.position().clone();
            }
        });
        prop_assert!(game.is_over() && game.latest_turn() <= 6);
        prop_assert_eq!(game.verify(), Ok(()));
    }

    #[test]
    fn the_fold_of_a_sides_films_is_its_view_and_its_contacts_are_true(seed: u64) {
        play_out(&mut random_game(seed), Player::Random, seed, |game| {
            for side in Side::BOTH {
                let view = folded_view(game, side);
                if let Ok(mut latest) = game.film(Some(side), game.latest_turn()) {
                    latest.before.fold(&latest.film);
                    assert_eq!(latest.before, view);
                }
                assert_eq!(view, game.view(side));
                for (_, contact) in view.knowledge.live_contacts() {
                    let is_it = |unit: &Unit| unit.at() == Some(contact.at) && contact.identity.is_none_or(|it| it.kind == unit.kind());
                    assert!(game.position().state.rosters[side.enemy()].iter().any(is_it), "{contact:?}");
                }
            }
        });
    }

    #[test]
    fn the_order_of_sides_and_units_in_the_file_changes_nothing(seed: u64) {
        let [straight, reversed] = [RandomScenario::new(seed), RandomScenario::new(seed).reordered()].map(|draft| {
            let mut game = Game::new(&scenario(&draft.text()), seed, Default::default());
            play_out(&mut game, Player::Random, seed, |_| {});
            let units = game.position().units().map(|unit| (unit.profile.key.clone(), unit.at(), unit.strength, unit.readiness));
            units.collect::<BTreeSet<_>>()
        });
        prop_assert_eq!(straight, reversed);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn saving_and_loading_at_any_point_changes_nothing(seed: u64) {
        let (mut unbroken, mut reloaded) = (random_game(seed), random_game(seed));
        play_out(&mut unbroken, Player::Random, seed, |_| {});
        play_out(&mut reloaded, Player::Random, seed, save_and_load);
        prop_assert!(unbroken.to_bytes().unwrap() == reloaded.to_bytes().unwrap());
    }
}

#[test]
fn random_play_gives_every_kind_of_order_and_battle() {
    let mut seen = BTreeSet::new();
    for seed in 0..60 {
        let mut game = random_game(seed);
        play_out(&mut game, Player::Random, seed, |_| {});
        note_words(&mut seen, &game);
    }
    let wanted = "move attack fire recon interdict counter_air raid dig_in breach clear demolish repair pontoon formed issued \
                  set_piece bombardment anti_air meeting overrun ambush held_up arrived";
    assert_eq!(
        wanted
            .split(' ')
            .filter(|word| !seen.contains(*word))
            .collect::<Vec<_>>(),
        Vec::<&str>::new()
    );
}

#[test]
fn a_mirrored_battle_is_even() {
    const GAMES: u64 = 400;
    let units = |side: &str, column| {
        format!(
            r#"units: [(id: "{side}1", kind: Armour, at: ({column}, 3)), (id: "{side}2", kind: Armour, at: ({column}, 4))]"#
        )
    };
    let charge = |side: &str| {
        format!(
            r#""{side}1": Move(to: (7, 3), mode: Attack), "{side}2": Move(to: (7, 3), mode: Attack)"#
        )
    };
    let mut wins = [0, 0];
    for seed in 0..GAMES {
        let mut game = skirmish(
            "",
            &units("b", 4),
            &units("r", 10),
            "turns: 1, objectives: [(at: (7, 3), points: 9)]",
            seed,
        );
        play(&mut game, &charge("b"), &charge("r"));
        if let Some((side, _)) = game.position().situation().verdict.as_ref().unwrap().winner {
            wins[side as usize] += 1u64;
        }
    }
    // Three standard deviations of the difference between two even counts.
    assert!(
        wins[0] + wins[1] > GAMES / 2 && wins[0].abs_diff(wins[1]) <= 3 * GAMES.isqrt(),
        "{wins:?}"
    );
}
