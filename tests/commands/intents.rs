//! Command by intent, through order files.

use serde_json::{Value, json};

use crate::common::Sandbox;

const SCENARIO: &str = r#"Scenario(
    format: 1, name: "Intents", rules: Wego, turns: 6,
    map: (rows: [
        "................", "................", "................",
        "................", "................", "................",
    ]),
    sides: [
        (id: "blue", units: [
            (id: "a", kind: Infantry, at: (1, 2), hq: "h"),
            (id: "b", kind: Infantry, at: (1, 3), hq: "k"),
            (id: "guns", kind: Artillery, at: (0, 3), hq: "k"),
            (id: "h", kind: Hq, at: (0, 2)),
            (id: "k", kind: Hq, at: (0, 4)),
        ]),
        (id: "red", units: [(id: "z", kind: Infantry, at: (15, 0))]),
    ],
    objectives: [(at: (8, 3), points: 5, held_by: "red")],
)"#;

const STANDING_ORDERS: &str = r#"Plan(
    attach: {"b": "h"},
    intents: {"h": Take(at: (8, 3), boldness: Bold)},
    duties: {"guns": Support},
)"#;

/// A game in which Blue has given its standing orders, and one turn has been played.
fn commanded() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("battle.ron", SCENARIO);
    sandbox.write("blue.ron", STANDING_ORDERS);
    sandbox.write("idle.ron", "Plan()");
    sandbox.output("new battle.ron --seed 1 -o game.save");
    play_turn(&sandbox, "blue.ron");
    sandbox
}

fn play_turn(sandbox: &Sandbox, blue_plan: &str) {
    sandbox.output(&format!("order game.save --side blue {blue_plan}"));
    sandbox.output("order game.save --side red idle.ron");
}

#[test]
fn standing_orders_are_shown_and_filmed_to_their_own_side() {
    let sandbox = commanded();
    let shown = sandbox.output("show game.save --side blue");
    for row in [
        "Intents\n  h          Take (8, 3), boldly\n",
        "Duties\n  guns       is on standing support\n",
        "Attachments\n  b          to h, from k\n",
    ] {
        assert!(shown.contains(row), "{shown}");
    }
    let film = sandbox.output("film game.save --side blue");
    assert!(film.contains("b is attached to h"), "{film}");
    assert!(film.contains("h has a new intent: Take (8, 3)"), "{film}");

    assert_eq!(
        sandbox.json("show game.save --side red --json")["intents"],
        json!([])
    );
    assert!(
        !sandbox
            .output("film game.save --side red")
            .contains("intent")
    );
}

#[test]
fn an_intent_that_is_given_once_is_carried_out_on_empty_plans() {
    let sandbox = commanded();
    for _ in 0..3 {
        play_turn(&sandbox, "idle.ron");
    }
    let known = sandbox.json("show game.save --side blue --json");
    assert_eq!(known["objectives"][0]["held_by"], "blue");
    assert_eq!(known["intents"][0]["state"], "done");
    assert_ne!(known["intents"][0]["report"], Value::Null);
    sandbox.output("verify game.save");
}

#[test]
fn advice_is_in_plain_orders() {
    let sandbox = commanded();
    for level in ["easy", "normal", "hard"] {
        let advice = sandbox.output(&format!("advise game.save --side blue --level {level}"));
        assert!(advice.contains("orders:"), "{advice}");
        for word in ["attach", "intents", "duties", "declined", "drafted"] {
            assert!(!advice.contains(word), "{advice}");
        }
    }
}

#[test]
fn a_bad_standing_order_is_refused_at_its_place_in_the_file() {
    let sandbox = commanded();
    let refusals = [
        (r#"intents: {"h": Tkae(at: (1, 1))}"#, "Take"),
        (r#"intents: {"a": Manual}"#, "only an Hq"),
        (r#"duties: {"a": Support}"#, "fire support"),
        (r#"attach: {"a": "hq"}"#, "no unit \"hq\""),
    ];
    for (fields, cause) in refusals {
        sandbox.write("bad.ron", &format!("Plan(\n{fields})"));
        let reason = sandbox.refusal("order game.save --side blue bad.ron");
        assert!(
            reason.contains(cause) && reason.contains("bad.ron:2:"),
            "{reason}"
        );
    }
}
