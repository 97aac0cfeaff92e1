//! What a teaching scenario adds: prompts for the player, and set moves for the computer.

use serde::{Deserialize, Serialize};

use super::{Hex, Mode};

/// A step of a lesson, shown to the first side until it has done what the step asks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Prompt {
    pub turn: u16,
    #[serde(default)]
    pub during: During,
    pub text: String,
    /// The hex that it points at.
    pub at: Option<Hex>,
    #[serde(default)]
    pub until: Until,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum During {
    #[default]
    Plotting,
    Film,
}

/// What ends a prompt. Units are named by their ids in the scenario.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Until {
    #[default]
    Read,
    Selects(String),
    /// The unit's route ends in this hex.
    Moves(String, Hex),
    /// The unit attacks this hex, or fires on it.
    Attacks(String, Hex),
    DigsIn(String),
    FilmEnds,
    AsksWhy,
    /// The player presses the yellow button.
    GoesOn,
}

impl Until {
    pub fn unit(&self) -> Option<&str> {
        match self {
            Self::Selects(id) | Self::Moves(id, _) | Self::Attacks(id, _) | Self::DigsIn(id) => {
                Some(id)
            }
            Self::Read | Self::FilmEnds | Self::AsksWhy | Self::GoesOn => None,
        }
    }
}

/// A move that the computer makes in place of its own plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Scripted {
    pub turn: u16,
    pub unit: String,
    pub to: Hex,
    #[serde(default)]
    pub mode: Mode,
    #[serde(default)]
    pub wait: u16,
}
