//! What the score and the clock demand.

use crate::{
    ai::{lookups::turns_left, staff::Survey},
    model::Boldness,
};

/// With this much to make up, out of 1, attacks are pressed boldly.
const DESPERATE: f32 = 0.35;

/// What places to take, and places to keep, are worth beside their points.
#[derive(Clone, Copy, Debug)]
pub struct Posture {
    pub for_attack: f32,
    pub for_defence: f32,
    pub boldness_in_attack: Boldness,
}

impl Posture {
    /// A side that is behind attacks, and one that is ahead defends, the more so as time runs out.
    pub fn of(survey: &Survey) -> Self {
        let view = survey.view;
        let weights = survey.weights;
        let score = |side| view.knowledge.scoreboard.score(&view.setup, side).as_f64() as f32;
        let lead = score(view.side) - score(view.side.enemy());
        let at_stake: f32 = survey.prizes.iter().map(|prize| prize.worth()).sum();
        let standing = lead / (lead.abs() + weights.clear_lead * at_stake.max(1.0));
        let lateness = 1.0 - (turns_left(view) - 1.0) / f32::from(view.setup.calendar.turns.max(1));
        let demand = standing * lateness * f32::from(survey.skills.is_trained);
        Self {
            for_attack: 1.0 + weights.when_behind * (-demand).max(0.0),
            for_defence: 1.0 + weights.when_ahead * demand.max(0.0),
            boldness_in_attack: if -demand > DESPERATE {
                Boldness::Bold
            } else {
                Boldness::Steady
            },
        }
    }
}
