//! Dividing an army among the objectives, under either rule set.

use super::skills::Skills;
use crate::{knowledge::SideView, model::Hex};

/// An unseen garrison, in typical units.
const GARRISON: f32 = 1.3;
/// What a point to be won is worth beside one to be kept.
const APPETITE: f32 = 1.4;
/// Under the WEGO rules a veteran prizes attacks this much more, and guards with this much less.
const VETERANS_BOLDNESS: f32 = 1.3;
/// The power wanted for each point of the enemy's, to take a place and to keep one.
const ODDS_TO_TAKE: f32 = 2.1;
const ODDS_TO_KEEP: f32 = 0.9;
/// An enemy objective counts as an enemy this many hexes beyond it.
const SUSPICION: u32 = 5;
/// The hexes over which the risk to an objective falls away, and the least that it falls to.
const RISK_FADES_OVER: f32 = 14.0;
const LEAST_RISK: f32 = 0.04;
/// The guard that any objective wants, in typical units.
const GUARD: f32 = 0.35;
/// An attack is given up if it gets less than this share of what it needs.
const LEAST_SHARE_OF_NEED: f32 = 0.8;
/// For each turn of it.
const DISLIKE_OF_MARCHING: f32 = 0.6;

/// A place to take or to keep.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub at: Hex,
    /// The victory points that hang on it.
    pub worth: f32,
    /// The power that would probably do it.
    pub need: f32,
    pub is_ours: bool,
    /// An enemy is believed to be near it.
    pub is_guarded: bool,
}

/// `foes` are the enemies believed in, with their power, and `typical` is the power of one of our own units.
pub fn tasks(view: &SideView, foes: &[(Hex, f32)], typical: f32, skills: Skills) -> Vec<Task> {
    let (setup, holders) = (&view.setup, &view.knowledge.scoreboard.holders);
    let seen = view.sight();
    let boldness = if skills.is_veteran && setup.rules.reactive().is_none() {
        VETERANS_BOLDNESS
    } else {
        1.0
    };
    let theirs = || {
        setup
            .objectives
            .iter()
            .zip(holders)
            .filter(|(_, holder)| **holder != Some(view.side))
            .map(|(objective, _)| objective.at)
    };
    let power_near = |at: Hex, radius: u32| {
        foes.iter()
            .map(|&(hex, power)| {
                power * (1.0 - hex.distance(at) as f32 / (radius + 1) as f32).max(0.0)
            })
            .sum::<f32>()
    };
    let tasks = setup
        .objectives
        .iter()
        .zip(holders)
        .map(|(objective, &holder)| {
            let (at, points) = (objective.at, f32::from(objective.points));
            let is_guarded = power_near(at, 4) > 0.0;
            if holder != Some(view.side) {
                // Under fog, what the enemy holds is taken to have a garrison, and so is what it has had time to reach.
                let is_suspect = setup.fog
                    && skills.is_veteran
                    && (holder.is_some() || (view.turn > 2 && !seen[at]));
                let cover = setup
                    .tables
                    .terrain
                    .get(&setup.map.terrain[at])
                    .map_or(1.0, |row| f32::from(row.defence) / 100.0);
                let garrison = if is_suspect {
                    GARRISON * typical * cover
                } else {
                    0.0
                };
                let need = typical + ODDS_TO_TAKE * power_near(at, 3).max(garrison);
                return Task {
                    at,
                    worth: points * APPETITE * boldness,
                    need,
                    is_ours: false,
                    is_guarded: is_guarded || is_suspect,
                };
            }
            let suspected = theirs()
                .filter(|_| setup.fog)
                .map(|hex| hex.distance(at) + SUSPICION);
            let remoteness = foes
                .iter()
                .map(|(hex, _)| hex.distance(at))
                .chain(suspected)
                .min()
                .unwrap_or(if setup.fog { 9 } else { 99 });
            let risk = (1.3 - remoteness as f32 / RISK_FADES_OVER).clamp(LEAST_RISK, 1.0);
            Task {
                at,
                worth: points
                    * if skills.is_trained || is_guarded {
                        risk
                    } else {
                        0.001
                    },
                need: GUARD * typical + ODDS_TO_KEEP / boldness * power_near(at, 6),
                is_ours: true,
                is_guarded,
            }
        });
    let mut tasks: Vec<Task> = tasks.collect();
    if tasks.is_empty() {
        let terrain = &setup.map.terrain;
        let heart = setup.sides[view.side.enemy()]
            .sources
            .first()
            .copied()
            .unwrap_or(Hex::new(terrain.width() / 2, terrain.height() / 2));
        let prey = foes
            .iter()
            .step_by(foes.len() / 8 + 1)
            .map(|&(at, _)| at)
            .chain(foes.is_empty().then_some(heart));
        tasks.extend(prey.map(|at| Task {
            at,
            worth: 3.0,
            need: typical + 2.0 * power_near(at, 4),
            is_ours: false,
            is_guarded: false,
        }));
    }
    tasks
}

/// A task for each unit that can reach one. `marches` has each unit's power, and its turns of march to each task.
/// Attacks that would get too few to succeed are given up one by one, so that the rest are made in strength.
pub fn allot(
    tasks: &[Task],
    marches: &[(f32, Vec<Option<f32>>)],
    turns_left: f32,
) -> Vec<Option<usize>> {
    let (mut tasks, least) = (tasks.to_vec(), LEAST_SHARE_OF_NEED);
    loop {
        let (given, sent) = share_out(&tasks, marches, turns_left);
        let attacks = || {
            tasks
                .iter()
                .zip(&sent)
                .enumerate()
                .filter(|(_, (task, sent))| !task.is_ours && **sent > 0.0 && task.worth > 0.0)
        };
        let hopeless = attacks()
            .filter(|(_, (task, sent))| task.is_guarded && **sent < least * task.need)
            .map(|(index, (task, sent))| (task.need / sent / task.worth, index));
        match best(hopeless).filter(|_| attacks().count() > 1) {
            Some((_, index)) => tasks[index].worth = 0.0,
            None => return given,
        }
    }
}

/// Each unit's task, and the power sent to each.
fn share_out(
    tasks: &[Task],
    marches: &[(f32, Vec<Option<f32>>)],
    turns_left: f32,
) -> (Vec<Option<usize>>, Vec<f32>) {
    let (mut given, mut sent) = (vec![None; marches.len()], vec![0.0; tasks.len()]);
    // Each task's candidates, the nearest last.
    let mut queues: Vec<Vec<(f32, usize)>> = (0..tasks.len())
        .map(|task| {
            let mut queue: Vec<_> = marches
                .iter()
                .enumerate()
                .filter_map(|(unit, (_, turns))| Some((turns[task]?, unit)))
                .collect();
            queue.sort_by(|one, other| other.0.total_cmp(&one.0));
            queue
        })
        .collect();
    let done = |power: f32, task: &Task| 1.0 - 1.0 / (1.0 + power / task.need).powi(2);
    let far = DISLIKE_OF_MARCHING;
    loop {
        for queue in &mut queues {
            while queue
                .pop_if(|&mut (_, unit)| given[unit].is_some())
                .is_some()
            {}
        }
        // Of the nearest few, a small task takes the smallest that will do.
        let candidates = queues.iter().enumerate().flat_map(|(index, queue)| {
            queue
                .iter()
                .rev()
                .filter(|&&(_, unit)| given[unit].is_none())
                .take(4)
                .map(move |entry| (index, entry))
        });
        let bids = candidates.map(|(index, &(turns, unit))| {
            let (task, power) = (&tasks[index], marches[unit].0.max(0.1));
            let gain =
                task.worth * (done(sent[index] + power, task) - done(sent[index], task)) / power;
            (
                gain / (1.0 + far * turns).powi(2) * if turns > turns_left { 0.01 } else { 1.0 },
                (unit, index),
            )
        });
        let Some((_, (unit, task))) = best(bids) else {
            return (given, sent);
        };
        given[unit] = Some(task);
        sent[task] += marches[unit].0;
    }
}

/// The best of some scored things.
pub fn best<T>(scored: impl IntoIterator<Item = (f32, T)>) -> Option<(f32, T)> {
    scored
        .into_iter()
        .max_by(|one, other| one.0.total_cmp(&other.0))
}

/// This turn and those after it.
pub fn turns_left(view: &SideView) -> f32 {
    f32::from(view.setup.calendar.turns.saturating_sub(view.turn)) + 1.0
}
