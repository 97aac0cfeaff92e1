//! Runs the rule cases in `tests/cases`, whose format is described in the README there.

mod patterns;
mod steps;

use std::{
    collections::BTreeMap,
    fs, panic,
    path::{Path, PathBuf},
};

use ron::{extensions::Extensions, value::RawValue};
use serde::Deserialize;
use serde_json::json;

use self::steps::{Step, latest_film};
use super::{SKIRMISH_COLUMNS, SKIRMISH_ROWS, skirmish};
use crate::{game::Game, model::Hex};

/// A case states only what matters, so it must hold whatever the dice say.
const SEEDS: u64 = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    #[serde(default)]
    terrain: BTreeMap<Hex, char>,
    map: Option<Box<RawValue>>,
    blue: Box<RawValue>,
    red: Box<RawValue>,
    settings: Option<Box<RawValue>>,
    steps: Vec<Step>,
}

#[test]
fn every_rule_case_holds() {
    let mut run = 0;
    let mut failures = Vec::new();
    for path in case_files() {
        for case in read_cases(&path) {
            run += 1;
            if let Err(failure) = case.run_catching_panics() {
                failures.push(format!("{}: {}\n{failure}", path.display(), case.name));
            }
        }
    }
    assert!(run > 0, "no case was found");
    assert!(
        failures.is_empty(),
        "{} of {run} cases failed:\n\n{}",
        failures.len(),
        failures.join("\n\n")
    );
}

fn case_files() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension() == Some("ron".as_ref()))
        .collect()
}

fn read_cases(path: &Path) -> Vec<Case> {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .from_str(&fs::read_to_string(path).unwrap())
        .unwrap_or_else(|error| panic!("{}:{error}", path.display()))
}

impl Case {
    /// A panic fails only this case, so that the others still run.
    fn run_catching_panics(&self) -> Result<(), String> {
        for seed in 0..SEEDS {
            match panic::catch_unwind(|| self.run(seed)) {
                Ok(outcome) => outcome?,
                Err(_) => return Err("panicked; see above".to_owned()),
            }
        }
        Ok(())
    }

    fn run(&self, seed: u64) -> Result<(), String> {
        let mut game = self.start(seed);
        for (index, step) in self.steps.iter().enumerate() {
            if let Err(failure) = step.run(&mut game) {
                let number = index + 1;
                let events = listed_events(&game);
                return Err(format!("  step {number}, seed {seed}: {failure}\n{events}"));
            }
        }
        game.verify().map_err(|mismatch| mismatch.to_string())
    }

    fn start(&self, seed: u64) -> Game {
        let rows: Vec<String> = (0..SKIRMISH_ROWS).map(|row| self.map_row(row)).collect();
        let map_fields = self.map.as_deref().map_or("", fields);
        let map = format!("rows: {rows:?}, {map_fields}");
        let settings = self.settings.as_deref().map_or("", fields);
        skirmish(&map, fields(&self.blue), fields(&self.red), settings, seed)
    }

    fn map_row(&self, row: usize) -> String {
        (0..SKIRMISH_COLUMNS)
            .map(|column| Hex::new(column as i32, row as i32))
            .map(|hex| self.terrain.get(&hex).unwrap_or(&'.'))
            .collect()
    }
}

/// What is between the brackets of a RON struct.
fn fields(raw: &RawValue) -> &str {
    let text = raw.trim().get_ron();
    text.strip_prefix('(').unwrap().strip_suffix(')').unwrap()
}

/// The latest turn's events, one to an indented line.
fn listed_events(game: &Game) -> String {
    let lines: Vec<String> = latest_film(game, None)
        .iter()
        .map(|event| format!("    {event}"))
        .collect();
    lines.join("\n")
}

#[test]
fn a_mistyped_filter_or_key_fails_its_case() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (0, 0))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (9, 9))]"#;
    let mut game = skirmish("", blue, red, "", 1);
    let well_spelt = Step::Events(json!({"kind": "battle", "unit": "a"}), Vec::new());
    assert_eq!(well_spelt.run(&mut game), Ok(()));

    let mistyped = [
        Step::Events(json!({"kind": "batle"}), Vec::new()),
        Step::Events(json!({"knid": "battle"}), Vec::new()),
        Step::Reports("blue".to_owned(), json!({"unit": "b"}), Vec::new()),
        Step::Unit("a".to_owned(), json!({"rout": null})),
        Step::Shows(json!({"winer": null})),
    ];
    for step in mistyped {
        assert!(step.run(&mut game).is_err());
    }
}
