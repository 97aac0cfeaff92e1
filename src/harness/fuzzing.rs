//! The readers of scenarios, decisions and saves, as the fuzzer tries them.

use super::play;
use crate::{
    ai::Player,
    art::Layers,
    files::decode,
    film::Timeline,
    game::{Game, Options, read_decision, read_unsigned},
    model::Side,
    ron_file::Source,
    scenario::{EditableScenario, Scenario},
};

/// Whatever is accepted must play, and must be written out as what it was. Returns whether it was accepted.
pub fn fuzz_scenario(text: &str) -> bool {
    if let Ok(file) = EditableScenario::read(Source::new("fuzz", text)) {
        let again = EditableScenario::read(Source::new("again", &file.written_over(text).0));
        assert_eq!(
            again
                .map(|again| again.sides)
                .map_err(|problems| problems.to_string()),
            Ok(file.sides)
        );
    }
    match Scenario::parse(Source::new("fuzz", text)) {
        Ok(scenario) => {
            let mut game = Game::new(&scenario, 1, Options::default());
            [Player::Random, Player::Easy]
                .into_iter()
                .for_each(|player| play(&mut game, player, 2));
            true
        }
        Err(problems) => {
            assert!(
                !problems.to_string().is_empty(),
                "a refusal must give its reason"
            );
            false
        }
    }
}

thread_local! {
    static UNDER_WAY: [Game; 2] = ["bridgehead", "mill-creek"].map(|id| {
        let mut game = Game::new(&Scenario::find(id.as_ref()).expect("it is built in"), 1, Options::default());
        play(&mut game, Player::Rush, if id == "bridgehead" { 3 } else { 20 });
        game
    });
}

/// Whatever the reader accepts, the referee must accept too.
pub fn fuzz_decision(text: &str) {
    UNDER_WAY.with(|games| {
        for game in games {
            let side = game.awaiting()[0];
            match read_decision(Source::new("fuzz", text), &game.view(side)) {
                Ok(decision) => game
                    .clone()
                    .submit(side, decision)
                    .expect("it was read as legal"),
                Err(problems) => assert!(!problems.to_string().is_empty()),
            }
        }
    });
}

/// The bytes are tried as a whole file, and as a body of each format that a header has vouched for. Returns whether
/// either was accepted.
pub fn fuzz_save(bytes: &[u8]) -> bool {
    let mut is_accepted = false;
    let (text, _) = decode(bytes);
    for mut game in Game::from_bytes(bytes)
        .ok()
        .into_iter()
        .chain(read_unsigned(&text))
    {
        for side in [None, Some(Side::First), Some(Side::Second)] {
            if let Ok(film) = game.film(side, game.latest_turn()) {
                let timeline = Timeline::of_turn(film);
                let middle = timeline.length / 2.0;
                timeline.scene(
                    middle,
                    &timeline.view_at(middle),
                    None,
                    &Layers::default(),
                    |_| false,
                );
            }
        }
        play(&mut game, Player::Rush, 2);
        is_accepted = true;
    }
    is_accepted
}
