//! Files that have been meddled with, and very many games.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rayon::prelude::*;

use super::{generated, play_out, properties::check_stacks, save_and_load, under_way};
use crate::{
    ai::{Player, Whim},
    game::Game,
    harness,
    model::{Hex, Intensity, Order, Plan, Side},
    scenario::{Source, file::Rules},
};

/// The text with one of its numbers replaced by one that is likely to be awkward.
fn with_a_number_changed(text: &str, whim: &mut Whim) -> String {
    let from = text.floor_char_boundary(whim.random_range(0..text.len()));
    let start = from + text[from..].find(|letter: char| letter.is_ascii_digit()).unwrap_or(0);
    let end = start + text[start..].find(|letter: char| !letter.is_ascii_digit()).unwrap_or(0);
    let awkward = ["0", "1", "2", "7", "13", "99", "255", "999", "65535", "4294967295", "-1"].choose(whim).unwrap();
    [&text[..start], awkward, &text[end..]].concat()
}

#[test]
fn a_save_that_was_edited_and_signed_again_is_refused_or_plays() {
    for game in [under_way("crossroads", Player::Random, 3), under_way("mill-creek", Player::Rush, 25)] {
        let bytes = game.to_bytes().unwrap();
        let body = std::str::from_utf8(&bytes).unwrap().split_once('\n').unwrap().1;
        let loaded = (0..300)
            .into_par_iter()
            .filter(|&seed| harness::fuzz_save(with_a_number_changed(body, &mut Whim::seed_from_u64(seed)).as_bytes()))
            .count();
        assert!((1..300).contains(&loaded), "{loaded} of 300 were taken");
    }
}

#[test]
fn a_reactive_save_that_was_given_fog_is_refused() {
    let text = String::from_utf8(under_way("mill-creek", Player::Rush, 3).to_bytes().unwrap()).unwrap();
    let body = text.split_once('\n').unwrap().1;
    assert!(Game::from_body(body.as_bytes()).is_some());
    assert!(Game::from_body(body.replacen(r#""fog":false"#, r#""fog":true"#, 1).as_bytes()).is_none());
}

#[test]
fn a_scenario_with_an_awkward_number_is_refused_or_plays() {
    for id in ["tutorial", "mill-creek"] {
        let text = Source::find(id.as_ref()).unwrap().text;
        let loaded = (0..100)
            .into_par_iter()
            .filter(|&seed| harness::fuzz_scenario(&with_a_number_changed(&text, &mut Whim::seed_from_u64(seed))))
            .count();
        assert!((1..100).contains(&loaded), "{loaded} of 100 were taken");
    }
}

fn play_a_random_game(seed: u64) {
    let (whim, rules) = (&mut Whim::seed_from_u64(seed), [Rules::Wego, Rules::Reactive][seed as usize % 2]);
    let made = generated(rules, (whim.random_range(8..20), whim.random_range(6..14)), whim.random_range(2..24), seed);
    let mut game = Game::new(&made, seed, Default::default());
    let mut before = game.position().clone();
    play_out(&mut game, if seed % 10 < 8 { Player::Random } else { Player::Easy }, seed, |game| {
        if rules == Rules::Wego && game.position() != &before {
            check_stacks(&std::mem::replace(&mut before, game.position().clone()), game);
        }
    });
    save_and_load(&mut game);
    assert!(Side::BOTH.into_iter().all(|side| game.view_before(side, u16::MAX) == game.view(side)), "seed {seed}");
    assert_eq!((game.is_over(), game.verify()), (true, Ok(())), "seed {seed}");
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

#[test]
fn a_save_is_refused_for_a_false_header_or_junk_after_it_but_not_for_a_byte_order_mark() {
    let text = String::from_utf8(under_way("crossroads", Player::Rush, 2).to_bytes().unwrap()).unwrap();
    let fault = |text: &str| Game::from_reader(text.as_bytes()).err().map(|fault| fault.to_string());
    assert_eq!(fault(&format!("\u{feff}{text}\r\n")), None);
    for edited in [text.replacen(r#""turn":2"#, r#""turn":3"#, 1), format!("{text}x"), text.replacen(',', ";", 1)] {
        assert!(fault(&edited).is_some_and(|fault| fault.contains("edited")));
    }
    assert!(fault(&text[..5]).is_some_and(|fault| fault.contains("cut short")));
}

#[test]
fn a_saved_order_that_the_rules_now_refuse_is_dropped_and_the_game_opens() {
    let mut game = under_way("crossroads", Player::Idle, 0);
    let [one, other] = ["31", "48"].map(|key| game.view(Side::First).unit_by_key(key).unwrap().id);
    let far = Order::Attack { target: Hex::new(0, 0), intensity: Intensity::Assault, advance: false };
    let plan = Plan { orders: [(one, far), (other, Order::DigIn)].into(), ..Plan::default() };
    game.keep_draft(Side::First, plan);
    save_and_load(&mut game);
    assert_eq!(game.desk(Side::First).plan.orders, [(other, Order::DigIn)].into());
}
