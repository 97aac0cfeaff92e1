//! Dividing an army among the objectives, under either rule set.

use super::knob;
use crate::{model::Hex, view::SideView};

/// A place to take or to keep.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub at: Hex,
    /// The victory points that hang on it.
    pub worth: f32,
    /// The power that would probably do it.
    pub need: f32,
    pub is_ours: bool,
}

/// `foes` are the enemies believed in, with their power, and `typical` is the power of one of our own units.
pub fn tasks(view: &SideView, foes: &[(Hex, f32)], typical: f32) -> Vec<Task> {
    let (stage, holders) = (&view.stage, &view.knowledge.standing.holders);
    let theirs = || {
        stage
            .objectives
            .iter()
            .zip(holders)
            .filter(|(_, holder)| **holder != Some(view.side))
            .map(|(objective, _)| objective.at)
    };
    let power_near = |at: Hex, radius: u32| {
        foes.iter()
            .map(|&(hex, power)| power * (1.0 - hex.distance(at) as f32 / (radius + 1) as f32).max(0.0))
            .sum::<f32>()
    };
    let tasks = stage.objectives.iter().zip(holders).map(|(objective, &holder)| {
        let (at, points) = (objective.at, f32::from(objective.points));
        if holder != Some(view.side) {
            let unseen = if stage.fog && holder.is_some() { knob("unseen", 1.5) } else { 1.0 };
            return Task {
                at,
                worth: points * knob("take", 1.0),
                need: unseen * typical + knob("needa", 2.0) * power_near(at, 4),
                is_ours: false,
            };
        }
        let suspected = theirs().filter(|_| stage.fog).map(|hex| hex.distance(at) + 3);
        let remoteness = foes.iter().map(|(hex, _)| hex.distance(at)).chain(suspected).min().unwrap_or(if stage.fog {
            9
        } else {
            99
        });
        let risk = (1.3 - remoteness as f32 / knob("risk", 9.0)).clamp(knob("floor", 0.04), 1.0);
        Task { at, worth: points * risk, need: 0.6 * typical + knob("needd", 1.0) * power_near(at, 6), is_ours: true }
    });
    let mut tasks: Vec<Task> = tasks.collect();
    if tasks.is_empty() {
        let terrain = &stage.map.terrain;
        let heart = stage.sides[view.side.enemy()]
            .sources
            .first()
            .copied()
            .unwrap_or(Hex::new(terrain.width() / 2, terrain.height() / 2));
        let prey = foes.iter().step_by(foes.len() / 8 + 1).map(|&(at, _)| at).chain(foes.is_empty().then_some(heart));
        tasks.extend(prey.map(|at| Task { at, worth: 3.0, need: typical + 2.0 * power_near(at, 4), is_ours: false }));
    }
    tasks
}

/// A task for each unit that can reach one. `marches` has each unit's power, and its turns of march to each task.
pub fn allot(tasks: &[Task], marches: &[(f32, Vec<Option<f32>>)], turns_left: f32) -> Vec<Option<usize>> {
    let (mut given, mut sent) = (vec![None; marches.len()], vec![0.0; tasks.len()]);
    // Each task's candidates, the nearest last.
    let mut queues: Vec<Vec<(f32, usize)>> = (0..tasks.len())
        .map(|task| {
            let mut queue: Vec<_> =
                marches.iter().enumerate().filter_map(|(unit, (_, turns))| Some((turns[task]?, unit))).collect();
            queue.sort_by(|one, other| other.0.total_cmp(&one.0));
            queue
        })
        .collect();
    let done = |power: f32, task: &Task| 1.0 - 1.0 / (1.0 + power / task.need).powi(2);
    let far = knob("far", 0.6);
    loop {
        for queue in &mut queues {
            while queue.pop_if(|&mut (_, unit)| given[unit].is_some()).is_some() {}
        }
        let bids = queues.iter().enumerate().filter_map(|(index, queue)| {
            let (&(turns, unit), task) = (queue.last()?, &tasks[index]);
            let power = marches[unit].0.max(0.1);
            let gain = task.worth * (done(sent[index] + power, task) - done(sent[index], task)) / power;
            Some((gain / (1.0 + far * turns).powi(2) * if turns > turns_left { 0.01 } else { 1.0 }, unit, index))
        });
        let Some((_, unit, task)) = bids.max_by(|one, other| one.0.total_cmp(&other.0)) else { return given };
        given[unit] = Some(task);
        sent[task] += marches[unit].0;
    }
}

/// The best of some scored things.
pub fn best<T>(scored: impl IntoIterator<Item = (f32, T)>) -> Option<(f32, T)> {
    scored.into_iter().max_by(|one, other| one.0.total_cmp(&other.0))
}

/// This turn and those after it.
pub fn turns_left(view: &SideView) -> f32 {
    f32::from(view.stage.calendar.turns.saturating_sub(view.turn)) + 1.0
}
