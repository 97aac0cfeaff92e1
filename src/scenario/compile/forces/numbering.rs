//! Numbers a side's units, and ties each to its Hq, its parts and its whole by those numbers.

use std::{collections::BTreeMap, iter};

use super::RosterEntry;
use crate::{
    model::{Kind, Look, Profile, Side, Unit, UnitId},
    ron_file::{Reader, suggest},
};

/// Units are numbered in the order of their ids, so that nothing can depend on their order in the
/// file.
pub fn roster(side: Side, mut entries: Vec<RosterEntry>, reader: &mut Reader) -> Vec<Unit> {
    entries.sort_by(|one, other| one.key().cmp(other.key()));
    let numbering = Numbering::new(side, &entries);
    let mut roster = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let id = UnitId::new(side, index);
        numbering.check_chain_of_command(entry, id, reader);
        roster.push(numbering.unit(entry, id));
    }
    roster
}

struct Numbering<'a> {
    entries: &'a [RosterEntry<'a>],
    ids: BTreeMap<&'a str, UnitId>,
    hq_keys: Vec<&'a str>,
}

impl<'a> Numbering<'a> {
    fn new(side: Side, entries: &'a [RosterEntry<'a>]) -> Self {
        let mut ids = BTreeMap::new();
        let mut hq_keys = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            ids.insert(entry.key(), UnitId::new(side, index));
            if entry.unit.kind() == Kind::Hq {
                hq_keys.push(entry.key());
            }
        }
        Self {
            entries,
            ids,
            hq_keys,
        }
    }

    /// `None` if the entry names no Hq, or names something that is not an Hq of this side.
    fn hq_of(&self, entry: &RosterEntry) -> Option<UnitId> {
        let id = *self.ids.get(entry.hq?)?;
        let is_hq = self.entries[id.index()].unit.kind() == Kind::Hq;
        is_hq.then_some(id)
    }

    /// From its own Hq upwards. The chain may run into a loop, so its length is limited.
    fn superiors(&self, entry: &RosterEntry) -> impl Iterator<Item = UnitId> {
        let above = |hq: &UnitId| self.hq_of(&self.entries[hq.index()]);
        iter::successors(self.hq_of(entry), above).take(self.hq_keys.len())
    }

    /// Its own look, with the colours of the nearest Hqs above it that have any.
    fn look(&self, entry: &RosterEntry) -> Look {
        self.superiors(entry)
            .map(|hq| self.entries[hq.index()].unit.profile.look)
            .fold(entry.unit.profile.look, Look::with_colours_of)
    }

    fn check_chain_of_command(&self, entry: &RosterEntry, id: UnitId, reader: &mut Reader) {
        let hq = self.hq_of(entry);
        // A part has the Hq of its whole, where any fault is reported.
        if let Some(name) = entry.hq
            && hq.is_none()
            && entry.whole.is_none()
        {
            reader.error(
                &entry.path.then("hq"),
                format!("{name:?} is not an Hq of this side"),
                suggest(name, self.hq_keys.iter().copied()),
            );
        }
        if self.superiors(entry).any(|hq| hq == id) {
            reader.error(
                &entry.path.then("hq"),
                format!("the Hq {:?} commands itself", entry.key()),
                "the highest Hq has no `hq`",
            );
        }
    }

    fn unit(&self, entry: &RosterEntry, id: UnitId) -> Unit {
        let parts = entry.parts.iter().map(|part| self.ids[part.as_str()]);
        let profile = Profile {
            hq: self.hq_of(entry),
            parts: parts.collect(),
            whole: entry.whole.map(|whole| self.ids[whole]),
            look: self.look(entry),
            ..Profile::clone(&entry.unit.profile)
        };
        Unit {
            id,
            profile: profile.into(),
            ..entry.unit.clone()
        }
    }
}
