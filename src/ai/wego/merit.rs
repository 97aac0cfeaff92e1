//! How good a hex is for a unit to end the turn in.
//!
//! Merit and risk are on one scale: about the percentage of its strength that a unit would lose.

use super::{
    power::{LEAST_DEFENCE, defence, size},
    staff::Staff,
};
use crate::{
    ai::{
        lookups::{dug_in_factor, is_last_turn},
        tasks::TURNS_IF_UNREACHABLE,
    },
    model::{Hex, Kind, Unit},
};

/// Added to what trenches multiply a defence by, for a unit that could stay and dig them.
const INCENTIVE_TO_DIG: f32 = 0.1;
/// The share of the defence in the hexes around that counts too.
const HELP_OF_NEIGHBOURS: f32 = 0.35;
/// The risk for each point of odds against a hex, and its bounds.
const RISK_PER_ODDS: f32 = 2.6;
const LEAST_RISK: f32 = -1.3;
const MOST_RISK: f32 = 35.0;
/// The share of the risk that counts on the last turn, when the enemy has no later turn to attack.
const LAST_TURNS_RISK: f32 = 0.3;

/// The cost of a hex that supply cannot get to.
const CUT_OFF: f32 = 12.0;
/// The cost of entering a hex that the router knows to be dangerous.
const DANGEROUS_GROUND: f32 = 12.0;
/// The cost of staying afloat, which is meant to outweigh almost any beach.
const AFLOAT: f32 = 30.0;
/// The gain by not moving at all, and by resting for each point of readiness that has been lost.
const STAYING: f32 = 0.8;
const REST_PER_FATIGUE: f32 = 0.18;

/// The gain for each point of an objective, to a unit of size 1, and the most for any objective.
const OBJECTIVE_POINT: f32 = 24.0;
const MOST_FOR_AN_OBJECTIVE: f32 = 60.0;
/// The share of that for a gun or an Hq, which could not keep it for long.
const FOLLOWERS_HOLD: f32 = 0.2;
/// An objective of ours draws in units with other tasks when the enemy is within this many hexes.
const ALARM_DISTANCE: u32 = 2;

/// The hexes that guns keep from the enemy: one short of their range, but within these bounds.
const LEAST_GUN_CLEARANCE: u32 = 1;
const MOST_GUN_CLEARANCE: u32 = 4;
/// The same for headquarters and flak.
const REAR_CLEARANCE: u32 = 3;
/// The cost of each hex nearer than that, with troops in the hex and without.
const ESCORTED_HEX_TOO_NEAR: f32 = 1.0;
const UNESCORTED_HEX_TOO_NEAR: f32 = 4.0;
/// The cost to a gun or an Hq of each hex from its troops, and of each turn from its task.
const HEX_FROM_ITS_TROOPS: f32 = 2.5;
const FOLLOWERS_TURN_OF_MARCH: f32 = 0.7;
/// Its size times the load in a hex is divided by this, as the cost of taking up the troops' room.
const CROWDING_TOLERATED: f32 = 3.0;

/// The cost to troops of each turn from their task.
const TURN_OF_MARCH: f32 = 16.0;
/// A defender within this many turns of a threatened task is near enough.
const TURNS_NEAR_ENOUGH: f32 = 0.5;
/// Within this many hexes of the enemy, attackers should not be alone.
const ASSEMBLY_DISTANCE: u32 = 3;
/// The cost there of each hex from the nearest unit on the same task, up to so many hexes.
const HEX_FROM_COMRADES: f32 = 1.0;
const MOST_HEXES_FROM_COMRADES: u32 = 6;
/// The gain for each multiple of shelter, up to a limit, within so many hexes of the enemy.
const COVER: f32 = 3.2;
const MOST_SHELTER: f32 = 2.0;
const COVER_DISTANCE: u32 = 4;

/// Scouts watch from this many hexes: the cost of each hex more or less, and that of contact.
const SCOUTING_DISTANCE: u32 = 2;
const HEX_FROM_SCOUTING_DISTANCE: f32 = 0.7;
const SCOUTS_IN_CONTACT: f32 = 15.0;

/// The gain by having troops within so many hexes, whose zones of control then meet ours.
const IN_LINE: f32 = 1.0;
const LINE_SPACING: u32 = 2;
/// The cost of sharing a hex with troops, since a line covers more ground than a stack.
const STACKED: f32 = 1.0;
/// The cost of each hex from the enemy, which keeps troops at the front.
const HEX_FROM_THE_ENEMY: f32 = 0.65;
/// The gain to an attacker by touching the enemy, which lets it attack next turn.
const CONTACT: f32 = 7.0;
/// The gain by having an enemy between this hex and other troops, which leaves it no way out.
const CLOSING_A_RING: f32 = 6.0;
/// The gain for each percent that an attack would earn by coming from one more side.
const FURTHER_SIDE_PERCENT: f32 = 0.2;
/// The most that a doctrine's aggression multiplies those three by.
const MOST_AGGRESSION: f32 = 1.5;

impl Staff<'_> {
    /// `anchor` is the hex that a gun or an Hq should stay near. Fighting troops have none.
    pub fn merit(&self, unit: &Unit, hex: Hex, anchor: Option<Hex>) -> f32 {
        let mut merit = -self.doctrine(unit).caution * self.risk(unit, hex);
        if is_last_turn(self.view) {
            merit *= LAST_TURNS_RISK;
        }
        merit -= self.hazards(unit, hex);
        if unit.at() == Some(hex) {
            merit += STAYING + f32::from(100 - unit.readiness) * REST_PER_FATIGUE;
        }
        if let Some(gain) = self.gain_by_holding(unit, hex) {
            merit += gain;
        }
        let Some(task) = self.assessment.task(unit) else {
            return merit;
        };
        let turns = self.assessment.turns_to(task, unit, hex);
        let turns = turns.unwrap_or(TURNS_IF_UNREACHABLE);
        if let Some(anchor) = anchor {
            merit -= self.cost_of_exposure(unit, hex);
            merit -= HEX_FROM_ITS_TROOPS * hex.distance(anchor).saturating_sub(1) as f32;
            merit -= FOLLOWERS_TURN_OF_MARCH * turns;
            merit -= size(unit) * self.occupancy[hex].load.as_f64() as f32 / CROWDING_TOLERATED;
            return merit;
        }
        merit -= self.cost_of_isolation(unit, hex, task);
        merit -= self.cost_of_march(unit, task, turns);
        merit += self.gain_by_cover(hex);
        if unit.kind() == Kind::Recon {
            if self.assessment.router.in_enemy_zoc(hex) {
                merit -= SCOUTS_IN_CONTACT;
            }
            let error = self.assessment.clearance[hex].abs_diff(SCOUTING_DISTANCE);
            merit -= error as f32 * HEX_FROM_SCOUTING_DISTANCE;
        } else {
            merit += self.gain_by_forming_a_line(hex);
            merit += self.gain_by_closing(unit, hex, task);
        }
        merit
    }

    /// What a unit stands to lose in a hex. It is below zero where an attack on it would cost the
    /// enemy more.
    pub fn risk(&self, unit: &Unit, hex: Hex) -> f32 {
        let threat = self.assessment.threats.attack_on[hex];
        if threat == 0.0 {
            return 0.0;
        }
        let dug_in = dug_in_factor(&self.view.setup.tables) as f32;
        let trenches = if unit.at() != Some(hex) {
            1.0
        } else if unit.dug_in {
            dug_in
        } else {
            dug_in + INCENTIVE_TO_DIG
        };
        let own = defence(unit, self.view) * trenches;
        let neighbours = self.view.setup.map.neighbours(hex);
        let beside: f32 = neighbours.map(|(_, at)| self.occupancy[at].defence).sum();
        let troops = own + self.occupancy[hex].defence + HELP_OF_NEIGHBOURS * beside;
        let odds = threat / (troops * self.assessment.shelter(hex)).max(LEAST_DEFENCE);
        (RISK_PER_ODDS * (odds - 1.0)).clamp(LEAST_RISK, MOST_RISK)
    }

    fn hazards(&self, unit: &Unit, hex: Hex) -> f32 {
        let mut cost = 0.0;
        if !self.assessment.has_supply[hex] {
            cost += CUT_OFF;
        }
        if unit.at() != Some(hex) && self.assessment.router.is_dangerous(hex) {
            cost += DANGEROUS_GROUND;
        }
        if self.view.setup.map.is_water(hex) {
            cost += AFLOAT;
        }
        cost
    }

    /// For an objective that has no other troops, unless it is ours, safe and another's task.
    fn gain_by_holding(&self, unit: &Unit, hex: Hex) -> Option<f32> {
        let assessment = self.assessment;
        let objective = assessment.task_at(hex)?;
        let task = assessment.task(unit);
        let is_its_task = task.is_some_and(|task| assessment.tasks[task].at == hex);
        let is_safe = objective.is_ours && assessment.clearance[hex] > ALARM_DISTANCE;
        if self.has_troops(hex) || (is_safe && !is_its_task) {
            return None;
        }
        let gain = objective.worth * objective.finality(assessment.finality()) * OBJECTIVE_POINT
            / size(unit);
        let gain = gain.min(MOST_FOR_AN_OBJECTIVE);
        if unit.kind().has_zoc() || is_last_turn(self.view) {
            Some(gain)
        } else {
            Some(gain * FOLLOWERS_HOLD)
        }
    }

    /// For a gun or an Hq that is nearer to the enemy than it need be.
    fn cost_of_exposure(&self, unit: &Unit, hex: Hex) -> f32 {
        let wanted = if unit.kind() == Kind::Artillery {
            let within_range = u32::from(unit.profile.range).saturating_sub(1);
            within_range.clamp(LEAST_GUN_CLEARANCE, MOST_GUN_CLEARANCE)
        } else {
            REAR_CLEARANCE
        };
        let too_near = wanted.saturating_sub(self.assessment.clearance[hex]) as f32;
        if self.has_troops(hex) {
            too_near * ESCORTED_HEX_TOO_NEAR
        } else {
            too_near * UNESCORTED_HEX_TOO_NEAR
        }
    }

    /// Those who are to attack together wait for each other outside the enemy's reach.
    fn cost_of_isolation(&self, unit: &Unit, hex: Hex, task: usize) -> f32 {
        let assessment = self.assessment;
        let is_attack = assessment.tasks[task].is_guarded && !assessment.tasks[task].is_ours;
        if !is_attack || assessment.clearance[hex] > ASSEMBLY_DISTANCE {
            return 0.0;
        }
        let comrades = self.view.on_map().filter(|(other, _)| {
            other.id != unit.id && other.kind().has_zoc() && assessment.task(other) == Some(task)
        });
        let distances = comrades.map(|(other, at)| self.end_of(other, at).distance(hex));
        let nearest = distances.min().unwrap_or(0);
        HEX_FROM_COMRADES * nearest.clamp(1, MOST_HEXES_FROM_COMRADES) as f32
    }

    fn cost_of_march(&self, unit: &Unit, task: usize, turns: f32) -> f32 {
        let task = &self.assessment.tasks[task];
        let turns_to_go = if task.is_ours && task.is_guarded {
            (turns - TURNS_NEAR_ENOUGH).max(0.0)
        } else {
            turns
        };
        self.doctrine(unit).urgency * TURN_OF_MARCH * turns_to_go
    }

    fn gain_by_cover(&self, hex: Hex) -> f32 {
        if self.assessment.clearance[hex] > COVER_DISTANCE {
            return 0.0;
        }
        COVER * self.assessment.shelter(hex).min(MOST_SHELTER)
    }

    fn gain_by_forming_a_line(&self, hex: Hex) -> f32 {
        let mut gain = 0.0;
        let mut around = hex.within(LINE_SPACING);
        if around.any(|near| near != hex && self.has_troops(near)) {
            gain += IN_LINE;
        }
        if self.has_troops(hex) {
            gain -= STACKED;
        }
        gain - HEX_FROM_THE_ENEMY * self.assessment.clearance[hex] as f32
    }

    fn gain_by_closing(&self, unit: &Unit, hex: Hex, task: usize) -> f32 {
        let router = &self.assessment.router;
        let mut gain = 0.0;
        if router.in_enemy_zoc(hex) && !self.assessment.tasks[task].is_ours {
            gain += CONTACT;
        }
        let mut neighbours = self.view.setup.map.neighbours(hex);
        if neighbours.any(|(dir, at)| router.holds_enemy(at) && self.has_troops(at.step(dir))) {
            gain += CLOSING_A_RING;
        }
        let each_further_side = self.view.setup.tables.combat.each_further_side;
        if each_further_side > 0 && self.opens_another_side(hex) {
            gain += FURTHER_SIDE_PERCENT * f32::from(each_further_side);
        }
        self.doctrine(unit).aggression.min(MOST_AGGRESSION) * gain
    }

    /// Whether an empty hex touches an enemy that our troops touch from elsewhere, and is no lower.
    fn opens_another_side(&self, hex: Hex) -> bool {
        let ground = self.view.ground();
        let is_flanked = |enemy: Hex| {
            self.assessment.router.holds_enemy(enemy)
                && ground.map.height(hex) >= ground.map.height(enemy)
                && ground.open_neighbours(enemy).any(|at| self.has_troops(at))
        };
        !self.has_troops(hex) && ground.open_neighbours(hex).any(is_flanked)
    }
}
