//! No game is lost to a new one, a killed process, a second writer or output that cannot be
//! printed.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    fs,
    process::{Child, Stdio},
};

use crate::{common::Sandbox, started};

/// While a game is being saved, a lock and the new save lie beside the old one.
const EXTRA_FILES_WHILE_SAVING: usize = 2;

fn spawn(sandbox: &Sandbox, words: &str) -> Child {
    sandbox
        .command(words)
        .stdout(Stdio::null())
        .spawn()
        .unwrap()
}

fn file_names(sandbox: &Sandbox) -> BTreeSet<OsString> {
    fs::read_dir(sandbox.path())
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect()
}

#[test]
fn a_game_under_way_is_not_lost_to_a_new_one() {
    let sandbox = started();
    sandbox.output("order game.save --side blue blue.ron");
    sandbox.output("order game.save --side red idle.ron");
    let printed = sandbox.output("new crossroads -o game.save");
    assert!(printed.contains("game.save.1.bak"));
    assert_eq!(sandbox.shown("game.save.1.bak", "turn"), 2);
}

#[test]
fn the_last_good_save_loads_whenever_the_process_is_killed() {
    let sandbox = started();
    let clean = file_names(&sandbox);
    let files_while_saving = clean.len() + EXTRA_FILES_WHILE_SAVING;
    let mut interrupted = 0;
    for _ in 0..500 {
        let mut saving = spawn(&sandbox, "new crossroads -o game.save");
        while file_names(&sandbox).len() < files_while_saving {
            if saving.try_wait().unwrap().is_some() {
                break;
            }
        }
        saving.kill().unwrap();
        saving.wait().unwrap();
        if file_names(&sandbox).len() == files_while_saving {
            interrupted += 1;
        }

        assert_eq!(sandbox.shown("game.save", "turn"), 1);
        sandbox.output("new crossroads -o game.save");
        assert_eq!(file_names(&sandbox), clean, "the next writer clears up");
        if interrupted == 10 {
            break;
        }
    }
    assert!(interrupted > 0, "no kill fell in the middle of saving");
}

#[test]
fn two_sides_that_commit_at_once_both_count() {
    let sandbox = started();
    for turn in 2..=7 {
        let mut blue = spawn(&sandbox, "order game.save --side blue idle.ron");
        let mut red = spawn(&sandbox, "order game.save --side red idle.ron");
        assert!(blue.wait().unwrap().success());
        assert!(red.wait().unwrap().success());
        assert_eq!(sandbox.shown("game.save", "turn"), turn);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn status_1_means_that_no_file_changed_even_when_nothing_can_be_printed() {
    let sandbox = started();
    for (words, status) in [
        ("order game.save --side blue idle.ron", 0),
        ("show game.save", 1),
    ] {
        let full = fs::File::create("/dev/full").unwrap();
        let done = sandbox.command(words).stdout(full).output().unwrap();
        assert_eq!(done.status.code(), Some(status), "{words}");
        let complaint = String::from_utf8(done.stderr).unwrap();
        assert!(complaint.contains("could not be printed"));
    }
    let awaiting = sandbox.shown("game.save", "awaiting");
    assert_eq!(awaiting, serde_json::json!(["red"]));
}

#[test]
fn output_into_a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let sandbox = started();
    let mut show = sandbox.command("show game.save");
    let done = show.stdout(writer).output().unwrap();
    assert_eq!(done.status.code(), Some(0));
    assert_eq!(done.stderr, b"");
}
