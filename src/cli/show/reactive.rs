//! What `hexreel show` adds under the Reactive rules.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    model::{Hex, Side, Unit, UnitId, reactive::ReactiveDecision},
    rules::reactive::{Ask, Board},
};

pub fn unit(board: &Board, unit: &Unit) -> Value {
    let round = board.round;
    json!({"combat": unit.profile.attack.rounded_down(), "limbered": unit.limbered, "blown": unit.blown_until.is_some(),
        "moved": round.moved.contains(&unit.id), "attacked": round.attacked.contains(&unit.id),
        "owes": round.owing.contains(&unit.id)})
}

/// `shown` are the sides whose units are listed. The other side's are contacts, with nothing hidden.
pub fn json(board: &Board, shown: &[Side]) -> Value {
    let (sides, key) = (&board.setup.sides, |id: UnitId| {
        board.unit(id).profile.key.as_str()
    });
    let options = |options: Vec<(UnitId, Hex)>| {
        options
            .into_iter()
            .map(|(id, to)| json!({"unit": key(id), "to": to}))
            .collect::<Value>()
    };
    let choice = board.question().map(|question| match question.ask {
        Ask::Losses { among, at_least } => {
            json!({"kind": "losses", "units": among.into_iter().map(key).collect::<Value>(), "at_least": at_least})
        }
        Ask::Retreat { options: ways, .. } => json!({"kind": "retreat", "options": options(ways)}),
        Ask::Advance { options: ways, compulsory } => {
            json!({"kind": "advance", "options": options(ways), "compulsory": compulsory})
        }
    });
    let enemies: BTreeSet<Hex> = board
        .units()
        .filter(|unit| !shown.contains(&unit.side()))
        .filter_map(Unit::at)
        .collect();
    let contacts = enemies.into_iter().map(|at| {
        let units = board.stack(at).iter().map(|enemy| {
            crate::cli::json::merged(
                json!({"id": key(enemy.id), "name": enemy.name(), "unit_kind": enemy.kind()}),
                unit(board, enemy),
            )
        });
        json!({"at": at, "units": units.collect::<Value>()})
    });
    json!({
        "contacts": contacts.collect::<Value>(),
        "initiative": sides[board.round.initiative].key,
        "due": board.due(board.round.to_act).into_iter().map(|unit| key(unit.id)).collect::<Value>(),
        "building": board.round.building.iter().map(|&(side, at)| json!({"side": sides[side].key, "at": at})).collect::<Value>(),
        "activations_left": Side::BOTH.into_iter().map(|side| (&sides[side].key, board.activations_left(side))).collect::<Value>(),
        "choice": choice,
    })
}

/// What the awaited side must see to first, if anything. It is what stands in the way of ending its turn.
pub fn wanted(board: &Board) -> Option<String> {
    board
        .check(&ReactiveDecision::Done)
        .err()
        .map(|objection| format!(" Note that {objection}."))
}
