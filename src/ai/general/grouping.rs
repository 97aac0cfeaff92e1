//! From the allotment to the staff's tasks: whom the guns and Hqs follow.

use super::{allotment::Allotment, needs::Need};
use crate::{
    ai::staff::{Survey, Task},
    knowledge::SideView,
    model::{Hex, Kind, Unit},
};

/// An Hq keeps to its own formation this many times more than guns do.
const HQS_LOYALTY: f32 = 4.0;

/// A task for each need that has anyone.
pub fn tasks(survey: &Survey, view: &SideView, needs: &[Need], allotment: Allotment) -> Vec<Task> {
    let mut tasks: Vec<Task> = needs
        .iter()
        .zip(allotment.troops)
        .map(|(need, units)| Task {
            purpose: need.purpose,
            hexes: need.hexes.clone(),
            worth: need.worth,
            units,
            is_strict: false,
        })
        .collect();
    let mut leaders = Vec::new();
    for (index, task) in tasks.iter().enumerate() {
        for &id in &task.units {
            let unit = view.unit(id);
            leaders.extend(unit.at().map(|at| Leader {
                unit,
                at,
                task: index,
            }));
        }
    }
    for (unit, at) in view.on_map().filter(|(unit, _)| !unit.kind().has_zoc()) {
        if let Some(task) = task_to_follow(survey, &tasks, &leaders, unit, at) {
            tasks[task].units.push(unit.id);
        }
    }
    tasks.retain(|task| !task.units.is_empty());
    tasks
}

struct Leader<'a> {
    unit: &'a Unit,
    at: Hex,
    task: usize,
}

/// That of the troops that are nearest and likeliest to fight, or with no troops the nearest.
fn task_to_follow(
    survey: &Survey,
    tasks: &[Task],
    leaders: &[Leader],
    follower: &Unit,
    at: Hex,
) -> Option<usize> {
    let weights = survey.weights;
    let remoteness = |leader: &Leader| {
        let task = &tasks[leader.task];
        let mut hexes = (leader.at.distance(at) + survey.clearance[leader.at]) as f32;
        if leader.unit.formation() != follower.formation() {
            hexes += weights.pull_of_own_formation
                * if follower.kind() == Kind::Hq {
                    HQS_LOYALTY
                } else {
                    1.0
                };
        }
        if task.is_offensive() {
            hexes -= weights.pull_of_an_attack + weights.pull_of_a_great_attack * task.worth.sqrt();
        }
        hexes - weights.pull_of_a_large_task * (task.units.len() as f32).sqrt()
    };
    let nearest = leaders
        .iter()
        .map(|leader| (remoteness(leader), leader.task));
    match nearest.min_by(|(one, _), (other, _)| one.total_cmp(other)) {
        Some((_, task)) => Some(task),
        None => (0..tasks.len()).min_by_key(|&task| tasks[task].distance(at)),
    }
}
