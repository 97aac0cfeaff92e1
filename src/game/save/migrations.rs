//! Reading the saves of every released format. `docs/architecture.md` says how to add one.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{Body, FORMAT};
use crate::game::{Fault, TurnRecord, history::PackedTurn};

/// Turns the JSON of one format into that of the next.
struct Migration {
    /// For everything but the history.
    game: fn(&mut Value),
    /// For each turn of the history. They are taken one by one, since a long game would fill the
    /// memory as a `Value`.
    turn: Option<fn(&mut Value)>,
}

/// The first leads from format 1 to format 2.
const MIGRATIONS: [Migration; FORMAT as usize - 1] = [Migration {
    game: name_the_first_edition,
    turn: None,
}];

fn name_the_first_edition(game: &mut Value) {
    if let Some(setup) = game.get_mut("stage").and_then(Value::as_object_mut) {
        setup.insert("edition".to_owned(), "1".into());
    }
}

/// Reads the second line of a save whose format is from 1 to the one before this version's.
pub(super) fn read_older(format: u32, json: &str) -> Result<Body<'static, TurnRecord>, Fault> {
    let migrations = &MIGRATIONS[format as usize - 1..];
    let mut fields: BTreeMap<String, &RawValue> = serde_json::from_str(json)?;
    let history = fields.remove("history").map_or("null", RawValue::get);
    let mut game = serde_json::to_value(fields)?;
    for migration in migrations {
        (migration.game)(&mut game);
    }
    game["history"] = Value::Array(Vec::new());
    let mut body = Body::deserialize(game)?;
    for stored in serde_json::from_str::<Vec<&RawValue>>(history)? {
        body.history.push(read_turn(format, stored, migrations)?);
    }
    Ok(body)
}

fn read_turn(
    format: u32,
    stored: &RawValue,
    migrations: &[Migration],
) -> Result<TurnRecord, Fault> {
    let json = match format {
        1 => stored.get().as_bytes().to_vec(),
        _ => PackedTurn::from_json(stored.get().to_owned().into())
            .unpack()
            .map_err(Fault::incompatible)?,
    };
    let steps: Vec<fn(&mut Value)> = migrations
        .iter()
        .filter_map(|migration| migration.turn)
        .collect();
    if steps.is_empty() {
        return Ok(serde_json::from_slice(&json)?);
    }
    let mut turn: Value = serde_json::from_slice(&json)?;
    for step in steps {
        step(&mut turn);
    }
    Ok(TurnRecord::deserialize(turn)?)
}
