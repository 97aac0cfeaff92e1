//! The choices that follow a combat, in their order: losses, retreats and the advance.
//!
//! Rulebook: "After a fight" in docs/rules-reactive.md.

use std::collections::BTreeSet;

use super::Board;
use crate::model::{Hex, Side, UnitId, reactive::ReactiveDecision};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ask {
    /// Give up units whose printed strength reaches `at_least`, with none to spare.
    Losses {
        among: BTreeSet<UnitId>,
        at_least: u32,
    },
    /// A friend that must make room is `displaced`.
    Retreat {
        options: Vec<(UnitId, Hex)>,
        displaced: bool,
    },
    Advance {
        options: Vec<(UnitId, Hex)>,
        compulsory: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub side: Side,
    pub ask: Ask,
    pub suggestion: ReactiveDecision,
    /// There is no real choice, so nobody is asked.
    pub is_forced: bool,
}

impl Board<'_> {
    /// The next thing to settle after a combat, once the [`Self::trapped`] are gone.
    pub fn question(&self) -> Option<Question> {
        let aftermath = self.round.aftermath.as_ref()?;
        if let Some(losses) = &aftermath.losses {
            return self.ask_losses(&losses.among, losses.at_least);
        }
        self.ask_retreat(aftermath)
            .or_else(|| self.ask_advance(aftermath))
    }
}
