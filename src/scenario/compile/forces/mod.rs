//! From a file's units and assets to the two rosters, with every check on them.

mod assets;
mod brigades;
mod fields;
mod numbering;
mod units;

use std::collections::{BTreeMap, BTreeSet};

use super::sides;
use crate::{
    model::{Hex, Map, PerSide, Points, RuleSet, Side, Tables, Unit},
    ron_file::{FieldPath, Reader, suggest},
    scenario::{
        file::{SideFile, TypeFile, UnitFile},
        limits::MOST_UNITS,
    },
};

/// The parts of a scenario that its units are checked against.
pub struct RosterBuilder<'a> {
    pub reader: &'a mut Reader,
    pub map: &'a Map,
    pub tables: &'a Tables,
    pub rules: &'a RuleSet,
    pub stacking: Points,
    pub turns: u16,
    pub types: &'a BTreeMap<String, TypeFile>,
}

/// A unit that has no number yet, and so still names others by their ids in the file.
struct RosterEntry<'a> {
    unit: Unit,
    path: FieldPath,
    hq: Option<&'a str>,
    parts: Vec<String>,
    whole: Option<&'a str>,
}

impl RosterEntry<'_> {
    /// An entry that names no other.
    fn new(unit: Unit, path: FieldPath) -> Self {
        Self {
            unit,
            path,
            hq: None,
            parts: Vec::new(),
            whole: None,
        }
    }

    fn key(&self) -> &str {
        &self.unit.profile.key
    }
}

/// The units that start in one hex.
struct Stack {
    side: Side,
    size: Points,
}

impl RosterBuilder<'_> {
    pub fn build(&mut self, sides: PerSide<&SideFile>) -> Option<PerSide<Vec<Unit>>> {
        let count: usize = sides.0.iter().map(|side| side.unit_ids().count()).sum();
        let path = FieldPath::field("sides");
        if !self.reader.at_most(&path, "units", count, MOST_UNITS) {
            return None;
        }
        let entries = PerSide::from_fn(|side| self.entries(side, sides[side]));
        self.check_ids_and_stacks(&entries);
        let PerSide([first, second]) = entries;
        Some(PerSide([
            numbering::roster(Side::First, first, self.reader),
            numbering::roster(Side::Second, second, self.reader),
        ]))
    }

    fn entries<'a>(&mut self, side: Side, file: &'a SideFile) -> Vec<RosterEntry<'a>> {
        let units_path = sides::path(side).then("units");
        if file.units.is_empty() {
            self.reader.error(
                &units_path,
                format!("the side {:?} has no units", file.id),
                "give it at least one",
            );
        }
        let mut entries = Vec::new();
        for (index, unit) in file.units.iter().enumerate() {
            let mut path = units_path.then(index);
            if let Some(name) = &unit.type_name {
                // A fault in a value that comes from the type is shown at the type.
                path = path.or_else(FieldPath::field("types").then(name));
            }
            self.add_unit(side, unit, path, &mut entries);
        }
        brigades::share_colours(&mut entries);
        for (index, asset) in file.assets.iter().enumerate() {
            let path = sides::path(side).then("assets").then(index);
            let asset = self.asset(side, asset, &path);
            entries.push(RosterEntry::new(asset, path));
        }
        entries
    }

    /// Adds the unit, and then any parts that it splits into.
    fn add_unit<'a>(
        &mut self,
        side: Side,
        file: &'a UnitFile,
        path: FieldPath,
        entries: &mut Vec<RosterEntry<'a>>,
    ) {
        let filled = self.filled_from_type(file, &path);
        match self.rules {
            RuleSet::Wego => {
                let unit = self.wego_unit(side, &filled, &path);
                let parts = self.parts(&unit, filled.parts.unwrap_or(1), &path);
                entries.push(RosterEntry {
                    hq: file.hq.as_deref(),
                    parts: parts.iter().map(|part| part.profile.key.clone()).collect(),
                    ..RosterEntry::new(unit, path.clone())
                });
                for part in parts {
                    entries.push(RosterEntry {
                        hq: file.hq.as_deref(),
                        whole: Some(&file.id),
                        ..RosterEntry::new(part, path.clone())
                    });
                }
            }
            RuleSet::Reactive(rules) => {
                let brigade = self.brigade(side, &filled, &rules.tables, &path);
                entries.push(RosterEntry::new(brigade, path));
            }
        }
    }

    fn filled_from_type(&mut self, file: &UnitFile, path: &FieldPath) -> UnitFile {
        let filled = file.filled_from(self.types);
        if let Some(name) = &file.type_name
            && !self.types.contains_key(name)
        {
            self.reader.error(
                &path.then("type"),
                format!("there is no type {name:?} in `types`"),
                suggest(name, self.types.keys().map(String::as_str)),
            );
        } else if filled.kind.is_none() {
            self.reader.error(
                path,
                "`kind` is missing",
                "add it inside these brackets, or name a `type` that has one",
            );
        }
        filled
    }

    fn check_ids_and_stacks(&mut self, entries: &PerSide<Vec<RosterEntry>>) {
        let mut keys = BTreeSet::new();
        let mut stacks = BTreeMap::new();
        for entry in entries.0.iter().flatten() {
            let key = entry.key();
            if !keys.insert(key) {
                self.reader.error(
                    &entry.path.then("id"),
                    format!("the id {key:?} is used twice"),
                    "ids are unique across both sides, parts included",
                );
            }
            self.add_to_stack(entry, &mut stacks);
        }
    }

    fn add_to_stack(&mut self, entry: &RosterEntry, stacks: &mut BTreeMap<Hex, Stack>) {
        let unit = &entry.unit;
        let Some(at) = unit.at() else {
            return;
        };
        let stack = stacks.entry(at).or_insert(Stack {
            side: unit.side(),
            size: Points(0),
        });
        stack.size = stack.size + unit.profile.size;
        let key = entry.key();
        let limit = self.stacking;
        if stack.side != unit.side() {
            self.reader.error(
                &entry.path.then("at"),
                format!("{key:?} shares {at} with the enemy"),
                "a hex holds one side only",
            );
        } else if stack.size > limit {
            self.reader.error(
                &entry.path.then("at"),
                format!("{key:?} overstacks {at}"),
                format!("a hex holds {limit} points of size; move a unit or raise `stacking`"),
            );
        }
    }
}
