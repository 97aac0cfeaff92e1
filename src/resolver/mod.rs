//! The truth, and the resolver that changes it.
//!
//! Everything here is deterministic: whole numbers, ordered maps and keyed dice, with no clock and no files.

mod battlefield;
mod contacts;
mod dice;
mod event;
mod ghosts;
mod position;
mod reactive;
mod reports;
mod sight;
mod victory;
mod wego;
mod world;

pub use self::{
    battlefield::strength_lost,
    event::{Event, EventLog},
    position::{GameState, Intel, Position, Situation},
    world::Resolver,
};
