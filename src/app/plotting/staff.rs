//! The staff plan: the computer drafts orders for the player, in the background.

use rand::SeedableRng;

use super::PlottingScreen;
use crate::{
    ai::staff_plan,
    app::{
        background::Job,
        notices::{Notice, Notices},
    },
    model::{Plan, UnitId},
    rng::Rng,
};

/// It is fixed, so that asking twice gets the same advice.
const SEED: u64 = 0;

pub struct StaffPlan {
    /// The units that the staff were asked about.
    units: Vec<UnitId>,
    plan: Plan,
}

impl StaffPlan {
    /// Only those units' orders are replaced, since the player may have changed others meanwhile.
    fn merge_into(self, plan: &mut Plan) {
        plan.orders.retain(|id, _| !self.units.contains(id));
        for (id, order) in self.plan.orders {
            if self.units.contains(&id) {
                plan.orders.insert(id, order);
            }
        }
        for (id, stance) in self.plan.stances {
            if self.units.contains(&id) {
                plan.stances.insert(id, stance);
            }
        }
    }
}

impl PlottingScreen {
    /// For the selection, or for everyone if nobody is selected.
    pub(super) fn start_staff_plan(&mut self) {
        let view = self.draft.base.clone();
        let draft = self.draft.plan.clone();
        let units = if self.selection.is_empty() {
            view.units.iter().map(|unit| unit.id).collect()
        } else {
            self.selection.ids.clone()
        };
        self.staff_job = Some(Job::start(move |progress| {
            let mut rng = Rng::seed_from_u64(SEED);
            let plan = staff_plan(&view, &draft, &units, &mut rng, progress);
            StaffPlan { units, plan }
        }));
    }

    /// Puts the staff's orders into the draft, if they are ready.
    pub(super) fn collect_staff_plan(&mut self, notices: &mut Notices) {
        match Job::collect(&mut self.staff_job) {
            Some(Ok(staff_plan)) => self.edit(|plan| staff_plan.merge_into(plan)),
            Some(Err(failed)) => notices.push(Notice::of_failed_job("The staff plan", &failed)),
            None => {}
        }
    }
}
