//! How a unit's counter looks, where the scenario chooses that. No rule asks.

use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Look {
    /// The counter's face, in sRGB.
    pub colour: Option<[u8; 3]>,
    /// The field of its symbol, in sRGB.
    pub accent: Option<[u8; 3]>,
    pub symbol: Option<Symbol>,
    pub echelon: Option<Echelon>,
}

/// A mark that is added to the symbol of a unit's kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Symbol {
    Parachute,
    Glider,
    Mountain,
    Marine,
    Bicycle,
    Garrison,
}

impl Symbol {
    pub const ALL: [Self; 6] = [
        Self::Parachute,
        Self::Glider,
        Self::Mountain,
        Self::Marine,
        Self::Bicycle,
        Self::Garrison,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Parachute => "parachute",
            Self::Glider => "glider",
            Self::Mountain => "mountain",
            Self::Marine => "marine",
            Self::Bicycle => "bicycle",
            Self::Garrison => "garrison",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Echelon {
    Platoon,
    Company,
    Battalion,
    Regiment,
    Brigade,
    Division,
    Corps,
    Army,
}

impl Echelon {
    pub const ALL: [Self; 8] = [
        Self::Platoon,
        Self::Company,
        Self::Battalion,
        Self::Regiment,
        Self::Brigade,
        Self::Division,
        Self::Corps,
        Self::Army,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Platoon => "platoon",
            Self::Company => "company",
            Self::Battalion => "battalion",
            Self::Regiment => "regiment",
            Self::Brigade => "brigade",
            Self::Division => "division",
            Self::Corps => "corps",
            Self::Army => "army",
        }
    }
}
