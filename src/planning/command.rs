//! Who is under whose intent, and which attacks the player has declined.

use super::SUPPOSITIONS;
use crate::{
    knowledge::SideView,
    model::{Declined, Hex, Intent, Points, Unit, UnitId},
};

impl SideView {
    /// The nearest Hq above a unit that has an intent, with that intent. An intent outlives its Hq.
    pub fn intent_over(&self, unit: &Unit) -> Option<(UnitId, &Intent)> {
        let mut hq = self.unit(unit.formation()?);
        loop {
            match &hq.standing.intent {
                Some(Intent::Manual) => return None,
                Some(intent) => return Some((hq.id, intent)),
                None => hq = self.unit(hq.profile.hq?),
            }
        }
    }

    /// The record to keep when the player cancels a unit's attack on a hex.
    pub fn declining(&self, unit: &Unit, target: Hex) -> Option<Declined> {
        let [_, likely, _] = &SUPPOSITIONS;
        let mut defence = Points(0);
        for (_, contact) in self.knowledge.contacts_at(target) {
            let enemy = self.suppose(contact, likely);
            defence = defence + Points(enemy.profile.defence.0 * u32::from(enemy.strength) / 100);
        }
        Some(Declined {
            from: unit.at()?,
            target,
            defence,
        })
    }

    /// Whether the player cancelled this very attack, and nothing has changed since.
    pub fn is_declined(&self, unit: &Unit, target: Hex) -> bool {
        let declined = unit.standing.declined;
        declined.is_some_and(|declined| {
            declined.target == target && Some(declined) == self.declining(unit, target)
        })
    }
}
