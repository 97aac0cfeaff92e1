//! Files that have been edited at random, and very many games.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rayon::prelude::*;

use super::{
    folded_view, generated, play_out, properties::play_out_checking_stacks,
    random_scenario::RandomScenario, save_and_load,
};
use crate::{
    ai::Player,
    game::{Game, Options},
    harness,
    model::Side,
    rng::Rng,
    ron_file::Source,
    scenario::file::Rules,
};

const AWKWARD_NUMBERS: [i64; 11] = [0, 1, 2, 7, 13, 99, 255, 999, 65_535, 4_294_967_295, -1];

/// The text with one of its numbers replaced by one that is likely to be awkward.
pub fn with_a_number_changed(text: &str, seed: u64) -> String {
    let rng = &mut Rng::seed_from_u64(seed);
    let from = text.floor_char_boundary(rng.random_range(0..text.len()));
    let to_digit = text[from..].find(|letter: char| letter.is_ascii_digit());
    let start = from + to_digit.unwrap_or(0);
    let digits = text[start..].find(|letter: char| !letter.is_ascii_digit());
    let end = start + digits.unwrap_or(0);
    let awkward = AWKWARD_NUMBERS.choose(rng).unwrap();
    format!("{}{awkward}{}", &text[..start], &text[end..])
}

#[test]
fn a_scenario_with_an_awkward_number_is_refused_or_plays() {
    for id in ["tutorial", "mill-creek"] {
        let text = Source::find(id.as_ref()).unwrap().text;
        let loaded = (0..100)
            .into_par_iter()
            .map(|seed| with_a_number_changed(&text, seed))
            .filter(|edited| harness::fuzz_scenario(edited))
            .count();
        assert!((1..100).contains(&loaded), "{loaded} of 100 were taken");
    }
}

#[test]
fn a_story_with_an_awkward_number_is_refused_or_plays() {
    let loaded = (0..300)
        .into_par_iter()
        .map(|seed| with_a_number_changed(&RandomScenario::of_format(2, seed).text(), seed))
        .filter(|edited| harness::fuzz_scenario(edited))
        .count();
    assert!((1..300).contains(&loaded), "{loaded} of 300 were taken");
}

#[test]
fn random_games_on_generated_maps_end_and_verify() {
    play_random_games(20);
}

#[test]
#[ignore = "takes minutes; docs/performance.md gives the command"]
fn ten_thousand_random_games_end_and_verify() {
    play_random_games(10_000);
}

fn play_random_games(count: u64) {
    (0..count).into_par_iter().for_each(play_a_random_game);
}

/// The rule sets take turns, and the easy computer plays two games in ten.
fn play_a_random_game(seed: u64) {
    let rules = if seed.is_multiple_of(2) {
        Rules::Wego
    } else {
        Rules::Reactive
    };
    let player = if seed % 10 < 8 {
        Player::Random
    } else {
        Player::Easy
    };
    let mut game = generated_game(rules, seed);
    match rules {
        Rules::Wego => play_out_checking_stacks(&mut game, player, seed),
        Rules::Reactive => play_out(&mut game, player, seed, |_| {}),
    }
    save_and_load(&mut game);
    for side in Side::BOTH {
        assert!(folded_view(&game, side) == game.view(side), "seed {seed}");
    }
    assert!(game.is_over(), "seed {seed}");
    assert_eq!(game.verify(), Ok(()), "seed {seed}");
}

fn generated_game(rules: Rules, seed: u64) -> Game {
    let mut rng = Rng::seed_from_u64(seed);
    let width = rng.random_range(8..20);
    let height = rng.random_range(6..14);
    let units = rng.random_range(2..24);
    let scenario = generated(rules, (width, height), units, seed);
    Game::new(&scenario, seed, Options::default())
}
