//! The staff: it turns intents into ordinary orders, for a player and for the computer alike.
//!
//! A [`Survey`] is what it makes of the view. An [`Assignment`] adds who has which [`Task`], and
//! [`Staff::draft`] writes the orders.

mod assaults;
mod assignment;
mod battles;
mod defensive_fire;
mod doctrine;
mod drafting;
mod engineers;
mod exits;
mod expectations;
mod figures;
mod followers;
mod formations;
mod front;
mod going;
mod intensities;
mod lures;
mod manoeuvre;
mod merging;
mod merit;
mod missions;
mod prospects;
mod reasons;
mod refits;
mod reports;
mod rescue;
mod stances;
mod stations;
mod stores;
mod supply;
mod survey;
mod targets;
mod task;
mod teamwork;
mod threats;
mod weights;

use std::collections::BTreeMap;

use self::formations::{formations, units_to_split};
pub(super) use self::{
    assignment::Assignment,
    drafting::{Drafted, Staff},
    figures::Figures,
    going::March,
    merging::{has_own_order, merged},
    stations::FRONTAGE,
    survey::Survey,
    task::{Purpose, Task},
};
pub use self::{
    prospects::{Prospects, prospects},
    reports::{IntentReport, IntentState},
    weights::WegoWeights,
};
use super::{Weights, skills::Skills};
use crate::{
    knowledge::SideView,
    model::{Boldness, Level, Order, Plan, Unit, UnitId},
};

/// A player's plan with the staff's orders added.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StaffWork {
    /// It is legal, and holds all of the player's own plan.
    pub plan: Plan,
    /// The units that the staff saw to, each with its reason in a sentence. One that is to stay as
    /// it is has a reason and no order.
    pub reasons: BTreeMap<UnitId, String>,
    /// For each Hq that has an intent.
    pub reports: BTreeMap<UnitId, IntentReport>,
}

/// Drafts orders for the units under an intent or on a duty that `own` gives none. It is quick
/// enough to run after every edit, and the same view and plan always give the same work. A plan
/// that is not legal comes back as it is.
pub fn draft(view: &SideView, own: &Plan) -> StaffWork {
    let untouched = || StaffWork {
        plan: own.clone(),
        ..StaffWork::default()
    };
    let has_standing_orders = !own.intents.is_empty()
        || !own.duties.is_empty()
        || view.units.iter().any(|unit| !unit.standing.is_empty());
    if !has_standing_orders || !view.refusals(own).is_empty() {
        return untouched();
    }
    let planned = view.with_plan(own);
    let splitting = Plan {
        split: units_to_split(&planned, own),
        ..Plan::default()
    };
    let planned = planned.with_plan(&splitting);
    let survey = Survey::new(&planned, &Weights::standard().wego, Skills::of(Level::Hard));
    let formations = formations(&planned);
    let tasks = formations
        .iter()
        .map(|formation| formation.task(&planned))
        .collect();
    let is_commanded = |unit: &Unit| {
        let is_the_staffs = unit.standing.duty.is_some() || planned.intent_over(unit).is_some();
        is_the_staffs && !has_own_order(own, unit)
    };
    let assignment = Assignment::new(&survey, &planned, tasks, is_commanded);
    let boldness: Vec<Boldness> = formations
        .iter()
        .map(|formation| formation.intent.boldness())
        .collect();
    let mut drafted = Staff::draft(&assignment, &boldness);
    drafted.plan.split = splitting.split;
    for order in drafted.plan.orders.values_mut() {
        if let Order::Move(route) = order {
            route.drafted = !route.path.is_empty();
        }
    }
    let Drafted { plan, reasons } = merged(view, own, drafted);
    let reports = formations
        .iter()
        .map(|formation| (formation.hq, formation.report(&assignment, &reasons)));
    let sentences = reasons
        .iter()
        .map(|(&id, reason)| (id, reason.sentence(&view.setup.map)));
    StaffWork {
        plan,
        reports: reports.collect(),
        reasons: sentences.collect(),
    }
}
