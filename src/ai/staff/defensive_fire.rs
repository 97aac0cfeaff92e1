//! Fire in defence of the troops that are hardest pressed.

use super::{drafting::Staff, figures::LEAST_DEFENCE, reasons::Reason};
use crate::{
    ai::{lookups::OBJECTIVE_SWING, ranking::sort_highest_first},
    model::{Hex, Order},
};

impl Staff<'_> {
    /// The hex with most to lose has first call, and takes guns for as long as each repays its fire.
    pub fn cover_with_fire(&mut self) {
        let held = self.view.on_map().map(|(_, at)| at);
        let mut held: Vec<Hex> = held.filter(|&at| self.can_be_covered(at)).collect();
        held.sort();
        held.dedup();
        let mut pressed: Vec<(f32, Hex)> = held
            .into_iter()
            .map(|hex| (self.loss_feared(hex, 0.0), hex))
            .collect();
        sort_highest_first(&mut pressed);
        for (_, target) in pressed {
            for gun in self.spare_guns(target) {
                let fire = self.fire_on(target);
                let more = fire + self.figures(gun).attack;
                let gain = self.loss_feared(target, fire) - self.loss_feared(target, more);
                if gain > self.cost_of_firing(gun, self.weights.price_of_fire) {
                    self.assign(gun, Some(Order::Fire { target }), Reason::Covers(target));
                }
            }
        }
    }

    fn can_be_covered(&self, hex: Hex) -> bool {
        self.survey.threats.attack_on[hex] > 0.0
            && self.has_troops(hex)
            && !self.view.setup.map.is_water(hex)
    }

    fn fire_on(&self, hex: Hex) -> f32 {
        let guns = self
            .engagements
            .get(&hex)
            .into_iter()
            .flat_map(|ordered| &ordered.guns);
        guns.map(|gun| self.figures(gun).attack).sum()
    }

    /// In victory points, with some fire to help.
    fn loss_feared(&self, hex: Hex, fire: f32) -> f32 {
        let weights = self.weights;
        let survey = self.survey;
        let troops = (survey.our_defence[hex] * survey.shelter[hex]).max(LEAST_DEFENCE);
        let counted = match self.view.setup.tables.combat.support_cap {
            Some(cap) => fire.min(troops * f32::from(cap) / 100.0),
            None => fire,
        };
        let odds =
            survey.threats.attack_on[hex] / (weights.odds_to_lose_a_place * (troops + counted));
        let place = self.assignment.places[hex].map_or(0.0, |place| OBJECTIVE_SWING * place.worth);
        let stakes = weights.troops_covered * survey.our_load[hex].as_f64() as f32
            + weights.place_covered * place;
        let likelihood = if survey.router.in_enemy_zoc(hex) {
            1.0
        } else {
            weights.cover_out_of_contact
        };
        likelihood * stakes * odds * odds / (1.0 + odds * odds)
    }
}
