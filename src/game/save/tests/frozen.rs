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
    model::{Level, Side},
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
    let mut decoder = GzDecoder::new(File::open(path).unwrap());
    let mut bytes = Vec::new();
    decoder.read_to_end(&mut bytes).unwrap();
    Game::from_bytes(&bytes).unwrap_or_else(|fault| panic!("{} {fault}", path.display()))
}

/// Checks the saves on all cores, since some are large.
fn check_each(paths: &[PathBuf], check: fn(&Path)) {
    paths.par_iter().for_each(|path| check(path));
}

/// Makes the decisions that the finished game records and the other has yet to make, saving before
/// each turn.
fn play_on_as(game: &mut Game, finished: &Game) {
    let turns_played = usize::from(game.position().situation().turn) - 1;
    for record in history(finished).iter().skip(turns_played) {
        save_and_load(game);
        let already_made = if game.alternates() {
            game.latest_decisions()
        } else {
            0
        };
        for (side, decision) in &record.decisions[already_made..] {
            if !game.slot(*side).committed {
                game.submit(*side, decision.clone()).unwrap();
            }
        }
    }
}

fn assert_same_game(game: &Game, frozen: &Game, path: &Path) {
    let name = path.display();
    assert!(
        game.position() == frozen.position(),
        "{name} ends differently"
    );
    for (played, recorded) in history(game).iter().zip(history(frozen)) {
        let turn = played.turn;
        assert!(
            played.event_log == recorded.event_log,
            "turn {turn} of {name} differs"
        );
    }
}

#[test]
fn every_frozen_game_verifies_and_shows_its_films_before_and_after_it_is_saved_again() {
    check_each(&paths(), check_history_and_films);
}

fn check_history_and_films(path: &Path) {
    let name = path.display();
    let frozen = open(path);
    let mut saved_again = frozen.clone();
    save_and_load(&mut saved_again);
    assert_eq!(saved_again.verify(), Ok(()), "{name}");
    assert!(history(&saved_again) == history(&frozen), "{name}");
    if frozen.is_deploying() {
        return;
    }
    for viewer in [None, Some(Side::First), Some(Side::Second)] {
        let mut latest = frozen.film(viewer, frozen.latest_turn()).unwrap();
        latest.before.fold(&latest.film);
        assert!(
            latest.before == frozen.view_for(viewer),
            "the films of {name} end elsewhere"
        );
    }
}

#[test]
fn a_half_played_game_plays_on_to_the_very_end_that_it_had() {
    let mut halves = paths();
    halves.retain(|path| path.to_str().unwrap().ends_with("-half.save.gz"));
    assert!(halves.len() >= 2);
    check_each(&halves, check_second_half);
}

fn check_second_half(half: &Path) {
    let end = half.to_str().unwrap().replace("-half.save", "-end.save");
    let finished = open(Path::new(&end));
    let mut game = open(half);
    play_on_as(&mut game, &finished);
    assert_same_game(&game, &finished, half);
}

#[test]
fn a_finished_game_branches_and_the_same_orders_give_the_same_end() {
    check_each(&paths(), check_branch_from_the_middle);
}

fn check_branch_from_the_middle(path: &Path) {
    let finished = open(path);
    let is_quick_to_replay = finished.position().units().count() < 100;
    if finished.is_over() && is_quick_to_replay {
        let middle = finished.latest_turn().div_ceil(2);
        let mut branch = finished.branch(middle).unwrap();
        play_on_as(&mut branch, &finished);
        assert_same_game(&branch, &finished, path);
    }
}

#[test]
fn a_game_that_the_window_saved_keeps_its_draft_and_its_computer_and_plays_out() {
    let mut game = open(&folder().join("format-1/crossroads-open.save.gz"));
    assert_eq!(game.slot(Side::First).plan.orders.len(), 2);
    assert_eq!(
        game.slot(Side::Second).controller.level(),
        Some(Level::Hard)
    );
    play_out(&mut game, Player::Rush, 1, save_and_load);
    assert_eq!(game.verify(), Ok(()));
}
