//! Issuing fuel and ammunition, and whom they serve.
//!
//! Rulebook: "Fuel and ammunition" in docs/rules-wego.md.

use std::collections::BTreeSet;

use crate::model::{Plan, Stock, Stores, Unit, UnitId};

impl Stores {
    /// The stores once a plan's issues have been made.
    pub fn after(&self, plan: &Plan) -> Self {
        Self {
            fuel: self.fuel.after_issuing(&plan.fuel),
            ammunition: self.ammunition.after_issuing(&plan.ammunition),
            ..self.clone()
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

impl Unit {
    /// Whether fuel and ammunition that are issued to an Hq reach it.
    pub fn draws_on(&self, hq: UnitId) -> bool {
        self.id == hq || self.profile.hq == Some(hq)
    }
}
