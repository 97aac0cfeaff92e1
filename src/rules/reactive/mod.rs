//! The Reactive rules as questions: what may be done, at what odds, and what must be chosen.
//!
//! Information is open under these rules, so the resolver, the window and the computer all ask the
//! same [`Board`].

mod activations;
mod advance;
mod aftermath;
mod artillery;
mod board;
mod cavalry;
mod exits;
mod fights;
mod legality;
mod losses;
mod morale;
mod movement;
mod objection;
mod odds;
mod owing;
mod reach;
mod retreats;
mod suggestions;
mod weather;

pub use self::{
    aftermath::{Ask, Question},
    board::{Board, TurnConditions},
    morale::{Casualties, FormationMorale},
    objection::ReactiveObjection,
};
