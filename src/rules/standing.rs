//! What a plan does to the chain of command and to standing orders.
//!
//! Rulebook: "Attachment" and "Standing orders" in docs/rules-wego.md.

use std::iter;

use super::regrouping::Changes;
use crate::model::{Change, Intent, Kind, Plan, Unit, UnitId};

/// Applies a plan's attachments and standing orders to a roster, and returns them as changes. What
/// is already so makes no change.
pub(super) fn standing_changes(roster: &mut [Unit], plan: &Plan) -> Changes {
    let mut command = Command {
        roster,
        changes: Changes::new(),
    };
    command.attach(plan);
    command.give_intents(plan);
    command.clear_manual_marks(plan);
    for (&id, &duty) in &plan.duties {
        if command.roster[id.index()].standing.duty != duty {
            command.change(id, Change::Duty(duty));
        }
    }
    for (&id, &declined) in &plan.declined {
        if command.roster[id.index()].standing.declined != Some(declined) {
            command.change(id, Change::Declined(declined));
        }
    }
    command.changes
}

struct Command<'a> {
    roster: &'a mut [Unit],
    changes: Changes,
}

impl Command<'_> {
    fn change(&mut self, id: UnitId, change: Change) {
        self.roster[id.index()].apply(&change);
        self.changes.push((id, change));
    }

    /// The highest go first, so that the chain is no circle at any moment of the film. A plan that
    /// has not been checked yet cannot make one either.
    fn attach(&mut self, plan: &Plan) {
        let mut ids: Vec<UnitId> = plan.attach.keys().copied().collect();
        ids.sort_by_cached_key(|&id| self.planned_depth(id, plan));
        for id in ids {
            let to = plan.attach[&id];
            let hq = &self.roster[to.index()];
            let is_new = self.roster[id.index()].profile.hq != Some(to);
            let makes_circle = id == to || hq.is_under(id, self.roster);
            if is_new && hq.kind() == Kind::Hq && !makes_circle {
                self.change(id, Change::Attached { to });
            }
        }
    }

    /// How long a unit's chain of command will be.
    fn planned_depth(&self, id: UnitId, plan: &Plan) -> usize {
        let above = |id: &UnitId| {
            let planned = plan.attach.get(id).copied();
            planned.or(self.roster[id.index()].profile.hq)
        };
        iter::successors(Some(id), above)
            .take(self.roster.len())
            .count()
    }

    fn give_intents(&mut self, plan: &Plan) {
        for (&id, intent) in &plan.intents {
            if self.roster[id.index()].standing.intent != *intent {
                self.change(id, Change::Intent(intent.clone()));
            }
        }
    }

    /// A mark that the same plan sets is meant, and stays.
    fn clear_manual_marks(&mut self, plan: &Plan) {
        let is_given_intent = |hq: &Unit| {
            let given = plan.intents.get(&hq.id);
            matches!(given, Some(Some(intent)) if *intent != Intent::Manual)
        };
        let overruled: Vec<UnitId> = self
            .roster
            .iter()
            .filter(|hq| hq.standing.intent == Some(Intent::Manual))
            .filter(|hq| !plan.intents.contains_key(&hq.id))
            .filter(|hq| hq.superiors(self.roster).any(is_given_intent))
            .map(|hq| hq.id)
            .collect();
        for id in overruled {
            self.change(id, Change::Intent(None));
        }
    }
}
