//! What an imagined turn was worth, task by task.

use super::assessment::{Assessment, size};
use crate::{
    ai::{rehearsal::Trial, tasks::turns_left},
    model::{Hex, Unit},
};

/// What a point of readiness, trenches and a step down in supply are worth, in points of strength.
const READINESS: f32 = 0.15;
const TRENCHES: f32 = 4.0;
const WANT: f32 = 5.0;
/// The share of a task's worth that a turn's march towards it earns.
const PROGRESS: f32 = 0.25;

impl Assessment<'_> {
    /// In victory points, gained or to come.
    pub fn judge(&self, trial: &Trial) -> Vec<f32> {
        let (side, mut sectors) = (self.view.side, vec![0.0; self.tasks.len()]);
        let future = f32::from(turns_left(self.view) > 1.0);
        let fitness = |unit: &Unit| {
            let condition = f32::from(unit.readiness) * READINESS
                + TRENCHES * f32::from(unit.dug_in)
                - WANT * f32::from(unit.supply as u8);
            size(unit)
                * (f32::from(unit.strength)
                    + if unit.at().is_some() {
                        future * condition
                    } else {
                        0.0
                    })
                / 100.0
        };
        let mut crews = vec![0.0; self.tasks.len()];
        self.task_of
            .iter()
            .for_each(|(&id, &task)| crews[task] += size(self.view.unit(id)));
        for (&id, &task) in &self.task_of {
            let (unit, goal) = (trial.after.unit(id), &self.tasks[task]);
            let at = unit.at().or(self.view.unit(id).at());
            let turns = at
                .and_then(|at| self.turns_to(task, unit, at))
                .unwrap_or(0.0);
            let lateness = if goal.is_ours {
                (turns - 0.4).max(0.0)
            } else {
                turns
            };
            sectors[task] += fitness(unit)
                - future * lateness * size(unit) * (PROGRESS * goal.worth / crews[task] + 0.03);
        }
        for before in &trial.before.state.rosters[side.enemy()] {
            if let Some(task) = before.at().and_then(|at| self.sector_of(at)) {
                sectors[task] -= fitness(trial.after.unit(before.id));
            }
        }
        for (index, (objective, holder)) in self
            .view
            .setup
            .objectives
            .iter()
            .zip(&trial.after.situation().scoreboard.holders)
            .enumerate()
        {
            let sign = holder.map_or(0.0, |holder| if holder == side { 1.0 } else { -1.0 });
            sectors[index] += sign * f32::from(objective.points) * self.finality();
        }
        sectors
    }

    /// The task of our nearest troops.
    fn sector_of(&self, hex: Hex) -> Option<usize> {
        let troops = self.view.on_map().filter(|(unit, _)| unit.kind().has_zoc());
        troops
            .filter_map(|(unit, at)| Some((at.distance(hex), *self.task_of.get(&unit.id)?)))
            .min()
            .map(|(_, task)| task)
    }
}
