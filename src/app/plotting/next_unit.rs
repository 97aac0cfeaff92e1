//! Going from one unit that needs an order to the nearest other.

use std::collections::BTreeSet;

use crate::{
    knowledge::SideView,
    model::{Hex, Unit, UnitId},
};

/// A round of the units that need orders. None comes up twice before all have come up once.
#[derive(Default)]
pub struct Round {
    visited: BTreeSet<UnitId>,
}

impl Round {
    /// The one of `idle` that is nearest to the selection, or else to `view_middle`. Those off the
    /// map come last.
    pub fn next(
        &mut self,
        view: &SideView,
        idle: &[UnitId],
        selected: &[UnitId],
        view_middle: Option<Hex>,
    ) -> Option<UnitId> {
        if let [only] = selected {
            self.visited.insert(*only);
        }
        if idle.iter().all(|id| self.visited.contains(id)) {
            // A new round begins with the selected unit, unless there is no other to go to.
            self.visited
                .retain(|id| selected == [*id] && idle.len() > 1);
        }
        let selected_place = selected.iter().find_map(|&id| view.unit(id).at());
        let from = selected_place.or(view_middle);
        let waiting = idle.iter().filter(|id| !self.visited.contains(id));
        let nearest = *waiting.min_by_key(|&&id| distance(view.unit(id), from))?;
        self.visited.insert(nearest);
        Some(nearest)
    }
}

fn distance(unit: &Unit, from: Option<Hex>) -> u32 {
    match unit.at() {
        Some(at) => from.map_or(0, |from| from.distance(at)),
        None => u32::MAX,
    }
}
