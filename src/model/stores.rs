//! Fuel, ammunition and replacements, and the sources of supply that events have changed.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Hex, SideInfo, UnitId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Stock {
    /// `None` if the scenario does not ration it.
    pub left: Option<u16>,
    /// The Hqs that have it this turn.
    pub issued: BTreeSet<UnitId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Stores {
    pub fuel: Stock,
    pub ammunition: Stock,
    /// `None` if the scenario gives none.
    #[serde(default)]
    pub replacements: Option<u16>,
    #[serde(default)]
    pub opened_sources: BTreeSet<Hex>,
    #[serde(default)]
    pub closed_sources: BTreeSet<Hex>,
}

impl Stores {
    /// The side's sources of supply, as they now are.
    pub fn sources<'a>(&'a self, side: &'a SideInfo) -> impl Iterator<Item = Hex> + 'a {
        let all = side.sources.iter().chain(&self.opened_sources).copied();
        all.filter(|hex| !self.closed_sources.contains(hex))
    }

    /// What was issued is gone, used or not.
    pub fn begin_turn(&mut self) {
        self.fuel.issued.clear();
        self.ammunition.issued.clear();
    }
}
