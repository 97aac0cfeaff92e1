//! The JSON of the events of the Reactive rules.

use serde_json::{Value, json};

use crate::{
    cli::json::by_side,
    model::{
        Setup, UnitId,
        reactive::{Combat, ReactiveEvent, Share},
    },
};

pub fn event<'a>(event: &ReactiveEvent, key: impl Fn(UnitId) -> &'a str, setup: &Setup) -> Value {
    let sides = &setup.sides;
    match *event {
        ReactiveEvent::Initiative { side, rolls } => {
            let rolls = rolls.map(|rolls| by_side(setup, |side| json!(rolls[side])));
            json!({"kind": "initiative", "side": sides[side].key, "rolls": rolls})
        }
        ReactiveEvent::GoLost { side, roll, limit } => {
            json!({"kind": "go_lost", "side": sides[side].key, "roll": roll, "limit": limit})
        }
        ReactiveEvent::Passed(side) => json!({"kind": "passed", "side": sides[side].key}),
        ReactiveEvent::Done(side) => json!({"kind": "done", "side": sides[side].key}),
        ReactiveEvent::Closed(arrival) => json!({"kind": "charge", "unit": key(arrival.unit)}),
        ReactiveEvent::Built { side, at } => {
            json!({"kind": "building", "side": sides[side].key, "at": at})
        }
        ReactiveEvent::Lapsed { side, at } => {
            json!({"kind": "building_lapsed", "side": sides[side].key, "at": at})
        }
        ReactiveEvent::Fought(ref combat) => fought(combat, key, setup),
        ReactiveEvent::Limited { side, units } => {
            json!({"kind": "limit", "side": sides[side].key, "limit": units})
        }
        ReactiveEvent::Shaken {
            side,
            ref formation,
        } => {
            json!({"kind": "shaken", "side": sides[side].key, "formation": formation})
        }
        // Bookkeeping, which the film leaves out.
        ReactiveEvent::GoBegan(_)
        | ReactiveEvent::Activated(_)
        | ReactiveEvent::Owes(_)
        | ReactiveEvent::Released(_)
        | ReactiveEvent::Aftermath(_) => Value::Null,
    }
}

fn fought<'a>(combat: &Combat, key: impl Fn(UnitId) -> &'a str, setup: &Setup) -> Value {
    let rules = setup.rules.reactive();
    json!({
        "kind": "battle",
        "battle": combat.name().to_lowercase(),
        "at": combat.at(),
        "targets": combat.attack.targets,
        "attackers": keys(&combat.strengths.attack, &key),
        "defenders": keys(&combat.strengths.defence, &key),
        "odds": combat.strengths.odds().millionths() as f64 / 1e6,
        "column": rules.map(|rules| rules.tables.column_name(combat.column)),
        "dice": combat.dice,
        "roll": combat.roll,
        "result": combat.result.code(),
    })
}

fn keys<'a>(shares: &[Share], key: impl Fn(UnitId) -> &'a str) -> Value {
    shares.iter().map(|share| key(share.unit)).collect()
}
