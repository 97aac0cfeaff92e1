//! Ghosts: where a side last saw the enemies that it has lost, and when those marks are removed.
//!
//! Rulebook: "Fog of war" in docs/rules-wego.md.

use std::collections::BTreeMap;

use super::{Intel, battlefield::Battlefield, contacts::RECOGNITION_RANGE, sight::Exposure};
use crate::{
    knowledge::{Contact, ContactId, News, Report},
    model::{Hex, Side, UnitId},
};

/// A ghost in a hex that is seen to be empty goes as the turn this many after its own begins.
const TURNS_TO_FADE: u16 = 3;

/// One side's ghosts by hex, each with the unit that left it if the referee still knows. Some may
/// have been removed since.
#[derive(Default)]
pub(super) struct GhostIndex(BTreeMap<Hex, BTreeMap<ContactId, Option<UnitId>>>);

impl GhostIndex {
    pub(super) fn of(intel: &Intel) -> Self {
        let units: BTreeMap<ContactId, UnitId> = intel
            .contact_of
            .iter()
            .map(|(&unit, &number)| (number, unit))
            .collect();
        let mut index = Self::default();
        for (&number, contact) in &intel.knowledge.contacts {
            index.note(number, contact, units.get(&number).copied());
        }
        index
    }

    pub(super) fn note(&mut self, number: ContactId, contact: &Contact, unit: Option<UnitId>) {
        if !contact.is_live() {
            self.0.entry(contact.at).or_default().insert(number, unit);
        }
    }

    fn numbers_at(&self, hex: Hex) -> impl Iterator<Item = ContactId> {
        self.0
            .get(&hex)
            .into_iter()
            .flat_map(|ghosts| ghosts.keys().copied())
    }

    fn take_unit(&mut self, hex: Hex, number: ContactId) -> Option<UnitId> {
        self.0.get_mut(&hex)?.remove(&number)?
    }
}

impl Battlefield<'_, '_> {
    /// A fresh sighting replaces any other ghost in its hex, and a blip's ghost next to it.
    pub(super) fn replace_ghosts(&mut self, sighted: UnitId, contact: &Contact) {
        let side = sighted.side().enemy();
        let is_anonymous = self.setup().edition.has_anonymous_contacts();
        if is_anonymous && !self.is_recognised(sighted, contact.at) {
            self.situation.intel[side].contact_of.remove(&sighted);
        }
        let mut replaced = Vec::new();
        for (number, _) in self.ghosts_at(side, contact.at) {
            replaced.push(number);
        }
        if is_anonymous {
            for (_, hex) in self.setup().map.neighbours(contact.at) {
                let blips = self
                    .ghosts_at(side, hex)
                    .filter(|(_, ghost)| ghost.is_blip());
                replaced.extend(blips.map(|(number, _)| number));
            }
        }
        let own_number = self.contact_number(sighted);
        for number in replaced {
            if Some(number) != own_number {
                self.remove_ghost(side, number);
            }
        }
    }

    /// Whether the enemy can tell that a unit in this hex is the one that it has a contact for.
    fn is_recognised(&self, id: UnitId, at: Hex) -> bool {
        self.contact_of(id).is_some_and(|(_, contact)| {
            contact.is_live()
                || (!contact.is_blip() && contact.at.distance(at) <= RECOGNITION_RANGE)
        })
    }

    /// Once a unit is known by name, a ghost of that name is out of date.
    pub(super) fn remove_ghosts_of(&mut self, id: UnitId) {
        let is_known = self
            .live_contact_of(id)
            .is_some_and(|(_, contact)| contact.dossier.is_some());
        if is_known || !self.setup().edition.has_anonymous_contacts() {
            return;
        }
        let side = id.side().enemy();
        if self.live_contact_of(id).is_none() {
            self.situation.intel[side].contact_of.remove(&id);
        }
        let key = &self.unit(id).profile.key;
        let namesakes = self.ghosts_where(side, |ghost| is_named(ghost, key));
        for number in namesakes {
            self.remove_ghost(side, number);
        }
    }

    /// A unit that is found again far off leaves its ghost behind, so ghosts must fade by what
    /// their side can see.
    pub fn fade_ghosts(&mut self, coming_turn: u16) {
        if self.skips_reports() || !self.setup().edition.has_anonymous_contacts() {
            return;
        }
        for side in Side::BOTH {
            let faded = self.ghosts_where(side, |ghost| {
                is_old(ghost, coming_turn) && self.can_see_troops(side, ghost.at, Exposure::Quiet)
            });
            for number in faded {
                self.remove_ghost(side, number);
            }
        }
    }

    fn ghosts_at(&self, side: Side, hex: Hex) -> impl Iterator<Item = (ContactId, &Contact)> {
        let contacts = &self.situation().intel[side].knowledge.contacts;
        self.spotting.ghosts[side]
            .numbers_at(hex)
            .filter_map(|number| Some((number, contacts.get(&number)?)))
            .filter(move |(_, contact)| contact.at == hex && !contact.is_live())
    }

    fn ghosts_where(&self, side: Side, keep: impl Fn(&Contact) -> bool) -> Vec<ContactId> {
        let contacts = &self.situation().intel[side].knowledge.contacts;
        contacts
            .iter()
            .filter(|(_, contact)| !contact.is_live() && keep(contact))
            .map(|(&number, _)| number)
            .collect()
    }

    fn remove_ghost(&mut self, side: Side, number: ContactId) {
        let intel = &mut self.situation.intel[side];
        let Some(ghost) = intel.knowledge.contacts.get(&number).cloned() else {
            return;
        };
        if let Some(unit) = self.spotting.ghosts[side].take_unit(ghost.at, number)
            && intel.contact_of.get(&unit) == Some(&number)
        {
            intel.contact_of.remove(&unit);
        }
        self.report(side, Report::Contact(number, ghost, News::Regrouped));
    }
}

fn is_named(ghost: &Contact, key: &str) -> bool {
    match &ghost.dossier {
        Some(dossier) => dossier.key == key,
        None => false,
    }
}

fn is_old(ghost: &Contact, coming_turn: u16) -> bool {
    match ghost.lost {
        Some((turn, _)) => coming_turn.saturating_sub(turn) >= TURNS_TO_FADE,
        None => false,
    }
}
