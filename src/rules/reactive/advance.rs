//! Which winner may step into the hexes that the losers have left.
//!
//! Rulebook: "The advance" in docs/rules-reactive.md.

use std::collections::BTreeSet;

use super::{Ask, Board, Question};
use crate::model::{
    Hex, UnitId,
    reactive::{Aftermath, ReactiveDecision},
};

impl Board<'_> {
    pub(super) fn ask_advance(&self, aftermath: &Aftermath) -> Option<Question> {
        let mut options = match aftermath.charger {
            Some(charger) => self.advances(charger, &aftermath.ground),
            None => Vec::new(),
        };
        // Cavalry that has won a charge must be the one to advance, if it can.
        let compulsory = !options.is_empty();
        if !compulsory {
            for &winner in &aftermath.winners {
                options.extend(self.advances(winner, &aftermath.ground));
            }
        }
        let &(unit, to) = options.first()?;
        let suggestion = if compulsory {
            ReactiveDecision::Advance { unit, to }
        } else {
            ReactiveDecision::Stay
        };
        let is_forced = compulsory && options.len() == 1;
        Some(Question {
            side: unit.side(),
            ask: Ask::Advance {
                options,
                compulsory,
            },
            suggestion,
            is_forced,
        })
    }

    /// One unit's steps into those of the losers' hexes that are empty. A shaken unit has none.
    fn advances(&self, id: UnitId, losers_hexes: &BTreeSet<Hex>) -> Vec<(UnitId, Hex)> {
        let unit = self.unit(id);
        let Some(from) = unit.at() else {
            return Vec::new();
        };
        if self.is_shaken(unit) {
            return Vec::new();
        }
        let can_step = |to| {
            from.dir_to(to)
                .is_some_and(|dir| self.step_cost_after_combat(from, dir).is_some())
        };
        losers_hexes
            .iter()
            .filter(|&&to| self.stack(to).is_empty() && can_step(to))
            .map(|&to| (id, to))
            .collect()
    }
}
