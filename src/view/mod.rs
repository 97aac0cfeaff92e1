//! What one side knows, and everything worked out from that alone: routes, legality, previews and prose.
//!
//! The arithmetic that a preview shares with the resolver (pace, traffic, odds, supply) lives here too, so that
//! the two cannot disagree.

mod account;
mod clash;
mod forecast;
mod group_move;
mod knowledge;
mod legality;
pub mod narrate;
mod objection;
mod pace;
mod planning;
mod preview;
pub mod reactive;
mod report;
mod router;
mod side_view;
mod supply;
mod traffic;
mod warnings;

pub use self::{
    account::*, clash::*, forecast::*, knowledge::*, objection::*, pace::*, planning::*, preview::*, report::*,
    router::*, side_view::*, supply::*, traffic::*, warnings::*,
};
