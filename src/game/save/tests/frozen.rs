//! The games in `tests/frozen`, which earlier versions saved.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use flate2::read::GzDecoder;
use rayon::prelude::*;

use crate::{
    ai::Player,
    files::list_folder,
    game::{Game, save::FORMAT},
    model::Side,
    tests::{history, play_out, save_and_load},
};

pub(super) fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen")
}

pub(super) fn paths() -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for format in 1..=FORMAT {
        let saves = list_folder(&folder().join(format!("format-{format}"))).unwrap();
        assert!(!saves.is_empty(), "no game of format {format} is frozen");
        paths.extend(saves);
    }
    paths
}

pub(super) fn open(path: &Path) -> Game {
    let mut bytes = Vec::new();
    GzDecoder::new(File::open(path).unwrap())
        .read_to_end(&mut bytes)
        .unwrap();
    Game::from_bytes(&bytes).unwrap_or_else(|fault| panic!("{} {fault}", path.display()))
}

/// Makes the decisions that the finished game records and the other has yet to make, saving before each turn.
fn play_on_as(game: &mut Game, finished: &Game) {
    for record in history(finished)
        .iter()
        .skip(usize::from(game.position().situation().turn) - 1)
    {
        save_and_load(game);
        let made = if game.alternates() {
            game.latest_decisions()
        } else {
            0
        };
        for (side, decision) in &record.decisions[made..] {
            if !game.slot(*side).committed {
                game.submit(*side, decision.clone()).unwrap();
            }
        }
    }
}

fn assert_same_game(game: &Game, frozen: &Game, name: &Path) {
    assert!(
        game.position() == frozen.position(),
        "{} ends differently",
        name.display()
    );
    for (played, recorded) in history(game).iter().zip(history(frozen)) {
        assert!(
            played.event_log == recorded.event_log,
            "turn {} of {} differs",
            played.turn,
            name.display()
        );
    }
}

#[test]
fn every_frozen_game_verifies_and_shows_its_films_before_and_after_it_is_saved_again() {
    paths().par_iter().for_each(|path| {
        let frozen = open(path);
        let mut saved_again = frozen.clone();
        save_and_load(&mut saved_again);
        assert_eq!(saved_again.verify(), Ok(()), "{}", path.display());
        assert!(
            history(&saved_again) == history(&frozen),
            "{}",
            path.display()
        );
        for viewer in [None, Some(Side::First), Some(Side::Second)] {
            let mut latest = frozen.film(viewer, frozen.latest_turn()).unwrap();
            latest.before.fold(&latest.film);
            assert!(
                latest.before == frozen.view_for(viewer),
                "the films of {} end elsewhere",
                path.display()
            );
        }
    });
}

#[test]
fn a_half_played_game_plays_on_to_the_very_end_that_it_had() {
    let halves: Vec<PathBuf> = paths()
        .into_iter()
        .filter(|path| path.to_str().unwrap().ends_with("-half.save.gz"))
        .collect();
    assert!(halves.len() >= 2);
    halves.par_iter().for_each(|half| {
        let finished = open(Path::new(
            &half.to_str().unwrap().replace("-half.save", "-end.save"),
        ));
        let mut game = open(half);
        play_on_as(&mut game, &finished);
        assert_same_game(&game, &finished, half);
    });
}

#[test]
fn a_finished_game_branches_and_the_same_orders_give_the_same_end() {
    paths().par_iter().for_each(|path| {
        let finished = open(path);
        if finished.is_over() && finished.position().units().count() < 100 {
            let mut branch = finished.branch(finished.latest_turn().div_ceil(2)).unwrap();
            play_on_as(&mut branch, &finished);
            assert_same_game(&branch, &finished, path);
        }
    });
}

#[test]
fn a_game_that_the_window_saved_keeps_its_draft_and_its_computer_and_plays_out() {
    let mut game = open(&folder().join("format-1/crossroads-open.save.gz"));
    assert_eq!(game.slot(Side::First).plan.orders.len(), 2);
    assert_eq!(
        game.slot(Side::Second).computer,
        Some(crate::model::Level::Hard)
    );
    play_out(&mut game, Player::Rush, 1, save_and_load);
    assert_eq!(game.verify(), Ok(()));
}
