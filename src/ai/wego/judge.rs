//! What an imagined turn was worth, task by task.

use super::{assessment::Assessment, power::size};
use crate::{
    ai::{
        lookups::is_last_turn,
        prizes::{Aim, Prize},
        rehearsal::Trial,
    },
    model::{Hex, Side, Supply, Unit, Whereabouts},
};

/// What a point of readiness, trenches and a step down in supply are worth, in points of strength.
const READINESS: f32 = 0.15;
const TRENCHES: f32 = 4.0;
const SUPPLY_STEP: f32 = 5.0;
/// The share of a task's worth that a turn's march towards it by all its units earns.
const PROGRESS: f32 = 0.25;
/// For each point of size: what a turn's march earns even towards a task that is worth nothing.
const LEAST_PROGRESS: f32 = 0.03;
/// A defender within this many turns of its task is near enough.
const TURNS_NEAR_ENOUGH: f32 = 0.4;

impl Assessment<'_> {
    /// Each task's score in victory points, gained or to come.
    pub fn judge(&self, trial: &Trial) -> Vec<f32> {
        let mut scores = vec![0.0; self.tasks.len()];
        self.score_our_units(trial, &mut scores);
        self.score_their_units(trial, &mut scores);
        self.score_prizes(trial, &mut scores);
        scores
    }

    /// Each counts for what is left of it, less the march that it still has to make.
    fn score_our_units(&self, trial: &Trial, scores: &mut [f32]) {
        let mut size_allotted = vec![0.0; self.tasks.len()];
        for (&id, &task) in &self.task_of {
            size_allotted[task] += size(self.view.unit(id));
        }
        for (&id, &task) in &self.task_of {
            let unit = trial.unit_after(id);
            let mut score = self.worth_of_unit(unit);
            if !is_last_turn(self.view) {
                let worth = self.tasks[task].worth;
                let per_turn = PROGRESS * worth / size_allotted[task] + LEAST_PROGRESS;
                score -= self.turns_to_go(task, unit) * size(unit) * per_turn;
            }
            scores[task] += score;
        }
    }

    fn score_their_units(&self, trial: &Trial, scores: &mut [f32]) {
        for enemy in trial.roster_before(self.view.side.enemy()) {
            if let Some(at) = enemy.at()
                && let Some(task) = self.task_of_nearest_troops(at)
            {
                scores[task] -= self.worth_of_unit(trial.unit_after(enemy.id));
            }
        }
    }

    /// Who leaves by an exit is the same under every doctrine, so exits add nothing.
    fn score_prizes(&self, trial: &Trial, scores: &mut [f32]) {
        for (task, prize) in self.prizes.iter().enumerate() {
            let worth = prize.worth_now(self.finality());
            match self.holder_after(prize, trial) {
                Some(holder) if holder == self.view.side => scores[task] += worth,
                Some(_) => scores[task] -= worth,
                None => {}
            }
        }
    }

    fn holder_after(&self, prize: &Prize, trial: &Trial) -> Option<Side> {
        match prize.aim {
            Aim::Objective(index) => trial.scoreboard_after().holders[index],
            Aim::Ground => trial.occupier_after(prize.at),
            Aim::Exit | Aim::Hunt => None,
        }
    }

    /// Its condition counts as well as its strength, as long as it has another turn to fight.
    fn worth_of_unit(&self, unit: &Unit) -> f32 {
        let mut strength = f32::from(unit.strength);
        if unit.at().is_some() && !is_last_turn(self.view) {
            strength += condition(unit);
        }
        size(unit) * strength / 100.0
    }

    /// A unit that was destroyed is counted from where it began, so that dying saves no marching.
    fn turns_to_go(&self, task: usize, unit: &Unit) -> f32 {
        if unit.whereabouts == Whereabouts::Exited {
            return 0.0;
        }
        let Some(at) = unit.at().or(self.view.unit(unit.id).at()) else {
            return 0.0;
        };
        let turns = self.turns_to(task, unit, at).unwrap_or(0.0);
        if self.tasks[task].is_ours {
            (turns - TURNS_NEAR_ENOUGH).max(0.0)
        } else {
            turns
        }
    }

    fn task_of_nearest_troops(&self, hex: Hex) -> Option<usize> {
        let troops = self.view.on_map().filter(|(unit, _)| unit.kind().has_zoc());
        let (_, task) = troops
            .filter_map(|(unit, at)| Some((at.distance(hex), self.task(unit)?)))
            .min()?;
        Some(task)
    }
}

/// What a unit's readiness, trenches and supply are worth, in points of strength.
fn condition(unit: &Unit) -> f32 {
    let trenches = if unit.dug_in { TRENCHES } else { 0.0 };
    let supply_steps = match unit.supply {
        Supply::Supplied => 0.0,
        Supply::Extended => 1.0,
        Supply::Encircled => 2.0,
        Supply::Isolated => 3.0,
    };
    f32::from(unit.readiness) * READINESS + trenches - SUPPLY_STEP * supply_steps
}
