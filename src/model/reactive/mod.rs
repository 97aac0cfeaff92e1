//! The nouns of the Reactive rules: its tables, its goes, and the state of a turn of alternating activations.

mod combat;
mod go;
mod round;
mod tables;

pub use self::{combat::*, go::*, round::*, tables::*};
