//! The nouns of the Reactive rules: its tables, its goes, and the state of a turn of alternating activations.

mod combat;
mod decision;
mod round;
mod tables;

pub use self::{
    combat::{Adjustment, Combat, CombatResult, Share, Tally},
    decision::{Attack, Go, Move},
    round::{Aftermath, Arrival, Deed, Round},
    tables::{Limit, LimitMode, Losses, ReactiveOverride, ReactiveRules, ReactiveTables},
};
