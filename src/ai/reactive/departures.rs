//! Taking units out of the fight: off the map by an exit, or out of contact once they are shaken.

use super::assessment::{Assessment, strength};
use crate::{
    ai::{prizes::Aim, ranking::best},
    model::{Hex, Unit, Whereabouts, reactive::Move},
};

/// For each point of strength, in victory points: putting a shaken unit out of the enemy's reach.
const WORTH_OF_SAFETY: f32 = 0.3;

impl Assessment<'_> {
    /// The moves off the map that are worth making, each with its gain.
    pub fn exits(&self) -> Vec<(f32, Move)> {
        let movers = self.movers.iter();
        movers.filter_map(|mover| self.exit(mover.unit)).collect()
    }

    fn exit(&self, unit: &Unit) -> Option<(f32, Move)> {
        let is_in_peril = self.is_shaken_near_the_enemy(unit);
        if !is_in_peril && !self.is_wanted_at_an_exit(unit) {
            return None;
        }
        let exits = self.board.exit_moves(unit).into_iter();
        let scored = exits.map(|(hex, order)| (self.exit_points(unit, hex), order));
        let (mut gain, order) = best(scored)?;
        if is_in_peril {
            gain += WORTH_OF_SAFETY * strength(unit);
        }
        gain -= self.worth_of_staying(unit);
        (gain > 0.0).then_some((gain, order))
    }

    fn exit_points(&self, unit: &Unit, from: Hex) -> f32 {
        self.board.exit_score(unit, from).as_f64() as f32
    }

    fn is_shaken_near_the_enemy(&self, unit: &Unit) -> bool {
        self.board.is_shaken(unit) && unit.at().is_some_and(|at| self.is_enemy_near(at))
    }

    /// In the last turn any unit is, since it has nothing left to march for.
    fn is_wanted_at_an_exit(&self, unit: &Unit) -> bool {
        let task = self.task_of.get(&unit.id);
        self.turns_left <= 1.0 || task.is_some_and(|&task| self.tasks[task].aim == Aim::Exit)
    }

    /// The place that a unit holds alone or, if it is the last of its army, every objective.
    fn worth_of_staying(&self, unit: &Unit) -> f32 {
        if self.is_last_of_its_army(unit) {
            return self.left_to_the_enemy;
        }
        match unit.at() {
            Some(at) if self.board.stack(at).len() == 1 => self.worth_of_holding(at),
            Some(_) | None => 0.0,
        }
    }

    fn is_last_of_its_army(&self, unit: &Unit) -> bool {
        let mut others = self.board.roster(self.side);
        !others.any(|other| {
            let is_due = matches!(other.whereabouts, Whereabouts::Due { .. });
            other.id != unit.id && (is_due || other.at().is_some())
        })
    }

    /// For each shaken unit in contact, its best way out, unless its place is worth dying for.
    pub fn disengagements(&self) -> Vec<(f32, Move)> {
        let movers = self.movers.iter();
        movers
            .filter(|mover| self.board.is_in_contact(mover.unit))
            .filter_map(|mover| self.disengagement(mover.unit))
            .collect()
    }

    /// Guns stay limbered, so as to get further.
    fn disengagement(&self, unit: &Unit) -> Option<(f32, Move)> {
        let unlimber = false;
        let charge = false;
        let moves = self.board.moves(unit, unlimber, charge).into_iter();
        let (gain, order) = best(moves.map(|(to, order)| (self.gain_by_moving(unit, to), order)))?;
        (gain > 0.0).then_some((gain, order))
    }
}
