//! What boldness changes in the staff's reckoning.

use super::WegoWeights;
use crate::model::Boldness;

/// How the units on one task go about it. Each number is 1 for a steady commander.
#[derive(Clone, Copy, Debug)]
pub struct Doctrine {
    /// What ground is worth in losses.
    pub aggression: f32,
    /// What time is worth.
    pub urgency: f32,
    /// What a place of danger costs.
    pub caution: f32,
}

impl Doctrine {
    pub fn of(boldness: Boldness, weights: &WegoWeights) -> Self {
        let bold = Self {
            aggression: weights.bold_aggression,
            urgency: weights.bold_urgency,
            caution: weights.bold_caution,
        };
        let scaled = |scale: fn(f32) -> f32| Self {
            aggression: scale(bold.aggression),
            urgency: scale(bold.urgency),
            caution: scale(bold.caution),
        };
        match boldness {
            Boldness::Careful => scaled(f32::recip),
            Boldness::Steady => scaled(|_| 1.0),
            Boldness::Bold => bold,
        }
    }
}
