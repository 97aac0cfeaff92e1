//! How good a hex is for fighting troops to end the turn in.
//!
//! Merit and risk are on one scale: about the percentage of its strength that a unit would lose.

use super::{
    assignment::{Place, Post},
    doctrine::Doctrine,
    drafting::Staff,
    figures::{Figures, LEAST_DEFENCE},
    task::{Purpose, Task},
};
use crate::{
    ai::lookups::{approach_factor, dug_in_factor, is_last_turn, turns_left},
    model::{Hex, Kind, Supply, Unit},
};

/// The cost of staying afloat, which is meant to outweigh any beach.
const AFLOAT: f32 = 120.0;
/// The share of the detour for mines that is charged for entering them. It is under the whole, so
/// that a unit goes through them when there is no way round.
const THROUGH_MINES: f32 = 0.85;
/// The gain by being on its own station, which outweighs any small advantage of the hex beside it.
const ON_STATION: f32 = 25.0;
/// What danger counts for with a screen, beside what it does with others.
const SCREENS_CAUTION: f32 = 4.0;
/// The cost to troops that are to break off of staying beside the enemy.
const STILL_IN_CONTACT: f32 = 15.0;
/// The cost of staying in a hex that friends have been sent to fill.
const IN_THE_WAY: f32 = 20.0;
/// The hexes from the enemy within which cover counts, and at which scouts watch him.
const COVER_DISTANCE: u32 = 4;
const SCOUTING_DISTANCE: u32 = 2;
/// Guns and Hqs want an escort within this many hexes of the enemy.
const ESCORT_DISTANCE: u32 = 3;
/// The most that boldness multiplies the gains of closing with the enemy by.
const MOST_AGGRESSION: f32 = 1.5;

/// A unit that is choosing its hex, with all that does not depend on which.
pub struct Mover<'a> {
    pub unit: &'a Unit,
    pub at: Hex,
    pub figures: Figures,
    pub doctrine: Doctrine,
    pub post: Option<Post>,
    pub task: Option<&'a Task>,
}

impl<'a> Staff<'a> {
    pub fn mover(&self, unit: &'a Unit, at: Hex) -> Mover<'a> {
        Mover {
            unit,
            at,
            figures: self.figures(unit),
            doctrine: self.doctrine(unit),
            post: self.assignment.post(unit),
            task: self.assignment.task(unit),
        }
    }

    /// The unit must have been lifted, so that it does not count as its own help.
    pub fn merit(&self, mover: &Mover, hex: Hex) -> f32 {
        let weights = self.weights;
        let mut merit = self.gain_by_holding(mover, hex) - self.hazards(mover, hex);
        if is_last_turn(self.view) && !mover.task.is_some_and(|task| task.is_strict) {
            let staying = weights.staying * f32::from(hex == mover.at);
            return merit + staying - weights.last_turns_risk * self.risk(mover, hex);
        }
        let is_screen = mover
            .task
            .is_some_and(|task| task.purpose == Purpose::Screen);
        let caution = mover.doctrine.caution * if is_screen { SCREENS_CAUTION } else { 1.0 };
        merit -= caution * self.risk(mover, hex);
        merit += self.gain_by_escorting(hex);
        if hex == mover.at {
            merit +=
                weights.staying + weights.rest * f32::from(100 - mover.unit.readiness.min(100));
            merit += weights.keeping_trenches * f32::from(mover.unit.dug_in);
        }
        let Some(task) = mover.task else {
            return merit;
        };
        merit -= self.cost_of_march(mover, task, hex);
        if let Some(station) = mover.post.and_then(|post| post.station) {
            let is_caught =
                !task.fights() && self.survey.router.in_enemy_zoc(hex) && hex != station;
            return merit + ON_STATION * f32::from(hex == station)
                - STILL_IN_CONTACT * f32::from(is_caught);
        }
        merit += self.gain_by_ground(task, hex);
        if mover.unit.kind() == Kind::Recon {
            merit + self.gain_by_scouting(hex)
        } else {
            merit + self.gain_by_forming_a_line(task, hex) + self.gain_by_closing(mover, task, hex)
        }
    }

    /// What a unit stands to lose in a hex. It is below zero where an attack on it would cost the
    /// enemy more.
    pub fn risk(&self, mover: &Mover, hex: Hex) -> f32 {
        let weights = self.weights;
        let threat = self.survey.threats.attack_on[hex];
        if threat == 0.0 {
            return 0.0;
        }
        let neighbours = self.view.setup.map.neighbours(hex);
        let beside: f32 = neighbours.map(|(_, at)| self.occupancy[at].defence).sum();
        let troops = self.defence_in(mover, hex) + self.occupancy[hex].defence;
        let defence = troops * self.survey.shelter[hex] + weights.help_of_neighbours * beside;
        let odds = threat / defence.max(LEAST_DEFENCE);
        let frailty = 1.0 + weights.frailty * f32::from(100 - mover.unit.strength.min(100)) / 100.0;
        let risk = weights.risk_per_odds * frailty * (odds - weights.safe_odds);
        risk.clamp(-weights.most_bait, weights.most_risk)
    }

    /// With the trenches that it has there, or could dig by staying.
    fn defence_in(&self, mover: &Mover, hex: Hex) -> f32 {
        if hex == mover.at {
            mover.figures.defence * dug_in_factor(&self.view.setup.tables) as f32
        } else {
            mover.figures.defence
        }
    }

    fn gain_by_escorting(&self, hex: Hex) -> f32 {
        let here = self.occupancy[hex];
        if here.troops > 0 || self.survey.clearance[hex] > ESCORT_DISTANCE {
            0.0
        } else if self.assignment.rescues.contains(&hex) {
            self.weights.rescuing
        } else {
            self.weights.escorting * f32::from(here.guns_firing > 0.0)
        }
    }

    pub fn hazards(&self, mover: &Mover, hex: Hex) -> f32 {
        let weights = self.weights;
        let mut cost = match self.survey.supply[hex] {
            Supply::Supplied => 0.0,
            Supply::Extended => weights.extended,
            Supply::Encircled | Supply::Isolated => weights.cut_off,
        };
        if is_last_turn(self.view) {
            cost = 0.0;
        }
        if self.view.setup.map.is_water(hex) {
            cost += AFLOAT;
        }
        if hex != mover.at && self.survey.is_mined(hex) {
            cost += f32::from(self.view.setup.tables.losses.mines) * weights.fear_of_mines;
        }
        if hex == mover.at && !self.has_room(mover.unit, hex) {
            cost += IN_THE_WAY;
        }
        cost
    }

    /// A formation that has a player's intent is not drawn aside by other places.
    pub fn place_for(&self, mover: &Mover, hex: Hex) -> Option<Place> {
        let place = self.assignment.places[hex]?;
        let is_its_garrison = hex == mover.at && self.assignment.garrisons.contains(&mover.unit.id);
        let is_aside = mover
            .task
            .is_some_and(|task| task.is_strict && task.hexes != [hex]);
        (is_its_garrison || !is_aside).then_some(place)
    }

    /// By how much likelier a place is to be ours with the unit in it.
    pub fn gain_by_holding(&self, mover: &Mover, hex: Hex) -> f32 {
        let Some(place) = self.place_for(mover, hex) else {
            return 0.0;
        };
        let is_its_task = mover.task.is_some_and(|task| task.hexes == [hex]);
        let others = self.occupancy[hex];
        let without = if others.troops > 0 {
            self.chance_of_keeping(hex, others.defence)
        } else {
            self.chance_if_empty(hex, place, is_its_task)
        };
        let with = self.chance_of_keeping(hex, others.defence + self.defence_in(mover, hex));
        // To stand in a place at all is to make the enemy fight for it.
        let presence =
            self.weights.presence + self.weights.first_in_a_race * f32::from(place.is_unclaimed);
        let presence = presence * f32::from(others.troops == 0) * (1.0 - without);
        let gain = place.worth * ((with - without).max(0.0) + presence);
        let most = if is_last_turn(self.view) {
            f32::MAX
        } else {
            self.weights.most_for_a_place
        };
        (gain * self.weights.objective_point / mover.figures.size).min(most)
    }

    fn chance_of_keeping(&self, hex: Hex, defence: f32) -> f32 {
        let strength = (defence * self.survey.shelter[hex]).max(LEAST_DEFENCE);
        let odds =
            self.survey.threats.attack_on[hex] / (self.weights.odds_to_lose_a_place * strength);
        1.0 / (1.0 + odds * odds)
    }

    fn chance_if_empty(&self, hex: Hex, place: Place, is_its_task: bool) -> f32 {
        if !place.is_ours {
            return 0.0;
        }
        let weights = self.weights;
        let alarm = if turns_left(self.view) <= 1.0 {
            weights.last_alarm_distance
        } else {
            weights.alarm_distance
        };
        let safety = (self.survey.clearance[hex] as f32 - 1.0) / alarm;
        safety.clamp(0.0, 1.0) / (1.0 + weights.own_place * f32::from(is_its_task))
    }

    fn cost_of_march(&self, mover: &Mover, task: &Task, hex: Hex) -> f32 {
        let weights = self.weights;
        let Some(mut turns) = self.assignment.turns_to_go(mover.unit, hex) else {
            return 0.0;
        };
        if hex != mover.at && self.survey.is_mined(hex) {
            turns += THROUGH_MINES * weights.detour_for_mines
                / f32::from(mover.unit.profile.movement.max(1));
        }
        let (per_turn, near_enough) = if task.is_strict {
            (weights.turn_under_intent, 0.0)
        } else if task.is_offensive() {
            let haste = 1.0 + weights.haste / turns_left(self.view);
            (weights.turn_to_take * haste, 0.0)
        } else if task.hexes.len() == 1 {
            (weights.turn_to_keep, weights.near_a_place)
        } else {
            (weights.turn_to_the_line, weights.near_the_line)
        };
        mover.doctrine.urgency * per_turn * (turns - near_enough).max(0.0)
    }

    fn gain_by_ground(&self, task: &Task, hex: Hex) -> f32 {
        let weights = self.weights;
        let clearance = self.survey.clearance[hex];
        let mut gain = -weights.hex_from_the_enemy * clearance as f32;
        if clearance <= COVER_DISTANCE {
            let cover = if task.is_offensive() {
                weights.attackers_cover
            } else {
                weights.defenders_cover
            };
            gain += cover * (self.survey.shelter[hex].min(weights.most_shelter) - 1.0);
        }
        if self.survey.front.is_theirs(hex) && !self.survey.is_searched[hex] {
            gain -= weights.unknown_ground;
        }
        gain
    }

    fn gain_by_scouting(&self, hex: Hex) -> f32 {
        let error = self.survey.clearance[hex].abs_diff(SCOUTING_DISTANCE);
        let contact = f32::from(self.survey.router.in_enemy_zoc(hex));
        -self.weights.hex_from_scouting_distance * error as f32
            - self.weights.scouts_in_contact * contact
    }

    /// By covering front that nobody else does, with friends on its flanks and none in its hex.
    fn gain_by_forming_a_line(&self, task: &Task, hex: Hex) -> f32 {
        let weights = self.weights;
        let mut uncovered = 0.0;
        let mut has_neighbour = false;
        for near in self.view.ground().open_neighbours(hex).chain([hex]) {
            if self.occupancy[near].cover == 0 {
                uncovered += self.survey.pressure[near];
            } else {
                has_neighbour = true;
            }
        }
        let (covering, stacked) = if task.is_offensive() {
            (weights.attacker_covering, weights.attackers_stacked)
        } else {
            (weights.defender_covering, weights.defenders_stacked)
        };
        covering * uncovered + weights.in_line * f32::from(has_neighbour)
            - stacked * f32::from(self.has_troops(hex))
    }

    /// By standing where it can attack next turn, best of all from behind or from a new side.
    fn gain_by_closing(&self, mover: &Mover, task: &Task, hex: Hex) -> f32 {
        let weights = self.weights;
        let ground = self.view.ground();
        if self.survey.clearance[hex] > 1 || !task.fights() {
            return 0.0;
        }
        let mut most: f32 = 0.0;
        for (dir, next) in ground.map.neighbours(hex) {
            let Some(stack) = self.survey.threats.index_at(next) else {
                continue;
            };
            if !ground.is_open(hex, dir)
                || (task.is_strict && !self.is_in_the_way(mover.unit, next))
            {
                continue;
            }
            let lure = &self.lures[stack];
            let attack = mover.figures.attack * approach_factor(&self.view.setup, hex, dir);
            let mut gain = 100.0 * lure.gain(attack) / mover.figures.size;
            if self.has_troops(next.step(dir)) {
                gain += weights.closing_a_ring;
            }
            if lure.beside > 0.0 && !self.has_troops(hex) {
                gain += weights.further_side
                    * (1.0 + f32::from(ground.tables.combat.each_further_side) / 10.0);
            }
            most = most.max(gain);
        }
        let contact = weights.contact
            * f32::from(task.is_offensive() && self.survey.router.in_enemy_zoc(hex));
        mover.doctrine.aggression.min(MOST_AGGRESSION)
            * (most.min(weights.most_for_closing) + contact)
    }
}
