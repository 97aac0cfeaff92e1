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
mod resolver;
mod victory;
mod watch;
mod wego;

pub use self::{event::*, field::strength_lost, position::*, resolver::*};
