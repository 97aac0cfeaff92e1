//! Keeping each side's contacts true to what it sees.
//!
//! Rulebook: "Fog of war" in docs/rules-wego.md.

use super::{battlefield::Battlefield, sight::LastStep};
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

impl Update {
    fn new(unit: &Unit, contact: Contact, news: News) -> Self {
        Self {
            unit: unit.id,
            contact,
            news,
        }
    }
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
        self.sort_by_what_is_seen(&mut updates);
        self.report_updates(side, updates);
    }

    /// Never by id, which would betray the enemy's roster.
    fn sort_by_what_is_seen(&self, updates: &mut [Update]) {
        updates.sort_by_cached_key(|update| {
            let number = self.contact_number(update.unit);
            let is_fresh = update.news == News::Sighted;
            (
                is_fresh,
                update.contact.is_blip(),
                update.contact.clone(),
                number.is_none(),
                number,
            )
        });
    }

    fn report_updates(&mut self, side: Side, updates: Vec<Update>) {
        let mut moved_blips = Vec::new();
        for update in updates {
            let Update {
                unit,
                contact,
                news,
            } = update;
            // One piece of news can lead to another at the next look.
            self.spotting.mark_dirty(&[unit]);
            match news {
                // A side that merely detects something in a hex cannot count it, so such a hex gets
                // one contact.
                News::Sighted if contact.is_blip() && self.sees_enemy_at(side, contact.at) => {
                    continue;
                }
                News::Sighted => self.replace_ghosts(unit, &contact),
                News::Moved { .. } if contact.is_blip() => {
                    moved_blips.push((unit, contact.clone()));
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
        self.can_see_troops(id.side().enemy(), at, self.sight(id).exposure)
    }

    /// A blip stands for whatever is in its hex. The referee ties it to one unit there, and ties it
    /// to another when that one leaves, splits or hides, so that nothing is seen to change. Those
    /// others are added to `enemies`.
    fn reassign_blips(&mut self, enemies: &mut Vec<UnitId>) {
        let mut reassignments = Vec::new();
        for &id in enemies.iter() {
            let Some((_, contact)) = self.live_contact_of(id) else {
                continue;
            };
            let has_gone =
                self.unit(id).at() != Some(contact.at) || !self.is_visible(id, contact.at);
            if has_gone && let Some(next) = self.next_under_blip(id) {
                reassignments.push((id, next));
            }
        }
        for (id, next) in reassignments {
            self.reassign_contact(id, next);
            if !enemies.contains(&next) {
                enemies.push(next);
            }
        }
    }

    /// Another unit that the blip of this one stands for too.
    pub(super) fn next_under_blip(&self, id: UnitId) -> Option<UnitId> {
        let (_, contact) = self.live_contact_of(id)?;
        if !contact.is_blip() || !self.setup().edition.has_anonymous_contacts() {
            return None;
        }
        self.stack(contact.at).iter().copied().find(|&other| {
            other.side() == id.side()
                && self.live_contact_of(other).is_none()
                && self.is_visible(other, contact.at)
        })
    }

    /// What has changed in the enemy's picture of a unit.
    fn update_on(&self, unit: &Unit) -> Option<Update> {
        let before = self.contact_of(unit.id).map(|(_, contact)| contact);
        let live = before.filter(|contact| contact.is_live());
        let at = unit.at().or(live.map(|contact| contact.at))?;
        if !self.is_visible(unit.id, at) {
            let mut ghost = live?.clone();
            ghost.lost = Some((self.situation().turn, self.stamp().slice()));
            return Some(Update::new(unit, ghost, News::Lost));
        }
        if unit.at().is_none() {
            return Some(Update::new(unit, live?.clone(), News::Regrouped));
        }
        let remembered = before.filter(|contact| contact.at.distance(at) <= RECOGNITION_RANGE);
        let spotters = self.spotting.spotters_of(unit.side().enemy(), at);
        let is_identified = spotters.close > 0
            || spotters.scouts > 0
            || remembered.is_some_and(|contact| !contact.is_blip());
        let news = match live {
            Some(contact) => self.news_of(unit, at, contact, is_identified)?,
            None => News::Sighted,
        };
        let dossier = if self.setup().fog {
            remembered.and_then(|contact| dossier_moved_to(contact, at))
        } else {
            Some(dossier(unit))
        };
        let contact = Contact {
            at,
            identity: is_identified.then(|| identity(unit)),
            dossier,
            lost: None,
        };
        Some(Update::new(unit, contact, news))
    }

    /// How a unit that is seen in the hex `at` differs from the live contact for it, if it does.
    fn news_of(
        &self,
        unit: &Unit,
        at: Hex,
        contact: &Contact,
        is_identified: bool,
    ) -> Option<News> {
        if contact.at != at {
            return match self.sight(unit.id).last_step {
                Some(LastStep { from, why }) if from == contact.at => {
                    Some(News::Moved { from, why })
                }
                _ => Some(News::Sighted),
            };
        }
        let was_identified = !contact.is_blip();
        if is_identified != was_identified || self.has_dug_or_refitted(unit, contact) {
            return Some(News::Studied);
        }
        None
    }

    /// Only without fog are digging in and refitting seen as they happen.
    fn has_dug_or_refitted(&self, unit: &Unit, contact: &Contact) -> bool {
        !self.setup().fog
            && contact.dossier.as_ref().is_some_and(|dossier| {
                dossier.dug_in != unit.dug_in || dossier.strength < unit.strength
            })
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
        for update in updates {
            self.spotting.mark_dirty(&[update.unit]);
            self.remove_ghosts_of(update.unit);
            self.report_contact(update.unit, update.contact, update.news);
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
        Some(Update::new(unit, contact, news))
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
        look: profile.look,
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
