//! Taking up a march that was halted.
//!
//! Rulebook: "Resuming a march" in docs/rules-wego.md.

use super::Router;
use crate::{
    knowledge::SideView,
    model::{Hex, Mode, Order, Route, Unit},
};

impl SideView {
    /// The rest of a unit's halted march if that is still legal, or else a new route to its goal.
    /// A road march that has no fuel, or no road, goes on in Normal mode.
    pub fn resumed_route(&self, unit: &Unit) -> Option<Route> {
        let goal = self.goal_of_halted_march(unit)?;
        let from = unit.at()?;
        let mut kept = self.eased(unit, unit.halted_march.clone()?);
        if from == goal {
            kept.path.clear();
        }
        let is_legal = |route: &Route| self.check_order(unit, &Order::Move(route.clone())).is_ok();
        if is_legal(&kept) {
            return Some(kept);
        }
        let router = Router::new(self);
        let rerouted = [kept.mode, Mode::Normal].into_iter().find_map(|mode| {
            let path = router.route(unit, mode, from, goal)?;
            Some(Route { path, mode, ..kept })
        });
        rerouted.filter(is_legal)
    }

    /// Where a halted march was going, unless the unit has got there and has nothing left to do.
    pub(super) fn goal_of_halted_march(&self, unit: &Unit) -> Option<Hex> {
        let march = unit.halted_march.as_ref()?;
        let goal = *march.path.last()?;
        (unit.at()? != goal || march.exit).then_some(goal)
    }
}
