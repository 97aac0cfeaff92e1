//! Things in a legal plan that its author probably did not mean.

use super::{Forecast, refits::RefitFault};
use crate::{
    knowledge::{Contact, SideView},
    model::{Hex, Kind, Mode, Unit, UnitId},
};

/// The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    /// Its route, or its advance after an attack, enters known enemy mines in this hex.
    IntoMines(Hex),
    /// It stands on this objective now, nobody is sure to at the end, and the enemy is in reach.
    ObjectiveLeftEmpty(Hex),
    /// An Hq, guns or flak will end in this hex, beside enemy troops and with none of ours.
    Unescorted(Hex),
    MarchIntoEnemy(Hex),
    /// The likely odds of its attack on this hex are under 1:1.
    PoorOdds(Hex),
    FerryOpposed(Hex),
    LeftAfloat,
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

impl Concern {
    pub(super) fn about(self, unit: &Unit) -> Warning {
        Warning {
            concern: self,
            unit: unit.id,
        }
    }

    /// Whether the unit is waiting for an order.
    pub fn wants_an_order(self) -> bool {
        matches!(self, Self::LeftAfloat | Self::MarchWaits(_) | Self::NoOrder)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Warning {
    pub concern: Concern,
    pub unit: UnitId,
}

impl SideView {
    /// Whether a unit could be doing something and is not. Being dug in, or tending a pontoon,
    /// counts as doing something, and nothing is expected of a fixed unit or of one that the staff
    /// sees to.
    pub fn is_idle(&self, unit: &Unit) -> bool {
        let grounded = unit.kind() == Kind::Air && !self.can_fly();
        unit.is_in_play()
            && unit.order.is_none()
            && !unit.dug_in
            && unit.pontoons.is_empty()
            && !grounded
            && !unit.fixed
            && !self.has_standing_orders(unit)
    }

    fn has_standing_orders(&self, unit: &Unit) -> bool {
        unit.standing.duty.is_some() || self.intent_over(unit).is_some()
    }

    /// The warnings for a view with its plan in effect, gravest first.
    pub fn warnings(&self, forecast: &Forecast) -> Vec<Warning> {
        let mut warnings = self.misgivings();
        warnings.extend(self.dangers(forecast));
        for unit in &self.units {
            for concern in self.concerns_about(unit, forecast) {
                warnings.push(concern.about(unit));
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
        concerns.extend(self.lack_of_orders(unit));
        concerns
    }

    /// A unit afloat has a graver warning of its own.
    fn lack_of_orders(&self, unit: &Unit) -> Option<Concern> {
        let is_afloat = unit.at().is_some_and(|at| self.setup.map.is_water(at));
        if is_afloat || self.has_standing_orders(unit) {
            return None;
        }
        match self.goal_of_halted_march(unit) {
            Some(goal) => Some(Concern::MarchWaits(goal)),
            None => self.is_idle(unit).then_some(Concern::NoOrder),
        }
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

    /// The enemies that are seen now, or were in the last turn.
    pub(super) fn recent_contacts(&self) -> impl Iterator<Item = &Contact> {
        let previous_turn = self.turn.saturating_sub(1);
        let contacts = self.knowledge.contacts.values();
        contacts.filter(move |contact| contact.lost.is_none_or(|(turn, _)| turn >= previous_turn))
    }

    /// A recent contact that stands on or beside a unit's road march.
    fn enemy_along_march(&self, unit: &Unit) -> Option<Hex> {
        let route = unit.route().filter(|route| route.mode == Mode::Road)?;
        self.recent_contacts()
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
}
