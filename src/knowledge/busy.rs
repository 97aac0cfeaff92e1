//! Which contacts were seen to spend a turn on something other than digging.
//!
//! Rulebook: "Works" in docs/rules-wego.md.

use std::{collections::BTreeSet, mem};

use serde::{Deserialize, Serialize};

use super::{Contact, ContactId, Knowledge, Party, Report};
use crate::model::{Battle, BattleKind, Line, Odds, Role};

/// It is worked out from the side's reports, and only the aids to planning read it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct BusyContacts {
    this_turn: BTreeSet<ContactId>,
    last_turn: BTreeSet<ContactId>,
}

impl Knowledge {
    /// Whether a contact was seen to move or attack in the last turn, or to be pinned by troops.
    pub fn had_no_time_to_dig(&self, contact: &Contact) -> bool {
        let Some(busy) = &self.busy else {
            return false;
        };
        let mut was_busy = false;
        for (id, other) in &self.contacts {
            if other == contact {
                // Of two that look alike, either could be the one that is meant.
                if !busy.last_turn.contains(id) {
                    return false;
                }
                was_busy = true;
            }
        }
        was_busy
    }

    /// Called before the report is applied to the contacts.
    pub(super) fn note_who_is_busy(&mut self, report: &Report) {
        let Some(busy) = &mut self.busy else {
            return;
        };
        if let Report::Contact(id, contact, _) = report
            && let Some(before) = self.contacts.get(id)
            && before.is_live()
            && before.at != contact.at
        {
            busy.this_turn.insert(*id);
        } else if let Report::Battle(battle) = report {
            busy.note_battle(battle);
        } else if let Report::TurnBegan(_) = report {
            busy.last_turn = mem::take(&mut busy.this_turn);
        }
    }
}

impl BusyContacts {
    /// A ground battle also shows who was dug in already, which the contact's dossier keeps.
    fn note_battle(&mut self, battle: &Battle<Party>) {
        let lines = &battle.breakdown;
        match battle.kind {
            BattleKind::SetPiece => {
                self.note_troops(&lines.attack);
                let pins_defenders = battle.odds_millionths > Odds::EVEN.millionths();
                if pins_defenders {
                    self.note_troops(&lines.defence);
                }
            }
            BattleKind::Meeting => {
                self.note_troops(&lines.attack);
                self.note_troops(&lines.defence);
            }
            BattleKind::Move | BattleKind::Overrun => self.note_troops(&lines.attack),
            // Ambushers keep their orders, and fire does not show whether there were trenches.
            BattleKind::Ambush | BattleKind::Bombardment | BattleKind::AntiAir => {}
        }
    }

    fn note_troops(&mut self, lines: &[Line<Party>]) {
        for line in lines {
            if line.role == Role::Troops
                && let Party::Contact(id) = line.who
            {
                self.this_turn.insert(id);
            }
        }
    }
}
