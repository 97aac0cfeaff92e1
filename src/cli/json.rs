//! The pieces of JSON that `show` and `film` share.

use serde_json::{Value, json};

use crate::{
    knowledge::Contact,
    model::{Feature, Setup},
};

pub fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut object, more) {
        fields.extend(more);
    }
    object
}

pub fn contact_json(contact: &Contact) -> Value {
    let mut value = json!({"level": contact.level()});
    if let Some(identity) = contact.identity {
        (value["unit_kind"], value["size"]) = (json!(identity.kind), json!(identity.size.as_f64()));
    }
    if let Some(dossier) = &contact.dossier {
        (value["id"], value["name"], value["strength"]) = (
            json!(dossier.key),
            json!(dossier.name),
            json!(dossier.strength),
        );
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
