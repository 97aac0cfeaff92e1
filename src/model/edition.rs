//! The editions of the rules. A game keeps the one that it began with, so that it verifies and
//! plays on for ever.

use serde::{Deserialize, Serialize};

/// A rule that is a number belongs in the tables. This is for the corrections that no scenario may
/// undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Edition {
    #[serde(rename = "1")]
    First,
    /// The same battles, roll for roll, with a fog of war that gives less away.
    #[serde(rename = "1.1")]
    FirstRevised,
}

impl Edition {
    /// The one that new games use.
    pub const CURRENT: Self = Self::FirstRevised;

    pub fn name(self) -> &'static str {
        match self {
            Self::First => "1",
            Self::FirstRevised => "1.1",
        }
    }

    /// Whether it takes a ground battle to show the enemy's figures.
    pub fn hides_figures_under_fire(self) -> bool {
        match self {
            Self::First => false,
            Self::FirstRevised => true,
        }
    }

    /// Whether a contact stands only for what is seen. Otherwise it follows one unit, even when
    /// nobody could tell that unit from another.
    pub fn has_anonymous_contacts(self) -> bool {
        match self {
            Self::First => false,
            Self::FirstRevised => true,
        }
    }
}
