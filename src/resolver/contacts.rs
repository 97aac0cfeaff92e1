//! Keeping each side's contacts true to what it sees.

use super::battlefield::Battlefield;
use crate::{
    knowledge::{Contact, Dossier, Identity, News},
    model::{Hex, Side, Unit, UnitId},
};

/// A lost unit is taken for the same one if it is picked up within this many hexes.
pub(super) const RECOGNITION_RANGE: u32 = 1;

/// What a side is to be told of one enemy unit.
struct Update {
    unit: UnitId,
    contact: Contact,
    news: News,
}

impl Battlefield<'_, '_> {
    pub(super) fn look_for_enemies(&mut self, side: Side, dirty: &[UnitId]) {
        let mut enemies: Vec<UnitId> = dirty
            .iter()
            .copied()
            .filter(|id| id.side() != side)
            .collect();
        self.reassign_blips(&mut enemies);
        let mut updates: Vec<Update> = enemies
            .iter()
            .filter_map(|&id| self.update_on(self.unit(id)))
            .collect();
        // By what is seen, never by id, which would betray the enemy's roster.
        updates.sort_by_cached_key(|update| {
            let number = self.contact_of(update.unit).map(|(number, _)| number);
            let is_fresh = update.news == News::Sighted;
            (
                is_fresh,
                update.contact.is_blip(),
                update.contact.clone(),
                number.is_none(),
                number,
            )
        });
        let mut moved_blips = Vec::new();
        for Update {
            unit,
            contact,
            news,
        } in updates
        {
            // One piece of news can lead to another at the next look.
            self.spotting.mark_dirty(&[unit]);
            match news {
                // A side that merely detects something in a hex cannot count it, so such a hex gets one contact.
                News::Sighted if contact.is_blip() && self.sees_enemy_at(side, contact.at) => {
                    continue;
                }
                News::Sighted => self.replace_ghosts(unit, &contact),
                News::Moved { .. } if contact.is_blip() => {
                    moved_blips.push((unit, contact.clone()))
                }
                _ => {}
            }
            self.report_contact(unit, contact, news);
        }
        for (unit, blip) in moved_blips {
            if self.live_contacts_in(blip.at) > 1 {
                self.report_contact(unit, blip, News::Regrouped);
            }
        }
    }

    fn live_contacts_in(&self, hex: Hex) -> usize {
        let contacts = self
            .stack(hex)
            .iter()
            .filter_map(|&id| self.live_contact_of(id));
        contacts.filter(|(_, contact)| contact.at == hex).count()
    }

    /// Whether the enemy would see a unit if it stood in this hex.
    fn is_visible(&self, id: UnitId, at: Hex) -> bool {
        self.can_see_troops(id.side().enemy(), at, self.sight(id).exposed)
    }

    /// A blip stands for whatever is in its hex. The referee ties it to one unit there, and ties it to another when
    /// that one leaves, splits or hides, so that nothing is seen to change. Those others are added to `enemies`.
    fn reassign_blips(&mut self, enemies: &mut Vec<UnitId>) {
        let mut handovers = Vec::new();
        for &id in enemies.iter() {
            let Some((_, contact)) = self.live_contact_of(id) else {
                continue;
            };
            if self.unit(id).at() != Some(contact.at) || !self.is_visible(id, contact.at) {
                handovers.extend(self.next_under_blip(id).map(|heir| (id, heir)));
            }
        }
        for (id, heir) in handovers {
            self.reassign_contact(id, heir);
            if !enemies.contains(&heir) {
                enemies.push(heir);
            }
        }
    }

    /// Another unit that the blip of this one stands for too.
    pub(super) fn next_under_blip(&self, id: UnitId) -> Option<UnitId> {
        let (_, contact) = self.live_contact_of(id)?;
        if !contact.is_blip() || !self.setup().edition.has_anonymous_contacts() {
            return None;
        }
        let mut friends = self
            .stack(contact.at)
            .iter()
            .copied()
            .filter(|other| other.side() == id.side());
        friends.find(|&other| {
            self.live_contact_of(other).is_none() && self.is_visible(other, contact.at)
        })
    }

    /// What has changed in the enemy's picture of a unit.
    fn update_on(&self, unit: &Unit) -> Option<Update> {
        let update = |contact, news| {
            Some(Update {
                unit: unit.id,
                contact,
                news,
            })
        };
        let before = self.contact_of(unit.id).map(|(_, contact)| contact);
        let live = before.filter(|contact| contact.is_live());
        let at = unit.at().or(live.map(|contact| contact.at))?;
        if !self.is_visible(unit.id, at) {
            let lost = Some((self.situation().turn, self.stamp().slice()));
            return update(
                Contact {
                    lost,
                    ..live?.clone()
                },
                News::Lost,
            );
        }
        if unit.at().is_none() {
            return update(live?.clone(), News::Regrouped);
        }
        let remembered = before.filter(|contact| contact.at.distance(at) <= RECOGNITION_RANGE);
        let spotters = self.spotting.spotters_of(unit.side().enemy(), at);
        let is_identified = spotters.close > 0
            || spotters.scouts > 0
            || remembered.is_some_and(|contact| !contact.is_blip());
        let news = match (live, self.sight(unit.id).last_step) {
            (Some(contact), Some((from, why))) if contact.at == from && from != at => {
                News::Moved { from, why }
            }
            (Some(contact), _) if contact.at != at => News::Sighted,
            (Some(contact), _)
                if is_identified == contact.is_blip() || self.has_new_trenches(unit, contact) =>
            {
                News::Studied
            }
            (Some(_), _) => return None,
            (None, _) => News::Sighted,
        };
        let dossier = if self.setup().fog {
            remembered.and_then(|contact| dossier_moved_to(contact, at))
        } else {
            Some(dossier(unit))
        };
        update(
            Contact {
                at,
                identity: is_identified.then(|| identity(unit)),
                dossier,
                lost: None,
            },
            news,
        )
    }

    /// Only without fog is digging in seen as it happens.
    fn has_new_trenches(&self, unit: &Unit, contact: &Contact) -> bool {
        !self.setup().fog
            && contact
                .dossier
                .as_ref()
                .is_some_and(|dossier| dossier.dug_in != unit.dug_in)
    }

    /// A ground battle teaches each side who it is fighting.
    pub fn study(&mut self, units: &[UnitId]) {
        if self.skips_reports() {
            return;
        }
        let mut updates: Vec<Update> = units
            .iter()
            .filter_map(|&id| self.study_of(self.unit(id)))
            .collect();
        updates.sort_by(|one, other| one.contact.cmp(&other.contact));
        for Update {
            unit,
            contact,
            news,
        } in updates
        {
            self.spotting.mark_dirty(&[unit]);
            self.remove_ghosts_of(unit);
            self.report_contact(unit, contact, news);
        }
    }

    fn study_of(&self, unit: &Unit) -> Option<Update> {
        let contact = Contact {
            at: unit.at()?,
            identity: Some(identity(unit)),
            dossier: Some(dossier(unit)),
            lost: None,
        };
        let news = match self.live_contact_of(unit.id) {
            Some((_, before)) if *before == contact => return None,
            Some(_) => News::Studied,
            None => News::Sighted,
        };
        Some(Update {
            unit: unit.id,
            contact,
            news,
        })
    }
}

fn identity(unit: &Unit) -> Identity {
    Identity {
        kind: unit.kind(),
        size: unit.profile.size,
    }
}

fn dossier(unit: &Unit) -> Dossier {
    let profile = &unit.profile;
    Dossier {
        key: profile.key.clone(),
        name: profile.name.clone(),
        attack: profile.attack,
        defence: profile.defence,
        movement: profile.movement,
        quality: profile.quality,
        strength: unit.strength,
        dug_in: unit.dug_in,
    }
}

/// What is known of a contact holds wherever it goes, but for its trenches.
fn dossier_moved_to(contact: &Contact, at: Hex) -> Option<Dossier> {
    let dossier = contact.dossier.clone()?;
    Some(Dossier {
        dug_in: dossier.dug_in && contact.at == at,
        ..dossier
    })
}
