//! Leaving the map: for the points, or to save a unit that is doomed.

use super::{drafting::Staff, reasons::Reason, task::Purpose};
use crate::{
    ai::{
        lookups::{OBJECTIVE_SWING, is_last_turn},
        prizes::{Aim, worth_whole},
        ranking::best,
    },
    model::{Hex, Intensity, Mode, Order, Route, Supply, Unit},
};

/// A unit with no more strength than this to lose would not survive a lost battle.
const STRENGTH_TO_SURVIVE: u16 = 15;
/// The odds against a unit at which it expects to lose a battle.
const ODDS_OF_DOOM: f32 = 2.0;
/// Of exits that pay alike the nearest is taken, by counting each hex as this many victory points.
const COST_OF_A_HEX: f32 = 0.001;
/// A place is contested while an enemy is within this many hexes.
const CONTESTED_WITHIN: u32 = 4;

impl Staff<'_> {
    /// Troops decide first, since an Hq stays while any of its own do. No intent of a player's
    /// takes a unit off the map.
    pub fn send_to_exits(&mut self) {
        if self.view.setup.sides[self.view.side].exits.is_empty() {
            return;
        }
        let mut units = self.free_units(|unit| {
            let is_under_intent = self
                .assignment
                .task(unit)
                .is_some_and(|task| task.is_strict);
            unit.at().is_some() && !unit.fixed && unit.standing.duty.is_none() && !is_under_intent
        });
        units.sort_by_key(|unit| !unit.kind().has_zoc());
        for unit in units {
            if let Some(at) = unit.at()
                && let Some((pay, route)) = self.best_exit(unit, at)
                && self.should_leave(unit, at, pay)
            {
                self.assign(unit, Some(Order::Move(route)), Reason::Leaves);
            }
        }
    }

    /// The victory points for leaving this turn, and the way.
    fn best_exit(&self, unit: &Unit, at: Hex) -> Option<(f32, Route)> {
        let side = &self.view.setup.sides[self.view.side];
        let reach = self.assignment.reach(unit).iter();
        let exits = reach.filter_map(|&hex| {
            let pay = f32::from(side.exit_at(hex)?.points) * worth_whole(self.view, unit);
            let route = self.clear_route_out(unit, at, hex)?;
            Some((pay - COST_OF_A_HEX * route.path.len() as f32, (pay, route)))
        });
        best(exits).map(|(_, exit)| exit)
    }

    fn clear_route_out(&self, unit: &Unit, at: Hex, exit: Hex) -> Option<Route> {
        let router = &self.survey.router;
        let route = Route {
            exit: true,
            ..self.route(unit, Mode::Normal, exit, Intensity::Assault)?
        };
        let is_clear = !route.path.iter().any(|&hex| router.is_dangerous(hex));
        (is_clear && (exit == at || self.has_room(unit, exit))).then_some(route)
    }

    fn should_leave(&self, unit: &Unit, at: Hex, pay: f32) -> bool {
        if self.is_last_to_stay(unit) && pay < self.cost_of_abandoning_the_field() {
            return false;
        }
        if let Some(place) = self.assignment.places[at]
            && self
                .view
                .units_at(at)
                .all(|other| other.id == unit.id || self.is_leaving(other))
            && self.is_contested(at)
            && pay < OBJECTIVE_SWING * place.worth
        {
            return false;
        }
        self.is_doomed(unit, at) || (pay > 0.0 && self.is_spare(unit, pay))
    }

    /// Whether its task is to leave, or the game will end before it can do anything better.
    fn is_spare(&self, unit: &Unit, pay: f32) -> bool {
        let Some(task) = self.assignment.task(unit) else {
            return true;
        };
        if is_last_turn(self.view) {
            let is_contested = task.is_offensive() || self.is_contested(task.place());
            let is_in_reach = self.assignment.reach(unit).contains(&task.place());
            let worth = self.assignment.places[task.place()].map_or(0.0, |place| place.worth);
            let is_needed = is_contested && is_in_reach && pay < OBJECTIVE_SWING * worth;
            return task.purpose == Purpose::Leave || !is_needed;
        }
        let mut commands = self.view.on_map();
        let has_a_command =
            commands.any(|(other, _)| other.profile.hq == Some(unit.id) && !self.is_leaving(other));
        task.purpose == Purpose::Leave && !has_a_command
    }

    fn is_contested(&self, place: Hex) -> bool {
        self.survey.clearance[place] <= CONTESTED_WITHIN
    }

    fn is_doomed(&self, unit: &Unit, at: Hex) -> bool {
        let eliminated_below = self.view.setup.tables.losses.eliminated_below;
        let is_spent = u16::from(unit.strength) <= eliminated_below + STRENGTH_TO_SURVIVE;
        let defence = self.figures(unit).defence * self.survey.shelter[at];
        let is_outmatched = self.survey.threats.attack_on[at] > ODDS_OF_DOOM * defence;
        unit.supply == Supply::Isolated || (is_spent && is_outmatched)
    }

    fn is_leaving(&self, unit: &Unit) -> bool {
        let order = self.plan.orders.get(&unit.id);
        matches!(order, Some(Order::Move(route)) if route.exit)
    }

    fn is_last_to_stay(&self, unit: &Unit) -> bool {
        let mut units = self.view.on_map();
        units.all(|(other, _)| other.id == unit.id || self.is_leaving(other))
    }

    /// A side with nothing left on the map loses every objective to the enemy.
    fn cost_of_abandoning_the_field(&self) -> f32 {
        let enemy = self.view.side.enemy();
        let forfeited =
            self.survey.prizes.iter().filter(|prize| {
                matches!(prize.aim, Aim::Objective(_)) && prize.holder != Some(enemy)
            });
        OBJECTIVE_SWING * forfeited.map(|prize| prize.worth()).sum::<f32>()
    }
}
