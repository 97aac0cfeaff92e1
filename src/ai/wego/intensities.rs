//! What an attack's intensity costs and earns beyond the combat table.

use super::staff::Staff;
use crate::{
    ai::lookups::is_last_turn,
    model::{Hex, Intensity},
};

/// In victory points: studying an enemy whose figures are unknown, and a look into an unseen hex.
const WORTH_OF_A_STUDY: f32 = 0.04;
const WORTH_OF_A_LOOK: f32 = 0.008;

impl Staff<'_> {
    /// The readiness that attackers lose for the intensity itself, if they will ever miss it.
    pub fn exhaustion(&self, intensity: Intensity) -> f32 {
        if is_last_turn(self.view) {
            return 0.0;
        }
        f32::from(self.view.setup.tables.intensities[&intensity].fatigue)
    }

    /// What an attack would find out about the enemy in and around a hex, in victory points.
    pub fn worth_of_learning(&self, target: Hex, intensity: Intensity) -> f32 {
        let setup = &self.view.setup;
        let radius = u32::from(setup.tables.intensities[&intensity].reconnoitres);
        if radius == 0 || !setup.fog || is_last_turn(self.view) {
            return 0.0;
        }
        let contacts = self.view.knowledge.contacts.values();
        let unstudied = contacts
            .filter(|contact| contact.dossier.is_none() && contact.at.distance(target) <= radius);
        let around = setup.map.terrain.within(target, radius);
        let unseen = around.filter(|&hex| !self.assessment.seen[hex]);
        WORTH_OF_A_STUDY * unstudied.count() as f32 + WORTH_OF_A_LOOK * unseen.count() as f32
    }
}
