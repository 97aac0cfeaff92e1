//! Keeping each side's contacts true to what it sees.

use super::field::Field;
use crate::{
    model::{Hex, Side, Unit, UnitId},
    view::{Contact, Dossier, Identity, News},
};

impl Field<'_, '_> {
    pub(super) fn look_for_enemies(&mut self, side: Side, stirred: &[UnitId]) {
        let enemies = stirred.iter().filter(|id| id.side() != side).map(|&id| self.unit(id));
        let mut news: Vec<_> = enemies.filter_map(|unit| Some((self.news_of(unit)?, unit.id))).collect();
        // By what is seen, never by id, which would betray the enemy's roster.
        news.sort_by_cached_key(|((contact, news), id)| {
            let known = self.contact_of(*id).map(|(known, _)| known);
            (*news == News::Sighted, contact.identity.is_none(), contact.clone(), known.is_none(), known)
        });
        // A side that merely detects something in a hex cannot count it, so such a hex gets one contact.
        let mut arrivals = Vec::new();
        for ((contact, news), id) in news {
            let is_vague = contact.identity.is_none();
            // One piece of news can lead to another at the next look.
            self.watch.stir(&[id]);
            if is_vague && news == News::Sighted && self.sees_enemy_at(side, contact.at) {
                continue;
            }
            if news == News::Sighted {
                self.lay_ghosts(id, contact.at);
            }
            arrivals.extend((is_vague && matches!(news, News::Moved { .. })).then(|| (id, contact.clone())));
            self.report_contact(id, contact, news);
        }
        for (id, contact) in arrivals {
            if self
                .stack(contact.at)
                .iter()
                .filter(|&&other| self.contact_of(other).is_some_and(|(_, it)| it.is_live() && it.at == contact.at))
                .count()
                > 1
            {
                self.report_contact(id, contact, News::Regrouped);
            }
        }
    }

    /// A fresh sighting takes the place of any other ghost in its hex.
    fn lay_ghosts(&mut self, sighted: UnitId, at: Hex) {
        let others = self.watch.ghosts_at(at).filter(|&id| id != sighted && id.side() == sighted.side());
        let ghosts = others.filter_map(|id| {
            let (number, ghost) = self.contact_of(id).filter(|(_, contact)| contact.at == at && !contact.is_live())?;
            Some((number, ghost.clone(), id))
        });
        let mut ghosts: Vec<_> = ghosts.collect();
        ghosts.sort();
        ghosts.into_iter().for_each(|(_, ghost, id)| self.report_contact(id, ghost, News::Regrouped));
    }

    /// What has changed in the enemy's picture of a unit.
    fn news_of(&self, unit: &Unit) -> Option<(Contact, News)> {
        let (stage, before) = (self.stage(), self.contact_of(unit.id).map(|(_, contact)| contact));
        let live = before.filter(|contact| contact.is_live());
        let at = unit.at().or(live.map(|contact| contact.at))?;
        let (eyes, lookout) = (self.watch.eyes_on(unit.side().enemy(), at), self.lookout(unit.id));
        let hidden = || stage.tables.terrain[&stage.map.terrain[at]].cover && !lookout.exposed;
        if eyes.close == 0 && (eyes.any == 0 || hidden()) {
            let lost = Some((self.situation().turn, self.stamp().slice()));
            return live.map(|contact| (Contact { lost, ..contact.clone() }, News::Lost));
        }
        if unit.at().is_none() {
            return live.map(|contact| (contact.clone(), News::Regrouped));
        }
        // What was learnt of a lost contact holds only if it is picked up again about where it was lost.
        let before = before.filter(|contact| contact.at.distance(at) <= 1);
        let identified = eyes.close > 0 || eyes.scouts > 0 || before.is_some_and(|contact| contact.identity.is_some());
        let news = match (live, lookout.last_step) {
            (Some(contact), Some((from, why))) if contact.at == from && from != at => News::Moved { from, why },
            (Some(contact), _) if contact.at == at => {
                let trenches = |dossier: &Dossier| !stage.fog && dossier.dug_in != unit.dug_in;
                let is_new = identified != contact.identity.is_some() || contact.dossier.as_ref().is_some_and(trenches);
                is_new.then_some(News::Studied)?
            }
            _ => News::Sighted,
        };
        let remembered = || {
            let (contact, dossier) = before.and_then(|contact| Some((contact, contact.dossier.clone()?)))?;
            Some(Dossier { dug_in: dossier.dug_in && contact.at == at, ..dossier })
        };
        let dossier = if stage.fog { remembered() } else { Some(dossier(unit)) };
        Some((Contact { at, identity: identified.then(|| identity(unit)), dossier, lost: None }, news))
    }

    /// A ground battle teaches each side who it is fighting.
    pub fn study(&mut self, units: &[UnitId]) {
        if self.is_unwatched() {
            return;
        }
        let mut studied: Vec<_> = units
            .iter()
            .map(|&id| self.unit(id))
            .filter_map(|unit| {
                let contact = Contact {
                    at: unit.at()?,
                    identity: Some(identity(unit)),
                    dossier: Some(dossier(unit)),
                    lost: None,
                };
                let before = self.contact_of(unit.id).map(|(_, contact)| contact);
                let news = if before.is_some_and(Contact::is_live) { News::Studied } else { News::Sighted };
                (before != Some(&contact)).then_some((contact, news, unit.id))
            })
            .collect();
        studied.sort_by(|one, other| one.0.cmp(&other.0));
        for (contact, news, id) in studied {
            self.watch.stir(&[id]);
            self.report_contact(id, contact, news);
        }
    }
}

fn identity(unit: &Unit) -> Identity {
    Identity { kind: unit.kind(), size: unit.profile.size }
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
