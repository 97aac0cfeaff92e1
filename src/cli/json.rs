//! The pieces of JSON that several commands share.

use serde_json::{Value, json};

use crate::{
    knowledge::Contact,
    model::{Boldness, Duty, Feature, Intent, Setup, Side},
};

/// One object with the fields of two. A field that both have takes its value from `more`.
pub fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut object, more) {
        fields.extend(more);
    }
    object
}

/// An object with a field for each side, under its id.
pub fn by_side(setup: &Setup, value: impl Fn(Side) -> Value) -> Value {
    Side::BOTH
        .into_iter()
        .map(|side| (&setup.sides[side].key, value(side)))
        .collect()
}

pub fn contact_json(contact: &Contact) -> Value {
    let mut value = json!({"level": contact.level()});
    if let Some(identity) = contact.identity {
        value["unit_kind"] = json!(identity.kind);
        value["size"] = json!(identity.size.as_f64());
    }
    if let Some(dossier) = &contact.dossier {
        value["id"] = json!(dossier.key);
        value["name"] = json!(dossier.name);
        value["strength"] = json!(dossier.strength);
    }
    value
}

/// A feature, with its kind under the name `field`.
pub fn feature_json(feature: Feature, field: &str, setup: &Setup) -> Value {
    let mut value = json!({field: feature.name().replace(' ', "_")});
    match feature.hexes() {
        [one, other] if one == other => value["at"] = json!(one),
        banks => value["between"] = json!(banks),
    }
    if let Some(owner) = feature.owner() {
        value["side"] = json!(setup.sides[owner].key);
    }
    value
}

pub fn intent_json(intent: &Intent) -> Value {
    let task = match intent {
        Intent::Take { at, .. } => json!({"task": "take", "at": at}),
        Intent::Hold { line, .. } => json!({"task": "hold", "line": line}),
        Intent::Screen { line, .. } => json!({"task": "screen", "line": line}),
        Intent::FallBack { line, .. } => json!({"task": "fall_back", "line": line}),
        Intent::Reserve { at, .. } => json!({"task": "reserve", "at": at}),
        Intent::Manual => return json!({"task": "manual"}),
    };
    let boldness = match intent.boldness() {
        Boldness::Careful => "careful",
        Boldness::Steady => "steady",
        Boldness::Bold => "bold",
    };
    merged(task, json!({"boldness": boldness}))
}

pub fn duty_name(duty: Duty) -> &'static str {
    match duty {
        Duty::Support => "support",
        Duty::StayPut => "stay_put",
    }
}
