//! Turning events into reports: what each side is told, at the moment that it happens.

use std::collections::BTreeMap;

use super::{Event, battlefield::Battlefield, strength_lost};
use crate::{
    knowledge::{Contact, ContactId, News, Party, Report},
    model::{
        Battle, BattleKind, Change, Harm, Hex, Line, Mission, Modifier, Power, Role, Score, Side,
        UnitId,
    },
};

impl Battlefield<'_, '_> {
    pub(super) fn report(&mut self, side: Side, report: Report) {
        self.situation.intel[side].knowledge.apply(&report);
        let stamp = self.stamp();
        self.recorder.event_log.films[side].push((stamp, report));
    }

    /// The enemy's contact for a unit.
    pub fn contact_of(&self, id: UnitId) -> Option<(ContactId, &Contact)> {
        let intel = &self.situation().intel[id.side().enemy()];
        let contact = *intel.contact_of.get(&id)?;
        Some((contact, intel.knowledge.contacts.get(&contact)?))
    }

    pub(super) fn live_contact_of(&self, id: UnitId) -> Option<(ContactId, &Contact)> {
        self.contact_of(id).filter(|(_, contact)| contact.is_live())
    }

    pub fn sees_enemy_at(&self, side: Side, hex: Hex) -> bool {
        self.stack(hex)
            .iter()
            .any(|&id| id.side() != side && self.live_contact_of(id).is_some())
    }

    pub(super) fn report_contact(&mut self, id: UnitId, contact: Contact, news: News) {
        let intel = &mut self.situation.intel[id.side().enemy()];
        let number = *intel.contact_of.entry(id).or_insert_with(|| {
            intel.contacts_made += 1;
            ContactId(intel.contacts_made)
        });
        if matches!(news, News::Destroyed | News::Regrouped) {
            intel.contact_of.remove(&id);
        }
        self.spotting.ghosts[id.side().enemy()].note(number, &contact, Some(id));
        self.report(id.side().enemy(), Report::Contact(number, contact, news));
    }

    /// Ties a unit's contact to another unit, and tells nobody.
    pub(super) fn reassign_contact(&mut self, from: UnitId, to: UnitId) {
        let contact_of = &mut self.situation.intel[from.side().enemy()].contact_of;
        if let Some(number) = contact_of.remove(&from) {
            contact_of.insert(to, number);
        }
        self.spotting.mark_dirty(&[to]);
    }

    /// Tells each side the points for losses: its own exactly, and the enemy's as far as it saw them.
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
        let report = event.in_the_open();
        let destroyed = self.situation().scoreboard.destroyed;
        for side in Side::BOTH {
            self.report(side, report.clone());
            if self.situation().intel[side].knowledge.scoreboard.destroyed != destroyed {
                self.report(side, Report::Destroyed(destroyed));
            }
        }
    }

    /// Called before the event is applied. What is learnt by sight is left to [`Battlefield::look`].
    pub(super) fn report_event(&mut self, event: &Event) {
        match event {
            Event::Unit(id, change) => {
                self.report(id.side(), Report::Unit(*id, change.clone()));
                self.report_loss_to_enemy(*id, change);
            }
            Event::Battle(battle) => {
                let is_blind = battle.kind == BattleKind::Bombardment
                    && !self.sees_enemy_at(battle.attacker, battle.at);
                for side in Side::BOTH
                    .into_iter()
                    .filter(|&side| !is_blind || side != battle.attacker)
                {
                    self.report(
                        side,
                        Report::Battle(Box::new(self.as_seen_by(side, battle))),
                    );
                }
            }
            Event::Fired { side, at, firers } => self.report(
                *side,
                Report::Fired {
                    at: *at,
                    firers: firers.clone(),
                },
            ),
            Event::Mission(mission) => {
                self.report(mission.side, Report::Mission(*mission));
                if mission.cancelled {
                    self.report(
                        mission.side.enemy(),
                        Report::Mission(Mission {
                            asset: None,
                            ..*mission
                        }),
                    );
                }
            }
            Event::Stores(side, stores) => self.report(*side, Report::Stores(stores.clone())),
            Event::TurnBegan(turn) => Side::BOTH
                .into_iter()
                .for_each(|side| self.report(side, Report::TurnBegan(*turn))),
            Event::GameOver(verdict) => Side::BOTH
                .into_iter()
                .for_each(|side| self.report(side, Report::GameOver(verdict.clone()))),
            Event::Feature { .. } | Event::Objective { .. } | Event::Reactive(_) => {}
        }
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
            && let Some(heir) = self.next_under_blip(id)
        {
            return self.reassign_contact(id, heir);
        }
        let Some(mut contact) = self.live_contact_of(id).map(|(_, contact)| contact.clone()) else {
            return;
        };
        let lost = match (news, &contact.dossier) {
            (News::Destroyed, Some(dossier)) => dossier.strength,
            (News::Destroyed, None) => 0,
            _ => strength_lost(self.unit(id), change),
        };
        if let Some(dossier) = &mut contact.dossier {
            dossier.strength = dossier.strength.saturating_sub(lost);
        }
        if let Some(identity) = contact.identity {
            self.situation.intel[id.side().enemy()].witnessed.0 +=
                Score::for_loss(identity.size, lost).0;
        }
        self.report_contact(id, contact, news);
    }

    fn as_seen_by(&self, side: Side, battle: &Battle<UnitId>) -> Battle<Party> {
        if battle.kind.is_on_the_ground()
            || !self.setup().fog
            || !self.setup().edition.hides_figures_under_fire()
        {
            return battle.retold(|lines| self.lines_as_seen_by(side, lines));
        }
        // The effect of fire is seen, and so its column. The exact odds would measure the enemy.
        let mut seen =
            battle.retold(|lines| self.lines_as_seen_by(side, &self.without_figures(side, lines)));
        seen.odds_millionths = self
            .setup()
            .tables
            .combat
            .column_odds(battle.column)
            .millionths();
        seen.breakdown.quality = (1, 1);
        seen.hides_enemy_figures = true;
        seen
    }

    /// The enemy's lines keep only where they were, and troops that are not seen at all have none.
    fn without_figures(&self, side: Side, lines: &[Line<UnitId>]) -> Vec<Line<UnitId>> {
        let mut kept = Vec::new();
        for line in lines {
            if line.who.side() == side {
                kept.push(line.clone());
            } else if line.role != Role::Troops || self.live_contact_of(line.who).is_some() {
                kept.push(Line {
                    power: Power(0),
                    modifiers: Vec::new(),
                    ..line.clone()
                });
            }
        }
        kept
    }

    /// Enemies that the side cannot name are lumped together, with only the terrain's part shown.
    fn lines_as_seen_by(&self, side: Side, lines: &[Line<UnitId>]) -> Vec<Line<Party>> {
        let mut named = Vec::new();
        let mut nameless: BTreeMap<(Role, Option<Hex>), Line<Party>> = BTreeMap::new();
        for line in lines {
            let who = self.party_as_seen_by(side, line.who);
            if who != Party::Unknown {
                named.push(line.named(who));
                continue;
            }
            let from = line.from.filter(|&hex| self.sees_enemy_at(side, hex));
            let (shown, hidden) = line
                .modifiers
                .iter()
                .partition(|(modifier, _)| matches!(modifier, Modifier::Terrain(_)));
            let power = Line {
                modifiers: hidden,
                ..line.clone()
            }
            .modified();
            nameless
                .entry((line.role, from))
                .and_modify(|lump| lump.power.0 = lump.power.0.saturating_add(power.0))
                .or_insert(Line {
                    who,
                    role: line.role,
                    from,
                    power,
                    modifiers: shown,
                });
        }
        named.sort_by_key(|line| (line.role, line.who));
        named.extend(nameless.into_values());
        named
    }

    fn party_as_seen_by(&self, side: Side, id: UnitId) -> Party {
        match self.live_contact_of(id) {
            _ if id.side() == side => Party::Unit(id),
            Some((number, contact)) if contact.dossier.is_some() => Party::Contact(number),
            _ => Party::Unknown,
        }
    }
}
