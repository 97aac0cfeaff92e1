//! What the army has to do: the places to take and keep, the front to hold, the enemies to destroy
//! and the reserve. Each has a worth, and the power that would probably do it.

use super::posture::Posture;
use crate::{
    ai::{
        lookups::{enemy_base, terrain_factor, turns_left},
        prizes::{Aim, Prize, is_about_ground},
        ranking::{best, sort_highest_first},
        staff::{FRONTAGE, Purpose, Survey, WegoWeights},
    },
    model::{Grid, Hex},
};

/// Enemies within this many hexes of a place would defend it, or could attack it.
const DEFENDING_RADIUS: u32 = 3;
const ATTACKING_RADIUS: u32 = 6;
/// A sector of the front, and a body of the enemy, are this many hexes from centre to edge.
const SECTOR_RADIUS: u32 = 3;
const BODY_RADIUS: u32 = 2;
/// A hex of the front that needs less covering than this is left unwatched.
const LEAST_PRESSURE: f32 = 0.05;
/// A sector shields our places up to this many hexes from it.
const SHIELDED_DEPTH: f32 = 10.0;
/// The risk that an untrained commander sees to a place until the enemy is near.
const UNNOTICED_RISK: f32 = 0.001;
/// Where no ground scores, a hunt is worth this many times more, and the search for the enemy this
/// many victory points.
const HUNTING_ALONE: f32 = 3.0;
/// A smaller army keeps no reserve, and any commits it in the last few turns.
const TROOPS_FOR_A_RESERVE: usize = 10;
const TURNS_FOR_A_RESERVE: f32 = 4.0;
/// The reserve waits this many hexes from the enemy, and within so many of the fighting.
const RESERVES_CLEARANCE: u32 = 3;
const RESERVES_DEPTH: u32 = 6;

#[derive(Clone, Debug)]
pub struct Need {
    pub purpose: Purpose,
    pub hexes: Vec<Hex>,
    /// In victory points.
    pub worth: f32,
    pub power: f32,
    /// An enemy is believed to be there to fight.
    pub is_opposed: bool,
    /// Nobody holds the place, and whoever is there first will have the defender's advantage.
    pub is_a_race: bool,
}

impl Need {
    pub fn place(&self) -> Hex {
        self.hexes[self.hexes.len() / 2]
    }
}

struct Appreciation<'a> {
    survey: &'a Survey<'a>,
    weights: &'a WegoWeights,
    posture: Posture,
    /// The attack of all our troops, and what the guns and aircraft multiply that by.
    army: f32,
    fire_support: f32,
}

pub fn needs(survey: &Survey, posture: Posture) -> Vec<Need> {
    let appreciation = Appreciation::new(survey, posture);
    let mut needs: Vec<Need> = survey
        .prizes
        .iter()
        .map(|prize| appreciation.of_prize(prize))
        .collect();
    appreciation.add_hunts(&mut needs);
    if survey.skills.is_trained {
        appreciation.make_a_main_effort(&mut needs);
        needs.extend(appreciation.sectors());
        needs.extend(appreciation.reserve(&needs));
    }
    needs
}

impl<'a> Appreciation<'a> {
    fn new(survey: &'a Survey<'a>, posture: Posture) -> Self {
        let view = survey.view;
        let mut army: f32 = 0.0;
        let mut fire = 0.0;
        for unit in view.units.iter().filter(|unit| unit.is_in_play()) {
            let attack = unit.attack_power(&view.setup.tables).as_f64() as f32;
            army += attack * f32::from(unit.kind().has_zoc());
            fire += attack * f32::from(unit.kind().can_fire());
        }
        Self {
            survey,
            weights: survey.weights,
            posture,
            army: army.max(1.0),
            fire_support: 1.0 + survey.weights.fire_in_attacks * (fire / army.max(1.0)).min(1.0),
        }
    }

    fn of_prize(&self, prize: &Prize) -> Need {
        if prize.aim == Aim::Exit {
            // Every unit that leaves scores alike, so an exit has use for the whole army.
            Need {
                purpose: Purpose::Leave,
                power: self.army,
                is_opposed: false,
                ..self.to_take(prize)
            }
        } else if prize.holder == Some(self.survey.view.side) {
            self.to_keep(prize)
        } else {
            self.to_take(prize)
        }
    }

    fn to_take(&self, prize: &Prize) -> Need {
        let Self {
            survey, weights, ..
        } = *self;
        let at = prize.at;
        let suspected = if survey.suspects_a_garrison(prize) {
            let units = if prize.holder.is_some() {
                weights.unseen_garrison
            } else {
                weights.unseen_first_comers
            };
            units * survey.typical.defence * terrain_factor(&survey.view.setup, at)
        } else {
            0.0
        };
        let garrison = survey
            .threats
            .at(at)
            .map_or(0.0, |stack| stack.defence * stack.certainty);
        let around = self.enemy_power_near(at, DEFENDING_RADIUS);
        let defenders = garrison.max(suspected) + weights.defenders_around * around;
        let mut worth = prize.worth() * weights.place_to_take * self.posture.for_attack;
        let mut units = weights.least_to_take;
        let is_a_race = prize.holder.is_none() && garrison == 0.0;
        if is_a_race {
            let lead = self.lead_in_the_race(at);
            let closeness = 1.0 / (1.0 + lead * lead);
            worth *= weights.place_unclaimed * (1.0 + weights.close_race * closeness);
            worth /= 1.0 + weights.lost_race * (-lead).max(0.0);
            units += weights.troops_for_a_race * closeness;
        }
        Need {
            purpose: Purpose::Take,
            hexes: vec![at],
            worth,
            power: units * survey.typical.power()
                + weights.odds_to_take * defenders / self.fire_support,
            is_opposed: defenders > 0.0,
            is_a_race,
        }
    }

    /// How much nearer a place is to our base than to the enemy's. At 1 the race is half won.
    fn lead_in_the_race(&self, place: Hex) -> f32 {
        let view = self.survey.view;
        let distance = |side| {
            let sources = view.setup.sides[side].sources.iter();
            sources.map(|source| source.distance(place)).min()
        };
        match (distance(view.side), distance(view.side.enemy())) {
            (Some(ours), Some(theirs)) => (theirs as f32 - ours as f32) / self.weights.clear_start,
            _ => 0.0,
        }
    }

    fn to_keep(&self, prize: &Prize) -> Need {
        let Self {
            survey, weights, ..
        } = *self;
        let at = prize.at;
        let near = survey.threats.near(at, ATTACKING_RADIUS);
        let attackers: f32 = near
            .map(|(stack, share)| stack.power * stack.mobility * share)
            .sum();
        let is_opposed = self.enemy_power_near(at, DEFENDING_RADIUS) > 0.0;
        let risk = if survey.skills.is_trained || is_opposed {
            self.risk_to(at, attackers)
        } else {
            UNNOTICED_RISK
        };
        let guard = weights.least_to_keep * survey.typical.power();
        Need {
            purpose: Purpose::Hold,
            hexes: vec![at],
            worth: prize.worth() * risk * self.posture.for_defence,
            power: guard
                + weights.odds_to_keep * attackers / survey.shelter[at].max(f32::EPSILON).sqrt(),
            is_opposed,
            is_a_race: false,
        }
    }

    /// In fog no place is quite safe, least of all one that nobody watches as the end nears.
    fn risk_to(&self, place: Hex, attackers: f32) -> f32 {
        let Self {
            survey, weights, ..
        } = *self;
        let Some(distance) = survey.front.distance(place) else {
            return weights.least_risk;
        };
        let remoteness = distance as f32 / weights.risk_halves_at;
        let seen = weights.risk_at_the_front / (1.0 + remoteness * remoteness)
            + weights.risk_from_attackers * attackers / (attackers + survey.typical.power());
        let closing = 1.0 / turns_left(survey.view).max(2.0);
        let unseen = weights.risk_of_a_late_raid * closing * f32::from(survey.view.setup.fog);
        let time_to_retake = 1.0 + weights.retaking * (1.0 - 1.0 / turns_left(survey.view));
        (seen + unseen + weights.least_risk).min(weights.most_risk_to_a_place) / time_to_retake
    }

    /// An enemy at a place to take adds to its worth. Any other body of them is a task of its own.
    fn add_hunts(&self, needs: &mut Vec<Need>) {
        let Self {
            survey, weights, ..
        } = *self;
        let is_all_there_is = !is_about_ground(survey.view);
        let per_size = weights.enemy_to_destroy * if is_all_there_is { HUNTING_ALONE } else { 1.0 };
        let mut hunt_at = survey.view.setup.map.terrain.filled(None);
        let claim = |hunt_at: &mut Grid<Option<usize>>, centre: Hex, index: usize| {
            for hex in survey.view.setup.map.terrain.within(centre, BODY_RADIUS) {
                hunt_at[hex].get_or_insert(index);
            }
        };
        for (index, need) in needs
            .iter()
            .enumerate()
            .filter(|(_, need)| need.purpose == Purpose::Take)
        {
            claim(&mut hunt_at, need.place(), index);
        }
        let ashore = survey
            .threats
            .stacks
            .iter()
            .filter(|stack| !survey.view.setup.map.is_water(stack.at));
        for stack in ashore {
            let index = hunt_at[stack.at].unwrap_or(needs.len());
            if index == needs.len() {
                claim(&mut hunt_at, stack.at, index);
                needs.push(self.hunt(stack.at, stack.defence));
            }
            needs[index].worth += per_size * stack.size * stack.certainty;
        }
        if is_all_there_is && survey.threats.stacks.is_empty() {
            needs.push(Need {
                worth: HUNTING_ALONE,
                ..self.hunt(enemy_base(self.survey.view), 0.0)
            });
        }
    }

    fn hunt(&self, at: Hex, defence: f32) -> Need {
        let weights = self.weights;
        let defenders =
            defence + weights.defenders_around * self.enemy_power_near(at, DEFENDING_RADIUS);
        Need {
            purpose: Purpose::Take,
            hexes: vec![at],
            worth: 0.0,
            power: self.survey.typical.power()
                + weights.odds_to_destroy * defenders / self.fire_support,
            is_opposed: defence > 0.0,
            is_a_race: false,
        }
    }

    /// The opposed attack that promises most for the troops that are near it gets more than its share.
    fn make_a_main_effort(&self, needs: &mut [Need]) {
        let survey = self.survey;
        let attacks = needs
            .iter_mut()
            .filter(|need| need.purpose == Purpose::Take && need.is_opposed);
        let promises = attacks.map(|need| {
            let around = survey
                .view
                .setup
                .map
                .terrain
                .within(need.place(), ATTACKING_RADIUS);
            let at_hand: f32 = around.map(|hex| survey.our_attack[hex]).sum();
            (need.worth * at_hand / (at_hand + need.power), need)
        });
        if let Some((_, need)) = best(promises) {
            need.worth *= 1.0 + self.weights.main_effort;
        }
    }

    /// The front is cut into sectors, beginning where it is pressed hardest.
    fn sectors(&self) -> Vec<Need> {
        let survey = self.survey;
        let terrain = &survey.view.setup.map.terrain;
        if turns_left(survey.view) <= 1.0 {
            return Vec::new();
        }
        let mut is_open = terrain.filled(false);
        let mut front = Vec::new();
        for hex in terrain
            .hexes()
            .filter(|&hex| survey.pressure[hex] > LEAST_PRESSURE)
        {
            is_open[hex] = true;
            front.push((survey.pressure[hex], hex));
        }
        sort_highest_first(&mut front);
        let mut sectors = Vec::new();
        for (_, centre) in front {
            if is_open[centre] {
                let hexes: Vec<Hex> = terrain
                    .within(centre, SECTOR_RADIUS)
                    .filter(|&hex| is_open[hex])
                    .collect();
                for &hex in &hexes {
                    is_open[hex] = false;
                }
                sectors.push(self.sector(centre, hexes));
            }
        }
        sectors
    }

    fn sector(&self, centre: Hex, hexes: Vec<Hex>) -> Need {
        let Self {
            survey, weights, ..
        } = *self;
        let pressure: f32 = hexes.iter().map(|&hex| survey.pressure[hex]).sum();
        let ours = survey
            .prizes
            .iter()
            .filter(|prize| prize.holder == Some(survey.view.side));
        let shielded: f32 = ours
            .map(|prize| {
                prize.worth() * (1.0 - prize.at.distance(centre) as f32 / SHIELDED_DEPTH).max(0.0)
            })
            .sum();
        let worth = pressure * (weights.front_to_hold + weights.places_behind_the_front * shielded);
        let cover = weights.least_for_a_front
            * survey.typical.power()
            * hexes.len().div_ceil(FRONTAGE) as f32;
        let enemy = self.enemy_power_near(centre, SECTOR_RADIUS + 1);
        Need {
            purpose: Purpose::Hold,
            hexes,
            worth: worth * self.posture.for_defence,
            power: cover + weights.odds_for_a_front * enemy,
            is_opposed: enemy > 0.0,
            is_a_race: false,
        }
    }

    /// It waits behind the fight that is worth most.
    fn reserve(&self, needs: &[Need]) -> Option<Need> {
        let Self {
            survey, weights, ..
        } = *self;
        let view = survey.view;
        let troops = view
            .on_map()
            .filter(|(unit, _)| unit.kind().has_zoc() && !unit.fixed);
        if troops.count() < TROOPS_FOR_A_RESERVE || turns_left(view) < TURNS_FOR_A_RESERVE {
            return None;
        }
        let fights = needs
            .iter()
            .filter(|need| need.is_opposed && survey.front.distance_from_us(need.place()) <= 2);
        let (worth, fight) = best(fights.map(|need| (need.worth, need.place())))?;
        let behind = view
            .setup
            .map
            .terrain
            .within(fight, RESERVES_DEPTH)
            .filter(|&hex| {
                survey.front.is_ours(hex)
                    && survey.clearance[hex] >= RESERVES_CLEARANCE
                    && !view.setup.map.is_water(hex)
            });
        let place =
            behind.min_by_key(|&hex| hex.distance(fight) + survey.front.distance_from_us(hex))?;
        Some(Need {
            purpose: Purpose::Reserve,
            hexes: vec![place],
            worth: weights.reserve * worth,
            power: weights.share_in_reserve * self.army,
            is_opposed: false,
            is_a_race: false,
        })
    }

    fn enemy_power_near(&self, at: Hex, radius: u32) -> f32 {
        let near = self.survey.threats.near(at, radius);
        near.map(|(stack, share)| stack.power * share).sum()
    }
}
