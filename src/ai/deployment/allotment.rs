//! Dividing an army among its tasks before it is on the ground, under either rule set.

use super::tasks::Task;
use crate::ai::ranking::{best, sort_highest_first};

/// An attack is given up if it gets less than this share of what it needs.
const LEAST_SHARE_OF_NEED: f32 = 0.8;
/// How much each turn of marching discounts what a unit would do on arrival.
const DISCOUNT_PER_TURN: f32 = 0.6;
/// The share of its use that a unit keeps if it cannot arrive before the game ends.
const TOO_LATE: f32 = 0.01;
/// A task considers this many of the nearest units, so that a small task can take a small unit.
const NEAREST_CONSIDERED: usize = 4;
/// Gains are divided by power, so none is taken to be lower than this.
const LEAST_POWER: f32 = 0.1;

/// A unit that is to be given a task.
pub struct Candidate {
    pub power: f32,
    /// Its turns of march to each task that it can reach.
    pub turns_to: Vec<Option<f32>>,
}

struct Allotment {
    /// For each candidate.
    task_of: Vec<Option<usize>>,
    /// For each task.
    power_sent: Vec<f32>,
}

/// The task of each candidate that can reach one. Attacks that would get too few to succeed are
/// given up one by one, so that the rest are made in strength.
pub fn allot(tasks: &[Task], candidates: &[Candidate], turns_left: f32) -> Vec<Option<usize>> {
    let mut tasks = tasks.to_vec();
    loop {
        let allotment = share_out(&tasks, candidates, turns_left);
        match attack_to_give_up(&tasks, &allotment.power_sent) {
            Some(index) => tasks[index].worth = 0.0,
            None => return allotment.task_of,
        }
    }
}

/// The attack that falls furthest short for its worth, unless it is the only one.
fn attack_to_give_up(tasks: &[Task], power_sent: &[f32]) -> Option<usize> {
    let mut attacks = 0;
    let mut shortfalls = Vec::new();
    for (index, task) in tasks.iter().enumerate() {
        let sent = power_sent[index];
        if !task.is_ours && sent > 0.0 && task.worth > 0.0 {
            attacks += 1;
            if task.is_guarded && sent < LEAST_SHARE_OF_NEED * task.need {
                shortfalls.push((task.need / sent / task.worth, index));
            }
        }
    }
    let (_, weakest) = best(shortfalls)?;
    (attacks > 1).then_some(weakest)
}

/// Again and again, sends the unit that does most good for its power.
fn share_out(tasks: &[Task], candidates: &[Candidate], turns_left: f32) -> Allotment {
    let mut task_of = vec![None; candidates.len()];
    let mut power_sent = vec![0.0; tasks.len()];
    let mut queues: Vec<_> = (0..tasks.len())
        .map(|task| furthest_first(candidates, task))
        .collect();
    let mut bids = Vec::new();
    loop {
        for (task, queue) in queues.iter_mut().enumerate() {
            // Dropping those that have been sent saves passing over them every time.
            while let Some(&(_, unit)) = queue.last()
                && task_of[unit].is_some()
            {
                queue.pop();
            }
            let nearest = queue.iter().rev();
            let free = nearest.filter(|&&(_, unit)| task_of[unit].is_none());
            for &(turns, unit) in free.take(NEAREST_CONSIDERED) {
                let gain = gain_per_power(&tasks[task], power_sent[task], candidates[unit].power);
                bids.push((discounted(gain, turns, turns_left), (unit, task)));
            }
        }
        let Some((_, (unit, task))) = best(bids.drain(..)) else {
            return Allotment {
                task_of,
                power_sent,
            };
        };
        task_of[unit] = Some(task);
        power_sent[task] += candidates[unit].power;
    }
}

/// The turns of march and the index of each candidate that can reach a task.
fn furthest_first(candidates: &[Candidate], task: usize) -> Vec<(f32, usize)> {
    let mut queue = Vec::new();
    for (unit, candidate) in candidates.iter().enumerate() {
        if let Some(turns) = candidate.turns_to[task] {
            queue.push((turns, unit));
        }
    }
    sort_highest_first(&mut queue);
    queue
}

fn gain_per_power(task: &Task, already_sent: f32, power: f32) -> f32 {
    let power = power.max(LEAST_POWER);
    let before = chance_of_success(task, already_sent);
    let after = chance_of_success(task, already_sent + power);
    task.worth * (after - before) / power
}

/// It is three in four with just the power that is needed, and each unit adds less than the last.
fn chance_of_success(task: &Task, power: f32) -> f32 {
    let share = 1.0 + power / task.need;
    1.0 - 1.0 / (share * share)
}

fn discounted(gain: f32, turns: f32, turns_left: f32) -> f32 {
    let delay = 1.0 + DISCOUNT_PER_TURN * turns;
    let gain = gain / (delay * delay);
    if turns > turns_left {
        gain * TOO_LATE
    } else {
        gain
    }
}
