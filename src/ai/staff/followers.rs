//! Placing guns, flak and headquarters: near enough to do their work, and out of the enemy's reach.

use super::{drafting::Staff, merit::Mover, reasons::Reason};
use crate::{
    ai::lookups::is_last_turn,
    model::{Class, Dir, Duty, Flood, Hex, Kind, Supply, Unit},
};

/// The MP beyond which no enemy is feared, which bounds the search.
const MOST_APPROACH: f32 = 40.0;
/// The cost of ending beside the enemy with no troops, which outweighs everything else.
const EXPOSED: f32 = 60.0;
/// Guns look for targets up to this many hexes beyond their range.
const LOOKING_AHEAD: u32 = 5;

/// The MP that the enemy needs to get to each hex, round the troops as they will stand.
pub struct Approaches {
    believed: Flood,
    /// From his ground that has not been searched.
    suspected: Flood,
}

/// Whom a gun or an Hq serves.
struct Charge {
    /// Where those troops will be.
    troops: Vec<Hex>,
    /// The one of them that is nearest to their middle.
    anchor: Option<Hex>,
    /// What its guns would like to have in range, each with its worth.
    targets: Vec<(Hex, f32)>,
}

impl<'a> Staff<'a> {
    /// Guns choose before headquarters, since they have less choice.
    pub fn place_followers(&mut self) {
        let mut units = self.free_units(|unit| unit.at().is_some());
        if units.is_empty() {
            return;
        }
        units.sort_by_key(|unit| unit.kind() == Kind::Hq);
        let approaches = self.approaches();
        for unit in units {
            let Some(at) = unit.at() else {
                continue;
            };
            if unit.standing.duty == Some(Duty::Support) {
                self.assign(unit, self.resting(unit), Reason::NoTarget);
                continue;
            }
            let mover = self.mover(unit, at);
            let charge = self.charge_of(unit, at);
            let by_road = self.safe_reach_by_road(&mover);
            let merit = |staff: &Self, hex| staff.merit_behind(&mover, &charge, &approaches, hex);
            let destination = self.choose(&mover, &by_road, merit);
            let is_fleeing = self.danger(&approaches, destination.hex)
                < self.danger(&approaches, at) / 2.0
                && self.survey.clearance[at] <= 2;
            let reason = match unit.kind() {
                _ if is_fleeing => Reason::KeepsClear,
                Kind::Hq => Reason::Commands,
                Kind::Artillery => Reason::KeepsInRange,
                _ => Reason::Follows,
            };
            self.send(&mover, destination, reason);
        }
    }

    fn approaches(&self) -> Approaches {
        let survey = self.survey;
        let ground = self.view.ground();
        let terrain = &ground.map.terrain;
        let step = |hex: Hex, dir: Dir| {
            let going = &survey.going;
            let on_foot = || Some(2 * going.cost(Class::Foot, hex, dir)?);
            let mp = going.cost(Class::Tracked, hex, dir).or_else(on_foot)?;
            let is_covered = |hex| self.occupancy[hex].cover > 0;
            let zones = ground.zoc_cost(is_covered(hex), is_covered(hex.step(dir)));
            // He may get into a hex that troops hold, but only by a fight that ends his move.
            (!self.has_troops(hex)).then_some(mp + zones)
        };
        let limit = |reach: f32| reach.min(MOST_APPROACH) as u32;
        let troops = survey
            .threats
            .stacks
            .iter()
            .filter(|stack| stack.attack > 0.0);
        let unsearched = terrain
            .hexes()
            .filter(|&hex| survey.front.is_theirs(hex) && !survey.is_searched[hex]);
        let believed = troops.map(|stack| stack.at);
        Approaches {
            believed: Flood::spread(
                terrain,
                believed,
                limit(self.weights.believed_reach),
                step,
                |_| false,
            ),
            suspected: Flood::spread(
                terrain,
                unsearched,
                limit(self.weights.suspected_reach),
                step,
                |_| false,
            ),
        }
    }

    fn danger(&self, approaches: &Approaches, hex: Hex) -> f32 {
        let weights = self.weights;
        let nearness = |ways: &Flood, reach: f32| {
            let nearness = ways
                .cost(hex)
                .map_or(0.0, |mp| (1.0 - mp as f32 / reach).max(0.0));
            nearness * nearness
        };
        let too_near = weights.hexes_to_be_safe - self.survey.clearance_by_land(hex) as f32;
        let danger = weights.believed_danger
            * nearness(&approaches.believed, weights.believed_reach)
            + weights.suspected_danger * nearness(&approaches.suspected, weights.suspected_reach)
            + weights.hex_too_near * too_near.max(0.0) * self.survey.threats.alarm[hex];
        if self.survey.clearance[hex] <= 1 {
            // Troops that the enemy touches may be beaten, and all in their hex would share the loss.
            danger * weights.danger_in_contact
        } else if self.occupancy[hex].troops_staying > 0 {
            danger * weights.danger_with_escort
        } else if self.has_troops(hex) {
            danger * weights.danger_with_moving_escort
        } else {
            danger
        }
    }

    /// An Hq serves its own troops, and anything else those on its task.
    fn charge_of(&self, unit: &Unit, at: Hex) -> Charge {
        let end_of_troops = |other: &Unit| self.end_of(other).filter(|_| other.kind().has_zoc());
        let mut troops = Vec::new();
        if unit.kind() == Kind::Hq {
            let own = self
                .view
                .units
                .iter()
                .filter(|other| other.profile.hq == Some(unit.id));
            troops.extend(own.filter_map(end_of_troops));
        }
        if troops.is_empty()
            && let Some(task) = self.assignment.task(unit)
        {
            troops.extend(
                task.units
                    .iter()
                    .filter_map(|&id| end_of_troops(self.view.unit(id))),
            );
        }
        let anchor = middle_of(&troops);
        let mut targets = Vec::new();
        if unit.kind().can_fire() {
            targets = self.targets_near(
                anchor.unwrap_or(at),
                u32::from(unit.profile.range) + LOOKING_AHEAD,
            );
            let attack = self
                .assignment
                .task(unit)
                .filter(|task| task.is_offensive());
            if targets.is_empty() {
                targets.extend(attack.map(|task| (task.place(), 1.0)));
            }
        }
        Charge {
            troops,
            anchor,
            targets,
        }
    }

    /// The enemy that our troops will be beside counts most. Their worths add up to at most 1.
    fn targets_near(&self, centre: Hex, radius: u32) -> Vec<(Hex, f32)> {
        let survey = self.survey;
        let stacks = survey.threats.stacks.iter().zip(&self.lures);
        let near = stacks.filter(|(stack, _)| stack.at.distance(centre) <= radius);
        let mut targets: Vec<(Hex, f32)> = near
            .map(|(stack, lure)| {
                let engaged = if lure.beside > 0.0 {
                    self.weights.engaged_target
                } else {
                    1.0
                };
                (
                    stack.at,
                    engaged * stack.certainty / (1.0 + stack.at.distance(centre) as f32),
                )
            })
            .collect();
        let total: f32 = targets.iter().map(|(_, worth)| worth).sum();
        for (_, worth) in &mut targets {
            *worth /= total;
        }
        targets
    }

    /// It is none in a hex with troops, and in one that is further from the enemy than they are.
    fn hexes_too_far_forward(&self, hex: Hex, troops: Hex) -> u32 {
        let front = &self.survey.front;
        match (front.distance(hex), front.distance(troops)) {
            (Some(own), Some(theirs)) if !self.has_troops(hex) => (theirs + 1).saturating_sub(own),
            _ => 0,
        }
    }

    fn merit_behind(
        &self,
        mover: &Mover,
        charge: &Charge,
        approaches: &Approaches,
        hex: Hex,
    ) -> f32 {
        let weights = self.weights;
        let unit = mover.unit;
        let is_strict = mover.task.is_some_and(|task| task.is_strict);
        let care = if is_strict {
            weights.care_under_intent * mover.doctrine.caution
        } else if self.survey.skills.is_trained {
            1.0
        } else {
            weights.untrained_care
        };
        let mut merit = -self.hazards(mover, hex) - care * self.danger(approaches, hex);
        if !self.has_troops(hex) && self.survey.clearance[hex] <= 1 {
            merit -= EXPOSED
                * if self.survey.skills.is_trained {
                    1.0
                } else {
                    care
                };
        }
        if hex == mover.at {
            merit += weights.follower_staying;
        }
        if is_last_turn(self.view) && !is_strict {
            let is_empty = self.occupancy[hex].load.0 == 0;
            let holding = self.gain_by_holding(mover, hex) * f32::from(is_empty);
            return merit + weights.followers_hold_at_the_end * holding;
        }
        let turns = self.assignment.turns_to_go(unit, hex).unwrap_or(0.0);
        let Some(anchor) = charge.anchor else {
            return merit + self.gain_by_holding(mover, hex) - weights.turn_under_intent * turns;
        };
        merit += weights.followers_hold
            * self.gain_by_holding(mover, hex)
            * f32::from(self.occupancy[hex].load.0 == 0);
        merit -= weights.followers_turn * turns;
        let slack = if unit.kind() == Kind::Hq {
            weights.hqs_distance
        } else {
            weights.guns_distance
        };
        merit -= weights.hex_from_its_troops * (hex.distance(anchor) as f32 - slack).max(0.0);
        merit -= weights.level_with_its_troops * self.hexes_too_far_forward(hex, anchor) as f32;
        merit -= weights.crowding * mover.figures.size * self.occupancy[hex].load.as_f64() as f32;
        merit +=
            weights.followers_cover * (self.survey.shelter[hex].min(weights.most_shelter) - 1.0);
        let range = u32::from(unit.profile.range);
        if unit.kind() == Kind::Hq {
            let astray = charge
                .troops
                .iter()
                .filter(|end| end.distance(hex) > range)
                .count();
            merit -= weights.out_of_command * astray as f32 / charge.troops.len() as f32;
            merit -= weights.hq_extended * f32::from(self.survey.supply[hex] != Supply::Supplied);
        }
        let in_range = charge
            .targets
            .iter()
            .filter(|(target, _)| target.distance(hex) <= range);
        merit + weights.targets_in_range * in_range.map(|(_, worth)| worth).sum::<f32>()
    }
}

/// The one of some hexes that is nearest to their mean.
pub fn middle_of(hexes: &[Hex]) -> Option<Hex> {
    let count = hexes.len() as i32;
    let sum = hexes
        .iter()
        .fold(hexx::Hex::ZERO, |sum, hex| sum + hex.axial());
    hexes
        .iter()
        .copied()
        .min_by_key(|hex| (hex.axial() * count).unsigned_distance_to(sum))
}
