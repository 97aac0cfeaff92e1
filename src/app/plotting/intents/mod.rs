//! Command by intent: a formation is told what to achieve, and the staff draft its orders.
//!
//! A button of [`panel`] starts an [`Aiming`], and [`pointer`] finishes it on the map. The intent goes
//! into the player's plan like any other change, and the draft then asks the staff again.

mod kind;
mod list;
mod marks;
mod panel;
mod pointer;
mod prospects;
mod staff_note;
mod stroke;

pub use self::{
    pointer::{Aiming, ProposedIntent},
    prospects::ProspectsWatch,
};
use super::PlottingScreen;
use crate::{
    ai::staff::IntentState,
    knowledge::SideView,
    model::{Boldness, Intent, UnitId},
};

impl PlottingScreen {
    /// `None` takes the Hq's own intent away.
    fn give_intent(&mut self, hq: UnitId, intent: Option<Intent>) {
        // A mark of Manual must be in the plan to outlast a new intent for the superior.
        let is_as_it_was =
            self.draft.base.unit(hq).standing.intent == intent && intent != Some(Intent::Manual);
        self.edit(|plan| {
            if is_as_it_was {
                plan.intents.remove(&hq);
            } else {
                plan.intents.insert(hq, intent);
            }
        });
        if self.objection.is_none() {
            self.aiming = None;
        }
    }

    fn state_of(&self, hq: UnitId) -> Option<IntentState> {
        Some(self.draft.staff.reports.get(&hq)?.state)
    }
}

/// A new intent is as bold as the one that it replaces.
fn boldness_of(view: &SideView, hq: UnitId) -> Boldness {
    let intent = view.intent_over(view.unit(hq));
    intent.map_or_else(Boldness::default, |(_, intent)| intent.boldness())
}
