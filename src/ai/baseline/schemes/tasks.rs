//! What each scheme wants of each of the troops.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{
    Scheme,
    field::{Field, Friend},
};
use crate::model::Hex;

/// How many hexes nearer the enemy may be to an objective that is still worth a garrison: one that
/// is held, and one that is not.
const LATE_TO_KEEP: u32 = 4;
const LATE_TO_OCCUPY: u32 = 1;
/// A garrison is the larger the nearer the enemy is, but not without limit.
const NEAREST_THREAT: f64 = 4.0;
/// Under the Reactive rules: the hexes within which the enemy can strike at an objective, and
/// within which friends can help it; and the brigades that one so threatened needs.
const CONTESTED_RANGE: u32 = 8;
const SUPPORT_RANGE: u32 = 3;
const BRIGADES_IN_A_GARRISON: usize = 6;
/// The turns at the end in which only objectives matter.
const CLOSING_TURNS: u16 = 2;
/// The units that are sent against one goal, where there is a choice.
const STORMING_PARTY: usize = 4;
const RAIDING_PARTY: usize = 2;
/// The defence near a goal that makes it half as inviting.
const DETERRENT: f64 = 6.0;
/// A raider stays on what it has taken while an enemy is within this many hexes.
const RETAKING_RANGE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Stand on or round the goal.
    Hold,
    /// Wait within a move of it, out of contact.
    Stage,
    /// Fight through to it.
    Take,
    /// Go round the enemy to it, and fight only there.
    Raid,
    /// Keep behind the troops that are there: for guns, flak and Hqs.
    Follow,
}

pub struct Task<'a> {
    pub friend: Friend<'a>,
    pub aim: Aim,
    pub goal: Hex,
}

#[derive(Clone, Copy)]
struct Goal {
    at: Hex,
    weight: f64,
}

pub fn give<'a>(field: &Field<'a>, scheme: Scheme) -> Vec<Task<'a>> {
    let troops = field.troops().filter(|friend| !friend.unit.fixed);
    let mut troops: Vec<Friend> = troops.collect();
    let mut tasks = match scheme {
        Scheme::DigIn => Vec::new(),
        Scheme::Grab => grab(field, &mut troops),
        Scheme::Hunt => hunt(field, &mut troops),
        Scheme::Raid => raid(field, &mut troops),
    };
    tasks.extend(dig_in(field, &mut troops));
    tasks
}

/// Each of the schemes takes from `troops` those that it gives a task.
fn dig_in<'a>(field: &Field<'a>, troops: &mut Vec<Friend<'a>>) -> Vec<Task<'a>> {
    let mut goals = Vec::new();
    for goal in objectives(field) {
        let theirs = distance_of_enemy(field, goal.at);
        let late = if field.holds(goal.at) {
            LATE_TO_KEEP
        } else {
            LATE_TO_OCCUPY
        };
        let is_open = field.holds(goal.at) || !field.has_enemy_at(goal.at);
        if is_open && distance_of(troops, goal.at) <= theirs.saturating_add(late) {
            let weight = goal.weight / (NEAREST_THREAT + f64::from(theirs));
            goals.push(Goal { weight, ..goal });
        }
    }
    if field.view.setup.rules.has_brigade_counters() {
        goals = without_lone_garrisons(field, troops, goals);
    }
    let mut tasks = share_out(field, troops, &goals, Aim::Hold);
    // With nothing to keep, it must first take something.
    let nearest = most_inviting(field, troops, objectives(field), usize::MAX);
    tasks.extend(share_out(field, troops, &nearest, Aim::Take));
    tasks
}

/// A brigade on its own is surrounded and lost. So of the objectives near the enemy only the best
/// few are kept, in strength, and one that is held and far from him needs nobody.
fn without_lone_garrisons(field: &Field, troops: &[Friend], mut goals: Vec<Goal>) -> Vec<Goal> {
    let is_contested = |goal: &Goal| field.clearance(goal.at, u32::MAX) <= CONTESTED_RANGE;
    let merit = |goal: &Goal| {
        let ours = troops
            .iter()
            .filter(|friend| friend.at.distance(goal.at) <= SUPPORT_RANGE);
        goal.weight * field.cover(goal.at) * (1.0 + ours.count() as f64)
    };
    if goals.iter().any(is_contested) {
        goals.retain(|goal| is_contested(goal) || !field.holds(goal.at));
    }
    goals.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
    let (mut kept, quiet): (Vec<Goal>, Vec<Goal>) = goals.into_iter().partition(is_contested);
    kept.truncate(troops.len().div_ceil(BRIGADES_IN_A_GARRISON));
    kept.extend(quiet);
    kept
}

fn grab<'a>(field: &Field<'a>, troops: &mut Vec<Friend<'a>>) -> Vec<Task<'a>> {
    let mut guards = Vec::new();
    for goal in objectives(field).filter(|goal| field.holds(goal.at)) {
        troops.sort_by_key(|friend| Reverse(friend.at.distance(goal.at)));
        if troops.len() > guards.len() + 1 {
            guards.extend(troops.pop());
        }
    }
    let wanted = objectives(field).filter(|goal| !field.holds(goal.at));
    let goals = most_inviting(field, troops, wanted, STORMING_PARTY);
    let mut tasks = share_out(field, troops, &goals, Aim::Stage);
    for task in &mut tasks {
        if is_time_to_dash(field, task) {
            task.aim = Aim::Take;
        }
    }
    troops.extend(guards);
    tasks
}

/// A goal that may be defended needs a turn to close up, and one to attack.
fn is_time_to_dash(field: &Field, task: &Task) -> bool {
    let march = field.turns_to(task.friend.unit, task.friend.at, task.goal);
    let is_clear = field.view.shows_both_sides() && field.clearance(task.goal, 2) == 2;
    let fight = if is_clear { 0.0 } else { 1.0 };
    f64::from(field.turns_left()) <= march.unwrap_or(0.0).ceil().max(1.0) + fight
}

fn hunt<'a>(field: &Field<'a>, troops: &mut Vec<Friend<'a>>) -> Vec<Task<'a>> {
    let mut fast = take_fast(troops);
    let mut prey = BTreeSet::new();
    for enemy in field.enemies.iter().filter(|enemy| enemy.is_prey()) {
        let is_gone = !enemy.is_live && distance_of(&fast, enemy.at) <= 1;
        if !is_gone && field.turns_left() > CLOSING_TURNS {
            prey.insert(enemy.at);
        }
    }
    let prey = prey.into_iter().map(|at| Goal { at, weight: 1.0 });
    let goals = most_inviting(field, &fast, prey, STORMING_PARTY);
    let mut tasks = share_out(field, &mut fast, &goals, Aim::Take);
    // Guns and Hqs that have not been seen are most likely in the rear.
    tasks.extend(raid_with(field, &mut fast));
    troops.extend(fast);
    tasks
}

fn raid<'a>(field: &Field<'a>, troops: &mut Vec<Friend<'a>>) -> Vec<Task<'a>> {
    let mut fast = take_fast(troops);
    let tasks = raid_with(field, &mut fast);
    troops.extend(fast);
    tasks
}

fn raid_with<'a>(field: &Field<'a>, raiders: &mut Vec<Friend<'a>>) -> Vec<Task<'a>> {
    let mut tasks = Vec::new();
    for goal in objectives(field).filter(|goal| field.holds(goal.at)) {
        if field.clearance(goal.at, u32::MAX) <= RETAKING_RANGE
            && let Some(index) = raiders.iter().position(|raider| raider.at == goal.at)
        {
            tasks.push(Task {
                friend: raiders.remove(index),
                aim: Aim::Hold,
                goal: goal.at,
            });
        }
    }
    let wanted = objectives(field).filter(|goal| !field.holds(goal.at));
    let mut wanted: Vec<Goal> = wanted.collect();
    if field.turns_left() > CLOSING_TURNS {
        // The source of supply is worth as much as the least of the objectives.
        let weight = objectives(field).map(|goal| goal.weight).reduce(f64::min);
        let weight = weight.unwrap_or(1.0);
        let sources = &field.view.setup.sides[field.view.side.enemy()].sources;
        let nearest = sources.iter().min_by_key(|&&at| distance_of(raiders, at));
        wanted.extend(nearest.map(|&at| Goal { at, weight }));
    }
    let goals = most_inviting(field, raiders, wanted.into_iter(), RAIDING_PARTY);
    tasks.extend(share_out(field, raiders, &goals, Aim::Raid));
    tasks
}

/// Those that are faster than the slowest, but from a third to two thirds of all.
fn take_fast<'a>(troops: &mut Vec<Friend<'a>>) -> Vec<Friend<'a>> {
    let movement = |friend: &Friend| friend.unit.profile.movement;
    troops.sort_by_key(movement);
    let slowest = troops.iter().map(movement).find(|&mp| mp > 0);
    let faster = troops.iter().filter(|it| Some(movement(it)) > slowest);
    let third = troops.len().div_ceil(3);
    let count = faster.count().min(troops.len() * 2 / 3).max(third);
    troops.split_off(troops.len() - count)
}

fn objectives(field: &Field) -> impl Iterator<Item = Goal> {
    let objectives = field.view.setup.objectives.iter();
    objectives.map(|objective| Goal {
        at: objective.at,
        weight: field.worth(objective),
    })
}

fn distance_of(troops: &[Friend], hex: Hex) -> u32 {
    let distances = troops.iter().map(|friend| friend.at.distance(hex));
    distances.min().unwrap_or(u32::MAX)
}

/// In fog, the enemy is also supposed to be in his zones, at his sources and on his other
/// objectives.
fn distance_of_enemy(field: &Field, hex: Hex) -> u32 {
    let view = field.view;
    let enemy = view.side.enemy();
    let mut supposed = Vec::new();
    if !view.shows_both_sides() || view.is_deploying {
        supposed.extend(view.setup.sides[enemy].zones.iter().flatten());
        supposed.extend(&view.setup.sides[enemy].sources);
        let holders = &view.knowledge.scoreboard.holders;
        for (objective, &holder) in view.setup.objectives.iter().zip(holders) {
            if holder == Some(enemy) && objective.at != hex {
                supposed.push(objective.at);
            }
        }
    }
    let distances = supposed.into_iter().map(|at: Hex| at.distance(hex));
    distances.fold(field.clearance(hex, u32::MAX), u32::min)
}

/// The goals that are richest, nearest and least guarded, among those that can be reached in time.
/// There is one for each party that the troops make up.
fn most_inviting(
    field: &Field,
    troops: &[Friend],
    goals: impl Iterator<Item = Goal>,
    party: usize,
) -> Vec<Goal> {
    let mut ranked = Vec::new();
    for goal in goals {
        let marches = troops.iter();
        let marches = marches.filter_map(|friend| field.turns_to(friend.unit, friend.at, goal.at));
        if let Some(turns) = marches.reduce(f64::min)
            && turns <= f64::from(field.turns_left())
        {
            let guard = 1.0 + field.enemy_strength_near(goal.at, 1) / DETERRENT;
            ranked.push((goal.weight / guard / (2.0 + turns), goal));
        }
    }
    ranked.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    ranked.truncate(troops.len().div_ceil(party));
    ranked.into_iter().map(|(_, goal)| goal).collect()
}

/// One unit's march to one goal, both by their index.
struct Pairing {
    turns: f64,
    friend: usize,
    goal: usize,
}

/// Each goal gets its nearest unit, and then more until it has its share by weight. Those left over
/// go to their nearest. Units that can reach no goal stay in `troops`.
fn share_out<'a>(
    field: &Field<'a>,
    troops: &mut Vec<Friend<'a>>,
    goals: &[Goal],
    aim: Aim,
) -> Vec<Task<'a>> {
    let pairings = pairings(field, troops, goals);
    let total_weight: f64 = goals.iter().map(|goal| goal.weight).sum();
    let mut sent = vec![0.0; goals.len()];
    let mut goal_of = vec![None; troops.len()];
    for share_wanted in [f64::MIN_POSITIVE, 1.0, f64::INFINITY] {
        for pairing in &pairings {
            let friend = troops[pairing.friend];
            let goal = goals[pairing.goal];
            let share = troops.len() as f64 * goal.weight / total_weight;
            let is_wanted = sent[pairing.goal] / share < share_wanted;
            let is_settled =
                aim == Aim::Hold && friend.unit.dug_in && friend.at.distance(goal.at) <= 1;
            if goal_of[pairing.friend].is_none() && (is_wanted || is_settled) {
                goal_of[pairing.friend] = Some(goal.at);
                sent[pairing.goal] += 1.0;
            }
        }
    }
    let mut tasks = Vec::new();
    for (friend, goal) in std::mem::take(troops).into_iter().zip(goal_of) {
        match goal {
            Some(goal) => tasks.push(Task { friend, aim, goal }),
            None => troops.push(friend),
        }
    }
    tasks
}

/// The shortest first.
fn pairings(field: &Field, troops: &[Friend], goals: &[Goal]) -> Vec<Pairing> {
    let mut pairings = Vec::new();
    for (friend, &Friend { unit, at }) in troops.iter().enumerate() {
        for (goal, place) in goals.iter().enumerate() {
            if let Some(turns) = field.turns_to(unit, at, place.at) {
                pairings.push(Pairing {
                    turns,
                    friend,
                    goal,
                });
            }
        }
    }
    pairings.sort_by(|one, other| one.turns.total_cmp(&other.turns));
    pairings
}
