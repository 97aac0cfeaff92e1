//! Dividing the troops among the needs: again and again, the detachment is sent that does most
//! good for its power.

use std::collections::BTreeSet;

use super::{
    gates::{Gate, Traffic},
    needs::Need,
};
use crate::{
    ai::{
        lookups::{is_last_turn, trench_factor, turns_left},
        ranking::best,
        staff::{Figures, March, Purpose, Survey},
    },
    knowledge::SideView,
    model::{Class, Flood, Hex, Mode, Unit, UnitId},
};

/// The way to each need is searched until this many hexes with troops have been found.
const STACKS_SOUGHT: u32 = 20;
/// Further off, a march is taken to cost this many MP a hex.
const MP_PER_HEX: u32 = 4;
/// The MP that a river with no crossing is counted as.
const TO_BRIDGE: u32 = 24;
/// The share of its use that a unit keeps if it cannot arrive before the game ends, or at all.
const TOO_LATE: f32 = 0.01;
/// A need considers this many of the nearest units, so that a small one can take a small unit.
const NEAREST_CONSIDERED: usize = 6;
/// Gains are divided by power, so none is taken to be lower than this.
const LEAST_POWER: f32 = 0.1;
/// The most units that are sent to an attack in one step.
const LARGEST_DETACHMENT: usize = 8;

pub struct Allotter<'a> {
    survey: &'a Survey<'a>,
    needs: &'a [Need],
    /// To each need, on foot.
    ways: Vec<Flood>,
}

pub struct Allotment {
    /// For each need.
    pub troops: Vec<Vec<UnitId>>,
    pub power: Vec<f32>,
}

struct Candidate<'a> {
    unit: &'a Unit,
    at: Hex,
    figures: Figures,
    /// The hexes that it could get to or attack this turn, if that is worth knowing.
    reach: Option<Vec<Hex>>,
}

/// A candidate's march to one need.
#[derive(Clone, Copy)]
struct Approach {
    candidate: usize,
    turns: f32,
    gate: Option<Gate>,
}

/// Who has been sent anywhere so far.
struct Sent {
    /// For each candidate.
    is_sent: Vec<bool>,
    traffic: Traffic,
}

/// What has been sent to one need, and who could be.
struct Queue {
    /// The nearest is last.
    waiting: Vec<Approach>,
    power: f32,
    formations: BTreeSet<Option<UnitId>>,
    bid: Option<Bid>,
}

/// The best detachment for a need.
struct Bid {
    /// For each point of its power.
    gain: f32,
    detachment: Vec<Approach>,
}

impl<'a> Allotter<'a> {
    pub fn new(survey: &'a Survey<'a>, needs: &'a [Need]) -> Self {
        let troops = survey
            .view
            .on_map()
            .filter(|(unit, _)| unit.kind().has_zoc());
        let stacks: BTreeSet<Hex> = troops.map(|(_, at)| at).collect();
        let sought = STACKS_SOUGHT.min(stacks.len() as u32);
        let march = March {
            class: Class::Foot,
            hindrance: &survey.hindrance,
            to_bridge: TO_BRIDGE,
        };
        let has_troops = |hex| u32::from(survey.our_attack[hex] > 0.0);
        let ways = needs
            .iter()
            .map(|need| survey.going.ways_to(&need.hexes, march, sought, has_troops));
        Self {
            survey,
            needs,
            ways: ways.collect(),
        }
    }

    /// `view` is the survey's, with any splits in effect.
    pub fn allot(&self, view: &SideView) -> Allotment {
        let troops = view.on_map().filter(|(unit, _)| unit.kind().has_zoc());
        let candidates: Vec<Candidate> = troops
            .map(|(unit, at)| Candidate {
                unit,
                at,
                figures: Figures::of(unit, &view.setup.tables),
                reach: self.is_a_race().then(|| self.reach_of(unit, at)),
            })
            .collect();
        let mut sent = Sent {
            is_sent: vec![false; candidates.len()],
            traffic: Traffic::default(),
        };
        let mut queues = Vec::new();
        for (index, need) in self.needs.iter().enumerate() {
            let mut queue = Queue {
                waiting: self.furthest_first(&candidates, index),
                power: 0.0,
                formations: BTreeSet::new(),
                bid: None,
            };
            self.renew_bid(&mut queue, need, &candidates, &sent);
            queues.push(queue);
        }
        let mut troops = vec![Vec::new(); self.needs.len()];
        while let Some((chosen, detachment)) = best_bid(&queues) {
            let queue = &mut queues[chosen];
            for approach in &detachment {
                let candidate = &candidates[approach.candidate];
                sent.is_sent[approach.candidate] = true;
                if let Some(gate) = approach.gate {
                    sent.traffic.add(gate, candidate.figures.size);
                }
                troops[chosen].push(candidate.unit.id);
                queue.power += self.power_for(&self.needs[chosen], candidate);
                queue.formations.insert(candidate.unit.formation());
            }
            for (queue, need) in queues.iter_mut().zip(self.needs) {
                if queue
                    .bid
                    .as_ref()
                    .is_some_and(|bid| bid.is_changed_by(&detachment))
                {
                    self.renew_bid(queue, need, &candidates, &sent);
                }
            }
        }
        Allotment {
            troops,
            power: queues.iter().map(|queue| queue.power).collect(),
        }
    }

    /// Whether it matters who can be at a place this very turn.
    fn is_a_race(&self) -> bool {
        let mut prizes = self.survey.prizes.iter();
        is_last_turn(self.survey.view) || prizes.any(|prize| prize.holder.is_none())
    }

    fn reach_of(&self, unit: &Unit, at: Hex) -> Vec<Hex> {
        let survey = self.survey;
        let mut reach = survey.router.reach(unit, Mode::Normal, 0);
        if survey.is_safe_to_march(at) {
            let by_road = survey.router.reach(unit, Mode::Road, 0).into_iter();
            reach.extend(by_road.filter(|&hex| survey.is_safe_to_march(hex)));
        }
        let beside = survey.view.ground().open_neighbours(at);
        reach.extend(beside.filter(|&hex| survey.router.holds_enemy(hex)));
        reach.push(at);
        reach
    }

    fn furthest_first(&self, candidates: &[Candidate], need: usize) -> Vec<Approach> {
        let way = &self.ways[need];
        let need = &self.needs[need];
        let mut queue = Vec::new();
        for (candidate, &Candidate { unit, at, .. }) in candidates.iter().enumerate() {
            let beyond_the_search = || TO_BRIDGE + MP_PER_HEX * at.distance(need.place());
            let mp = way.cost(at).unwrap_or_else(beyond_the_search);
            let movement = if unit.fixed { 0 } else { unit.profile.movement };
            if mp == 0 || movement > 0 {
                let is_attack = need.purpose == Purpose::Take;
                queue.push(Approach {
                    candidate,
                    turns: mp as f32 / f32::from(movement.max(1)),
                    gate: is_attack.then(|| Gate::on(self.survey, way, at)).flatten(),
                });
            }
        }
        queue.sort_by(|one, other| other.turns.total_cmp(&one.turns));
        queue
    }

    /// An attack is offered its nearest units together, since it may be worth nothing to one alone.
    fn renew_bid(&self, queue: &mut Queue, need: &Need, candidates: &[Candidate], sent: &Sent) {
        let is_sent = |approach: &Approach| sent.is_sent[approach.candidate];
        // Dropping those that have been sent saves passing over them every time.
        while queue.waiting.last().is_some_and(is_sent) {
            queue.waiting.pop();
        }
        let free = queue.waiting.iter().rev().filter(|it| !is_sent(it));
        let nearest: Vec<Approach> = free.take(LARGEST_DETACHMENT).copied().collect();
        let singles = nearest.chunks(1).take(NEAREST_CONSIDERED);
        let most_together = if self.wants_mass(need) {
            nearest.len()
        } else {
            0
        };
        let groups = (2..=most_together).map(|count| &nearest[..count]);
        let bids = singles.chain(groups).map(|detachment| {
            let gain = self.gain(need, queue, candidates, detachment, &sent.traffic);
            (gain, detachment)
        });
        queue.bid = best(bids).map(|(gain, detachment)| Bid {
            gain,
            detachment: detachment.to_vec(),
        });
    }

    fn wants_mass(&self, need: &Need) -> bool {
        need.purpose == Purpose::Take && need.is_opposed && self.survey.skills.is_trained
    }

    /// For each point of its power.
    fn gain(
        &self,
        need: &Need,
        queue: &Queue,
        candidates: &[Candidate],
        detachment: &[Approach],
        traffic: &Traffic,
    ) -> f32 {
        let weights = self.survey.weights;
        let mut power = 0.0;
        let mut cost = 0.0;
        let mut useful_power = 0.0;
        for approach in detachment {
            let candidate = &candidates[approach.candidate];
            let mut fitness = self.fitness(need, queue, candidate, approach.turns);
            if let Some(gate) = approach.gate {
                fitness *= traffic.use_left(gate, weights.most_at_a_gate);
            }
            let own_power = self.power_for(need, candidate);
            power += own_power;
            useful_power += fitness * own_power;
            cost += candidate.figures.power().max(LEAST_POWER);
        }
        let chance = self.chance_of_success(need, queue.power + power)
            - self.chance_of_success(need, queue.power);
        let mut gain = need.worth * chance / cost * useful_power / power;
        if !need.is_opposed {
            let surplus = queue.power / (weights.most_out_of_contact * need.power);
            gain /= 1.0 + surplus * surplus * surplus;
        }
        gain
    }

    /// It is three in four with just the power that is needed. A defence gains most from its first
    /// unit, and an attack from those that bring it up to strength.
    fn chance_of_success(&self, need: &Need, power: f32) -> f32 {
        let share = power / need.power;
        let piecemeal = 1.0 - 1.0 / ((1.0 + share) * (1.0 + share));
        if !self.wants_mass(need) {
            return piecemeal;
        }
        let massed = 1.0 - 1.0 / (1.0 + 3.0 * share * share * share);
        let mass = self.survey.weights.mass_in_attack;
        (piecemeal + mass * massed) / (1.0 + mass)
    }

    /// What a unit's march, its formation and its wear multiply its use by.
    fn fitness(&self, need: &Need, queue: &Queue, candidate: &Candidate, turns: f32) -> f32 {
        let weights = self.survey.weights;
        let turns_left = turns_left(self.survey.view);
        let per_turn = match need.purpose {
            Purpose::Take if need.is_opposed => weights.march_to_attack,
            Purpose::Take => weights.march_to_occupy,
            _ => weights.march_to_defend,
        };
        let delay = 1.0 + (per_turn + weights.march_by_the_clock / turns_left) * turns;
        let mut fitness = 1.0 / (delay * delay);
        let turns_to_fight =
            weights.turns_to_fight * f32::from(need.purpose == Purpose::Take && need.is_opposed);
        let reach = candidate.reach.as_ref().filter(|_| need.hexes.len() == 1);
        let is_in_time = match reach.map(|reach| reach.contains(&need.place())) {
            Some(true) => {
                fitness *= 1.0 + weights.there_this_turn * f32::from(need.is_a_race);
                true
            }
            Some(false) if turns_left <= 1.0 => false,
            _ => turns * weights.march_to_spare + turns_to_fight.min(turns) <= turns_left,
        };
        if !is_in_time {
            fitness *= TOO_LATE;
        }
        if queue.formations.contains(&candidate.unit.formation()) {
            fitness *= 1.0 + weights.formation_together;
        }
        if need.hexes.len() == 1 && !self.survey.going.can_enter(candidate.unit, need.place()) {
            fitness *= if need.is_opposed {
                weights.vehicles_kept_out
            } else {
                TOO_LATE
            };
        }
        if need.purpose == Purpose::Hold && !need.is_opposed {
            let wear = f32::from(100 - candidate.unit.strength.min(100)) / 100.0;
            fitness *= 1.0 + weights.worn_for_a_guard * wear;
        }
        fitness
    }

    /// Attackers count by their attack, defenders by their defence, and the reserve by its need of rest.
    fn power_for(&self, need: &Need, candidate: &Candidate) -> f32 {
        let Candidate {
            unit, at, figures, ..
        } = *candidate;
        let weights = self.survey.weights;
        let power = match need.purpose {
            Purpose::Take if !need.is_opposed => figures.power(),
            Purpose::Take => {
                (figures.attack + weights.defence_in_attack * figures.defence)
                    / (1.0 + weights.defence_in_attack)
            }
            Purpose::Hold | Purpose::Screen | Purpose::FallBack if need.hexes.contains(&at) => {
                figures.defence * trench_factor(unit, &self.survey.view.setup.tables) as f32
            }
            Purpose::Hold | Purpose::Screen | Purpose::FallBack => figures.defence,
            Purpose::Reserve => figures.power() * (2.0 - f32::from(unit.readiness) / 100.0),
            Purpose::Leave => figures.power(),
        };
        power.max(LEAST_POWER)
    }
}

impl Bid {
    /// Whether a detachment that has been sent took one of its units, or room at one of its gates.
    fn is_changed_by(&self, sent: &[Approach]) -> bool {
        let gate = |approach: &Approach| approach.gate.map(|gate| gate.at);
        self.detachment.iter().any(|ours| {
            sent.iter().any(|theirs| {
                ours.candidate == theirs.candidate
                    || (ours.gate.is_some() && gate(ours) == gate(theirs))
            })
        })
    }
}

/// With the index of its need.
fn best_bid(queues: &[Queue]) -> Option<(usize, Vec<Approach>)> {
    let bids = queues.iter().enumerate().filter_map(|(need, queue)| {
        let bid = queue.bid.as_ref()?;
        Some((bid.gain, (need, bid)))
    });
    best(bids).map(|(_, (need, bid))| (need, bid.detachment.clone()))
}
