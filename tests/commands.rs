//! The commands, run as a user would run them.

mod common;

use std::{fs, path::Path};

use common::Sandbox;
use serde_json::{Value, json};

const BLUE_PLAN: &str = r#"Plan(orders: {"24": Move(to: (8, 6), mode: Road)})"#;

fn started() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("blue.ron", BLUE_PLAN).write("idle.ron", "Plan()");
    sandbox.output("new crossroads --seed 1 -o game.save");
    sandbox
}

impl Sandbox {
    /// The reason for a command that must be refused and change no file.
    fn refusal(&self, words: &str) -> String {
        let contents =
            || fs::read_dir(self.path()).unwrap().map(|entry| fs::read(entry.unwrap().path()).ok()).collect::<Vec<_>>();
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
    assert_eq!(sandbox.json("show game.save --json")["awaiting"], json!(["red"]));
    assert!(sandbox.refusal("order game.save --side blue idle.ron").contains("already committed"));
    sandbox.output("order game.save --side red idle.ron");

    let known = sandbox.json("show game.save --side blue --json");
    assert_eq!((&known["turn"], &known["units"].as_array().unwrap().len()), (&json!(2), &8));
    let film = |side| sandbox.output(&format!("film game.save --side {side} --json"));
    let steps = |side| {
        film(side).lines().filter(|line| serde_json::from_str::<Value>(line).unwrap()["kind"] == "moved").count()
    };
    assert_eq!((steps("blue"), steps("red")), (5, 0));
    assert!(sandbox.output("film game.save").contains("24th Cavalry moves to (8, 6) near Saint-Aubin"));
    assert!(sandbox.output("verify game.save").contains("1 turn"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let sandbox = started();
    sandbox
        .write("enemy.ron", r#"Plan(orders: {"Pz3": DigIn})"#)
        .write("wet.ron", r#"Plan(orders: {"24": Move(to: (0, 0))})"#);
    let refusals = [
        ("order game.save --side green idle.ron", "\"blue\" and \"red\""),
        ("order game.save --side blue enemy.ron", "no unit \"Pz3\""),
        ("order game.save --side blue wet.ron", "wet.ron:1:21"),
        ("order game.save --side blue missing.ron", "cannot be read"),
        ("new nowhere -o other.save", "crossroads"),
        ("new crossroads -o idle.ron", "left alone"),
        ("new crossroads -o no/such/folder.save", "cannot be written"),
        ("film game.save --turn 3", "no turn has been played"),
        ("watch game.save", "no film"),
        ("check idle.ron", "idle.ron:1:1"),
        ("play crossroads", "need none"),
    ];
    for (words, cause) in refusals {
        let reason = sandbox.refusal(words);
        assert!(reason.contains(cause), "{words}: {reason}");
    }
    assert_eq!(sandbox.command("sim crossroads --players rush").output().unwrap().status.code(), Some(2));
}

#[test]
fn a_cut_edited_or_newer_save_is_refused_with_its_cause() {
    let sandbox = started();
    let whole = fs::read_to_string(sandbox.path().join("game.save")).unwrap();
    let spoilt = [
        (whole[..whole.find("\"history\"").unwrap()].to_owned(), "cut short"),
        (whole.replacen("\"strength\":100", "\"strength\":999", 1), "edited or damaged"),
        (whole.replacen("\"hexreel_save\":1", "\"hexreel_save\":7", 1), "format 7"),
        (BLUE_PLAN.to_owned(), "not a saved game"),
    ];
    for (contents, cause) in spoilt {
        assert!(sandbox.write("spoilt.save", &contents).refusal("show spoilt.save").contains(cause), "{cause}");
    }
}

#[test]
fn every_listed_scenario_plays_to_its_end_the_same_way_from_one_seed() {
    let sandbox = Sandbox::new();
    for listed in sandbox.json("list --json").as_array().unwrap() {
        let id = listed["id"].as_str().unwrap();
        let [first, second] = ["a", "b"].map(|save| {
            let summary =
                sandbox.json(&format!("sim {id} --players rush,random --games 2 --seed 5 --json -o {save}.save"));
            let wins: u64 = summary["wins"].as_object().unwrap().values().filter_map(Value::as_u64).sum();
            assert_eq!(wins + summary["draws"].as_u64().unwrap(), 2);
            fs::read(sandbox.path().join(format!("{save}.save"))).unwrap()
        });
        assert!(first == second, "{id}");
        assert_eq!(sandbox.json("show a.save --json")["over"], true);
        sandbox.output("verify a.save");
    }
}

/// `verify` is left out on purpose: a later change to the rules must not shut out an old game.
#[test]
fn saves_of_every_format_open_show_their_films_and_play_on() {
    let frozen = [
        ("wego-1.save", &[("red", "Plan()")][..], 3),
        (
            "reactive-1.save",
            &[("confederacy", "Suggested"), ("union", "Stay"), ("confederacy", "Done"), ("union", "Done")],
            2,
        ),
    ];
    for (file, decisions, next_turn) in frozen {
        let sandbox = Sandbox::new();
        fs::copy(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(file),
            sandbox.path().join("old.save"),
        )
        .unwrap();
        assert!(
            sandbox.output(&format!("film old.save --turn 1 --side {} --json", decisions[0].0)).contains("\"battle\""),
            "{file}"
        );
        for (side, decision) in decisions {
            sandbox.write("decision.ron", decision).output(&format!("order old.save --side {side} decision.ron"));
        }
        assert_eq!(sandbox.json("show old.save --json")["turn"], next_turn, "{file}");
    }
}
