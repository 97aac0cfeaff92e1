//! Which of the enemy's stacks are worth closing with, so as to attack them next turn.

use super::{assignment::Assignment, threats::Stack};
use crate::{ai::lookups::is_last_turn, model::Hex};

/// The share of our troops at each distance that could be brought against a stack.
const SHARE_BY_DISTANCE: [f32; 5] = [0.0, 1.0, 0.8, 0.5, 0.25];

#[derive(Clone, Copy, Default)]
pub struct Lure {
    /// In victory points, for having all the attack that is wanted beside it.
    pub worth: f32,
    pub wanted: f32,
    /// The attack that the orders so far leave beside it.
    pub beside: f32,
}

impl Lure {
    /// What bringing up some more attack earns.
    pub fn gain(&self, attack: f32) -> f32 {
        let of_use = attack.min(self.wanted - self.beside).max(0.0);
        self.worth * of_use / self.wanted
    }
}

impl Assignment<'_> {
    pub fn lures(&self) -> Vec<Lure> {
        let guns: Vec<(Option<Hex>, u32, f32)> = self
            .view
            .units
            .iter()
            .filter(|unit| unit.is_in_play() && unit.kind().can_fire())
            .map(|gun| {
                (
                    gun.firing_point(),
                    gun.profile.range.into(),
                    self.figures[gun.id.index()].attack,
                )
            })
            .collect();
        let fire_on = |hex: Hex| -> f32 {
            let in_range = guns
                .iter()
                .filter(|(at, range, _)| at.is_none_or(|at| at.distance(hex) <= *range));
            in_range.map(|(_, _, attack)| attack).sum()
        };
        let stacks = self.survey.threats.stacks.iter();
        stacks
            .map(|stack| self.lure(stack, fire_on(stack.at)))
            .collect()
    }

    /// A stack draws troops only if enough could be brought to beat it.
    fn lure(&self, stack: &Stack, fire: f32) -> Lure {
        let survey = self.survey;
        let weights = survey.weights;
        let map = &self.view.setup.map;
        let radius = SHARE_BY_DISTANCE.len() as u32 - 1;
        let near = map.terrain.within(stack.at, radius);
        let troops: f32 = near
            .map(|hex| survey.our_attack[hex] * SHARE_BY_DISTANCE[hex.distance(stack.at) as usize])
            .sum();
        let odds = (troops + (weights.lure_fire * fire).min(troops)) / stack.defence;
        let promise = ((odds - weights.lure_least_odds) / weights.lure_odds_span).clamp(0.0, 1.0);
        let prize = self.places[stack.at].map_or(0.0, |place| place.worth);
        let stakes = weights.lure_size * stack.size + weights.lure_prize * prize;
        let can_be_attacked = !is_last_turn(self.view) && !map.is_water(stack.at);
        Lure {
            worth: stakes * promise * stack.certainty * f32::from(can_be_attacked),
            wanted: weights.lure_wanted_odds * stack.defence,
            beside: 0.0,
        }
    }
}
