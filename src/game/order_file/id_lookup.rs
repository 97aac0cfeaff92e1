//! The ids in an order file.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    knowledge::SideView,
    model::UnitId,
    ron_file::{FieldPath, Reader, suggest},
};

/// Turns ids as written into units. An enemy's id gets the same answer as one that does not exist.
pub struct IdLookup<'a> {
    view: &'a SideView,
    pub reader: &'a mut Reader,
    /// Where each field names each unit.
    paths: BTreeMap<(&'static str, UnitId), FieldPath>,
}

impl<'a> IdLookup<'a> {
    pub fn new(view: &'a SideView, reader: &'a mut Reader) -> Self {
        Self {
            view,
            reader,
            paths: BTreeMap::new(),
        }
    }

    /// The unit that is a field's value.
    pub fn one(&mut self, field: &'static str, key: &str) -> Option<UnitId> {
        self.find(field, FieldPath::field(field), key)
    }

    /// The unit that is a key of a field's map.
    pub fn map_key(&mut self, field: &'static str, key: &str) -> Option<UnitId> {
        self.find(field, FieldPath::field(field).then(key), key)
    }

    /// The unit that is the value under a key of a field's map.
    pub fn map_value(&mut self, field: &'static str, key: &str, value: &str) -> Option<UnitId> {
        self.look_up(&FieldPath::field(field).then(key), value)
    }

    /// The units in a field's list.
    pub fn set(&mut self, field: &'static str, keys: &[String]) -> BTreeSet<UnitId> {
        let mut ids = BTreeSet::new();
        for (index, key) in keys.iter().enumerate() {
            let path = FieldPath::field(field).then(index);
            if let Some(id) = self.find(field, path.clone(), key)
                && !ids.insert(id)
            {
                let message = format!("{key:?} is in `{field}` twice");
                self.reader.error(&path, message, "keep one");
            }
        }
        ids
    }

    /// Reports an objection at the place where a field names the unit.
    pub fn refuse(&mut self, field: &'static str, id: UnitId, objection: &str) {
        let path = self.paths.get(&(field, id)).cloned().unwrap_or_default();
        let message = format!("\"{}\" {objection}", self.view.unit(id).profile.key);
        self.reader.error(&path, message, "");
    }

    /// Reports an objection to the decision as a whole.
    pub fn refuse_all(&mut self, objection: &str) {
        self.reader.error(&FieldPath::default(), objection, "");
    }

    fn find(&mut self, field: &'static str, path: FieldPath, key: &str) -> Option<UnitId> {
        let id = self.look_up(&path, key)?;
        self.paths.insert((field, id), path);
        Some(id)
    }

    fn look_up(&mut self, path: &FieldPath, key: &str) -> Option<UnitId> {
        let Some(unit) = self.view.unit_by_key(key) else {
            let own_keys = self.view.units.iter().map(|unit| unit.profile.key.as_str());
            let message = format!("this side has no unit {key:?}");
            self.reader.error(path, message, suggest(key, own_keys));
            return None;
        };
        Some(unit.id)
    }
}
