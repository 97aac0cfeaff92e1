//! What an attack's intensity costs and earns beyond the combat table.

use super::drafting::Staff;
use crate::{
    ai::lookups::is_last_turn,
    model::{Hex, Intensity},
};

/// In victory points: studying an enemy whose figures are unknown, and a look into an unseen hex.
const WORTH_OF_A_STUDY: f32 = 0.04;
const WORTH_OF_A_LOOK: f32 = 0.008;

impl Staff<'_> {
    /// The readiness that attackers lose for the intensity itself.
    pub fn exhaustion(&self, intensity: Intensity) -> f32 {
        f32::from(self.view.setup.tables.intensities[&intensity].fatigue)
    }

    /// What an attack would find out about the enemy in and around a hex, in victory points.
    pub fn worth_of_learning(&self, target: Hex, intensity: Intensity) -> f32 {
        let setup = &self.view.setup;
        let radius = u32::from(setup.tables.intensities[&intensity].reconnoitres);
        if radius == 0 || !setup.fog || is_last_turn(self.view) {
            return 0.0;
        }
        let around = || setup.map.terrain.within(target, radius);
        let stacks = around().filter_map(|hex| self.survey.threats.at(hex));
        let unstudied = stacks.filter(|stack| !stack.is_studied);
        let unseen = around().filter(|&hex| !self.survey.is_searched[hex]);
        WORTH_OF_A_STUDY * unstudied.count() as f32 + WORTH_OF_A_LOOK * unseen.count() as f32
    }
}
