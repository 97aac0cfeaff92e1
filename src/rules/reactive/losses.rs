//! Which units the loser of a combat may give up.
//!
//! Rulebook: "Losses" in docs/rules-reactive.md.

use std::collections::{BTreeMap, BTreeSet};

use super::{Ask, Board, Question};
use crate::model::{UnitId, reactive::ReactiveDecision};

impl Board<'_> {
    /// The total printed strength of some units.
    pub fn printed(&self, units: impl IntoIterator<Item = UnitId>) -> u32 {
        units
            .into_iter()
            .map(|id| self.unit(id).profile.attack.rounded_down())
            .sum()
    }

    pub(super) fn ask_losses(&self, among: &BTreeSet<UnitId>, at_least: u32) -> Option<Question> {
        let cheapest = self.cheapest_losses(among, at_least);
        // There is another answer only if the force could pay without one of these.
        let total = self.printed(among.iter().copied());
        let is_forced = cheapest
            .iter()
            .all(|&id| total - self.printed([id]) < at_least);
        Some(Question {
            side: among.first()?.side(),
            ask: Ask::Losses {
                among: among.clone(),
                at_least,
            },
            suggestion: ReactiveDecision::Lose(cheapest),
            is_forced,
        })
    }

    /// The units whose strength reaches `at_least` with the least to spare, or all if they fall
    /// short.
    fn cheapest_losses(&self, among: &BTreeSet<UnitId>, at_least: u32) -> BTreeSet<UnitId> {
        // For each total that can be made, the first set found to make it.
        let mut by_total: BTreeMap<u32, BTreeSet<UnitId>> = BTreeMap::from([(0, BTreeSet::new())]);
        for &id in among {
            let mut with_unit = Vec::new();
            for (total, units) in by_total.range(..at_least) {
                let mut units = units.clone();
                units.insert(id);
                with_unit.push((total + self.printed([id]), units));
            }
            for (total, units) in with_unit {
                by_total.entry(total).or_insert(units);
            }
        }
        match by_total.range(at_least..).next() {
            Some((_, units)) => units.clone(),
            None => among.clone(),
        }
    }

    /// Whether these units are enough, and include none that the sum could do without.
    pub(super) fn pays_exactly(&self, lost: &BTreeSet<UnitId>, at_least: u32) -> bool {
        let paid = self.printed(lost.iter().copied());
        paid >= at_least && lost.iter().all(|&id| paid - self.printed([id]) < at_least)
    }
}
