//! What one battle can be expected to gain: its odds, and what hangs on it.

use super::{
    drafting::Staff,
    figures::LEAST_DEFENCE,
    teamwork::{is_teamwork, teamwork_factor},
    threats::Stack,
};
use crate::{
    ai::lookups::{OBJECTIVE_SWING, is_last_turn},
    model::{BattleKind, Hex, Intensity, Line, OddsBreakdown, Unit, UnitId},
    rules::{Defender, OddsInput},
};

/// A battle that might be fought.
pub struct Battle {
    pub kind: BattleKind,
    pub intensity: Intensity,
    pub odds: f32,
    /// Of the attacking troops, who take the losses.
    pub size: f32,
}

/// What hangs on a fight for a hex, in victory points.
pub struct Stakes {
    /// For each point of strength that the defenders lose.
    per_loss: f32,
    /// For driving them out.
    retreat: f32,
    /// What a rout adds to that.
    rout: f32,
    /// For wrecking their trenches while they stay.
    trenches: f32,
    /// For destroying the weakest of them, and the loss that would do it.
    kill: f32,
    loss_to_kill: f32,
    /// The chance that they obey a result that tells them to retreat.
    yielding: f32,
}

impl Staff<'_> {
    /// In victory points, smoothed over the doubt about the odds.
    pub fn expected_gain(&self, battle: &Battle, stakes: &Stakes) -> f32 {
        let weights = self.weights;
        let spread = 1.0 + weights.spread_of_odds;
        let errors = [1.0 / spread, 1.0, spread];
        let our_losses = weights.our_losses * self.survey.worth_of_strength();
        let our_fatigue = weights.our_fatigue * f32::from(!is_last_turn(self.view));
        let mut gain = 0.0;
        for error in errors {
            let odds = battle.odds * error * weights.trust_in_odds;
            let expected = self
                .survey
                .expectations
                .at(battle.kind, battle.intensity, odds);
            let fatigue = expected.fatigue + self.exhaustion(battle.intensity);
            let wear = expected.our_loss * our_losses + fatigue * our_fatigue;
            let driven_out = expected.rout + stakes.yielding * expected.retreat;
            let killed = (expected.their_loss / stakes.loss_to_kill - 0.5).clamp(0.0, 1.0);
            gain += stakes.per_loss * expected.their_loss - battle.size * wear / 100.0
                + stakes.retreat * driven_out
                + stakes.rout * expected.rout
                + stakes.trenches * expected.trenches_lost
                + stakes.kill * killed;
        }
        gain / errors.len() as f32
    }

    pub fn stakes(&self, stack: &Stack, attackers: &[&Unit]) -> Stakes {
        let weights = self.weights;
        let ground = self.view.ground();
        let worth = self.survey.worth_of_strength() * stack.certainty;
        let per_loss = |unit: &Unit| {
            let kind = if unit.kind().has_zoc() {
                1.0
            } else {
                weights.soft_target
            };
            worth * kind * unit.profile.size.as_f64() as f32 / 100.0
        };
        let all: f32 = stack.units.iter().map(per_loss).sum();
        let is_open = |&hex: &Hex| self.survey.our_load[hex].0 == 0 && !ground.map.is_water(hex);
        let exits: Vec<Hex> = ground.open_neighbours(stack.at).filter(is_open).collect();
        let trenches = weights.their_trenches * stack.trenches;
        let mut loss_by_retreating = trenches;
        if exits.iter().all(|&exit| self.occupancy[exit].cover > 0) {
            loss_by_retreating += f32::from(ground.tables.losses.retreat_into_zoc);
        }
        let is_a_place = self.assignment.places[stack.at].is_some();
        let holding = if is_a_place {
            weights.garrison_holds
        } else {
            weights.defender_holds
        };
        let yielding = 1.0 / (1.0 + holding);
        let least = ground.tables.losses.eliminated_below;
        let weakest = stack.units.iter().min_by_key(|unit| unit.strength);
        let spare_strength =
            weakest.map_or(100, |unit| u16::from(unit.strength).saturating_sub(least));
        let place = self.assignment.places[stack.at].filter(|_| !is_last_turn(self.view));
        let wearing = place.map_or(0.0, |place| {
            weights.wearing_a_garrison * place.worth / 100.0
        });
        Stakes {
            per_loss: all + wearing,
            retreat: self.worth_of_ground(stack.at, attackers) + all * loss_by_retreating,
            rout: all * weights.trapped_rout * f32::from(exits.is_empty()),
            trenches: all * trenches,
            kill: weights.kill * weakest.map_or(0.0, per_loss),
            loss_to_kill: f32::from(spare_strength) + 1.0,
            yielding,
        }
    }

    /// What clearing a hex is worth, for itself and as the way to somewhere else.
    fn worth_of_ground(&self, target: Hex, attackers: &[&Unit]) -> f32 {
        let prize =
            self.assignment.places[target].map_or(0.0, |place| OBJECTIVE_SWING * place.worth);
        let ways = attackers
            .iter()
            .filter_map(|unit| self.worth_of_the_way(unit, target));
        let way = ways.fold(0.0, f32::max);
        let aggression = attackers
            .first()
            .map_or(1.0, |unit| self.doctrine(unit).aggression);
        aggression * (self.weights.place_won * prize + way)
    }

    fn worth_of_the_way(&self, unit: &Unit, target: Hex) -> Option<f32> {
        let task = self.assignment.task(unit)?;
        let at = unit.at()?;
        let share = if is_last_turn(self.view) {
            0.0
        } else if self.view.setup.map.is_water(at) {
            self.weights.beach_won
        } else if task.is_offensive() && self.is_in_the_way(unit, target) {
            self.weights.way_cleared
        } else {
            self.weights.any_ground_won
        };
        Some(task.worth * share)
    }

    /// Each attacker's and then each firer's share of the odds, at an assault's intensity and
    /// before what the attackers gain from each other.
    pub fn shares_of_odds(&self, stack: &Stack, attackers: &[&Unit], firers: &[&Unit]) -> Vec<f32> {
        let mut breakdown = self.breakdown(stack, attackers, firers);
        for line in &mut breakdown.attack {
            line.modifiers
                .retain(|&(modifier, _)| !is_teamwork(modifier));
        }
        let quality = breakdown.quality;
        let defence: f32 = breakdown.defence.iter().map(modified_power).sum();
        let mut defence = stack.doubt * defence.max(LEAST_DEFENCE);
        if !attackers.is_empty() {
            let fire = self.weights.their_defensive_fire * self.survey.typical.attack;
            defence += fire.min(defence);
        }
        defence *= quality.denominator as f32 / quality.numerator as f32;
        let attack = breakdown.attack.iter();
        attack.map(|line| modified_power(line) / defence).collect()
    }

    /// The odds that some attackers make together, given their shares.
    pub fn odds_together(&self, stack: &Stack, attackers: &[&Unit], shares: &[f32]) -> f32 {
        let combat = &self.view.setup.tables.combat;
        let pays = combat.combined_arms != 100 || combat.each_further_side > 0;
        // A breakdown is slow, and one is wanted for every count of attackers.
        if !pays || attackers.len() < 2 {
            return shares.iter().sum();
        }
        let lines = self.breakdown(stack, attackers, &[]).attack;
        let parts = lines.iter().zip(shares);
        parts
            .map(|(line, share)| share * teamwork_factor(line))
            .sum()
    }

    fn breakdown(
        &self,
        stack: &Stack,
        attackers: &[&Unit],
        firers: &[&Unit],
    ) -> OddsBreakdown<UnitId> {
        let defenders = stack.units.iter().map(|unit| Defender {
            unit,
            marching: false,
            attacking: false,
        });
        let input = OddsInput {
            ground: self.view.ground(),
            kind: BattleKind::SetPiece,
            at: stack.at,
            intensity: Intensity::Assault,
            attackers: attackers.to_vec(),
            firers: firers.to_vec(),
            stores: &self.view.stores,
            defenders: defenders.collect(),
            defensive_fire: Vec::new(),
        };
        input.odds_breakdown()
    }
}

fn modified_power(line: &Line<UnitId>) -> f32 {
    line.modified().as_f64() as f32
}
