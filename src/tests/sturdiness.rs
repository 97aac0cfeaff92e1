//! Files that have been meddled with, and very many games.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rayon::prelude::*;

use super::{folded_view, generated, play_out, properties::check_stacks, save_and_load};
use crate::{
    ai::Player, game::Game, harness, model::Side, rng::Rng, ron_file::Source, scenario::file::Rules,
};

/// The text with one of its numbers replaced by one that is likely to be awkward.
pub fn with_a_number_changed(text: &str, rng: &mut Rng) -> String {
    let from = text.floor_char_boundary(rng.random_range(0..text.len()));
    let start = from
        + text[from..]
            .find(|letter: char| letter.is_ascii_digit())
            .unwrap_or(0);
    let end = start
        + text[start..]
            .find(|letter: char| !letter.is_ascii_digit())
            .unwrap_or(0);
    let awkward = [
        "0",
        "1",
        "2",
        "7",
        "13",
        "99",
        "255",
        "999",
        "65535",
        "4294967295",
        "-1",
    ]
    .choose(rng)
    .unwrap();
    [&text[..start], awkward, &text[end..]].concat()
}

#[test]
fn a_scenario_with_an_awkward_number_is_refused_or_plays() {
    for id in ["tutorial", "mill-creek"] {
        let text = Source::find(id.as_ref()).unwrap().text;
        let loaded = (0..100)
            .into_par_iter()
            .filter(|&seed| {
                harness::fuzz_scenario(&with_a_number_changed(&text, &mut Rng::seed_from_u64(seed)))
            })
            .count();
        assert!((1..100).contains(&loaded), "{loaded} of 100 were taken");
    }
}

fn play_a_random_game(seed: u64) {
    let (rng, rules) = (
        &mut Rng::seed_from_u64(seed),
        [Rules::Wego, Rules::Reactive][seed as usize % 2],
    );
    let made = generated(
        rules,
        (rng.random_range(8..20), rng.random_range(6..14)),
        rng.random_range(2..24),
        seed,
    );
    let mut game = Game::new(&made, seed, Default::default());
    let mut before = game.position().clone();
    play_out(
        &mut game,
        if seed % 10 < 8 {
            Player::Random
        } else {
            Player::Easy
        },
        seed,
        |game| {
            if rules == Rules::Wego && game.position() != &before {
                check_stacks(
                    &std::mem::replace(&mut before, game.position().clone()),
                    game,
                );
            }
        },
    );
    save_and_load(&mut game);
    assert!(
        Side::BOTH
            .into_iter()
            .all(|side| folded_view(&game, side) == game.view(side)),
        "seed {seed}"
    );
    assert_eq!(
        (game.is_over(), game.verify()),
        (true, Ok(())),
        "seed {seed}"
    );
}

#[test]
fn random_games_on_generated_maps_end_and_verify() {
    (0..20).into_par_iter().for_each(play_a_random_game);
}

#[test]
#[ignore = "takes minutes; docs/performance.md gives the command"]
fn ten_thousand_random_games_end_and_verify() {
    (0..10_000).into_par_iter().for_each(play_a_random_game);
}
