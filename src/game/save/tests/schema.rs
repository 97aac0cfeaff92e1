//! The saved types are a file format. This test notices when they change.

use std::{collections::BTreeMap, fs};

use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::frozen;
use crate::game::{
    TurnRecord,
    save::{Body, FORMAT, Header},
};

/// The JSON Schema of a type as it is written, with the types inside it under `$defs`.
pub(super) fn schema_of<T: schemars::JsonSchema>() -> Value {
    SchemaSettings::draft2020_12()
        .for_serialize()
        .into_generator()
        .into_root_schema_for::<T>()
        .to_value()
}

/// The schema that a `$ref` points to.
pub(super) fn definition<'a>(root: &'a Value, reference: &str) -> &'a Value {
    root.pointer(reference.trim_start_matches('#')).unwrap()
}

/// A schema as one line for each leaf. It has no comments and no names of types, which are free to
/// change: a type is spelt out where it is first met, and goes by that path afterwards.
struct FlatSchema<'a> {
    root: &'a Value,
    /// The path at which each `$ref` was first met.
    first_met: BTreeMap<&'a str, String>,
    lines: String,
}

impl<'a> FlatSchema<'a> {
    fn text(root: &'a Value, name: &str) -> String {
        let mut flat = Self {
            root,
            first_met: BTreeMap::new(),
            lines: String::new(),
        };
        flat.add_schema(root, name);
        flat.lines
    }

    fn add_schema(&mut self, schema: &'a Value, path: &str) {
        let Some(keywords) = schema.as_object() else {
            return;
        };
        for (keyword, value) in keywords {
            if keyword != "type" || !is_type_implied(schema) {
                self.add_keyword(keyword, value, path);
            }
        }
    }

    fn add_keyword(&mut self, keyword: &str, value: &'a Value, path: &str) {
        match (keyword, value) {
            ("$ref", Value::String(reference)) => self.add_reference(reference, path),
            ("properties" | "patternProperties", Value::Object(fields)) => {
                for (field, schema) in fields {
                    self.add_schema(schema, &format!("{path}.{field}"));
                }
            }
            ("oneOf" | "anyOf", Value::Array(choices)) => {
                for choice in choices {
                    self.add_schema(choice, path);
                }
            }
            ("prefixItems", Value::Array(items)) => {
                for (index, item) in items.iter().enumerate() {
                    self.add_schema(item, &format!("{path}.{index}"));
                }
            }
            ("items" | "additionalProperties", _) => self.add_schema(value, &format!("{path}[]")),
            ("enum", Value::Array(words)) => {
                for word in words {
                    self.lines += &format!("{path} const {word}\n");
                }
            }
            ("type" | "const" | "format" | "maxItems", _) => {
                self.lines += &format!("{path} {keyword} {value}\n");
            }
            _ => {}
        }
    }

    fn add_reference(&mut self, reference: &'a str, path: &str) {
        match self.first_met.get(reference) {
            Some(first) => self.lines += &format!("{path} as {first}\n"),
            None => {
                self.first_met.insert(reference, path.to_owned());
                self.add_schema(definition(self.root, reference), path);
            }
        }
    }
}

/// Whether the lines for a schema's fields, items, format or values already show its type.
fn is_type_implied(schema: &Value) -> bool {
    matches!(
        schema["type"].as_str(),
        Some("object" | "array" | "integer")
    ) || schema.get("enum").is_some()
        || schema.get("const").is_some()
}

#[test]
fn the_saved_types_are_those_of_this_format() {
    let header = FlatSchema::text(&schema_of::<Header>(), "header");
    let body = FlatSchema::text(&schema_of::<Body<TurnRecord>>(), "game");
    let actual = header + &body;
    let name = format!("schema-{FORMAT}.txt");
    let expected = fs::read_to_string(frozen::folder().join(&name)).unwrap_or_default();
    if actual != expected {
        let path = std::env::temp_dir().join(&name);
        fs::write(&path, actual).unwrap();
        panic!(
            "the saved types are now as in {}, and not as in tests/frozen/{name}. \
             Raise FORMAT, as docs/architecture.md says",
            path.display()
        );
    }
}
