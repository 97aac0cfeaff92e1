//! What a fight or a bombardment can be expected to gain.
//!
//! The odds are estimated here, and not asked of [`Board::strengths`]. That needs the attackers to
//! be in place and lists every unit's adjustments, whereas most of these fights are by units that
//! have yet to move, and a go weighs thousands of them. The board still has the last word on the
//! column of an attack that is made.

use super::assessment::{Assessment, strength};
use crate::{
    ai::{lookups::DICE_OUTCOMES, ranking::best},
    model::{
        Hex, Kind, Side, Unit,
        reactive::{Attack, CombatResult, Losses},
    },
    rules::reactive::Board,
};

/// What driving the enemy from any hex is worth, in victory points.
const WORTH_OF_GROUND: f32 = 0.34;
/// The share of an objective's worth that guns earn by clearing it, since nobody advances into it.
const PRIZE_BY_BOMBARDMENT: f32 = 0.5;
/// The share of an objective's worth that attackers lose by being driven off it.
const PRIZE_FORFEITED: f32 = 0.7;
/// Losses come in whole units, so a side loses more than is asked: if beaten, and in an exchange.
const OVERSHOOT_IN_DEFEAT: f32 = 1.2;
const OVERSHOOT_IN_EXCHANGE: f32 = 1.15;
/// How many columns below its odds a fight is also tried in, since those may risk no exchange.
const LOWER_COLUMNS_TRIED: usize = 2;

/// A fight as it would be with some units moved up. With no attackers, it is a bombardment.
pub struct PlannedFight<'a> {
    pub attackers: Vec<(&'a Unit, Hex)>,
    pub targets: Vec<Hex>,
    /// The strength that guns and a charge add.
    pub support: f32,
}

/// The best column that a fight's odds allow.
pub struct Estimate {
    pub column: usize,
    /// What can be expected in it, in victory points.
    pub gain: f32,
}

/// What each result of a fight would be worth, in victory points.
struct Stakes {
    defender_eliminated: f32,
    defender_retreats: f32,
    exchange: f32,
    attacker_retreats: f32,
    attacker_eliminated: f32,
}

impl Stakes {
    fn of(&self, result: CombatResult) -> f32 {
        match result {
            CombatResult::De => self.defender_eliminated,
            CombatResult::Dr => self.defender_retreats,
            CombatResult::Ex => self.exchange,
            CombatResult::Ar => self.attacker_retreats,
            CombatResult::Ae => self.attacker_eliminated,
        }
    }
}

impl PlannedFight<'_> {
    fn is_bombardment(&self) -> bool {
        self.attackers.is_empty()
    }

    fn attack_strength(&self, board: &Board) -> f32 {
        let each = self.attackers.iter().map(|&(unit, from)| {
            let on_the_level = if unit.blown_until.is_some() {
                half_strength(unit)
            } else {
                strength(unit)
            };
            let targets = self.targets.iter().copied();
            on_the_level - f32::from(board.lost_uphill(on_the_level as u32, from, targets))
        });
        self.support + each.sum::<f32>()
    }

    fn printed_strengths(&self) -> impl Iterator<Item = f32> {
        self.attackers.iter().map(|&(unit, _)| strength(unit))
    }
}

fn half_strength(unit: &Unit) -> f32 {
    (strength(unit) / 2.0).ceil()
}

impl Assessment<'_> {
    pub fn weigh(&self, fight: &PlannedFight) -> Estimate {
        let attack = fight.attack_strength(self.board);
        let targets = fight.targets.iter();
        let defence = targets.map(|&hex| self.defence_strength(fight, hex)).sum();
        let highest = self.highest_column(attack, defence);
        let stakes = self.stakes(fight, attack);
        let columns = highest.saturating_sub(LOWER_COLUMNS_TRIED)..=highest;
        let gains = columns.map(|column| (self.expected_gain(&stakes, column), column));
        let (gain, column) = best(gains).unwrap_or_default();
        Estimate { column, gain }
    }

    fn highest_column(&self, attack: f32, defence: f32) -> usize {
        let mut columns = self.board.rules.tables.columns.iter();
        columns
            .rposition(|&(over, under)| attack * f32::from(under) >= defence * f32::from(over))
            .unwrap_or(0)
    }

    fn expected_gain(&self, stakes: &Stakes, column: usize) -> f32 {
        let tables = &self.board.rules.tables;
        let by_roll = (1..=6).zip(self.chances).map(|(roll, times)| {
            stakes.of(tables.result(column, roll)) * times as f32 / DICE_OUTCOMES
        });
        by_roll.sum()
    }

    fn defence_strength(&self, fight: &PlannedFight, hex: Hex) -> f32 {
        let board = self.board;
        let each = board.stack(hex).iter().map(|unit| {
            if unit.kind() == Kind::Artillery && board.round.defended.contains(&unit.id) {
                0.0
            } else if unit.limbered || unit.blown_until.is_some() {
                half_strength(unit)
            } else {
                strength(unit)
            }
        });
        let defence: f32 = each.sum();
        if board.doubles_defence(hex) || self.all_cross_a_river(fight, hex) {
            defence * 2.0
        } else {
            defence
        }
    }

    fn all_cross_a_river(&self, fight: &PlannedFight, target: Hex) -> bool {
        !fight.is_bombardment()
            && fight.attackers.iter().all(|&(_, at)| {
                let dir = target.dir_to(at);
                dir.is_some_and(|dir| self.board.is_crossing(target, dir))
            })
    }

    fn stakes(&self, fight: &PlannedFight, attack: f32) -> Stakes {
        let targets = fight.targets.iter().copied();
        let ours: f32 = fight.printed_strengths().sum();
        let our_smallest = fight.printed_strengths().fold(f32::MAX, f32::min);
        let theirs: f32 = targets.clone().map(|hex| self.printed_in(hex)).sum();
        let theirs_trapped = self.trapped_defenders(fight);
        let mut prize = self.best_prize(targets);
        if fight.is_bombardment() {
            prize *= PRIZE_BY_BOMBARDMENT;
        }
        let ground_won = WORTH_OF_GROUND + prize;
        let exchanged = ours.min((theirs * OVERSHOOT_IN_EXCHANGE).max(our_smallest));
        let our_cost = self.cost_of_losses[self.side];
        let their_cost = self.cost_of_losses[self.side.enemy()];
        let theirs_eliminated = self.loss(theirs, attack).max(theirs_trapped);
        let mut stakes = Stakes {
            defender_eliminated: their_cost * theirs_eliminated + ground_won,
            defender_retreats: their_cost * theirs_trapped + ground_won,
            exchange: their_cost * theirs + ground_won - our_cost * exchanged,
            attacker_retreats: 0.0,
            attacker_eliminated: 0.0,
        };
        // Guns that fire from afar risk nothing.
        if !fight.is_bombardment() {
            let ours_trapped = self.trapped_attackers(fight);
            let prize_held = self.best_prize(fight.attackers.iter().map(|&(_, at)| at));
            let ground_lost = WORTH_OF_GROUND + prize_held * PRIZE_FORFEITED;
            let eliminated = self.loss(ours, theirs).max(our_smallest).max(ours_trapped);
            stakes.attacker_retreats = -our_cost * ours_trapped - ground_lost;
            stakes.attacker_eliminated = -our_cost * eliminated - ground_lost;
        }
        stakes
    }

    /// The strength that the loser of a fight gives up when the result is an elimination.
    fn loss(&self, loser: f32, winner: f32) -> f32 {
        match self.board.rules.losses {
            Losses::Classic => loser,
            Losses::Proportional => loser.min(winner * OVERSHOOT_IN_DEFEAT),
        }
    }

    fn printed_in(&self, hex: Hex) -> f32 {
        let stack = self.board.stack(hex);
        stack.iter().map(|unit| strength(unit)).sum()
    }

    fn best_prize(&self, hexes: impl Iterator<Item = Hex>) -> f32 {
        let prizes = hexes.filter_map(|hex| self.prizes.get(&hex).copied());
        prizes.fold(0.0, f32::max)
    }

    /// The strength of those that could not retreat.
    fn trapped_defenders(&self, fight: &PlannedFight) -> f32 {
        let targets = fight.targets.iter().copied();
        targets
            .filter(|&hex| self.is_trapped(self.side.enemy(), hex, &fight.attackers))
            .map(|hex| self.printed_in(hex))
            .sum()
    }

    fn trapped_attackers(&self, fight: &PlannedFight) -> f32 {
        let attackers = fight.attackers.iter();
        attackers
            .filter(|&&(_, at)| self.is_trapped(self.side, at, &[]))
            .map(|&(unit, _)| strength(unit))
            .sum()
    }

    /// Whether a side's units in a hex would have no way back, once `arrivals` have come up against
    /// them. An untrained commander never notices.
    fn is_trapped(&self, side: Side, hex: Hex, arrivals: &[(&Unit, Hex)]) -> bool {
        let mut exits = self.board.touching(hex);
        self.skills.is_trained && exits.all(|exit| self.is_barred(side, exit, arrivals))
    }

    fn is_barred(&self, side: Side, exit: Hex, arrivals: &[(&Unit, Hex)]) -> bool {
        let board = self.board;
        board.setup.map.is_water(exit)
            || board.holder(exit) == Some(side.enemy())
            || board.in_enemy_zoc(side, exit)
            || arrivals.iter().any(|&(_, at)| self.controls(at, exit))
    }

    /// Whether a unit in `at` would be in a hex, or have it in its zone of control.
    fn controls(&self, at: Hex, hex: Hex) -> bool {
        at == hex || (at.distance(hex) == 1 && self.board.touching(at).any(|next| next == hex))
    }

    /// An attack by units where they stand, in its best column and with no more guns than help it,
    /// and its gain.
    pub fn refined(&self, mut attack: Attack) -> (f32, Attack) {
        for gun in attack.guns.clone() {
            let mut without = attack.clone();
            without.guns.remove(&gun);
            let has_anyone = !without.guns.is_empty() || !without.attackers.is_empty();
            if has_anyone && self.weigh_attack(&without).gain >= self.weigh_attack(&attack).gain {
                attack = without;
            }
        }
        let Estimate { column, gain } = self.weigh_attack(&attack);
        let is_lower = column < self.board.column(&attack);
        attack.column = is_lower.then_some(column);
        (gain, attack)
    }

    fn weigh_attack(&self, attack: &Attack) -> Estimate {
        let board = self.board;
        let mut attackers = Vec::new();
        for &id in &attack.attackers {
            let unit = board.unit(id);
            if let Some(at) = unit.at() {
                attackers.push((unit, at));
            }
        }
        let guns = attack.guns.iter();
        let mut support: f32 = guns.map(|&gun| strength(board.unit(gun))).sum();
        if let Some(arrival) = board.round.arrival
            && arrival.charges
        {
            support += strength(board.unit(arrival.unit));
        }
        self.weigh(&PlannedFight {
            attackers,
            targets: attack.targets.iter().copied().collect(),
            support,
        })
    }
}
