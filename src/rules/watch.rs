//! Sight (W11): who watches which hex, and what a look around turns up.

use bevy_ecs::prelude::*;

use super::field::Field;
use crate::{
    model::{Feature, Grid, Hex, Kind, Mission, MissionKind, PerSide, Side, Stage, Step, Unit, UnitId},
    view::{Contact, Dossier, Identity, News, Report},
};

#[derive(Component, Default)]
pub struct Lookout {
    /// The hex whose field of view this unit has entered in the [`Watch`], and whether that was by night.
    post: Option<(Hex, bool)>,
    /// It has moved or fired this turn, so cover does not hide it.
    pub exposed: bool,
    pub last_step: Option<(Hex, Step)>,
}

/// How many of a side's units watch a hex: at all, with a scout's eye, and from next to it or overhead.
#[derive(Clone, Copy, Default)]
struct Eyes {
    any: i32,
    scouts: i32,
    close: i32,
}

#[derive(Resource)]
pub struct Watch {
    eyes: PerSide<Grid<Eyes>>,
    /// The units of which there may be news: they have changed, or so has what watches their hex. A look asks after no
    /// others, so that it does not take longer in a greater battle.
    stirred: Vec<UnitId>,
    /// Whether the last look was by night. With none, the next asks after everyone.
    light: Option<bool>,
}

impl Watch {
    pub fn new(stage: &Stage) -> Self {
        let everywhere = i32::from(!stage.fog);
        let eyes =
            PerSide::from_fn(|_| stage.map.terrain.filled(Eyes { any: everywhere, scouts: 0, close: everywhere }));
        Self { eyes, stirred: Vec::new(), light: None }
    }

    fn sees(&self, side: Side, hex: Hex) -> bool {
        self.eyes[side].get(hex).is_some_and(|eyes| eyes.any > 0)
    }

    pub(super) fn stir(&mut self, units: &[UnitId]) {
        self.stirred.extend(units);
    }

    pub fn fly_over(&mut self, stage: &Stage, mission: &Mission) {
        self.light = None;
        for hex in mission.area(stage) {
            self.eyes[mission.side][hex].any += 1;
            self.eyes[mission.side][hex].close += 1;
        }
    }
}

impl Field<'_, '_> {
    pub(super) fn lookout_mut(&mut self, id: UnitId) -> Mut<'_, Lookout> {
        self.lookouts.get_mut(self.entity(id)).expect("every id has its entity")
    }

    fn lookout(&self, id: UnitId) -> &Lookout {
        self.lookouts.get(self.entity(id)).expect("every id has its entity")
    }

    pub fn expose(&mut self, id: UnitId) {
        self.lookout_mut(id).exposed = true;
        self.watch.stir(&[id]);
    }

    /// Brings both sides' knowledge up to date. Call it between any two steps of one unit.
    pub fn look(&mut self) {
        self.look_in_the_light_of(self.situation().turn);
    }

    pub fn look_in_the_light_of(&mut self, turn: u16) {
        if self.is_unwatched() {
            return;
        }
        let is_night = self.stage().calendar.is_night(turn);
        if self.watch.light.replace(is_night) != Some(is_night) {
            self.watch.stirred = self.ids_where(|_| true);
        }
        self.move_lookouts(is_night);
        let mut stirred = std::mem::take(&mut self.watch.stirred);
        stirred.sort_unstable();
        stirred.dedup();
        for side in Side::BOTH {
            self.look_for_enemies(side, &stirred);
            self.look_at_the_ground(side);
            self.look_at_the_sky(side);
        }
    }

    fn move_lookouts(&mut self, is_night: bool) {
        let (stage, post_of) = (self.shared_stage(), |unit: &Unit| unit.at().map(|at| (at, is_night)));
        for id in self.watch.stirred.clone().into_iter().filter(|_| stage.fog) {
            let (kind, now) = (self.unit(id).kind(), post_of(self.unit(id)));
            let before = std::mem::replace(&mut self.lookout_mut(id).post, now);
            let Watch { eyes, stirred, .. } = &mut *self.watch;
            let watch = &mut eyes[id.side()];
            for (post, change) in [(before, -1), (now, 1)].into_iter().filter(|_| before != now) {
                let Some((post, is_night)) = post else { continue };
                for hex in stage.field_of_view(kind, post, is_night) {
                    watch[hex].any += change;
                    stirred.extend(self.index.stacks[hex].units.iter().filter(|other| other.side() != id.side()));
                    watch[hex].scouts += change * i32::from(kind == Kind::Recon);
                    watch[hex].close += change * i32::from(hex.distance(post) <= 1);
                }
            }
        }
    }

    fn look_for_enemies(&mut self, side: Side, stirred: &[UnitId]) {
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
        let intel = &self.situation().intel[sighted.side().enemy()];
        let ghosts = intel.knowledge.contacts.iter().filter(|(_, contact)| contact.at == at && !contact.is_live());
        let mut ghosts: Vec<_> = ghosts
            .filter_map(|(&number, ghost)| {
                let (&id, _) = intel.contact_of.iter().find(|&(&id, &other)| other == number && id != sighted)?;
                Some((number, ghost.clone(), id))
            })
            .collect();
        ghosts.sort();
        ghosts.into_iter().for_each(|(_, ghost, id)| self.report_contact(id, ghost, News::Regrouped));
    }

    /// What has changed in the enemy's picture of a unit.
    fn news_of(&self, unit: &Unit) -> Option<(Contact, News)> {
        let (stage, before) = (self.stage(), self.contact_of(unit.id).map(|(_, contact)| contact));
        let live = before.filter(|contact| contact.is_live());
        let at = unit.at().or(live.map(|contact| contact.at))?;
        let (eyes, lookout) = (self.watch.eyes[unit.side().enemy()][at], self.lookout(unit.id));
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

    fn look_at_the_ground(&mut self, side: Side) {
        let (situation, stage) = (self.situation(), self.stage());
        let known = &situation.intel[side].knowledge;
        let in_sight = |feature: &&Feature| feature.hexes().into_iter().any(|hex| self.watch.sees(side, hex));
        let changed = situation.features.symmetric_difference(&known.features).filter(in_sight);
        let features =
            changed.map(|&feature| Report::Feature { feature, stands: situation.features.contains(&feature) });
        let objectives = stage.objectives.iter().enumerate().filter_map(|(index, objective)| {
            let holder = situation.standing.holders[index]?;
            let is_news = known.standing.holders[index] != Some(holder) && self.watch.sees(side, objective.at);
            is_news.then_some(Report::Objective { index, holder })
        });
        let reports: Vec<Report> = features.chain(objectives).collect();
        reports.into_iter().for_each(|report| self.report(side, report));
    }

    /// Troops notice the aircraft and raiders that are harassing them.
    fn look_at_the_sky(&mut self, side: Side) {
        let (situation, stage) = (self.situation(), self.stage());
        let harasses = |mission: &&Mission| {
            mission.is(side.enemy(), MissionKind::Interdict) || mission.is(side.enemy(), MissionKind::Raid)
        };
        let overhead = |mission: &Mission| !stage.fog || mission.area(stage).any(|hex| self.holder(hex) == Some(side));
        let anonymous = situation.missions.iter().filter(harasses).map(|&mission| Mission { asset: None, ..mission });
        let mut noticed: Vec<Mission> = anonymous
            .filter(|mission| !situation.intel[side].knowledge.missions.contains(mission) && overhead(mission))
            .collect();
        noticed.sort_by_key(|mission| (mission.at, mission.kind));
        noticed.dedup();
        noticed.into_iter().for_each(|mission| self.report(side, Report::Mission(mission)));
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
