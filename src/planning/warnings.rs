//! Things in a legal plan that its author probably did not mean.

use super::{Forecast, refits::RefitFault};
use crate::{
    knowledge::SideView,
    model::{Hex, Kind, Mode, Unit, UnitId},
};

/// The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    MarchIntoEnemy(Hex),
    FerryOpposed(Hex),
    PontoonLifted,
    TooTired(Hex),
    RefitWillFail(RefitFault),
    Jam(Hex),
    FireWasted(Hex),
    FuelUnused,
    AmmunitionUnused,
    /// Its march to this hex was halted, and it has no new order.
    MarchWaits(Hex),
    NoOrder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Warning {
    pub concern: Concern,
    pub unit: UnitId,
}

impl SideView {
    /// Whether a unit could be doing something and is not. Being dug in, or tending a pontoon,
    /// counts as doing something, and nothing is expected of a fixed unit.
    pub fn is_idle(&self, unit: &Unit) -> bool {
        let grounded = unit.kind() == Kind::Air && !self.can_fly();
        unit.is_in_play()
            && unit.order.is_none()
            && !unit.dug_in
            && unit.pontoons.is_empty()
            && !grounded
            && !unit.fixed
    }

    /// The warnings for a view with its plan in effect, gravest first.
    pub fn warnings(&self, forecast: &Forecast) -> Vec<Warning> {
        let mut warnings = self.misgivings();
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
        if let Some(bank) = self.opposed_ferry_landing(unit) {
            concerns.push(Concern::FerryOpposed(bank));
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
        if let Some(goal) = self.goal_of_halted_march(unit) {
            concerns.push(Concern::MarchWaits(goal));
        } else if self.is_idle(unit) {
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

    /// A hex with a known enemy, which the unit's route enters by ferry.
    fn opposed_ferry_landing(&self, unit: &Unit) -> Option<Hex> {
        let mut from = unit.at()?;
        for &to in &unit.route()?.path {
            if self.ground().needs_ferry(from, to) && self.knowledge.sees_enemy_at(to) {
                return Some(to);
            }
            from = to;
        }
        None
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
            Concern::FerryOpposed(at) => format!(
                "{name} cannot land by ferry while the enemy holds {}",
                map.name_of(at)
            ),
            Concern::TooTired(at) => format!(
                "{name} is tired, and holds back the attack on {}",
                map.name_of(at)
            ),
            Concern::RefitWillFail(fault) => format!("{name} cannot refit: {fault}"),
            Concern::FireWasted(at) => format!(
                "{name} adds more fire at {} than the troops there can use",
                map.name_of(at)
            ),
            Concern::MarchWaits(goal) => format!(
                "{name} was halted on its way to {}, and waits",
                map.name_of(goal)
            ),
            Concern::NoOrder => format!("{name} has no order"),
        }
    }
}
