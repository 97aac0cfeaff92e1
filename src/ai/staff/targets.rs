//! What a unit may attack, or a gun fire on, and from where it does best.

use super::{drafting::Staff, task::Purpose};
use crate::model::{Duty, Hex, Kind, Unit};

/// Under a player's intent, the enemy within this many hexes of the line or place is fought.
const CORRIDOR: u32 = 2;
/// And guns fire on him within this many hexes of that, or of the formation's troops.
const FIELD_OF_FIRE: u32 = 3;

impl Staff<'_> {
    pub fn may_attack(&self, unit: &Unit, target: Hex) -> bool {
        if unit.fixed || self.view.is_declined(unit, target) {
            return false;
        }
        let is_afloat = unit.at().is_some_and(|at| self.view.setup.map.is_water(at));
        match self.assignment.task(unit) {
            _ if is_afloat => true,
            Some(task) if task.is_strict => task.fights() && self.is_in_the_way(unit, target),
            Some(_) | None => true,
        }
    }

    /// Whether an enemy is at a unit's task, or on or beside its way there.
    pub fn is_in_the_way(&self, unit: &Unit, target: Hex) -> bool {
        let (Some(task), Some(at)) = (self.assignment.task(unit), unit.at()) else {
            return false;
        };
        let is_near = task.distance(target) <= CORRIDOR;
        if task.purpose == Purpose::Hold && task.distance(at) <= CORRIDOR {
            return is_near;
        }
        is_near
            || task.distance(target) < task.distance(at)
            || self.assignment.is_onward(unit, at, target)
    }

    /// A formation's guns serve that formation's own fight.
    pub fn may_fire_on(&self, gun: &Unit, target: Hex) -> bool {
        let flies = self.survey.skills.is_trained && self.view.can_fly();
        if !gun.has_in_range(target) || (gun.kind() == Kind::Air && !flies) {
            return false;
        }
        if gun.at().is_some_and(|at| self.view.setup.map.is_water(at)) || self.must_flee(gun) {
            return false;
        }
        let Some(task) = self.assignment.task(gun).filter(|task| task.is_strict) else {
            return true;
        };
        let mut comrades = task.units.iter().filter_map(|&id| self.view.unit(id).at());
        task.distance(target) <= FIELD_OF_FIRE
            || comrades.any(|at| at.distance(target) <= FIELD_OF_FIRE)
    }

    /// Guns that fire stay where they are, which they must not do beside the enemy's troops.
    fn must_flee(&self, gun: &Unit) -> bool {
        let Some(at) = gun.at() else {
            return false;
        };
        let is_retiring = self
            .assignment
            .task(gun)
            .is_some_and(|task| task.purpose == Purpose::FallBack && task.distance(at) > CORRIDOR);
        let is_escorted = self.occupancy[at].troops_staying > 0;
        can_go(gun) && (is_retiring || (self.survey.router.in_enemy_zoc(at) && !is_escorted))
    }

    /// What a gun gives up by firing, in victory points, at a price for each point of its fire.
    pub fn cost_of_firing(&self, gun: &Unit, price: f32) -> f32 {
        let weights = self.weights;
        let figures = self.figures(gun);
        let Some(at) = gun.at() else {
            let flight = weights.price_of_a_flight * f32::from(gun.kind() == Kind::Air);
            return (price + flight) * figures.attack;
        };
        let danger = match self.survey.clearance_by_land(at) {
            _ if self.occupancy[at].troops_staying > 0 || !can_go(gun) => 0.0,
            0..=2 => weights.gun_in_danger,
            3 => weights.gun_near_danger,
            _ => 0.0,
        };
        price * figures.attack + danger * self.survey.threats.alarm[at] * figures.size
    }
}

fn can_go(gun: &Unit) -> bool {
    !gun.fixed && gun.standing.duty != Some(Duty::Support)
}
