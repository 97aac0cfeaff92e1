//! How hard tired troops can attack.
//!
//! Rulebook: "Intensity" in docs/rules-wego.md.

use crate::model::{Intensity, Mode, Route, Tables, Unit};

impl Unit {
    pub fn is_fit_for(&self, intensity: Intensity, tables: &Tables) -> bool {
        u16::from(self.readiness) >= tables.intensities[&intensity].needs_readiness
    }

    /// A route at the highest intensity that the unit is fit for, up to the route's own. If it is
    /// fit for none, it goes on in Normal mode.
    pub fn eased(&self, mut route: Route, tables: &Tables) -> Route {
        if route.mode == Mode::Attack {
            match route
                .intensity
                .highest_where(|intensity| self.is_fit_for(intensity, tables))
            {
                Some(intensity) => route.intensity = intensity,
                None => route.mode = Mode::Normal,
            }
        }
        route
    }
}

impl Intensity {
    /// What an attack that is ordered at this intensity is made at. One fresh unit cannot carry
    /// tired ones with it.
    pub fn managed_by(self, attackers: &[&Unit], tables: &Tables) -> Self {
        let suits_all = |intensity| {
            attackers
                .iter()
                .all(|unit| unit.is_fit_for(intensity, tables))
        };
        self.highest_where(suits_all)
            .unwrap_or(self.min(Self::Probe))
    }

    fn highest_where(self, suits: impl Fn(Self) -> bool) -> Option<Self> {
        Self::ORDERABLE
            .into_iter()
            .rfind(|&intensity| intensity <= self && suits(intensity))
    }
}
