//! Who is under whose intent, and which attacks the player has declined.

use std::iter;

use super::SUPPOSITIONS;
use crate::{
    knowledge::SideView,
    model::{Declined, Hex, Intent, Points, Unit, UnitId},
};

impl SideView {
    /// The nearest Hq above a unit that has an intent, with that intent. An intent outlives its Hq.
    pub fn intent_over(&self, unit: &Unit) -> Option<(UnitId, &Intent)> {
        let own = self.unit(unit.formation()?);
        let mut chain = iter::once(own).chain(own.superiors(self.roster_of(unit.side())));
        let hq = chain.find(|hq| hq.standing.intent.is_some())?;
        match hq.standing.intent.as_ref()? {
            Intent::Manual => None,
            intent => Some((hq.id, intent)),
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
