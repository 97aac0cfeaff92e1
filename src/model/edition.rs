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
    /// That of scenario format 2. It differs from the last only in its standard tables.
    #[serde(rename = "2")]
    Second,
}

impl Edition {
    /// The one that a new game uses, by the format of its scenario.
    pub fn of_format(format: u32) -> Self {
        if format < 2 {
            Self::FirstRevised
        } else {
            Self::Second
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::First => "1",
            Self::FirstRevised => "1.1",
            Self::Second => "2",
        }
    }

    /// Whether it takes a ground battle to show the enemy's figures.
    pub fn hides_figures_under_fire(self) -> bool {
        match self {
            Self::First => false,
            Self::FirstRevised | Self::Second => true,
        }
    }

    /// Whether a contact stands only for what is seen. Otherwise it follows one unit, even when
    /// nobody could tell that unit from another.
    pub fn has_anonymous_contacts(self) -> bool {
        match self {
            Self::First => false,
            Self::FirstRevised | Self::Second => true,
        }
    }
}
