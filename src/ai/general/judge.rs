//! What an imagined turn was worth, task by task.

use std::collections::BTreeMap;

use crate::{
    ai::{
        lookups::is_last_turn,
        prizes::{Aim, Prize},
        rehearsal::Trial,
        staff::{Assignment, Task},
    },
    model::{Hex, Side, Supply, Unit, Whereabouts},
};

/// What a point of readiness, trenches and a step down in supply are worth, in points of strength.
const READINESS: f32 = 0.15;
const TRENCHES: f32 = 4.0;
const SUPPLY_STEP: f32 = 5.0;
/// The share of a task's worth that a turn's march towards it by all its units earns.
const PROGRESS: f32 = 0.15;
/// A defender within this many turns of its task is near enough.
const TURNS_NEAR_ENOUGH: f32 = 0.4;

pub struct Judge<'a> {
    assignment: &'a Assignment<'a>,
    /// For the hex of each contact and each prize, the task of the troops that are nearest.
    task_near: BTreeMap<Hex, usize>,
}

impl<'a> Judge<'a> {
    pub fn new(assignment: &'a Assignment<'a>) -> Self {
        let view = assignment.view;
        let troops = view.on_map().filter(|(unit, _)| unit.kind().has_zoc());
        let posts: Vec<(Hex, usize)> = troops
            .filter_map(|(unit, at)| Some((at, assignment.post(unit)?.task)))
            .collect();
        let contacts = view.knowledge.contacts.values().map(|contact| contact.at);
        let prizes = assignment.survey.prizes.iter().map(|prize| prize.at);
        let nearest = |hex: Hex| {
            posts
                .iter()
                .min_by_key(|(at, _)| at.distance(hex))
                .map(|&(_, task)| (hex, task))
        };
        Self {
            assignment,
            task_near: contacts.chain(prizes).filter_map(nearest).collect(),
        }
    }

    /// Each task's score in victory points, gained or to come.
    pub fn scores(&self, trial: &Trial) -> Vec<f32> {
        let assignment = self.assignment;
        let side = assignment.view.side;
        let mut scores: Vec<f32> = assignment
            .tasks
            .iter()
            .map(|task| self.of_our_units(task, trial))
            .collect();
        for enemy in trial.roster_before(side.enemy()) {
            if let Some(&task) = enemy.at().and_then(|at| self.task_near.get(&at)) {
                scores[task] -= self.worth_of_unit(trial.unit_after(enemy.id));
            }
        }
        for prize in &assignment.survey.prizes {
            if let Some(&task) = self.task_near.get(&prize.at)
                && let Some(holder) = holder_after(prize, trial)
            {
                let worth = prize.worth_now(assignment.survey.finality());
                scores[task] += if holder == side { worth } else { -worth };
            }
        }
        scores
    }

    /// Each counts for what is left of it, less the march that it still has to make.
    fn of_our_units(&self, task: &Task, trial: &Trial) -> f32 {
        let units = task.units.iter().map(|&id| trial.unit_after(id));
        let worth: f32 = units.clone().map(|unit| self.worth_of_unit(unit)).sum();
        if is_last_turn(self.assignment.view) {
            return worth;
        }
        let turns: f32 = units.map(|unit| self.turns_to_go(task, unit)).sum();
        worth - PROGRESS * task.worth * turns / task.units.len() as f32
    }

    /// Its condition counts as well as its strength, as long as it has another turn to fight.
    fn worth_of_unit(&self, unit: &Unit) -> f32 {
        let mut strength = f32::from(unit.strength);
        if unit.at().is_some() && !is_last_turn(self.assignment.view) {
            strength += condition(unit);
        }
        self.assignment.survey.worth_of_strength() * unit.profile.size.as_f64() as f32 * strength
            / 100.0
    }

    /// A unit that was destroyed is counted from where it began, so that dying saves no marching.
    fn turns_to_go(&self, task: &Task, unit: &Unit) -> f32 {
        if unit.whereabouts == Whereabouts::Exited {
            return 0.0;
        }
        let at = unit.at().or(self.assignment.view.unit(unit.id).at());
        let turns = at
            .and_then(|at| self.assignment.turns_to_go(unit, at))
            .unwrap_or(0.0);
        if task.is_offensive() {
            turns
        } else {
            (turns - TURNS_NEAR_ENOUGH).max(0.0)
        }
    }
}

/// Who leaves by an exit does not depend on boldness, so exits add nothing.
fn holder_after(prize: &Prize, trial: &Trial) -> Option<Side> {
    match prize.aim {
        Aim::Objective(index) => trial.scoreboard_after().holders[index],
        Aim::Ground => trial.occupier_after(prize.at),
        Aim::Exit => None,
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
