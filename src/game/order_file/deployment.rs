//! Order files before the first turn: where a side places its units.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::id_lookup::IdLookup;
use crate::{
    knowledge::SideView,
    model::{Hex, Placing},
};

#[derive(Default, Deserialize)]
#[serde(rename = "Deploy", default, deny_unknown_fields)]
pub struct DeployFile {
    at: BTreeMap<String, Hex>,
}

impl DeployFile {
    pub fn into_placing(self, view: &SideView, lookup: &mut IdLookup) -> Placing {
        lookup.reader.refuse_repeated_keys();
        let mut placing = Placing::new();
        for (key, hex) in self.at {
            if let Some(id) = lookup.map_key("at", &key) {
                placing.insert(id, hex);
            }
        }
        for refusal in view.placing_refusals(&placing) {
            lookup.refuse("at", refusal.unit, &refusal.objection.to_string());
        }
        placing
    }
}
