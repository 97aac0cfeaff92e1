//! Things in a legal plan that its author probably did not mean.

use super::Forecast;
use crate::{
    knowledge::SideView,
    model::{Hex, Kind, Mode, Unit, UnitId},
};

/// The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    MarchIntoEnemy(Hex),
    PontoonLifted,
    Jam(Hex),
    FuelUnused,
    AmmunitionUnused,
    NoOrder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Warning {
    pub concern: Concern,
    pub unit: UnitId,
}

impl SideView {
    /// Whether a unit could be doing something and is not. Being dug in, or tending a pontoon,
    /// counts as doing something.
    pub fn is_idle(&self, unit: &Unit) -> bool {
        let grounded = unit.kind() == Kind::Air && !self.setup.calendar.can_fly(self.turn);
        unit.is_in_play()
            && unit.order.is_none()
            && !unit.dug_in
            && unit.pontoons.is_empty()
            && !grounded
    }

    /// The warnings for a view with its plan in effect, gravest first.
    pub fn warnings(&self, forecast: &Forecast) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for unit in &self.units {
            for concern in self.concerns_about(unit, forecast) {
                warnings.push(Warning {
                    concern,
                    unit: unit.id,
                });
            }
        }
        warnings.sort();
        warnings
    }

    fn concerns_about(&self, unit: &Unit, forecast: &Forecast) -> Vec<Concern> {
        let mut concerns = Vec::new();
        if let Some(enemy) = self.enemy_along_march(unit) {
            concerns.push(Concern::MarchIntoEnemy(enemy));
        }
        if unit.route().is_some() && !unit.pontoons.is_empty() {
            concerns.push(Concern::PontoonLifted);
        }
        if let Some(march) = forecast.get(&unit.id)
            && let Some(jam) = march.jam
        {
            concerns.push(Concern::Jam(jam));
        }
        if self.stores.fuel.issued.contains(&unit.id) && !self.uses_fuel(unit.id) {
            concerns.push(Concern::FuelUnused);
        }
        if self.stores.ammunition.issued.contains(&unit.id) && !self.uses_ammunition(unit.id) {
            concerns.push(Concern::AmmunitionUnused);
        }
        if self.is_idle(unit) {
            concerns.push(Concern::NoOrder);
        }
        concerns
    }

    fn units_drawing_on(&self, hq: UnitId) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(move |unit| unit.draws_on(hq))
    }

    fn uses_fuel(&self, hq: UnitId) -> bool {
        self.units_drawing_on(hq)
            .any(|unit| unit.moves_in(Mode::Road) && self.stores.needs_fuel(unit))
    }

    fn uses_ammunition(&self, hq: UnitId) -> bool {
        self.units_drawing_on(hq).any(|unit| {
            unit.attack_target().is_some()
                || unit.fire_target().is_some()
                || unit.moves_in(Mode::Attack)
        })
    }

    /// An enemy, seen now or in the last turn, that stands on or beside a unit's road march.
    fn enemy_along_march(&self, unit: &Unit) -> Option<Hex> {
        let route = unit.route().filter(|route| route.mode == Mode::Road)?;
        let recent = self
            .knowledge
            .contacts
            .values()
            .filter(|contact| contact.lost.is_none_or(|(turn, _)| turn + 1 >= self.turn));
        recent
            .map(|contact| contact.at)
            .find(|&at| route.path.iter().any(|hex| hex.distance(at) <= 1))
    }

    pub fn warning_text(&self, warning: Warning) -> String {
        let name = self.unit(warning.unit).name();
        let map = &self.setup.map;
        match warning.concern {
            Concern::MarchIntoEnemy(at) => format!(
                "{name} marches by road towards the enemy at {}",
                map.name_of(at)
            ),
            Concern::PontoonLifted => {
                format!("{name} takes up its pontoon before anyone can cross")
            }
            Concern::Jam(at) => format!("{name} will be held up by traffic at {}", map.name_of(at)),
            Concern::FuelUnused => {
                format!("{name} has fuel, but none of its vehicles marches by road")
            }
            Concern::AmmunitionUnused => {
                format!("{name} has ammunition, but none of its units attacks")
            }
            Concern::NoOrder => format!("{name} has no order"),
        }
    }
}
