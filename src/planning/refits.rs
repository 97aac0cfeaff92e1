//! What the refits in a plan will gain, and what will stop them.
//!
//! Rulebook: "Replacements" in docs/rules-wego.md.

use super::{Concern, Warning};
use crate::{
    knowledge::SideView,
    model::{Hex, Order, Supply, Unit},
};

/// Why a refit will fail, as things stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum RefitFault {
    #[error("it is not in full supply")]
    NotSupplied,
    #[error("it is in an enemy zone of control")]
    InEnemyZoc,
    #[error("there are not enough replacements")]
    PoolEmpty,
}

/// One unit's refit, as things stand.
pub struct RefitOutlook<'a> {
    pub unit: &'a Unit,
    /// If nothing stops it.
    pub gained: u8,
    pub cost: u16,
    fault: Option<RefitFault>,
    /// The pool, once it and the weaker units have been served.
    pub pool_left: u16,
}

impl RefitOutlook<'_> {
    pub fn warning(&self) -> Option<Warning> {
        Some(Warning {
            concern: Concern::RefitWillFail(self.fault?),
            unit: self.unit.id,
        })
    }
}

impl SideView {
    /// Hands out the pool as the resolver will, but for its lots.
    pub fn refit_outlooks(&self) -> Vec<RefitOutlook<'_>> {
        let mut refitting: Vec<(&Unit, Hex)> = self
            .on_map()
            .filter(|(unit, _)| matches!(unit.order, Some(Order::Refit)))
            .collect();
        if refitting.is_empty() {
            return Vec::new();
        }
        refitting.sort_by_key(|(unit, _)| unit.strength);
        let enemy_zoc = self.enemy_zoc();
        let mut pool_left = self.stores.replacements.unwrap_or(0);
        let mut outlooks = Vec::new();
        for (unit, at) in refitting {
            let refit = unit.refit(pool_left, &self.setup.tables);
            let fault = if unit.supply != Supply::Supplied {
                Some(RefitFault::NotSupplied)
            } else if enemy_zoc[at] {
                Some(RefitFault::InEnemyZoc)
            } else if refit.gained == 0 {
                Some(RefitFault::PoolEmpty)
            } else {
                pool_left -= refit.cost;
                None
            };
            outlooks.push(RefitOutlook {
                unit,
                gained: refit.gained,
                cost: refit.cost,
                fault,
                pool_left,
            });
        }
        outlooks
    }
}
