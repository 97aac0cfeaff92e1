//! Things in a legal plan that its author probably did not mean.

use super::Forecast;
use crate::{
    knowledge::SideView,
    model::{Hex, Kind, Mode, Unit, UnitId},
};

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
    /// Whether a unit could be doing something and is not. One that is dug in or tends a pontoon is.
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
            let formation = || self.units.iter().filter(|member| member.draws_on(unit.id));
            let burns_fuel =
                |member: &Unit| member.moves_in(Mode::Road) && self.stores.needs_fuel(member);
            let shoots = |member: &Unit| {
                member.attack_target().or(member.fire_target()).is_some()
                    || member.moves_in(Mode::Attack)
            };
            let concerns = [
                self.enemy_along_march(unit).map(Concern::MarchIntoEnemy),
                (unit.route().is_some() && !unit.pontoons.is_empty())
                    .then_some(Concern::PontoonLifted),
                forecast
                    .get(&unit.id)
                    .and_then(|march| march.jam)
                    .map(Concern::Jam),
                (self.stores.fuel.issued.contains(&unit.id) && !formation().any(burns_fuel))
                    .then_some(Concern::FuelUnused),
                (self.stores.ammunition.issued.contains(&unit.id) && !formation().any(shoots))
                    .then_some(Concern::AmmunitionUnused),
                self.is_idle(unit).then_some(Concern::NoOrder),
            ];
            warnings.extend(concerns.into_iter().flatten().map(|concern| Warning {
                concern,
                unit: unit.id,
            }));
        }
        warnings.sort();
        warnings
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
        let (name, map) = (self.unit(warning.unit).name(), &self.setup.map);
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
