//! The computer's WEGO general. It decides what the army is to do, and the staff writes the orders.
//!
//! It keeps nothing from one turn to the next, so it can take over any game at any turn.

mod allotment;
mod gates;
mod grouping;
mod judge;
mod needs;
mod posture;
mod rehearsing;
mod script;
mod splitting;

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};

use self::{posture::Posture, script::scripted_plan};
use super::{
    Weights,
    skills::Skills,
    staff::{Assignment, Drafted, Staff, Survey, WegoWeights, has_own_order, merged},
};
use crate::{
    knowledge::SideView,
    model::{Boldness, Level, Plan, Unit, UnitId},
    progress::Progress,
    rng::Rng,
};

struct General<'a> {
    /// With all the orders that are not the general's to change in effect.
    view: &'a SideView,
    weights: &'a WegoWeights,
    skills: Skills,
}

/// A legal plan for the whole army: from the side's script until that runs out, and then its own.
pub fn plan(
    view: &SideView,
    weights: &WegoWeights,
    skills: Skills,
    rng: &mut Rng,
    progress: &Progress,
) -> Plan {
    if let Some(plan) = scripted_plan(view) {
        return plan;
    }
    let general = General {
        view,
        weights,
        skills,
    };
    let mut plan = general.draft(|_| true, |_| true, rng, progress).plan;
    if skills.oversights > 0.0 {
        plan.orders
            .retain(|_, _| !rng.random_bool(skills.oversights));
    }
    view.drop_refused_orders(&mut plan);
    plan
}

/// `own` with orders, stances and stores added for those of `units` that have no order, no intent
/// over them and no duty. Nothing that is in it is changed. It takes up to a few seconds.
pub fn plan_the_rest(
    view: &SideView,
    own: &Plan,
    units: &BTreeSet<UnitId>,
    progress: &Progress,
) -> Plan {
    let planned = view.with_plan(own);
    let general = General {
        view: &planned,
        weights: &Weights::standard().wego,
        skills: Skills::of(Level::Hard),
    };
    let is_left = |unit: &Unit| {
        units.contains(&unit.id)
            && !has_own_order(own, unit)
            && unit.standing.duty.is_none()
            && planned.intent_over(unit).is_none()
    };
    // The player's counters stay as he has them.
    let may_regroup = |_: &Unit| false;
    let drafted = general.draft(is_left, may_regroup, &mut Rng::seed_from_u64(0), progress);
    merged(view, own, drafted).plan
}

impl General<'_> {
    fn draft(
        &self,
        is_commanded: impl Fn(&Unit) -> bool,
        may_regroup: impl Fn(&Unit) -> bool,
        rng: &mut Rng,
        progress: &Progress,
    ) -> Drafted {
        let survey = Survey::new(self.view, self.weights, self.skills);
        let posture = Posture::of(&survey);
        let mut needs = needs::needs(&survey, posture);
        for need in &mut needs {
            need.worth *= 1.0 + self.weights.whim * rng.random::<f32>();
        }
        let may_regroup = |unit: &Unit| self.skills.is_trained && may_regroup(unit);
        let (regrouping, allotment) = splitting::regrouped(&survey, &needs, may_regroup);
        let view = self.view.with_plan(&regrouping);
        let tasks = grouping::tasks(&survey, &view, &needs, allotment);
        let first_thoughts = tasks.iter().map(|task| {
            if task.is_offensive() {
                posture.boldness_in_attack
            } else {
                Boldness::Steady
            }
        });
        let mut boldness: Vec<Boldness> = first_thoughts.collect();
        let assignment = Assignment::new(&survey, &view, tasks, is_commanded);
        if self.skills.rehearsals > 0 {
            boldness = rehearsing::rehearsed(&assignment, &boldness, rng, progress);
        }
        let mut drafted = Staff::draft(&assignment, &boldness);
        drafted.plan.split = regrouping.split;
        drafted.plan.combine = regrouping.combine;
        drafted
    }
}
