//! Moving the troops: each goes to the best hex in its reach, given where its friends are going.

use super::{
    battles::Battle,
    drafting::Staff,
    merit::Mover,
    reasons::Reason,
    task::{Purpose, Task},
};
use crate::{
    ai::{
        lookups::{hardest_allowed, is_last_turn, terrain_factor},
        ranking::{best, best_above},
    },
    model::{BattleKind, Duty, Hex, Intensity, Mode, Order, Route, Unit, Whereabouts},
};

/// A weaker unit does not fight its way forward.
const LEAST_STRENGTH_TO_STORM: u8 = 50;
/// A rearguard stays until the rest are this many turns nearer to the line than it is.
const REARGUARDS_LEAD: f32 = 0.5;

/// Where a unit has chosen to go, and how.
#[derive(Clone, Copy)]
pub struct Destination {
    pub hex: Hex,
    pub mode: Mode,
}

impl<'a> Staff<'a> {
    /// Those who have been told to.
    pub fn stay_put(&mut self) {
        for unit in self.free_units(|unit| unit.standing.duty == Some(Duty::StayPut)) {
            self.assign(unit, self.resting(unit), Reason::StaysPut);
        }
    }

    /// Of a formation that falls back, the strongest unit in contact covers the rest for a turn.
    pub fn leave_rearguards(&mut self) {
        for task in &self.assignment.tasks {
            if task.purpose == Purpose::FallBack
                && let Some(unit) = self.rearguard(task)
            {
                self.assign(unit, self.resting(unit), Reason::Rearguard);
            }
        }
    }

    fn rearguard(&self, task: &Task) -> Option<&'a Unit> {
        let assignment = self.assignment;
        let turns = |unit: &Unit| assignment.turns_to_go(unit, unit.at()?);
        let units = || {
            task.units
                .iter()
                .map(|&id| self.view.unit(id))
                .filter(|unit| self.is_free(unit))
        };
        let in_contact = units().filter(|unit| {
            unit.kind().has_zoc()
                && unit
                    .at()
                    .is_some_and(|at| self.survey.router.in_enemy_zoc(at))
        });
        let (_, rearguard) = best(in_contact.map(|unit| (self.figures(unit).defence, unit)))?;
        let to_go = turns(rearguard).filter(|&turns| turns > REARGUARDS_LEAD)?;
        let mut others =
            units().filter(|unit| unit.id != rearguard.id && !unit.fixed && unit.kind().has_zoc());
        let has_to_wait =
            others.any(|unit| turns(unit).is_some_and(|turns| turns > to_go - REARGUARDS_LEAD));
        has_to_wait.then_some(rearguard)
    }

    /// The troops nearest their tasks choose first. In a second round each may think again, now
    /// that it knows where all the rest are going.
    pub fn manoeuvre(&mut self) {
        let mut units = self.free_units(|unit| unit.kind().has_zoc());
        units
            .sort_by_cached_key(|unit| unit.at().and_then(|at| self.assignment.mp_to_go(unit, at)));
        let mut movers = Vec::new();
        for unit in units {
            let Some(at) = unit.at() else {
                continue;
            };
            let mover = self.mover(unit, at);
            if let Some((target, order)) = self.attack_off_the_march(&mover) {
                self.assign(unit, Some(order), Reason::AttacksOffTheMarch(target));
            } else {
                let by_road = self.safe_reach_by_road(&mover);
                movers.push((mover, by_road, Mode::Normal));
            }
        }
        for _ in 0..self.survey.skills.rounds_of_manoeuvre {
            for (mover, by_road, mode) in &mut movers {
                *mode = self
                    .choose(mover, by_road, |staff, hex| staff.merit(mover, hex))
                    .mode;
            }
        }
        for (mover, _, mode) in movers {
            let hex = self.end_of(mover.unit).unwrap_or(mover.at);
            let reason = self.reason_for_going(&mover, hex);
            self.send(&mover, Destination { hex, mode }, reason);
        }
    }

    /// Puts a unit in the hex of most merit that it can reach, across country or by road.
    pub fn choose(
        &mut self,
        mover: &Mover,
        by_road: &[Hex],
        merit: impl Fn(&Self, Hex) -> f32,
    ) -> Destination {
        self.put(mover.unit, None);
        let best_of = |hexes: &[Hex]| {
            let open = hexes.iter().filter(|&&hex| {
                hex != mover.at
                    && self.has_room(mover.unit, hex)
                    && !self.survey.router.holds_enemy(hex)
            });
            best(open.map(|&hex| (merit(self, hex), hex)))
        };
        let mut most = merit(self, mover.at);
        let mut destination = Destination {
            hex: mover.at,
            mode: Mode::Normal,
        };
        if let Some((merit, hex)) = best_of(self.assignment.reach(mover.unit))
            && merit > most
        {
            most = merit;
            destination.hex = hex;
        }
        if let Some((merit, hex)) = best_of(by_road)
            && merit > most + self.cost_of_road_march(mover.unit)
            && self.could_have_fuel(mover.unit)
        {
            destination = Destination {
                hex,
                mode: Mode::Road,
            };
            self.issue_fuel(mover.unit);
        }
        self.put(mover.unit, Some(destination.hex));
        destination
    }

    /// A column is weak if it is caught, and fuel may be short.
    fn cost_of_road_march(&self, unit: &Unit) -> f32 {
        let needs_fuel = !self.has_fuel(unit);
        self.weights.road_march + self.weights.fuel * f32::from(needs_fuel)
    }

    /// Gives the order that takes a unit to its destination, or rests it if it is there.
    pub fn send(&mut self, mover: &Mover<'a>, destination: Destination, reason: Reason) {
        let unit = mover.unit;
        let Destination { hex, mode } = destination;
        let route = if hex == mover.at {
            None
        } else if mode == Mode::Road {
            self.road_march(unit, hex)
                .or_else(|| self.cross_country(mover, hex))
        } else {
            self.cross_country(mover, hex)
        };
        match route {
            Some(route) => self.assign(unit, Some(Order::Move(route)), reason),
            None => self.assign(unit, self.resting(unit), reason),
        }
    }

    /// What a unit does that stays where it is. Under threat it digs before it refits.
    pub fn resting(&self, unit: &Unit) -> Option<Order> {
        let at = unit.at().filter(|&at| !self.view.setup.map.is_water(at))?;
        let digging = (!unit.dug_in && self.survey.skills.is_trained).then_some(Order::DigIn);
        let is_in_reserve = self
            .assignment
            .task(unit)
            .is_some_and(|task| task.purpose == Purpose::Reserve);
        if is_in_reserve {
            self.refitting(unit, at).or(digging)
        } else {
            digging.or_else(|| self.refitting(unit, at))
        }
    }

    /// An attack on something that is weak enough for this unit alone. Garrisons make none.
    fn attack_off_the_march(&self, mover: &Mover) -> Option<(Hex, Order)> {
        let unit = mover.unit;
        if self.assignment.garrisons.contains(&unit.id) {
            return None;
        }
        let targets = self.assignment.reach(unit).iter().filter(|&&hex| {
            self.survey.router.holds_enemy(hex)
                && !self.view.setup.map.is_water(hex)
                && self.may_attack(unit, hex)
        });
        let gains = targets.filter_map(|&hex| Some((self.gain_off_the_march(mover, hex)?, hex)));
        let (_, target) = best_above(self.weights.gain_off_the_march, gains)?;
        let route = self.route(unit, Mode::Attack, target, Intensity::AllOut)?;
        let is_clear = route.path.iter().all(|&hex| !self.survey.is_mined(hex));
        is_clear.then_some((target, Order::Move(route)))
    }

    /// In victory points for each point of the unit's size.
    fn gain_off_the_march(&self, mover: &Mover, target: Hex) -> Option<f32> {
        let unit = mover.unit;
        let stack = self.survey.threats.at(target)?;
        let least_odds = self.weights.odds_off_the_march;
        // A quick look first, since a breakdown is slow.
        if 2.0 * mover.figures.attack < least_odds * stack.defence {
            return None;
        }
        // The side that it will attack from is not known, so no river or stream is counted.
        let unplaced = Unit {
            whereabouts: Whereabouts::OffMap,
            ..unit.clone()
        };
        let tables = &self.view.setup.tables;
        let intensity = hardest_allowed(unit, Intensity::AllOut, tables).lower();
        let mut odds = self.shares_of_odds(stack, &[&unplaced], &[])[0];
        odds *= f32::from(tables.intensities[&intensity].attack) / 100.0;
        let map = &self.view.setup.map;
        if map.height(mover.at) < map.height(target) {
            odds *= f32::from(tables.combat.uphill) / 100.0;
        }
        let battle = Battle {
            kind: BattleKind::Move,
            intensity,
            odds,
            size: mover.figures.size,
        };
        let gain = self.expected_gain(&battle, &self.stakes(stack, &[unit]));
        let risk = self.risk(mover, target).max(0.0) * self.weights.risk_off_the_march / 100.0;
        (odds >= least_odds).then_some(gain / mover.figures.size - risk)
    }

    pub fn safe_reach_by_road(&self, mover: &Mover) -> Vec<Hex> {
        let unit = mover.unit;
        let has_far_to_go = self
            .assignment
            .turns_to_go(unit, mover.at)
            .is_some_and(|turns| turns > self.weights.turns_worth_the_road);
        if !has_far_to_go || !self.survey.is_safe_to_march(mover.at) || !self.could_have_fuel(unit)
        {
            return Vec::new();
        }
        let mut reach = self.survey.router.reach(unit, Mode::Road, 0);
        reach.retain(|&hex| self.survey.is_safe_to_march(hex));
        reach
    }

    fn road_march(&self, unit: &Unit, to: Hex) -> Option<Route> {
        let route = self.route(unit, Mode::Road, to, Intensity::Assault)?;
        route
            .path
            .iter()
            .all(|&hex| self.survey.is_safe_to_march(hex))
            .then_some(route)
    }

    fn cross_country(&self, mover: &Mover, to: Hex) -> Option<Route> {
        let route = self.route(mover.unit, Mode::Normal, to, Intensity::Assault)?;
        if !self.should_storm(mover, &route.path) {
            return Some(route);
        }
        let tables = &self.view.setup.tables;
        Some(Route {
            mode: Mode::Attack,
            intensity: hardest_allowed(mover.unit, Intensity::AllOut, tables),
            ..route
        })
    }

    /// Whether a unit would have the odds on a typical enemy that it ran into on its way.
    fn should_storm(&self, mover: &Mover, path: &[Hex]) -> bool {
        let unit = mover.unit;
        let setup = &self.view.setup;
        let is_fit = unit.kind().has_zoc() && unit.strength >= LEAST_STRENGTH_TO_STORM;
        if !is_fit || !mover.task.is_some_and(Task::fights) {
            return false;
        }
        let unsearched = path
            .iter()
            .filter(|&&hex| !self.survey.is_searched[hex] && self.survey.clearance[hex] <= 1);
        let ground = unsearched
            .map(|&hex| terrain_factor(setup, hex))
            .fold(1.0, f32::max);
        let intensity = hardest_allowed(unit, Intensity::AllOut, &setup.tables).lower();
        let attack =
            mover.figures.attack * f32::from(setup.tables.intensities[&intensity].attack) / 100.0;
        let is_for_a_place = path
            .last()
            .is_some_and(|&end| self.assignment.places[end].is_some());
        let wanted = if is_for_a_place && is_last_turn(self.view) {
            self.weights.odds_to_storm_at_the_end
        } else {
            self.weights.odds_to_storm
        };
        attack >= wanted * self.survey.typical.defence * ground
    }

    /// Its intensity is lowered if the unit is too tired for the one that is wanted.
    pub fn route(&self, unit: &Unit, mode: Mode, to: Hex, intensity: Intensity) -> Option<Route> {
        let router = &self.survey.router;
        let is_shunned =
            |hex| !self.has_room(unit, hex) || (!unit.kind().has_zoc() && router.in_enemy_zoc(hex));
        Some(Route {
            path: router.route_avoiding(unit, mode, unit.at()?, to, is_shunned)?,
            mode,
            intensity: hardest_allowed(unit, intensity, &self.view.setup.tables),
            ..Route::default()
        })
    }
}
