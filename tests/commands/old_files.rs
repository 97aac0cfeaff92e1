//! The saves and scenarios in `tests/frozen`, which earlier versions wrote.

use std::{fs, path::Path};

use crate::common::Sandbox;

/// A folder with a copy of a frozen file under another name.
fn with_frozen_file(file: &str, copy: &str) -> Sandbox {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen");
    let sandbox = Sandbox::new();
    fs::copy(frozen.join(file), sandbox.path().join(copy)).unwrap();
    sandbox
}

#[test]
fn saves_of_every_format_open_show_their_films_and_play_on() {
    assert_plays_on("wego-1.save", &[("red", "Plan()")], 3);
    let goes = [
        ("confederacy", "Suggested"),
        ("union", "Stay"),
        ("confederacy", "Done"),
        ("union", "Done"),
    ];
    assert_plays_on("reactive-1.save", &goes, 2);
}

/// Each of the `decisions` is a side and the text of its order file.
fn assert_plays_on(file: &str, decisions: &[(&str, &str)], next_turn: u16) {
    let sandbox = with_frozen_file(file, "old.save");
    let (viewer, _) = decisions[0];
    let film = sandbox.output(&format!("film old.save --turn 1 --side {viewer} --json"));
    assert!(film.contains("\"battle\""), "{file}");
    for (side, decision) in decisions {
        sandbox.write("decision.ron", decision);
        sandbox.output(&format!("order old.save --side {side} decision.ron"));
    }
    assert_eq!(sandbox.shown("old.save", "turn"), next_turn, "{file}");
    sandbox.output("verify old.save");
}

#[test]
fn scenarios_of_every_format_open_and_play() {
    for file in ["wego-1.ron", "reactive-1.ron"] {
        let sandbox = with_frozen_file(file, "old.ron");
        let summary = sandbox.json("sim old.ron --players rush,random --json");
        assert_eq!(summary["games"], 1);
    }
}
