//! Numbers a side's units, and ties each to its Hq, its parts and its whole by those numbers.

use std::collections::BTreeMap;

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
    for (index, (entry, post)) in entries.iter().zip(numbering.posts()).enumerate() {
        let id = UnitId::new(side, index);
        numbering.check_chain_of_command(entry, post, reader);
        roster.push(numbering.unit(entry, id, post));
    }
    roster
}

/// What follows from a unit's place in the chain of command.
#[derive(Clone, Copy)]
struct Post {
    /// Its own look, with the colours of the nearest Hqs above it that have any.
    look: Look,
    commands_itself: bool,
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

    /// One for each entry. A chain may be thousands long, so each link is followed only once.
    fn posts(&self) -> Vec<Post> {
        let own_post = |entry: &RosterEntry| Post {
            look: entry.unit.profile.look,
            commands_itself: false,
        };
        let mut posts: Vec<Post> = self.entries.iter().map(own_post).collect();
        let mut is_met = vec![false; posts.len()];
        for first in 0..posts.len() {
            let mut chain = Vec::new();
            let mut above = Some(first);
            while let Some(index) = above.filter(|&index| !is_met[index]) {
                is_met[index] = true;
                chain.push(index);
                above = self.hq_of(&self.entries[index]).map(UnitId::index);
            }
            // If it has run into itself, all from there on is a loop.
            for &index in chain.iter().skip_while(|&&index| Some(index) != above) {
                posts[index].commands_itself = true;
            }
            for index in chain.into_iter().rev() {
                if let Some(hq) = above.replace(index) {
                    posts[index].look = posts[index].look.with_colours_of(posts[hq].look);
                }
            }
        }
        posts
    }

    fn check_chain_of_command(&self, entry: &RosterEntry, post: Post, reader: &mut Reader) {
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
        if post.commands_itself {
            reader.error(
                &entry.path.then("hq"),
                format!("the Hq {:?} commands itself", entry.key()),
                "the highest Hq has no `hq`",
            );
        }
    }

    fn unit(&self, entry: &RosterEntry, id: UnitId, post: Post) -> Unit {
        let parts = entry.parts.iter().map(|part| self.ids[part.as_str()]);
        let profile = Profile {
            hq: self.hq_of(entry),
            parts: parts.collect(),
            whole: entry.whole.map(|whole| self.ids[whole]),
            look: post.look,
            ..Profile::clone(&entry.unit.profile)
        };
        Unit {
            id,
            profile: profile.into(),
            ..entry.unit.clone()
        }
    }
}
