//! Building fights up: who should move where against each enemy stack.

use super::{
    assessment::{Assessment, strength},
    fights::PlannedFight,
};
use crate::{
    ai::ranking::best,
    model::{Hex, Kind, Unit, reactive::Move},
};

/// In victory points: using a unit up, and each point of another enemy that it must then fight.
const COST_OF_A_MOVE: f32 = 0.06;
const COST_OF_ENTANGLEMENT: f32 = 0.25;
/// The share of what a unit gains or loses by its new place that counts in an assault.
const WEIGHT_OF_PLACE: f32 = 0.74;
/// A better place counts for no more than this, so that it cannot excuse a bad fight.
const MOST_GAIN_BY_PLACE: f32 = 0.3;
/// For each point of strength: of units that do as well now, the stronger leads to better odds.
const PREFERENCE_FOR_STRENGTH: f32 = 0.02;
/// The most units that each grade of commander brings up for one fight.
const UNTRAINED_MOST_MOVES: usize = 2;
const TRAINED_MOST_MOVES: usize = 3;
const VETERANS_MOST_MOVES: usize = 4;

/// Units to be moved up against a hex, and what that adds to any fight that is owed there already.
pub struct Assault<'a> {
    pub target: Hex,
    pub gain: f32,
    pub moves: Vec<(&'a Unit, Hex)>,
}

/// A move that brings a unit up beside the target.
#[derive(Clone, Copy)]
struct Approach<'a> {
    unit: &'a Unit,
    to: Hex,
    /// In victory points.
    cost: f32,
}

impl<'a> Assessment<'a> {
    /// The best assault on each enemy stack that anyone can reach, however poor it is.
    pub fn assaults(&self) -> Vec<Assault<'a>> {
        if self.board.is_night() {
            return Vec::new();
        }
        let enemies = self.board.roster(self.side.enemy());
        let mut targets: Vec<Hex> = enemies.filter_map(Unit::at).collect();
        targets.sort();
        targets.dedup();
        let into_contact = self.moves_into_contact();
        targets
            .into_iter()
            .filter_map(|target| self.assault_on(target, &into_contact))
            .collect()
    }

    fn moves_into_contact(&self) -> Vec<(&'a Unit, Hex)> {
        let mut moves = Vec::new();
        for mover in &self.movers {
            if mover.unit.kind() == Kind::Artillery || !self.board.may_attack(mover.unit) {
                continue;
            }
            for &hex in &mover.stops {
                if self.board.in_enemy_zoc(self.side, hex) {
                    moves.push((mover.unit, hex));
                }
            }
        }
        moves
    }

    /// Adds the most useful unit again and again, and keeps as many as did best. It goes on through
    /// a loss, since a trap takes two.
    fn assault_on(&self, target: Hex, into_contact: &[(&'a Unit, Hex)]) -> Option<Assault<'a>> {
        let mut approaches = self.approaches(target, into_contact);
        if approaches.is_empty() {
            return None;
        }
        let mut fight = self.fight_as_it_stands(target);
        let in_place = fight.attackers.len();
        let gain_already = if in_place == 0 {
            0.0
        } else {
            self.weigh(&fight).gain
        };
        let mut gains_by_count = Vec::new();
        let mut cost = 0.0;
        for _ in 0..self.most_moves() {
            let Some((gain, chosen)) = self.best_approach(&mut fight, &approaches) else {
                break;
            };
            fight.attackers.push((chosen.unit, chosen.to));
            cost += chosen.cost;
            gains_by_count.push((gain - gain_already - cost, fight.attackers.len()));

            approaches.retain(|other| other.unit.id != chosen.unit.id);
            let moved = &fight.attackers[in_place..];
            let arrivals = moved.iter().filter(|&&(_, at)| at == chosen.to).count();
            if arrivals >= self.board.room(chosen.to) {
                approaches.retain(|other| other.to != chosen.to);
            }
        }
        let (gain, count) = best(gains_by_count)?;
        Some(Assault {
            target,
            gain,
            moves: fight.attackers[in_place..count].to_vec(),
        })
    }

    fn approaches(&self, target: Hex, into_contact: &[(&'a Unit, Hex)]) -> Vec<Approach<'a>> {
        let ring: Vec<Hex> = self.board.touching(target).collect();
        let mut approaches = Vec::new();
        for &(unit, to) in into_contact {
            if ring.contains(&to) {
                let cost = self.cost_of_approach(unit, to, target);
                approaches.push(Approach { unit, to, cost });
            }
        }
        approaches
    }

    /// With the units that touch the target already and have yet to attack, and all guns that bear.
    fn fight_as_it_stands(&self, target: Hex) -> PlannedFight<'a> {
        let board = self.board;
        let mut attackers = Vec::new();
        for hex in board.touching(target) {
            if board.holder(hex) == Some(self.side) {
                attackers.extend(board.fresh_in(hex).map(|id| (board.unit(id), hex)));
            }
        }
        PlannedFight {
            attackers,
            targets: vec![target],
            support: self.guns_on(target).map(strength).sum(),
        }
    }

    fn most_moves(&self) -> usize {
        let by_skill = if self.skills.is_veteran {
            VETERANS_MOST_MOVES
        } else if self.skills.is_trained {
            TRAINED_MOST_MOVES
        } else {
            UNTRAINED_MOST_MOVES
        };
        by_skill.min(self.activations_left())
    }

    /// The approach that adds most, and the fight's gain with it. `fight` is left as it was.
    fn best_approach(
        &self,
        fight: &mut PlannedFight<'a>,
        approaches: &[Approach<'a>],
    ) -> Option<(f32, Approach<'a>)> {
        let tried = approaches.iter().map(|&approach| {
            fight.attackers.push((approach.unit, approach.to));
            let gain = self.weigh(fight).gain;
            fight.attackers.pop();
            let score = gain - approach.cost + PREFERENCE_FOR_STRENGTH * strength(approach.unit);
            (score, (gain, approach))
        });
        let (_, chosen) = best(tried)?;
        Some(chosen)
    }

    /// What a unit risks by going to a hex: its place, and having to fight others than the target.
    fn cost_of_approach(&self, unit: &Unit, to: Hex, target: Hex) -> f32 {
        let board = self.board;
        let entangled: f32 = board
            .touching(to)
            .filter(|&hex| hex != target && self.holds_enemy(hex) && !self.is_engaged(hex))
            .flat_map(|hex| board.stack(hex))
            .map(|enemy| strength(enemy))
            .sum();
        let gain_by_place = self.gain_by_moving(unit, to).min(MOST_GAIN_BY_PLACE);
        COST_OF_A_MOVE + COST_OF_ENTANGLEMENT * entangled - WEIGHT_OF_PLACE * gain_by_place
    }

    /// Whether an enemy hex has been attacked this turn, or touches one of ours already.
    fn is_engaged(&self, hex: Hex) -> bool {
        self.board.round.struck.contains(&(self.side, hex))
            || self.board.in_enemy_zoc(self.side.enemy(), hex)
    }

    /// The strongest goes first, since it may have to fight alone, and cavalry last. Cavalry that
    /// is alone charges if it can.
    pub fn first_move(&self, assault: &Assault) -> Option<Move> {
        let ranked = assault.moves.iter().map(|&(unit, to)| match unit.kind() {
            Kind::Cavalry => (0.0, (unit, to)),
            _ => (strength(unit), (unit, to)),
        });
        let (_, (unit, to)) = best(ranked)?;
        if unit.kind() == Kind::Cavalry
            && assault.moves.len() == 1
            && let Some(charge) = self.charge_to(unit, to)
        {
            return Some(charge);
        }
        self.move_to(unit, to)
    }

    fn charge_to(&self, unit: &Unit, to: Hex) -> Option<Move> {
        let unlimber = false;
        let charge = true;
        self.board.moves(unit, unlimber, charge).remove(&to)
    }
}
