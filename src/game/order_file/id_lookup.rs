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
    field_paths: BTreeMap<(&'static str, UnitId), FieldPath>,
}

impl<'a> IdLookup<'a> {
    pub fn new(view: &'a SideView, reader: &'a mut Reader) -> Self {
        Self {
            view,
            reader,
            field_paths: BTreeMap::new(),
        }
    }

    /// Where a field of the file names a unit.
    pub fn path_of(&self, field: &'static str, unit: UnitId) -> FieldPath {
        self.field_paths
            .get(&(field, unit))
            .cloned()
            .unwrap_or_default()
    }

    pub fn one(&mut self, field: &'static str, key: &str) -> Option<UnitId> {
        self.find(
            field,
            &FieldPath::default().then(field),
            key,
            &mut BTreeSet::new(),
        )
    }

    pub fn refuse(&mut self, field_path: &FieldPath, id: UnitId, objection: &str) {
        self.reader.error(
            field_path,
            format!("\"{}\" {objection}", self.view.unit(id).profile.key),
            "",
        );
    }

    fn find(
        &mut self,
        field: &'static str,
        field_path: &FieldPath,
        key: &str,
        seen: &mut BTreeSet<UnitId>,
    ) -> Option<UnitId> {
        let Some(id) = self.view.unit_by_key(key).map(|unit| unit.id) else {
            let own = self.view.units.iter().map(|unit| unit.profile.key.as_str());
            self.reader.error(
                field_path,
                format!("this side has no unit {key:?}"),
                suggest(key, own),
            );
            return None;
        };
        if !seen.insert(id) {
            self.reader.error(
                field_path,
                format!("{key:?} is in `{field}` twice"),
                "keep one",
            );
        }
        self.field_paths.insert((field, id), field_path.clone());
        Some(id)
    }

    pub fn set(&mut self, field: &'static str, keys: &[String]) -> BTreeSet<UnitId> {
        let mut ids = BTreeSet::new();
        for (index, key) in keys.iter().enumerate() {
            self.find(
                field,
                &FieldPath::default().then(field).then(index),
                key,
                &mut ids,
            );
        }
        ids
    }

    pub fn entries<T>(
        &mut self,
        field: &'static str,
        entries: Vec<(String, T)>,
    ) -> Vec<(UnitId, FieldPath, T)> {
        let mut seen = BTreeSet::new();
        let found = entries.into_iter().filter_map(|(key, value)| {
            let field_path = FieldPath::default().then(field).then(&key);
            Some((
                self.find(field, &field_path, &key, &mut seen)?,
                field_path,
                value,
            ))
        });
        found.collect()
    }
}
