//! The hex in which each unit is to stand, with no hex overstacked.

use super::{
    field::{Field, Friend},
    tasks::{Aim, Task},
};
use crate::model::{Grid, Hex, Kind, Points, Unit};

/// How far from its goal a unit may stand, and how far it may wait.
const GARRISON_RADIUS: u32 = 2;
const STAGING_RADIUS: u32 = 5;
/// The share of a turn's march that a waiting unit is from its goal, at most.
const STAGING_MARCH: f64 = 0.75;
/// The hexes from the enemy at which guns and Hqs, and waiting troops, feel safe.
const SAFE_DISTANCE: u32 = 3;

pub struct Station<'a> {
    pub unit: &'a Unit,
    /// Where it is now.
    pub at: Hex,
    pub aim: Aim,
    pub goal: Hex,
    pub hex: Hex,
}

impl Station<'_> {
    /// Whether its task is a reason to attack the enemy in a hex.
    pub fn would_attack(&self, target: Hex) -> bool {
        let from_goal = target.distance(self.goal);
        match self.aim {
            Aim::Hold | Aim::Raid => from_goal == 0,
            Aim::Take => from_goal <= 1 || from_goal < self.at.distance(self.goal),
            Aim::Stage | Aim::Follow => false,
        }
    }
}

/// A station for every unit. Troops come first, the nearest to their goals before the others.
pub fn choose<'a>(field: &Field<'a>, mut tasks: Vec<Task<'a>>) -> Vec<Station<'a>> {
    tasks.sort_by_key(|task| task.friend.at.distance(task.goal));
    for &friend in &field.friends {
        if !tasks.iter().any(|it| it.friend.unit.id == friend.unit.id) {
            tasks.push(usual_task(field, friend));
        }
    }
    let mut load = field.view.setup.map.terrain.filled(Points(0));
    for friend in &field.friends {
        load[friend.at].0 += friend.unit.profile.size.0;
    }
    let mut stations = Vec::new();
    for task in tasks {
        let Friend { unit, at } = task.friend;
        load[at].0 -= unit.profile.size.0;
        let hex = best_hex(field, &task, &load);
        load[hex].0 += unit.profile.size.0;
        stations.push(Station {
            unit,
            at,
            aim: task.aim,
            goal: task.goal,
            hex,
        });
    }
    stations
}

/// Troops without a task hold where they are, and other units follow the troops.
fn usual_task<'a>(field: &Field<'a>, friend: Friend<'a>) -> Task<'a> {
    if friend.unit.kind().has_zoc() {
        return Task {
            friend,
            aim: Aim::Hold,
            goal: friend.at,
        };
    }
    Task {
        friend,
        aim: Aim::Follow,
        goal: troops_to_follow(field, friend).unwrap_or(friend.at),
    }
}

/// An Hq follows the middle of its troops, and guns the troops that are nearest to both them and
/// the enemy.
fn troops_to_follow(field: &Field, follower: Friend) -> Option<Hex> {
    let own = field.troops();
    let own = own.filter(|friend| friend.unit.profile.hq == Some(follower.unit.id));
    let own: Vec<Hex> = own.map(|friend| friend.at).collect();
    let spread = |&hex: &Hex| own.iter().map(|at| at.distance(hex)).sum::<u32>();
    let middle = own.iter().copied().min_by_key(spread);
    middle.or_else(|| {
        let ashore = field.troops().map(|friend| friend.at);
        let ashore = ashore.filter(|&at| !field.view.setup.map.is_water(at));
        ashore.min_by_key(|&at| at.distance(follower.at) + 2 * field.clearance(at, u16::MAX.into()))
    })
}

fn best_hex(field: &Field, task: &Task, load: &Grid<Points>) -> Hex {
    let Friend { unit, at } = task.friend;
    if !field.is_free_to_move(unit) {
        return at;
    }
    let is_open = |hex: Hex| {
        let has_room = load[hex] + unit.profile.size <= field.view.setup.stacking;
        has_room && !field.has_enemy_at(hex) && field.can_enter(unit, hex)
    };
    let radius = match task.aim {
        Aim::Hold | Aim::Take | Aim::Raid if is_open(task.goal) => return task.goal,
        Aim::Hold | Aim::Take | Aim::Raid | Aim::Follow => GARRISON_RADIUS,
        Aim::Stage => STAGING_RADIUS,
    };
    let near = load.within(task.goal, radius).filter(|&hex| is_open(hex));
    let merits = near.filter_map(|hex| Some((merit(field, task, hex, load[hex])?, hex)));
    let best = merits.max_by(|(one, _), (other, _)| one.total_cmp(other));
    best.map_or(at, |(_, hex)| hex)
}

fn merit(field: &Field, task: &Task, hex: Hex, load: Points) -> Option<f64> {
    let Friend { unit, at } = task.friend;
    let staying = f64::from(hex == at) * if unit.dug_in { 1.5 } else { 0.75 };
    let ground = 0.5 * field.cover(hex) + staying - 0.1 * f64::from(hex.distance(at));
    let safety = f64::from(field.clearance(hex, SAFE_DISTANCE));
    let from_goal = f64::from(hex.distance(task.goal));
    let for_task = match task.aim {
        Aim::Hold | Aim::Take | Aim::Raid => {
            let march = field.turns_to(unit, hex, task.goal)?;
            -1.5 * from_goal - march - 0.15 * load.as_f64()
        }
        Aim::Stage => {
            let too_far = (field.turns_to(unit, hex, task.goal)? - STAGING_MARCH).max(0.0);
            let out_of_sight = from_goal.min(f64::from(SAFE_DISTANCE));
            safety + 2.0 * out_of_sight - 10.0 * too_far - 0.3 * f64::from(hex.distance(at))
        }
        Aim::Follow => {
            let is_escorted = field.troops().any(|friend| friend.at == hex);
            let has_target = unit.kind() == Kind::Artillery
                && field.clearance(hex, u32::MAX) <= unit.profile.range.into();
            1.5 * safety + f64::from(is_escorted) + f64::from(has_target)
        }
    };
    Some(ground + for_task)
}
