//! Legal orders that will do less than they seem to: wasted fire, attacks that are held back, and
//! refits that will fail.

use std::collections::BTreeSet;

use super::{Concern, RefitOutlook, Warning};
use crate::{
    knowledge::SideView,
    model::{Hex, Intensity, Unit},
};

impl SideView {
    pub(super) fn misgivings(&self) -> Vec<Warning> {
        let fire_targets: BTreeSet<Hex> = self.units.iter().filter_map(Unit::fire_target).collect();
        let mut warnings = self.failing_refits();
        warnings.extend(
            fire_targets
                .into_iter()
                .filter_map(|at| self.wasted_fire(at)),
        );
        warnings.extend(
            self.units
                .iter()
                .filter_map(|unit| self.attack_held_back_by(unit)),
        );
        warnings
    }

    /// A little waste cannot be helped, so it takes half of the weakest firer's power to be named.
    fn wasted_fire(&self, at: Hex) -> Option<Warning> {
        let tables = &self.setup.tables;
        tables.combat.support_cap?;
        let fire = match self.preview(at) {
            Some(preview) => preview.likely().attack_fire(),
            None => self.defensive_fire_at(at),
        };
        let wasted = fire.offered.0 - fire.counted.0;
        let weakest = self
            .ordered_to_fire_on(at)
            .min_by_key(|unit| unit.attack_power(tables))?;
        (wasted > 0 && wasted >= weakest.attack_power(tables).0 / 2).then_some(Warning {
            concern: Concern::FireWasted(at),
            unit: weakest.id,
        })
    }

    /// Whether the unit is too tired for what another in its attack has been ordered to do.
    fn attack_held_back_by(&self, unit: &Unit) -> Option<Warning> {
        let at = unit.attack_target()?;
        let is_fit_for = |intensity| unit.is_fit_for(intensity, &self.setup.tables);
        // This spares most units a search of the whole roster.
        if Intensity::ORDERABLE.into_iter().all(is_fit_for) {
            return None;
        }
        (!is_fit_for(self.highest_intensity_at(at)?)).then_some(Warning {
            concern: Concern::TooTired(at),
            unit: unit.id,
        })
    }

    fn failing_refits(&self) -> Vec<Warning> {
        let outlooks = self.refit_outlooks();
        outlooks.iter().filter_map(RefitOutlook::warning).collect()
    }
}
