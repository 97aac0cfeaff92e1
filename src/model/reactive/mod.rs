//! The nouns of the Reactive rules: its tables, its decisions, and the state of a turn of
//! alternating activations.

mod combat;
mod decision;
mod tables;
mod turn;

pub use self::{
    combat::{Adjustment, Combat, CombatResult, CombatStrengths, Share},
    decision::{Attack, Move, ReactiveDecision},
    tables::{
        Approached, GoingRow, Limit, LimitMode, Losses, ReactiveOverride, ReactiveRules,
        ReactiveTables,
    },
    turn::{Aftermath, Arrival, LossesDue, ReactiveEvent, ReactiveTurn},
};
