//! Turning events into reports: what each side is told, at the moment that it happens.
//!
//! Rulebook: "Fog of war" in docs/rules-wego.md.

use super::{Event, battlefield::Battlefield, strength_lost};
use crate::{
    knowledge::{Contact, ContactId, News, Report},
    model::{Award, Battle, BattleKind, Change, Harm, Hex, Mission, Score, Side, UnitId},
};

impl Battlefield<'_, '_> {
    /// Adds a report to a side's knowledge and to its film.
    pub(super) fn report(&mut self, side: Side, report: Report) {
        self.situation.intel[side].knowledge.apply(&report);
        let stamp = self.stamp();
        self.recorder.event_log.films[side].push((stamp, report));
    }

    fn report_to_both(&mut self, report: Report) {
        for side in Side::BOTH {
            self.report(side, report.clone());
        }
    }

    /// The enemy's contact for a unit.
    pub fn contact_of(&self, id: UnitId) -> Option<(ContactId, &Contact)> {
        let intel = &self.situation().intel[id.side().enemy()];
        let number = *intel.contact_of.get(&id)?;
        Some((number, intel.knowledge.contacts.get(&number)?))
    }

    pub fn contact_number(&self, id: UnitId) -> Option<ContactId> {
        self.contact_of(id).map(|(number, _)| number)
    }

    pub(super) fn live_contact_of(&self, id: UnitId) -> Option<(ContactId, &Contact)> {
        self.contact_of(id).filter(|(_, contact)| contact.is_live())
    }

    pub fn sees_enemy_at(&self, side: Side, hex: Hex) -> bool {
        self.stack(hex)
            .iter()
            .any(|&id| id.side() != side && self.live_contact_of(id).is_some())
    }

    /// Tells the enemy of a unit, under a new number if it has no contact for it.
    pub(super) fn report_contact(&mut self, id: UnitId, contact: Contact, news: News) {
        let enemy = id.side().enemy();
        let intel = &mut self.situation.intel[enemy];
        let number = *intel.contact_of.entry(id).or_insert_with(|| {
            intel.contacts_made += 1;
            ContactId(intel.contacts_made)
        });
        if matches!(news, News::Destroyed | News::Regrouped) {
            intel.contact_of.remove(&id);
        }
        self.spotting.ghosts[enemy].note(number, &contact, Some(id));
        self.report(enemy, Report::Contact(number, contact, news));
    }

    /// Ties a unit's contact to another unit, and tells nobody.
    pub(super) fn reassign_contact(&mut self, from: UnitId, to: UnitId) {
        let contact_of = &mut self.situation.intel[from.side().enemy()].contact_of;
        if let Some(number) = contact_of.remove(&from) {
            contact_of.insert(to, number);
        }
        self.spotting.mark_dirty(&[to]);
    }

    /// Tells each side the points for losses: its own exactly, the enemy's as far as it saw them.
    pub fn report_losses(&mut self) {
        for side in Side::BOTH {
            let intel = &self.situation().intel[side];
            let mut destroyed = self.situation().scoreboard.destroyed;
            destroyed[side] = intel.witnessed;
            if destroyed != intel.knowledge.scoreboard.destroyed {
                self.report(side, Report::Destroyed(destroyed));
            }
        }
    }

    /// Tells both sides of a Reactive event that has been applied.
    pub(super) fn report_in_the_open(&mut self, event: &Event) {
        let Some(report) = event.in_the_open() else {
            return;
        };
        let destroyed = self.situation().scoreboard.destroyed;
        for side in Side::BOTH {
            if matches!(report, Report::Message { to: Some(to), .. } if to != side) {
                continue;
            }
            self.report(side, report.clone());
            if self.situation().intel[side].knowledge.scoreboard.destroyed != destroyed {
                self.report(side, Report::Destroyed(destroyed));
            }
        }
    }

    /// Called before the event is applied. What is learnt by sight is left to [`Self::look`].
    pub(super) fn report_event(&mut self, event: &Event) {
        match event {
            Event::Unit(id, change) => {
                self.report(id.side(), Report::Unit(*id, change.clone()));
                self.report_loss_to_enemy(*id, change);
            }
            Event::Battle(battle) => self.report_battle(battle),
            Event::Fired { side, at, firers } => {
                let firers = firers.clone();
                self.report(*side, Report::Fired { at: *at, firers });
            }
            Event::Mission(mission) => self.report_mission(*mission),
            Event::Stores(side, stores) => self.report(*side, Report::Stores(stores.clone())),
            Event::TurnBegan(turn) => self.report_to_both(Report::TurnBegan(*turn)),
            Event::GameOver(verdict) => self.report_to_both(Report::GameOver(verdict.clone())),
            Event::Message { to, text } => self.report_message(*to, text),
            Event::Scored {
                side,
                points,
                award,
            } => self.report_award(*side, *points, *award),
            &Event::Weather { turns, weather } => {
                self.report_to_both(Report::Weather { turns, weather });
            }
            Event::Feature { .. }
            | Event::Objective { .. }
            | Event::Reactive(_)
            | Event::StoryFired(_) => {}
        }
    }

    fn report_message(&mut self, to: Option<Side>, text: &str) {
        let text = text.to_owned();
        let report = Report::Message { to, text };
        match to {
            Some(side) => self.report(side, report),
            None => self.report_to_both(report),
        }
    }

    /// What objectives pay is left to [`Self::report_objective_pay`].
    fn report_award(&mut self, side: Side, points: Score, award: Award) {
        let report = Report::Scored {
            side,
            points,
            award,
        };
        match award {
            Award::Objective(_) => {}
            Award::Term(_) | Award::Exit(_) if self.setup().fog => self.report(side, report),
            Award::Term(_) | Award::Exit(_) => self.report_to_both(report),
        }
    }

    /// Each side reckons the turn's pay by who it believes to hold what. The true pay would tell it
    /// of a capture that it has not seen.
    pub(super) fn report_objective_pay(&mut self) {
        if self.skips_reports() || self.setup().rules.has_open_information() {
            return;
        }
        self.look();
        for viewer in Side::BOTH {
            let believed = &self.situation().intel[viewer].knowledge.scoreboard;
            for pay in believed.objective_pay(self.setup(), self.situation().turn) {
                let report = Report::Scored {
                    side: pay.side,
                    points: pay.points,
                    award: Award::Objective(pay.objective),
                };
                self.report(viewer, report);
            }
        }
    }

    /// A side that fires on a hex where it sees nobody is not told that it hit someone.
    fn report_battle(&mut self, battle: &Battle<UnitId>) {
        let is_blind_fire = battle.kind == BattleKind::Bombardment
            && !self.sees_enemy_at(battle.attacker, battle.at);
        for side in Side::BOTH {
            if is_blind_fire && side == battle.attacker {
                continue;
            }
            let seen = self.battle_as_seen_by(side, battle);
            self.report(side, Report::Battle(Box::new(seen)));
        }
    }

    /// The enemy hears of a mission that its fighters have cancelled, but not who flew it.
    fn report_mission(&mut self, mission: Mission) {
        self.report(mission.side, Report::Mission(mission));
        if mission.cancelled {
            let anonymous = Mission {
                asset: None,
                ..mission
            };
            self.report(mission.side.enemy(), Report::Mission(anonymous));
        }
    }

    /// The gunners can tell it from the loss that they see.
    fn wrecks_trenches(&self, change: &Change) -> bool {
        let Change::Hit {
            lost,
            why: Harm::Bombardment,
            ..
        } = *change
        else {
            return false;
        };
        let least = self.setup().tables.losses.trenches_from;
        least.is_some_and(|least| u16::from(lost) >= least)
    }

    fn report_loss_to_enemy(&mut self, id: UnitId, change: &Change) {
        let news = match *change {
            // Wasting away cannot be seen, and would tell the enemy that the unit is cut off.
            Change::Hit {
                why: Harm::Isolation | Harm::Drop,
                ..
            } if self.setup().fog => return,
            Change::Hit { lost, .. } => News::Hit { lost },
            Change::Eliminated { .. } => News::Destroyed,
            _ => return,
        };
        if news == News::Destroyed
            && let Some(next) = self.next_under_blip(id)
        {
            self.reassign_contact(id, next);
            return;
        }
        let Some((_, contact)) = self.live_contact_of(id) else {
            return;
        };
        let mut contact = contact.clone();
        let lost = match (news, &contact.dossier) {
            (News::Destroyed, Some(dossier)) => dossier.strength,
            (News::Destroyed, None) => 0,
            _ => strength_lost(self.unit(id), change),
        };
        if let Some(dossier) = &mut contact.dossier {
            dossier.strength = dossier.strength.saturating_sub(lost);
            dossier.dug_in &= !self.wrecks_trenches(change);
        }
        if let Some(identity) = contact.identity {
            let intel = &mut self.situation.intel[id.side().enemy()];
            intel.witnessed.0 += Score::for_loss(identity.size, lost).0;
        }
        self.report_contact(id, contact, news);
    }
}
