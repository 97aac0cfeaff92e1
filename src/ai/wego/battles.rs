//! What one battle can be expected to gain: its odds, and what hangs on it.

use super::{
    power::{LEAST_DEFENCE, size},
    staff::Staff,
    teamwork::{is_teamwork, teamwork_factor},
};
use crate::{
    ai::lookups::OBJECTIVE_SWING,
    model::{BattleKind, Hex, Intensity, Line, OddsBreakdown, Unit, UnitId},
    rules::{Defender, OddsInput},
};

/// The share of its task's worth that an attacker earns by winning a way off the water.
const WORTH_OF_LANDING: f32 = 0.3;
/// The same for clearing the way to a place that it is to take, and for any other victory.
const WORTH_OF_THE_WAY: f32 = 0.11;
const WORTH_OF_ANY_GROUND: f32 = 0.02;
/// In points of the defenders' strength: turning them out of their trenches.
const WORTH_OF_TRENCHES: f32 = 5.0;
/// The same for a rout with no way out, which costs them about all that they have left.
const WORTH_OF_A_TRAPPED_ROUT: f32 = 55.0;
/// What a point of our strength lost counts for, and a point of readiness.
const WEIGHT_OF_LOSSES: f32 = 0.7;
const WEIGHT_OF_FATIGUE: f32 = 0.18;
/// Some defenders hold at all costs, and leave only if routed.
const CHANCE_THAT_THEY_YIELD: f32 = 0.9;
/// The true odds may be these multiples of the estimate, and are more often worse than better.
const ERRORS_IN_THE_ODDS: [f32; 3] = [0.8, 0.95, 1.1];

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
}

impl Staff<'_> {
    /// In victory points, smoothed over the doubt about the odds.
    pub fn expected_gain(&self, battle: &Battle, stakes: &Stakes) -> f32 {
        let expectations = &self.assessment.expectations;
        let mut gain = 0.0;
        for error in ERRORS_IN_THE_ODDS {
            let expected = expectations.at(battle.kind, battle.intensity, battle.odds * error);
            let fatigue = expected.fatigue + self.exhaustion(battle.intensity);
            let wear = expected.our_loss * WEIGHT_OF_LOSSES + fatigue * WEIGHT_OF_FATIGUE;
            let driven_out = expected.rout + CHANCE_THAT_THEY_YIELD * expected.retreat;
            gain += stakes.per_loss * expected.their_loss - battle.size * wear / 100.0
                + stakes.retreat * driven_out
                + stakes.rout * expected.rout
                + stakes.trenches * expected.trenches_lost;
        }
        gain / ERRORS_IN_THE_ODDS.len() as f32
    }

    pub fn stakes(&self, target: Hex, attackers: &[&Unit]) -> Stakes {
        let ground = self.view.ground();
        let defenders = &self.assessment.threats.in_sight[&target];
        let per_loss = defenders.iter().map(size).sum::<f32>() / 100.0;
        let exits: Vec<Hex> = ground
            .open_neighbours(target)
            .filter(|&hex| self.occupancy[hex].load.0 == 0 && !ground.map.is_water(hex))
            .collect();
        let trenches = WORTH_OF_TRENCHES * f32::from(defenders.iter().any(|unit| unit.dug_in));
        let mut loss_by_retreating = trenches;
        if exits.iter().all(|&exit| self.is_in_our_zoc(exit)) {
            loss_by_retreating += f32::from(ground.tables.losses.retreat_into_zoc);
        }
        let loss_by_routing = if exits.is_empty() {
            WORTH_OF_A_TRAPPED_ROUT
        } else {
            0.0
        };
        Stakes {
            per_loss,
            retreat: self.worth_of_ground(target, attackers) + per_loss * loss_by_retreating,
            rout: per_loss * loss_by_routing,
            trenches: per_loss * trenches,
        }
    }

    fn is_in_our_zoc(&self, hex: Hex) -> bool {
        let mut neighbours = self.view.ground().open_neighbours(hex);
        neighbours.any(|next| self.has_troops(next))
    }

    /// What clearing a hex is worth, for itself and as the way to somewhere else.
    fn worth_of_ground(&self, target: Hex, attackers: &[&Unit]) -> f32 {
        let prize = match self.assessment.task_at(target) {
            Some(task) => OBJECTIVE_SWING * task.worth * task.finality(self.assessment.finality()),
            None => 0.0,
        };
        let way = attackers
            .iter()
            .filter_map(|unit| self.worth_of_the_way(unit, target))
            .fold(0.0, f32::max);
        let aggression = match attackers.first() {
            Some(unit) => self.doctrine(unit).aggression,
            None => 1.0,
        };
        aggression * (prize + way)
    }

    fn worth_of_the_way(&self, unit: &Unit, target: Hex) -> Option<f32> {
        let assessment = self.assessment;
        let task = &assessment.tasks[assessment.task(unit)?];
        let at = unit.at()?;
        let share = if self.view.setup.map.is_water(at) {
            WORTH_OF_LANDING
        } else if !task.is_ours && assessment.is_onward(unit, at, target) {
            WORTH_OF_THE_WAY
        } else {
            WORTH_OF_ANY_GROUND
        };
        Some(task.worth * share)
    }

    /// Each attacker's and then each firer's share of the odds, at an assault's intensity and
    /// before what the attackers gain from each other.
    pub fn shares_of_odds(&self, target: Hex, attackers: &[&Unit], firers: &[&Unit]) -> Vec<f32> {
        let mut breakdown = self.breakdown(target, attackers, firers);
        for line in &mut breakdown.attack {
            line.modifiers
                .retain(|&(modifier, _)| !is_teamwork(modifier));
        }
        let quality = breakdown.quality;
        let defence: f32 = breakdown.defence.iter().map(modified_power).sum();
        let defence =
            defence.max(LEAST_DEFENCE) * quality.denominator as f32 / quality.numerator as f32;
        let attack = breakdown.attack.iter();
        attack.map(|line| modified_power(line) / defence).collect()
    }

    /// The odds that some attackers make together, given their shares.
    pub fn odds_together(&self, target: Hex, attackers: &[&Unit], shares: &[f32]) -> f32 {
        let combat = &self.view.setup.tables.combat;
        let pays = combat.combined_arms != 100 || combat.each_further_side > 0;
        // A breakdown is slow, and one is wanted for every count of attackers.
        if !pays || attackers.len() < 2 {
            return shares.iter().sum();
        }
        let lines = self.breakdown(target, attackers, &[]).attack;
        let parts = lines.iter().zip(shares);
        parts
            .map(|(line, share)| share * teamwork_factor(line))
            .sum()
    }

    fn breakdown(
        &self,
        target: Hex,
        attackers: &[&Unit],
        firers: &[&Unit],
    ) -> OddsBreakdown<UnitId> {
        let stack = &self.assessment.threats.in_sight[&target];
        let defenders = stack.iter().map(|unit| Defender {
            unit,
            marching: false,
            attacking: false,
        });
        let input = OddsInput {
            ground: self.view.ground(),
            kind: BattleKind::SetPiece,
            at: target,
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
