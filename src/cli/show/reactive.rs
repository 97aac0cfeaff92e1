//! What `hexreel show` adds under the Reactive rules.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    cli::json::{by_side, merged},
    model::{Hex, Side, Unit, UnitId, reactive::ReactiveDecision},
    rules::reactive::{Ask, Board},
};

pub fn unit(board: &Board, unit: &Unit) -> Value {
    json!({
        "combat": unit.profile.attack.rounded_down(),
        "limbered": unit.limbered,
        "blown": unit.blown_until.is_some(),
        "moved": board.round.moved.contains(&unit.id),
        "attacked": board.round.attacked.contains(&unit.id),
        "owes": board.round.owing.contains(&unit.id),
        "formation": unit.profile.formation,
        "shaken": board.is_shaken(unit),
    })
}

/// `listed` are the sides whose units are listed. The other side's are contacts, with nothing
/// hidden.
pub fn json(board: &Board, listed: &[Side]) -> Value {
    let sides = &board.setup.sides;
    let due = board.due(board.round.to_act);
    let due: Vec<&str> = due.into_iter().map(|unit| key(board, unit.id)).collect();
    let mut building = Vec::new();
    for &(side, at) in &board.round.building {
        building.push(json!({"side": sides[side].key, "at": at}));
    }
    json!({
        "contacts": contacts(board, listed),
        "initiative": sides[board.round.initiative].key,
        "due": due,
        "building": building,
        "activations_left": by_side(board.setup, |side| json!(board.activations_left(side))),
        "choice": board.question().map(|question| choice(board, question.ask)),
    })
}

/// What the awaited side must see to before it may end its turn, if anything.
pub fn reminder(board: &Board) -> Option<String> {
    let objection = board.check(&ReactiveDecision::Done).err()?;
    Some(format!("Note that {objection}."))
}

fn key<'a>(board: &Board<'a>, id: UnitId) -> &'a str {
    &board.unit(id).profile.key
}

fn contacts(board: &Board, listed: &[Side]) -> Vec<Value> {
    let enemy_hexes: BTreeSet<Hex> = board
        .units()
        .filter(|unit| !listed.contains(&unit.side()))
        .filter_map(Unit::at)
        .collect();
    let mut contacts = Vec::new();
    for at in enemy_hexes {
        let units: Vec<Value> = board.stack(at).iter().map(|it| enemy(board, it)).collect();
        contacts.push(json!({"at": at, "units": units}));
    }
    contacts
}

fn enemy(board: &Board, enemy: &Unit) -> Value {
    let who = json!({"id": enemy.profile.key, "name": enemy.name(), "unit_kind": enemy.kind()});
    merged(who, unit(board, enemy))
}

fn choice(board: &Board, ask: Ask) -> Value {
    match ask {
        Ask::Losses { among, at_least } => {
            let units: Vec<&str> = among.into_iter().map(|id| key(board, id)).collect();
            json!({"kind": "losses", "units": units, "at_least": at_least})
        }
        Ask::Retreat { options, .. } => {
            json!({"kind": "retreat", "options": steps(board, &options)})
        }
        Ask::Advance {
            options,
            compulsory,
        } => json!({
            "kind": "advance",
            "options": steps(board, &options),
            "compulsory": compulsory,
        }),
    }
}

fn steps(board: &Board, options: &[(UnitId, Hex)]) -> Value {
    options
        .iter()
        .map(|&(id, to)| json!({"unit": key(board, id), "to": to}))
        .collect()
}
