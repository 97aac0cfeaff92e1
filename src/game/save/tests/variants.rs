//! Every variant of every saved enum is in some frozen game, so that its loading is tested.

use std::{collections::BTreeSet, slice};

use serde_json::Value;

use super::{
    frozen,
    schema::{definition, schema_of},
    unpacked,
};
use crate::game::{TurnRecord, save::Body};

struct Variant<'a> {
    name: &'a str,
    /// The schema of its fields, or null if it has none.
    fields: &'a Value,
}

/// An enum's variants. Empty for any other type.
fn variants(schema: &Value) -> Vec<Variant<'_>> {
    let Some(choices) = schema["oneOf"].as_array() else {
        return unit_variants(schema);
    };
    let mut variants = Vec::new();
    for choice in choices {
        variants.extend(unit_variants(choice));
        if let Some(properties) = choice["properties"].as_object() {
            for (name, fields) in properties {
                variants.push(Variant { name, fields });
            }
        }
    }
    variants
}

/// The variants without fields, which are saved as plain strings.
fn unit_variants(schema: &Value) -> Vec<Variant<'_>> {
    let names = match schema["enum"].as_array() {
        Some(names) => names.as_slice(),
        None => slice::from_ref(&schema["const"]),
    };
    names
        .iter()
        .filter_map(Value::as_str)
        .map(|name| Variant {
            name,
            fields: &Value::Null,
        })
        .collect()
}

/// The variant that a value is, if it is of an enum.
fn variant_of<'a>(schema: &'a Value, value: &Value) -> Option<Variant<'a>> {
    let name = match value {
        Value::String(name) => name,
        Value::Object(fields) => fields.keys().next()?,
        _ => return None,
    };
    variants(schema)
        .into_iter()
        .find(|variant| variant.name == name)
}

/// The schema of one field of a struct, or of one value of a map.
fn field_schema<'a>(schema: &'a Value, key: &str) -> &'a Value {
    if let Some(field) = schema["properties"].get(key) {
        return field;
    }
    if let Some(patterns) = schema["patternProperties"].as_object()
        && let Some(field) = patterns.values().next()
    {
        return field;
    }
    &schema["additionalProperties"]
}

/// The variants that no value has used so far.
struct UnusedVariants<'a> {
    root: &'a Value,
    /// Each is like `#/$defs/Side::First`.
    names: BTreeSet<String>,
}

impl<'a> UnusedVariants<'a> {
    fn all(root: &'a Value) -> Self {
        let mut names = BTreeSet::new();
        for (type_name, schema) in root["$defs"].as_object().unwrap() {
            for variant in variants(schema) {
                names.insert(format!("#/$defs/{type_name}::{}", variant.name));
            }
        }
        Self { root, names }
    }

    /// Removes every variant that a value uses, however deep inside it.
    fn remove_used(&mut self, schema: &Value, value: &Value) {
        if let Some(reference) = schema["$ref"].as_str() {
            self.remove_used_by_type(reference, value);
            return;
        }
        if let Some(choices) = schema["anyOf"].as_array() {
            for choice in choices {
                self.remove_used(choice, value);
            }
        }
        if let Some(items) = value.as_array() {
            for (index, item) in items.iter().enumerate() {
                let item_schema = schema["prefixItems"].get(index).unwrap_or(&schema["items"]);
                self.remove_used(item_schema, item);
            }
        }
        if let Some(fields) = value.as_object() {
            for (key, field) in fields {
                self.remove_used(field_schema(schema, key), field);
            }
        }
    }

    fn remove_used_by_type(&mut self, reference: &str, value: &Value) {
        let schema = definition(self.root, reference);
        match variant_of(schema, value) {
            Some(variant) => {
                self.names.remove(&format!("{reference}::{}", variant.name));
                self.remove_used(variant.fields, &value[variant.name]);
            }
            None => self.remove_used(schema, value),
        }
    }
}

#[test]
fn the_frozen_games_between_them_use_every_saved_variant() {
    let root = schema_of::<Body<TurnRecord>>();
    let mut unused = UnusedVariants::all(&root);
    let found = unused.names.len();
    assert!(found > 250, "only {found} variants were found");
    for path in frozen::paths() {
        unused.remove_used(&root, &unpacked(&frozen::open(&path)));
    }
    assert_eq!(
        unused.names,
        BTreeSet::new(),
        "freeze a game that uses these"
    );
}
