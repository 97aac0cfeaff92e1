//! Runs the rule cases in `tests/cases`, whose format is described in the README there.

use std::{collections::BTreeMap, fs, panic, path::Path};

use ron::{extensions::Extensions, value::RawValue};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{latest_entries, skirmish, try_order};
use crate::{
    cli::show,
    game::Game,
    model::{Hex, Side},
};

type Raw = Box<RawValue>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    #[serde(default)]
    terrain: BTreeMap<Hex, char>,
    map: Option<Raw>,
    blue: Raw,
    red: Raw,
    settings: Option<Raw>,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Step {
    Turn { blue: Option<Raw>, red: Option<Raw> },
    Order(String, Raw),
    Refuses(String, Raw, String),
    Events(Value, Vec<Value>),
    Reports(String, Value, Vec<Value>),
    Unit(String, Value),
    Shows(Value),
    Knows(String, Value),
}

/// A case states only what matters, so it must hold whatever the lots say.
const SEEDS: u64 = 4;

#[test]
fn every_rule_case_holds() {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let (mut run, mut failures) = (0, Vec::new());
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "ron") {
            continue;
        }
        let cases: Vec<Case> = options
            .from_str(&fs::read_to_string(&path).unwrap())
            .unwrap_or_else(|error| panic!("{}:{error}", path.display()));
        for case in &cases {
            run += 1;
            let outcome = panic::catch_unwind(|| (0..SEEDS).try_for_each(|seed| case.run(seed)));
            let failure = outcome
                .unwrap_or_else(|_| Err("panicked; see above".to_owned()))
                .err();
            failures.extend(
                failure.map(|failure| format!("{}: {}\n{failure}", path.display(), case.name)),
            );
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

impl Case {
    fn run(&self, seed: u64) -> Result<(), String> {
        let fields = |raw: Option<&Raw>| {
            raw.map_or(String::new(), |raw| {
                raw.trim()
                    .get_ron()
                    .strip_prefix('(')
                    .and_then(|it| it.strip_suffix(')'))
                    .unwrap()
                    .to_owned()
            })
        };
        let row = |row| {
            (0..16)
                .map(|column| self.terrain.get(&Hex::new(column, row)).unwrap_or(&'.'))
                .collect::<String>()
        };
        let map = format!(
            "rows: {:?}, {}",
            (0..10).map(row).collect::<Vec<_>>(),
            fields(self.map.as_ref())
        );
        let mut game = skirmish(
            &map,
            &fields(Some(&self.blue)),
            &fields(Some(&self.red)),
            &fields(self.settings.as_ref()),
            seed,
        );
        for (number, step) in self.steps.iter().enumerate() {
            step.run(&mut game).map_err(|failure| {
                let events: Vec<String> = latest_film(&game, None)
                    .iter()
                    .map(|event| format!("    {event}"))
                    .collect();
                format!(
                    "  step {}, seed {seed}: {failure}\n{}",
                    number + 1,
                    events.join("\n")
                )
            })?;
        }
        game.verify().map_err(|mismatch| mismatch.to_string())
    }
}

impl Step {
    fn check_patterns(&self, game: &Game) -> Result<(), String> {
        match self {
            Self::Turn { .. } | Self::Order(..) | Self::Refuses(..) => Ok(()),
            Self::Events(filter, wanted) | Self::Reports(_, filter, wanted) => {
                check_spelling(filter, true)?;
                check_ids(filter, game)?;
                check_spelling(&wanted.clone().into(), false)
            }
            Self::Unit(_, wanted) | Self::Shows(wanted) | Self::Knows(_, wanted) => {
                check_spelling(wanted, false)
            }
        }
    }

    fn run(&self, game: &mut Game) -> Result<(), String> {
        self.check_patterns(game)?;
        let setup = game.setup().clone();
        let side = |key: &str| setup.side_by_key(key).expect("the sides are blue and red");
        let among = |filter: &Value, film: Vec<Value>| {
            film.into_iter()
                .filter(|event| fits(filter, event))
                .collect()
        };
        match self {
            Self::Turn { blue, red } => {
                Side::BOTH
                    .into_iter()
                    .zip([blue, red])
                    .try_for_each(|(side, plan)| {
                        try_order(
                            game,
                            side,
                            plan.as_ref().map_or("Plan()", |plan| plan.get_ron()),
                        )
                    })
            }
            Self::Order(key, decision) => try_order(game, side(key), decision.get_ron()),
            Self::Refuses(key, decision, reason) => {
                match try_order(game, side(key), decision.get_ron()) {
                    Ok(()) => Err("the decision was accepted".to_owned()),
                    // The lines that quote the decision would match anything in it.
                    Err(refusal)
                        if refusal
                            .lines()
                            .any(|line| !line.contains(" | ") && line.contains(reason)) =>
                    {
                        Ok(())
                    }
                    Err(refusal) => Err(format!("refused for another reason: {refusal}")),
                }
            }
            Self::Events(filter, wanted) => expect(
                &wanted.clone().into(),
                &among(filter, latest_film(game, None)),
            ),
            Self::Reports(key, filter, wanted) => expect(
                &wanted.clone().into(),
                &among(filter, latest_film(game, Some(side(key)))),
            ),
            Self::Unit(id, wanted) => {
                let shown = show::json(game, None);
                let mut listed = ["units", "assets"]
                    .into_iter()
                    .flat_map(|list| shown[list].as_array().unwrap());
                expect(
                    wanted,
                    listed
                        .find(|unit| unit["id"] == **id)
                        .ok_or(format!("{id} is not listed"))?,
                )
            }
            Self::Shows(wanted) => expect(wanted, &show::json(game, None)),
            Self::Knows(key, wanted) => expect(wanted, &show::json(game, Some(side(key)))),
        }
    }
}

fn latest_film(game: &Game, side: Option<Side>) -> Vec<Value> {
    latest_entries(game, side)
        .into_iter()
        .map(|entry| entry.json)
        .collect()
}

/// A mistyped word in a filter would match nothing, and a mistyped key would be null, and either might be just what a
/// case expects. So every word that a case looks for must be one that the commands' manual gives.
fn check_spelling(pattern: &Value, is_filter: bool) -> Result<(), String> {
    const MANUAL: &str = include_str!("../../../docs/commands.md");
    let is_documented = |word: &str| {
        MANUAL.contains(&format!("`{word}`")) || MANUAL.contains(&format!("\"{word}\""))
    };
    for item in pattern.as_array().into_iter().flatten() {
        check_spelling(item, is_filter)?;
    }
    for (key, value) in pattern.as_object().into_iter().flatten() {
        if !is_documented(key) && !["blue", "red"].contains(&key.as_str()) {
            return Err(format!("no JSON has a field {key:?}"));
        }
        match value.as_str() {
            Some(word)
                if is_filter && !ID_FIELDS.contains(&key.as_str()) && !is_documented(word) =>
            {
                return Err(format!("no event has the {key} {word:?}"));
            }
            _ => check_spelling(value, is_filter)?,
        }
    }
    Ok(())
}

/// The fields that hold the id of a unit or a side.
const ID_FIELDS: [&str; 3] = ["unit", "id", "side"];

fn check_ids(filter: &Value, game: &Game) -> Result<(), String> {
    for id in ID_FIELDS.iter().filter_map(|&field| filter[field].as_str()) {
        if game.setup().side_by_key(id).is_none()
            && game.position().units().all(|unit| unit.profile.key != id)
        {
            return Err(format!("the case has no unit or side {id:?}"));
        }
    }
    Ok(())
}

#[test]
fn a_mistyped_filter_or_key_fails_its_case() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (0, 0))]"#;
    let mut game = skirmish(
        "",
        blue,
        r#"units: [(id: "d", kind: Infantry, at: (9, 9))]"#,
        "",
        1,
    );
    assert_eq!(
        Step::Events(json!({"kind": "battle", "unit": "a"}), Vec::new()).run(&mut game),
        Ok(())
    );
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

fn expect(wanted: &Value, got: &Value) -> Result<(), String> {
    if fits(wanted, got) {
        Ok(())
    } else {
        Err(format!("wanted {wanted}\n  got {got}"))
    }
}

/// Objects may have more fields than wanted; lists must match item for item; numbers agree to two decimals.
fn fits(wanted: &Value, got: &Value) -> bool {
    match (wanted, got) {
        (Value::Object(wanted), Value::Object(_)) => {
            wanted.iter().all(|(key, wanted)| fits(wanted, &got[key]))
        }
        (Value::Array(wanted), Value::Array(got)) => {
            wanted.len() == got.len()
                && wanted
                    .iter()
                    .zip(got)
                    .all(|(wanted, got)| fits(wanted, got))
        }
        (Value::Number(wanted), Value::Number(got)) => {
            (wanted.as_f64().unwrap() - got.as_f64().unwrap()).abs() < 0.006
        }
        _ => wanted == got,
    }
}
