//! Scenarios of format 2 to make mistakes in, and ways of asking what `check` says of them.

use crate::{
    model::{Deployment, Unit},
    ron_file::{Problems, Source},
    scenario::Scenario,
};

/// Between them, these two use every field, condition and effect.
pub const WEGO: &str = include_str!("far-bridge.ron");
pub const REACTIVE: &str = include_str!("harlans-ferry.ron");

const SMALL: &str = r#"(
    format: 2, name: "Small", rules: Wego, turns: 6,
    map: (
        rows: [". . . m m .", ". . . . . ."],
        rivers: [((1, 0), [NE, SE]), ((1, 1), [NE])],
        bridges: [((1, 0), [SE])],
        places: [(at: (4, 1), name: "Arnhem")],
    ),
    sides: [
        (id: "blue", name: "Blue", units: [
            (id: "hq", kind: Hq, at: (0, 0)),
            (id: "tanks", name: "the Tanks", kind: Armour, at: (0, 1), hq: "hq", size: 4, parts: 2),
            (id: "foot", kind: Infantry, at: (1, 1), hq: "hq", size: 4),
        ]),
        (id: "red", name: "Germans", units: [(id: "guard", kind: Infantry, at: (5, 1))]),
    ],
    objectives: [(at: (4, 1))],
)"#;

/// The small scenario, with more fields at its top.
pub fn small(fields: &str) -> String {
    changed(SMALL, "turns: 6,", &format!("turns: 6, {fields}"))
}

/// The small scenario, with more fields in its first side.
pub fn with_blue(fields: &str) -> String {
    changed(
        SMALL,
        r#"id: "blue","#,
        &format!(r#"id: "blue", {fields},"#),
    )
}

pub fn with_events(events: &str) -> String {
    small(&format!("events: [{events}],"))
}

#[track_caller]
pub fn changed(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "{from}");
    text.replacen(from, to, 1)
}

pub fn problems(text: &str) -> Problems {
    let (_, problems) = Scenario::check(Source::new("file", text));
    problems
}

#[track_caller]
pub fn assert_clean(text: &str) {
    assert_eq!(problems(text).to_string(), "");
}

#[track_caller]
pub fn assert_refused(text: &str, words: &str) {
    let problems = problems(text);
    assert!(problems.has_errors(), "{words}: {problems}");
    assert!(problems.to_string().contains(words), "{words}: {problems}");
}

#[track_caller]
pub fn assert_warned(text: &str, words: &str) {
    let problems = problems(text);
    assert!(!problems.has_errors(), "{words}: {problems}");
    assert!(problems.to_string().contains(words), "{words}: {problems}");
}

pub fn unit<'a>(deployed: &'a Deployment, id: &str) -> &'a Unit {
    let mut units = deployed.units();
    units.find(|unit| unit.profile.key == id).unwrap()
}
