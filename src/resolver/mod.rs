//! The truth, and the resolver that changes it.
//!
//! Everything here is deterministic: whole numbers, ordered maps and keyed dice, with no clock and no files.

mod contacts;
mod dice;
mod event;
mod field;
mod ghosts;
mod intel;
mod position;
mod reactive;
mod sight;
mod victory;
mod wego;
mod world;

pub use self::{
    event::{Event, EventLog},
    field::strength_lost,
    position::{GameState, Intel, Position, Situation},
    world::Resolver,
};
