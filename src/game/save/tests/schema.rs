//! The saved types are a file format. These tests notice when they change, and when no frozen game uses a variant.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::{frozen, unpacked};
use crate::game::{
    TurnRecord,
    save::{Body, FORMAT, Header},
};

/// The JSON Schema of a type as it is written, with the types inside it under `$defs`.
fn schema_of<T: schemars::JsonSchema>() -> Value {
    SchemaSettings::draft2020_12()
        .for_serialize()
        .into_generator()
        .into_root_schema_for::<T>()
        .to_value()
}

fn definition<'a>(root: &'a Value, reference: &str) -> &'a Value {
    root.pointer(reference.trim_start_matches('#')).unwrap()
}

/// A schema as one line for each leaf. It has no comments and no names of types, which are free to change: a type is
/// spelt out where it is first met, and goes by that place afterwards.
struct Outline<'a> {
    root: &'a Value,
    first_met: BTreeMap<&'a str, String>,
    lines: String,
}

impl<'a> Outline<'a> {
    fn of(root: &'a Value, name: &str) -> String {
        let mut outline = Self {
            root,
            first_met: BTreeMap::new(),
            lines: String::new(),
        };
        outline.walk(root, name);
        outline.lines
    }

    fn walk(&mut self, schema: &'a Value, place: &str) {
        for (keyword, value) in schema.as_object().into_iter().flatten() {
            match (keyword.as_str(), value) {
                ("$ref", Value::String(reference)) => self.follow(reference, place),
                ("properties" | "patternProperties", Value::Object(fields)) => {
                    for (field, schema) in fields {
                        self.walk(schema, &format!("{place}.{field}"));
                    }
                }
                ("oneOf" | "anyOf", Value::Array(choices)) => {
                    for choice in choices {
                        self.walk(choice, place);
                    }
                }
                ("prefixItems", Value::Array(items)) => {
                    for (index, item) in items.iter().enumerate() {
                        self.walk(item, &format!("{place}.{index}"));
                    }
                }
                ("items" | "additionalProperties", _) => self.walk(value, &format!("{place}[]")),
                ("enum", Value::Array(words)) => {
                    for word in words {
                        self.lines += &format!("{place} const {word}\n");
                    }
                }
                ("type", Value::String(kind))
                    if kind == "object" || kind == "array" || kind == "integer" => {}
                ("type", _) if schema.get("enum").or(schema.get("const")).is_some() => {}
                ("type" | "const" | "format" | "maxItems", _) => {
                    self.lines += &format!("{place} {keyword} {value}\n")
                }
                _ => {}
            }
        }
    }

    fn follow(&mut self, reference: &'a str, place: &str) {
        match self.first_met.get(reference) {
            Some(first) => self.lines += &format!("{place} as {first}\n"),
            None => {
                self.first_met.insert(reference, place.to_owned());
                self.walk(definition(self.root, reference), place);
            }
        }
    }
}

#[test]
fn the_saved_types_are_those_of_this_format() {
    let outline = Outline::of(&schema_of::<Header>(), "header")
        + &Outline::of(&schema_of::<Body<TurnRecord>>(), "game");
    let name = format!("schema-{FORMAT}.txt");
    if fs::read_to_string(frozen::folder().join(&name))
        .ok()
        .as_ref()
        != Some(&outline)
    {
        let actual = std::env::temp_dir().join(&name);
        fs::write(&actual, outline).unwrap();
        panic!(
            "the saved types are now as in {}, and not as in tests/frozen/{name}. Raise FORMAT, as docs/architecture.md says",
            actual.display()
        );
    }
}

/// An enum's variants by name, each with the schema of its fields. Empty for any other type.
fn variants(schema: &Value) -> Vec<(&str, &Value)> {
    let choices = schema["oneOf"]
        .as_array()
        .map_or(std::slice::from_ref(schema), Vec::as_slice);
    let mut variants = Vec::new();
    for choice in choices {
        let words = choice["enum"]
            .as_array()
            .map_or(std::slice::from_ref(&choice["const"]), Vec::as_slice);
        variants.extend(
            words
                .iter()
                .filter_map(Value::as_str)
                .map(|word| (word, &Value::Null)),
        );
        if schema["oneOf"].is_array() {
            let tagged = choice["properties"].as_object().into_iter().flatten();
            variants.extend(tagged.map(|(tag, fields)| (tag.as_str(), fields)));
        }
    }
    variants
}

/// Strikes every variant that a value uses from `unused`.
fn strike_variants(
    root: &Value,
    schema: &Value,
    value: &Value,
    unused: &mut BTreeSet<(String, String)>,
) {
    if let Some(reference) = schema["$ref"].as_str() {
        let schema = definition(root, reference);
        let tag = value.as_str().or(value
            .as_object()
            .and_then(|fields| fields.keys().next())
            .map(String::as_str));
        return match variants(schema)
            .into_iter()
            .find(|&(name, _)| Some(name) == tag)
        {
            Some((name, fields)) => {
                unused.remove(&(reference.to_owned(), name.to_owned()));
                strike_variants(root, fields, &value[name], unused);
            }
            None => strike_variants(root, schema, value, unused),
        };
    }
    for choice in schema["anyOf"].as_array().into_iter().flatten() {
        strike_variants(root, choice, value, unused);
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        strike_variants(
            root,
            schema["prefixItems"].get(index).unwrap_or(&schema["items"]),
            item,
            unused,
        );
    }
    for (key, field) in value.as_object().into_iter().flatten() {
        let by_pattern = schema["patternProperties"]
            .as_object()
            .and_then(|patterns| patterns.values().next());
        let field_schema = schema["properties"]
            .get(key)
            .or(by_pattern)
            .unwrap_or(&schema["additionalProperties"]);
        strike_variants(root, field_schema, field, unused);
    }
}

#[test]
fn the_frozen_games_between_them_use_every_saved_variant() {
    let root = schema_of::<Body<TurnRecord>>();
    let definitions: &Map<String, Value> = root["$defs"].as_object().unwrap();
    let mut unused = BTreeSet::new();
    for (name, schema) in definitions {
        unused.extend(
            variants(schema)
                .into_iter()
                .map(|(variant, _)| (format!("#/$defs/{name}"), variant.to_owned())),
        );
    }
    assert!(
        unused.len() > 250,
        "only {} variants were found",
        unused.len()
    );
    for path in frozen::paths() {
        strike_variants(&root, &root, &unpacked(&frozen::open(&path)), &mut unused);
    }
    assert_eq!(json!(unused), json!([]), "freeze a game that uses these");
}
