//! The units that an event has called, which appear at once if they can.
//!
//! Rulebook: "Units on call" in docs/rules-reactive.md.

use std::cmp::Reverse;

use crate::{
    model::{Change, UnitId, Whereabouts},
    resolver::{battlefield::Battlefield, dice::Purpose},
};

impl Battlefield<'_, '_> {
    /// One that finds its hex full, or the enemy there, stays due and enters as a reinforcement.
    pub(super) fn place_called_units(&mut self, mut called: Vec<UnitId>) {
        called.sort_by_key(|&id| {
            let strongest_first = Reverse(self.unit(id).profile.attack);
            (strongest_first, self.unit_key(Purpose::Arrival, id).lot())
        });
        for id in called {
            let Whereabouts::Due { at, .. } = self.unit(id).whereabouts else {
                continue;
            };
            let board = self.reactive_board();
            if board.room(at) > 0 && board.holder(at) != Some(id.side().enemy()) {
                self.change(id, Change::Arrived { at, due_at: at });
            }
        }
    }
}
