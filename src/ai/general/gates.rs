//! The first enemy on the way to a place, and how many troops there is room for in front of him.
//! Without it an army queues at a bridge that only one stack can attack over.

use std::collections::BTreeMap;

use crate::{
    ai::{lookups::approach_factor, staff::Survey},
    model::{Dir, Flood, Hex},
};

/// The least promise of any gate, since even the strongest position can be worn down.
const LEAST_PROMISE: f32 = 0.1;

/// A hex that the enemy holds, as it is met from one direction.
#[derive(Clone, Copy)]
pub struct Gate {
    pub at: Hex,
    /// The size of the troops that could stand beside it.
    room: f32,
    /// From 0 to 1, by the odds that so many could make.
    promise: f32,
}

impl Gate {
    /// `way` leads to the place from every hex that it has reached.
    pub fn on(survey: &Survey, way: &Flood, from: Hex) -> Option<Self> {
        let path = way.path_to(from)?;
        let mut steps = path.array_windows().rev();
        let &[at, before] = steps.find(|&&[next, _]| survey.threats.at(next).is_some())?;
        let stack = survey.threats.at(at)?;
        let sides = sides_open(survey, at, at.dir_to(before)?);
        let stacking = survey.view.setup.stacking.as_f64() as f32;
        let factors = sides
            .iter()
            .map(|&dir| approach_factor(&survey.view.setup, at.step(dir), dir.opposite()));
        let attack = factors.sum::<f32>() * stacking * survey.typical.attack / survey.typical.size;
        let odds = attack / (stack.defence * stack.certainty);
        Some(Self {
            at,
            room: sides.len() as f32 * stacking,
            promise: (odds / survey.weights.odds_worth_a_gate).clamp(LEAST_PROMISE, 1.0),
        })
    }
}

/// The sides of a hex that troops can get round to from the first, and attack over.
fn sides_open(survey: &Survey, at: Hex, first: Dir) -> Vec<Dir> {
    let ground = survey.view.ground();
    let mut sides = vec![first];
    for way_round in [1, 5] {
        let mut side = first;
        loop {
            let next = side.turned(way_round);
            let post = at.step(next);
            let is_reached = ground.open_neighbours(at.step(side)).any(|hex| hex == post);
            if !is_reached || sides.contains(&next) || survey.threats.at(post).is_some() {
                break;
            }
            if ground.is_open(at, next) {
                sides.push(next);
            }
            side = next;
            if side == first {
                break;
            }
        }
    }
    sides
}

/// The size of the troops that have been sent against each gate.
#[derive(Default)]
pub struct Traffic(BTreeMap<Hex, f32>);

impl Traffic {
    pub fn add(&mut self, gate: Gate, size: f32) {
        *self.0.entry(gate.at).or_default() += size;
    }

    /// The share of its use that one more unit would have there.
    pub fn use_left(&self, gate: Gate, most_at_a_gate: f32) -> f32 {
        let sent = self.0.get(&gate.at).copied().unwrap_or(0.0);
        let crowding = sent / (most_at_a_gate * gate.room);
        gate.promise / (1.0 + crowding * crowding * crowding)
    }
}
