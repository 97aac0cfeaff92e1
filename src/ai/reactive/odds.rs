//! What a fight can be expected to gain, over every roll of the die.
//!
//! The strengths are added up here, and not asked of the board, since most of these fights are by
//! units that have yet to move. The board has the last word on an attack that is made.

use super::ReactiveWeights;
use crate::{
    ai::lookups::DICE_OUTCOMES,
    model::reactive::{CombatResult, Losses},
    rules::reactive::Board,
};

/// How many columns below its odds a fight is also tried in, since those may risk no exchange.
const LOWER_COLUMNS_TRIED: usize = 2;

/// One side of a fight.
#[derive(Clone, Copy, Default)]
pub struct Party {
    /// With every adjustment, and any guns in support.
    pub strength: f32,
    /// Of the units that can be lost, as are the rest.
    pub printed: f32,
    pub worth: f32,
    /// That of the weakest, or 0 if there is none.
    pub least_printed: f32,
    /// The worth of those that could not retreat.
    pub trapped: f32,
    /// What being driven off its ground would move the lead by.
    pub prize: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Estimate {
    /// The best of the columns that the odds allow.
    pub column: usize,
    pub gain: f32,
}

pub struct Table {
    /// The least odds for each column.
    thresholds: Vec<f32>,
    /// For each column, in the order of [`CombatResult::ALL`].
    chances: Vec<[f32; 5]>,
    losses: Losses,
    ground: f32,
    overpayment: f32,
    prize_by_fire: f32,
}

impl Table {
    pub fn new(board: &Board, weights: &ReactiveWeights) -> Self {
        let columns = &board.rules.tables.columns;
        let thresholds = columns.iter();
        let chances = (0..columns.len()).map(|column| {
            CombatResult::ALL.map(|result| board.chance(column, result) as f32 / DICE_OUTCOMES)
        });
        Self {
            thresholds: thresholds
                .map(|&(over, under)| f32::from(over) / f32::from(under))
                .collect(),
            chances: chances.collect(),
            losses: board.rules.losses,
            ground: weights.ground_won,
            overpayment: weights.overpayment,
            prize_by_fire: weights.prize_by_fire,
        }
    }

    pub fn chance(&self, column: usize, result: CombatResult) -> f32 {
        self.chances[column][result as usize]
    }

    pub fn estimate(&self, attackers: &Party, defenders: &Party) -> Estimate {
        let odds = attackers.strength / defenders.strength;
        let reached = self.thresholds.iter().filter(|&&least| odds >= least);
        let highest = reached.count().saturating_sub(1);
        let stakes = self.stakes(attackers, defenders);
        let mut best = Estimate {
            column: highest,
            gain: f32::MIN,
        };
        for column in highest.saturating_sub(LOWER_COLUMNS_TRIED)..highest + 1 {
            let by_result = stakes.iter().zip(&self.chances[column]);
            let gain = by_result.map(|(stake, chance)| stake * chance).sum();
            if gain >= best.gain {
                best = Estimate { column, gain };
            }
        }
        best
    }

    /// What each result would be worth, in the order of [`CombatResult::ALL`].
    fn stakes(&self, attackers: &Party, defenders: &Party) -> [f32; 5] {
        let routed = self.toll(defenders, attackers.strength);
        if attackers.printed == 0.0 {
            // Guns that fire from afar risk nothing, and take no ground.
            let won = self.ground + self.prize_by_fire * defenders.prize;
            let retreated = defenders.trapped + won;
            return [routed + won, retreated, defenders.worth + won, 0.0, 0.0];
        }
        let won = self.ground + defenders.prize;
        let lost = self.ground + attackers.prize;
        [
            routed + won,
            defenders.trapped + won,
            defenders.worth + won - self.payment(attackers, defenders.printed),
            -attackers.trapped - lost,
            -self.toll(attackers, defenders.printed) - lost,
        ]
    }

    /// What the loser gives up on an Ae or De.
    fn toll(&self, loser: &Party, winners_strength: f32) -> f32 {
        match self.losses {
            Losses::Classic => loser.worth,
            Losses::Proportional => self.payment(loser, winners_strength).max(loser.trapped),
        }
    }

    /// Losses come in whole units, so a side loses more than is asked.
    fn payment(&self, party: &Party, asked: f32) -> f32 {
        let paid = (asked * self.overpayment).max(party.least_printed);
        party.worth * (paid / party.printed).min(1.0)
    }
}
