//! Fuel and ammunition.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::UnitId;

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
}

impl Stores {
    /// What was issued is gone, used or not.
    pub fn begin_turn(&mut self) {
        self.fuel.issued.clear();
        self.ammunition.issued.clear();
    }
}
