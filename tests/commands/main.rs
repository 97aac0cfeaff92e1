//! The commands, run as a user would run them.

#[path = "../common/mod.rs"]
mod common;

use std::{collections::BTreeSet, fs, io::Write, path::Path, process::Stdio};

use common::Sandbox;
use serde_json::{Value, json};

const BLUE_PLAN: &str = r#"Plan(orders: {"24": Move(to: (8, 6), mode: Road)})"#;

fn started() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("blue.ron", BLUE_PLAN)
        .write("idle.ron", "Plan()");
    sandbox.output("new crossroads --seed 1 -o game.save");
    sandbox
}

impl Sandbox {
    /// The reason for a command that must be refused and change no file.
    fn refusal(&self, words: &str) -> String {
        let contents = || {
            fs::read_dir(self.path())
                .unwrap()
                .map(|entry| fs::read(entry.unwrap().path()).ok())
                .collect::<Vec<_>>()
        };
        let (before, done) = (contents(), self.command(words).output().unwrap());
        assert_eq!(done.status.code(), Some(1), "{words}");
        assert!(contents() == before, "{words} changed a file");
        String::from_utf8(done.stderr).unwrap()
    }
}

#[test]
fn a_turn_is_ordered_resolved_shown_filmed_and_verified() {
    let sandbox = started();
    sandbox.output("order game.save --side blue blue.ron");
    assert_eq!(
        sandbox.json("show game.save --json")["awaiting"],
        json!(["red"])
    );
    assert!(
        sandbox
            .refusal("order game.save --side blue idle.ron")
            .contains("already committed")
    );
    sandbox.output("order game.save --side red idle.ron");

    let known = sandbox.json("show game.save --side blue --json");
    assert_eq!(
        (&known["turn"], &known["units"].as_array().unwrap().len()),
        (&json!(2), &8)
    );
    let film = |side| sandbox.output(&format!("film game.save --side {side} --json"));
    let steps = |side| {
        film(side)
            .lines()
            .filter(|line| serde_json::from_str::<Value>(line).unwrap()["kind"] == "moved")
            .count()
    };
    assert_eq!((steps("blue"), steps("red")), (5, 0));
    assert!(
        sandbox
            .output("film game.save")
            .contains("24th Cavalry moves to (8, 6) near Saint-Aubin")
    );
    assert!(sandbox.output("verify game.save").contains("1 turn"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let sandbox = started();
    sandbox
        .write("enemy.ron", r#"Plan(orders: {"Pz3": DigIn})"#)
        .write("wet.ron", r#"Plan(orders: {"24": Move(to: (0, 0))})"#);
    let refusals = [
        (
            "order game.save --side green idle.ron",
            "\"blue\" and \"red\"",
        ),
        ("order game.save --side blue enemy.ron", "no unit \"Pz3\""),
        ("order game.save --side blue wet.ron", "wet.ron:1:21"),
        ("order game.save --side blue missing.ron", "cannot be read"),
        ("new nowhere -o other.save", "crossroads"),
        ("new crossroads -o idle.ron", "left alone"),
        ("new crossroads -o no/such/folder.save", "cannot be written"),
        ("film game.save --turn 3", "no turn has been played"),
        ("watch game.save", "no film"),
        ("check idle.ron", "idle.ron:1:1"),
        ("play crossroads", "work without one"),
        ("map crossroads -o idle.ron", "left alone"),
        ("generate -o game.save", "left alone"),
        ("generate --size 900x9 -o big.ron", "512"),
        ("import blue.ron -o imported.ron", "blue.ron"),
    ];
    for (words, cause) in refusals {
        let reason = sandbox.refusal(words);
        assert!(reason.contains(cause), "{words}: {reason}");
    }
    assert_eq!(
        sandbox
            .command("sim crossroads --players rush")
            .output()
            .unwrap()
            .status
            .code(),
        Some(2)
    );
}

#[test]
fn a_cut_edited_or_newer_save_is_refused_with_its_cause() {
    let sandbox = started();
    let whole = fs::read_to_string(sandbox.path().join("game.save")).unwrap();
    let spoilt = [
        (
            whole[..whole.find("\"history\"").unwrap()].to_owned(),
            "cut short",
        ),
        (
            whole.replacen("\"strength\":100", "\"strength\":999", 1),
            "edited or damaged",
        ),
        (
            whole.replacen("\"hexreel_save\":2", "\"hexreel_save\":7", 1),
            "incompatible: it was saved in format 7",
        ),
        (BLUE_PLAN.to_owned(), "not a saved game"),
    ];
    for (contents, cause) in spoilt {
        assert!(
            sandbox
                .write("spoilt.save", &contents)
                .refusal("show spoilt.save")
                .contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn every_listed_scenario_plays_to_its_end_the_same_way_from_one_seed() {
    let sandbox = Sandbox::new();
    for listed in sandbox.json("list --json").as_array().unwrap() {
        let id = listed["id"].as_str().unwrap();
        let [first, second] = ["a", "b"].map(|save| {
            let summary = sandbox.json(&format!(
                "sim {id} --players rush,random --games 1 --seed 5 --json -o {save}.save"
            ));
            let wins: u64 = summary["wins"]
                .as_object()
                .unwrap()
                .values()
                .filter_map(Value::as_u64)
                .sum();
            assert_eq!(wins + summary["draws"].as_u64().unwrap(), 1);
            fs::read(sandbox.path().join(format!("{save}.save"))).unwrap()
        });
        assert!(first == second, "{id}");
        assert_eq!(sandbox.json("show a.save --json")["over"], true);
        sandbox.output("verify a.save");
    }
}

#[test]
fn saves_of_every_format_open_show_their_films_and_play_on() {
    let frozen = [
        ("wego-1.save", &[("red", "Plan()")][..], 3),
        (
            "reactive-1.save",
            &[
                ("confederacy", "Suggested"),
                ("union", "Stay"),
                ("confederacy", "Done"),
                ("union", "Done"),
            ],
            2,
        ),
    ];
    for (file, decisions, next_turn) in frozen {
        let sandbox = Sandbox::new();
        fs::copy(
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("tests/frozen")
                .join(file),
            sandbox.path().join("old.save"),
        )
        .unwrap();
        assert!(
            sandbox
                .output(&format!(
                    "film old.save --turn 1 --side {} --json",
                    decisions[0].0
                ))
                .contains("\"battle\""),
            "{file}"
        );
        for (side, decision) in decisions {
            sandbox
                .write("decision.ron", decision)
                .output(&format!("order old.save --side {side} decision.ron"));
        }
        assert_eq!(
            sandbox.json("show old.save --json")["turn"],
            next_turn,
            "{file}"
        );
        sandbox.output("verify old.save");
    }
}

#[test]
fn a_generated_scenario_plays_is_painted_and_is_not_lost_to_the_next() {
    let sandbox = Sandbox::new();
    sandbox.output("generate --size 10x8 --units 6 --seed 1 -o mine.ron");
    sandbox.output("sim mine.ron --players easy,rush -o game.save");
    sandbox.output("film game.save --turn 1 --gif turn.gif --pixels 200");
    sandbox.output("map mine.ron -o map.png --pixels 200");
    let read = |name: &str| fs::read(sandbox.path().join(name)).unwrap();
    assert!(read("turn.gif").starts_with(b"GIF89a") && read("map.png").starts_with(b"\x89PNG"));
    let first = read("mine.ron");
    sandbox.output("generate --size 10x8 --units 6 --seed 2 -o mine.ron");
    assert!(read("mine.ron") != first && read("mine.ron.1.bak") == first);
}

#[test]
fn a_game_under_way_is_not_lost_to_a_new_one() {
    let sandbox = started();
    sandbox.output("order game.save --side blue blue.ron");
    sandbox.output("order game.save --side red idle.ron");
    assert!(
        sandbox
            .output("new crossroads -o game.save")
            .contains("game.save.1.bak")
    );
    assert_eq!(sandbox.json("show game.save.1.bak --json")["turn"], 2);
}

#[test]
fn the_last_good_save_loads_whenever_the_process_is_killed() {
    let sandbox = started();
    let names = || {
        fs::read_dir(sandbox.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name())
            .collect::<BTreeSet<_>>()
    };
    let clean = names();
    let mut interrupted = 0;
    for _ in 0..500 {
        let mut saving = sandbox
            .command("new crossroads -o game.save")
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        // A lock and the new save are begun as two more files beside the old one.
        while names().len() < clean.len() + 2 && saving.try_wait().unwrap().is_none() {}
        saving.kill().unwrap();
        saving.wait().unwrap();
        interrupted += usize::from(names().len() == clean.len() + 2);
        assert_eq!(sandbox.json("show game.save --json")["turn"], 1);
        sandbox.output("new crossroads -o game.save");
        assert_eq!(names(), clean, "the next writer clears the litter");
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
        let orders = ["blue", "red"].map(|side| {
            sandbox
                .command(&format!("order game.save --side {side} idle.ron"))
                .stdout(Stdio::null())
                .spawn()
                .unwrap()
        });
        for mut order in orders {
            assert!(order.wait().unwrap().success());
        }
        assert_eq!(sandbox.json("show game.save --json")["turn"], turn);
    }
}

#[test]
fn advice_changes_nothing_and_can_be_piped_into_order() {
    for id in ["bridgehead", "mill-creek"] {
        let sandbox = Sandbox::new();
        sandbox.output(&format!("new {id} --seed 1 -o game.save"));
        let before = fs::read(sandbox.path().join("game.save")).unwrap();
        let side = sandbox.json("show game.save --json")["awaiting"][0]
            .as_str()
            .unwrap()
            .to_owned();
        let advice = sandbox.output(&format!("advise game.save --side {side} --level easy"));
        assert!(
            advice.contains("Move(")
                && fs::read(sandbox.path().join("game.save")).unwrap() == before,
            "{advice}"
        );

        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(advice.as_bytes()).unwrap();
        drop(writer);
        let done = sandbox
            .command(&format!("order game.save --side {side} -"))
            .stdin(reader)
            .output()
            .unwrap();
        assert!(
            done.status.success() && fs::read(sandbox.path().join("game.save")).unwrap() != before
        );
        assert!(
            sandbox
                .refusal(&format!("advise game.save --side {side}"))
                .starts_with("error")
        );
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
        assert!(
            String::from_utf8(done.stderr)
                .unwrap()
                .contains("could not be printed")
        );
    }
    assert_eq!(
        sandbox.json("show game.save --json")["awaiting"],
        json!(["red"])
    );
}

#[test]
fn output_into_a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let sandbox = started();
    let done = sandbox
        .command("show game.save")
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()));
}

#[test]
fn scenarios_of_every_format_open_and_play() {
    for file in ["wego-1.ron", "reactive-1.ron"] {
        let sandbox = Sandbox::new();
        fs::copy(
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("tests/frozen")
                .join(file),
            sandbox.path().join("old.ron"),
        )
        .unwrap();
        assert_eq!(
            sandbox.json("sim old.ron --players rush,random --json")["games"],
            1
        );
    }
}
