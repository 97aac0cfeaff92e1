//! The nouns of the Reactive rules: its tables, its goes, and the state of a turn of alternating activations.

mod combat;
mod decision;
mod round;
mod tables;

pub use self::{
    combat::{Adjustment, Combat, CombatResult, CombatStrengths, Share},
    decision::{Attack, Move, ReactiveDecision},
    round::{Aftermath, Arrival, ReactiveEvent, ReactiveTurn},
    tables::{Limit, LimitMode, Losses, ReactiveOverride, ReactiveRules, ReactiveTables},
};
