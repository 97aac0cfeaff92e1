//! Matches the JSON of `film` and `show` against the patterns in a rule case.

use std::{fs, sync::LazyLock};

use serde_json::Value;

use crate::game::Game;

/// It is read as the cases are, so that a new word in both needs no new build.
static MANUAL: LazyLock<String> = LazyLock::new(|| {
    fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md")).unwrap()
});

/// The fields that hold the id of a unit or a side.
const ID_FIELDS: [&str; 3] = ["unit", "id", "side"];

/// Numbers need agree only to two decimals.
const TOLERANCE: f64 = 0.006;

/// What a pattern is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It picks events out of a film.
    Filter,
    /// It says what must be so.
    Expectation,
}

pub fn expect(wanted: &Value, got: &Value) -> Result<(), String> {
    if fits(wanted, got) {
        Ok(())
    } else {
        Err(format!("wanted {wanted}\n  got {got}"))
    }
}

/// An object may have more fields than are wanted, but a list must match item for item.
pub fn fits(wanted: &Value, got: &Value) -> bool {
    match (wanted, got) {
        (Value::Object(wanted), Value::Object(_)) => {
            wanted.iter().all(|(key, wanted)| fits(wanted, &got[key]))
        }
        (Value::Array(wanted), Value::Array(got)) => {
            let mut pairs = wanted.iter().zip(got);
            wanted.len() == got.len() && pairs.all(|(wanted, got)| fits(wanted, got))
        }
        (Value::Number(wanted), Value::Number(got)) => {
            (wanted.as_f64().unwrap() - got.as_f64().unwrap()).abs() < TOLERANCE
        }
        _ => wanted == got,
    }
}

/// A mistyped word in a filter would match nothing, and a mistyped key would be null. Either might
/// be just what a case expects, so every word that it looks for must be in the commands' manual.
pub fn check_spelling(pattern: &Value, purpose: Purpose) -> Result<(), String> {
    match pattern {
        Value::Array(items) => {
            for item in items {
                check_spelling(item, purpose)?;
            }
        }
        Value::Object(fields) => {
            for (key, value) in fields {
                check_field(key, value, purpose)?;
            }
        }
        _ => {}
    }
    Ok(())
}

fn check_field(key: &str, value: &Value, purpose: Purpose) -> Result<(), String> {
    let is_side_id = key == "blue" || key == "red";
    if !is_documented(key) && !is_side_id {
        return Err(format!("the field {key:?} is not in docs/commands.md"));
    }
    if purpose == Purpose::Filter
        && !ID_FIELDS.contains(&key)
        && let Some(word) = value.as_str()
        && !is_documented(word)
    {
        return Err(format!("the {key} {word:?} is not in docs/commands.md"));
    }
    check_spelling(value, purpose)
}

fn is_documented(word: &str) -> bool {
    MANUAL.contains(&format!("`{word}`")) || MANUAL.contains(&format!("\"{word}\""))
}

/// Every id in a filter must be that of a unit or a side in the game.
pub fn check_ids(filter: &Value, game: &Game) -> Result<(), String> {
    for field in ID_FIELDS {
        let Some(id) = filter[field].as_str() else {
            continue;
        };
        let is_side = game.setup().side_by_key(id).is_some();
        let is_unit = game.position().units().any(|unit| unit.profile.key == id);
        if !is_side && !is_unit {
            return Err(format!("the case has no unit or side {id:?}"));
        }
    }
    Ok(())
}
