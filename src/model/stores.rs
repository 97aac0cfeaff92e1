//! Fuel and ammunition.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Plan, Unit, UnitId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Stock {
    /// `None` if the scenario does not ration it.
    pub left: Option<u16>,
    /// The Hqs that have it this turn.
    pub issued: BTreeSet<UnitId>,
}

impl Stock {
    fn after_issuing(&self, hqs: &BTreeSet<UnitId>) -> Self {
        Self {
            left: self.left.map(|left| left.saturating_sub(hqs.len() as u16)),
            issued: hqs.clone(),
        }
    }

    fn reaches(&self, unit: &Unit) -> bool {
        self.issued.iter().any(|&hq| unit.draws_on(hq))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Stores {
    pub fuel: Stock,
    pub ammunition: Stock,
}

impl Stores {
    pub fn after(&self, plan: &Plan) -> Self {
        Self {
            fuel: self.fuel.after_issuing(&plan.fuel),
            ammunition: self.ammunition.after_issuing(&plan.ammunition),
        }
    }

    pub fn needs_fuel(&self, unit: &Unit) -> bool {
        self.fuel.left.is_some() && unit.profile.class.is_vehicle() && unit.formation().is_some()
    }

    pub fn can_march(&self, unit: &Unit) -> bool {
        !self.needs_fuel(unit) || self.fuel.reaches(unit)
    }

    pub fn has_ammunition(&self, unit: &Unit) -> bool {
        self.ammunition.reaches(unit)
    }

    /// What was issued is gone, used or not.
    pub fn begin_turn(&mut self) {
        self.fuel.issued.clear();
        self.ammunition.issued.clear();
    }
}
