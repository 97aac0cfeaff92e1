//! What both sides are told of a story: every way in which an event scores or wins.

use serde::{Deserialize, Serialize};

use super::{Grade, Hex, Side};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Term {
    /// Who gains by it.
    pub side: Side,
    pub reward: Reward,
    /// A clause that follows "if": "Blue holds Arnhem and turn 6 has ended".
    pub condition: String,
    /// The ground that the condition is about, for the map and for the computer.
    pub goals: Vec<Goal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Reward {
    Points(u16),
    Victory(Grade),
}

/// A hex that a side gains by being on or near, whether that meets a term or prevents it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Goal {
    pub side: Side,
    pub at: Hex,
    /// 0 for a hex that must be held.
    pub within: u16,
}
