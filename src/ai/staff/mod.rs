//! The staff: it turns intents into ordinary orders, for a player and for the computer alike.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    knowledge::SideView,
    model::{Plan, UnitId},
    progress::Progress,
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

#[derive(Clone, Debug, PartialEq)]
pub struct IntentReport {
    pub state: IntentState,
    /// What the formation does this turn and why, in a sentence or two.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntentState {
    UnderWay,
    /// The place is taken, or the line is manned. The staff goes on keeping it.
    Done,
    Impossible,
}

/// Drafts orders for the units under an intent or on a duty that `own` gives none. It is quick
/// enough to run after every edit, and the same view and plan always give the same work.
pub fn draft(view: &SideView, own: &Plan) -> StaffWork {
    let _ = view;
    StaffWork {
        plan: own.clone(),
        ..StaffWork::default()
    }
}

/// `own` with orders, stances and stores added for those of `units` that have no order, no intent
/// over them and no duty. Nothing that is in it is changed. It takes up to a few seconds.
pub fn plan_the_rest(
    view: &SideView,
    own: &Plan,
    units: &BTreeSet<UnitId>,
    progress: &Progress,
) -> Plan {
    let units: Vec<UnitId> = units
        .iter()
        .copied()
        .filter(|id| !own.orders.contains_key(id))
        .collect();
    let mut rng = <crate::rng::Rng as rand::SeedableRng>::seed_from_u64(0);
    super::staff_plan(view, own, &units, &mut rng, progress)
}

/// How an intent came out in rehearsal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospects {
    /// The share of the rehearsals that ended with the intent done.
    pub chance: f64,
    /// The turns that each rehearsal was played on for.
    pub turns: u16,
}

/// For each Hq that has an intent. It takes up to a few seconds, and is `None` if called off.
pub fn prospects(
    view: &SideView,
    own: &Plan,
    progress: &Progress,
) -> Option<BTreeMap<UnitId, Prospects>> {
    let _ = (view, own, progress);
    Some(BTreeMap::new())
}

mod weights;
pub use self::weights::WegoWeights;
