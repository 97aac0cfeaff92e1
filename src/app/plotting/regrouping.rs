//! Splitting and combining, and what becomes of all that the plan says of the units.

use std::collections::BTreeMap;

use super::PlottingScreen;
use crate::model::{Order, Plan, Unit, UnitId};

impl PlottingScreen {
    /// `change` is [`split`] or [`combine`].
    pub(super) fn regroup(&mut self, whole: UnitId, change: fn(&mut Plan, &Plan, &Unit)) {
        let mut changed = self.draft.plan.clone();
        let whole = self.draft.view.unit(whole);
        change(&mut changed, &self.draft.staff.plan, whole);
        self.edit(|plan| *plan = changed);
    }
}

/// Splits a unit, or takes back the order to combine it. What was decided for the whole this turn
/// holds for each part. `drafted` is the plan with the staff's orders.
pub fn split(plan: &mut Plan, drafted: &Plan, whole: &Unit) {
    let parts = &whole.profile.parts;
    let was_combined = plan.combine.remove(&whole.id);
    if !was_combined && drafted.combine.contains(&whole.id) {
        keep_from_the_staff(plan, parts);
    } else if !was_combined {
        plan.split.insert(whole.id);
    }
    hand_down(&mut plan.orders, whole);
    hand_down(&mut plan.stances, whole);
    hand_down(&mut plan.duties, whole);
    hand_down(&mut plan.attach, whole);
    hand_down(&mut plan.declined, whole);
}

/// Combines a unit's parts, or takes back the order to split it. The whole has the duty and the Hq
/// of the first part that was given one.
pub fn combine(plan: &mut Plan, drafted: &Plan, whole: &Unit) {
    let was_split = plan.split.remove(&whole.id);
    if !was_split && drafted.split.contains(&whole.id) {
        keep_from_the_staff(plan, &[whole.id]);
    } else if !was_split {
        plan.combine.insert(whole.id);
    }
    hand_up(&mut plan.duties, whole);
    hand_up(&mut plan.attach, whole);
    hand_up(&mut plan.declined, whole);
}

/// The staff do not regroup a unit that has an order of the player's.
fn keep_from_the_staff(plan: &mut Plan, units: &[UnitId]) {
    for &id in units {
        plan.orders.insert(id, Order::stop());
    }
}

fn hand_down<T: Clone>(entries: &mut BTreeMap<UnitId, T>, whole: &Unit) {
    if let Some(entry) = entries.remove(&whole.id) {
        for &part in &whole.profile.parts {
            entries.insert(part, entry.clone());
        }
    }
}

fn hand_up<T>(entries: &mut BTreeMap<UnitId, T>, whole: &Unit) {
    for part in &whole.profile.parts {
        if let Some(entry) = entries.remove(part) {
            entries.entry(whole.id).or_insert(entry);
        }
    }
}
