//! Leaving the map, for the points or to save a unit.

use super::{
    choices::{Choices, Go},
    group::Slot,
    judge::Judge,
};
use crate::{
    ai::ranking::best,
    model::{Whereabouts, reactive::ReactiveDecision},
};

impl Judge<'_> {
    pub fn add_exits(&mut self, choices: &mut Choices) {
        let board = self.setting.board;
        if board.setup.sides[self.side].exits.is_empty() {
            return;
        }
        for slot in (self.led & self.field.armies[self.side].status.fresh).slots() {
            let unit = self.field.armies[self.side].brigades[slot].unit;
            let exits = board.exit_moves(unit).into_iter();
            let paying =
                exits.map(|(hex, order)| (board.exit_score(unit, hex).as_f64() as f32, order));
            let Some((points, order)) = best(paying) else {
                continue;
            };
            let without_it = self.trial(|judge| {
                let off_map = judge.field.ground.off_map();
                judge.field.shift(judge.side, slot, off_map);
                judge.gain()
            });
            let gain = points + without_it - self.worth_of_staying(slot);
            if gain > self.setting.weights.least_march_gain {
                choices.push((gain, Go::Other(ReactiveDecision::Move(order))));
            }
        }
    }

    /// A unit's task and its use in the turns to come or, if it is the last, every objective.
    fn worth_of_staying(&self, slot: Slot) -> f32 {
        let army = &self.field.armies[self.side];
        let brigade = &army.brigades[slot];
        let mut others = self.setting.board.roster(self.side);
        let has_company = others.any(|other| {
            let is_due = matches!(other.whereabouts, Whereabouts::Due { .. });
            other.id != brigade.unit.id && (is_due || other.at().is_some())
        });
        if !has_company {
            return self.left_to_the_enemy();
        }
        let mut worth = self.campaign.worth_of_staying(slot);
        if !army.shaken.has(slot) {
            let use_to_come = brigade.strength * self.setting.share_to_come();
            worth += self.setting.weights.use_of_strength * use_to_come;
        }
        worth
    }

    /// What the lead would fall by if the enemy, left alone on the map, got every objective.
    fn left_to_the_enemy(&self) -> f32 {
        let view = self.setting.view;
        let enemy = self.side.enemy();
        let holders = &view.knowledge.scoreboard.holders;
        let mut fall = 0.0;
        for (objective, &holder) in view.setup.objectives.iter().zip(holders) {
            let points = f32::from(objective.points);
            if holder == Some(self.side) && objective.scores_for(self.side) {
                fall += points;
            }
            if holder != Some(enemy) && objective.scores_for(enemy) {
                fall += points;
            }
        }
        fall
    }
}
