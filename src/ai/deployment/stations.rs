//! The computer's own deployment: troops near their tasks and on good ground, the rest behind them.

use std::collections::BTreeMap;

use super::{
    Draft,
    allotment::{Candidate, allot},
    deployable,
    ground::{Approaches, marching_costs, strength_of_ground},
    tasks::{TURNS_IF_UNREACHABLE, Task, tasks},
};
use crate::{
    ai::{lookups::turns_left, skills::Skills},
    knowledge::SideView,
    model::{Class, Flood, Hex, Kind, Placing, Unit, UnitId},
};

/// A second round lets a unit take a hex that was full until a later one left it.
const ROUNDS: usize = 2;
/// The cost to troops of each turn of march from their task.
const TURN_OF_MARCH: f32 = 6.0;
/// The gain for each multiple of defence that the ground gives, to a defender and to an attacker.
const DEFENDERS_COVER: f32 = 5.0;
const ATTACKERS_COVER: f32 = 0.5;
/// The gain by being the first on a task's own hex, which is meant to outweigh any cover beside it.
const GARRISON: f32 = 12.0;
/// The cost of each friend in the same hex, since a line covers more ground than a stack.
const STACKED: f32 = 3.0;
/// The cost to troops of each hex from the enemy.
const HEX_FROM_THE_ENEMY: f32 = 0.4;
/// The cost to a gun or an Hq of each hex from its troops, and of each hex short of its depth.
const HEX_FROM_ITS_TROOPS: f32 = 1.0;
const HEX_TOO_FAR_FORWARD: f32 = 4.0;
/// The hexes that it keeps behind them, if it is a gun and if it is not.
const GUNS_DEPTH: u32 = 1;
const REAR_DEPTH: u32 = 2;

pub fn considered(view: &SideView, skills: Skills) -> Placing {
    // A script was written for the author's placing.
    if !view.setup.sides[view.side].script.is_empty() {
        return Placing::new();
    }
    let survey = Survey::new(view, skills);
    let mut draft = Draft::new(view);
    let mut units: Vec<(&Unit, &[Hex])> = deployable(view).collect();
    units.sort_by_key(|(unit, _)| (!unit.kind().has_zoc(), unit.kind() == Kind::Hq));
    for _ in 0..ROUNDS {
        for &(unit, zone) in &units {
            let troops = troops_besides(unit, &draft);
            if unit.kind().has_zoc() {
                draft.place_in_best(unit, zone, |hex| survey.merit(unit, hex, &troops));
            } else if let Some(anchor) = anchor(unit, zone, &troops) {
                draft.place_in_best(unit, zone, |hex| survey.merit_behind(unit, hex, anchor));
            }
        }
    }
    draft.placing
}

struct Survey<'a> {
    view: &'a SideView,
    approaches: Approaches,
    tasks: Vec<Task>,
    /// For each class in the army, the MP from every hex to each task.
    ways: BTreeMap<Class, Vec<Flood>>,
    task_of: BTreeMap<UnitId, usize>,
}

impl<'a> Survey<'a> {
    fn new(view: &'a SideView, skills: Skills) -> Self {
        let on_map = view.on_map().map(|(unit, _)| unit);
        let troops: Vec<&Unit> = on_map.filter(|unit| unit.kind().has_zoc()).collect();
        let total: f32 = troops.iter().map(|unit| power(unit)).sum();
        let typical = (total / troops.len().max(1) as f32).max(1.0);
        let opponents = view.opponents.iter();
        let enemies: Vec<(Hex, f32)> = opponents
            .filter_map(|unit| Some((unit.at()?, power(unit))))
            .collect();
        let tasks = tasks(view, &enemies, typical, skills);
        let mut ways = BTreeMap::new();
        for unit in &troops {
            ways.entry(unit.profile.class).or_insert_with(|| {
                let costs = marching_costs(view, unit.profile.class);
                tasks.iter().map(|task| costs.ways_to(task.at)).collect()
            });
        }
        let mut survey = Self {
            view,
            approaches: Approaches::new(view),
            tasks,
            ways,
            task_of: BTreeMap::new(),
        };
        survey.allot_tasks(&troops);
        survey
    }

    fn allot_tasks(&mut self, troops: &[&Unit]) {
        let candidates: Vec<Candidate> = troops.iter().map(|unit| self.candidate(unit)).collect();
        let allotted = allot(&self.tasks, &candidates, turns_left(self.view));
        for (unit, task) in troops.iter().zip(allotted) {
            if let Some(task) = task {
                self.task_of.insert(unit.id, task);
            }
        }
    }

    /// A unit is as near to a task as the nearest hex that it may start in.
    fn candidate(&self, unit: &Unit) -> Candidate {
        let starts = match self.view.zone_of(unit) {
            Some(zone) => zone.to_vec(),
            None => unit.at().into_iter().collect(),
        };
        let turns_to = (0..self.tasks.len()).map(|task| {
            let starts = starts.iter();
            let turns = starts.filter_map(|&hex| self.turns_to(task, unit, hex));
            turns.min_by(f32::total_cmp)
        });
        Candidate {
            power: power(unit),
            turns_to: turns_to.collect(),
        }
    }

    fn turns_to(&self, task: usize, unit: &Unit, from: Hex) -> Option<f32> {
        let mp = self.ways[&unit.profile.class][task].cost(from)?;
        Some(mp as f32 / f32::from(unit.profile.movement.max(1)))
    }

    fn merit(&self, unit: &Unit, hex: Hex, troops: &[(&Unit, Hex)]) -> f32 {
        let friends = troops.iter().filter(|&&(_, at)| at == hex).count();
        let mut merit = -STACKED * friends as f32;
        merit -= HEX_FROM_THE_ENEMY * self.approaches.clearance(hex) as f32;
        let mut cover = DEFENDERS_COVER;
        if let Some(&index) = self.task_of.get(&unit.id) {
            let task = &self.tasks[index];
            let turns = self.turns_to(index, unit, hex);
            merit -= TURN_OF_MARCH * turns.unwrap_or(TURNS_IF_UNREACHABLE);
            if task.at == hex && friends == 0 {
                merit += GARRISON;
            }
            if !task.is_ours {
                cover = ATTACKERS_COVER;
            }
        }
        merit + cover * strength_of_ground(self.view, hex)
    }

    fn merit_behind(&self, unit: &Unit, hex: Hex, anchor: Hex) -> f32 {
        let depth = if unit.kind().can_fire() {
            GUNS_DEPTH
        } else {
            REAR_DEPTH
        };
        let wanted = self.approaches.clearance(anchor) + depth;
        let too_far_forward = wanted.saturating_sub(self.approaches.clearance(hex));
        ATTACKERS_COVER * strength_of_ground(self.view, hex)
            - HEX_FROM_ITS_TROOPS * hex.distance(anchor) as f32
            - HEX_TOO_FAR_FORWARD * too_far_forward as f32
    }
}

/// The mean of what is printed on a unit, at its strength.
fn power(unit: &Unit) -> f32 {
    let profile = &unit.profile;
    let printed = profile.attack.as_f64().midpoint(profile.defence.as_f64());
    printed as f32 * f32::from(unit.strength) / 100.0
}

/// The other fighting troops, where the draft has them.
fn troops_besides<'a>(unit: &Unit, draft: &Draft<'a>) -> Vec<(&'a Unit, Hex)> {
    let units = draft.view.units.iter();
    units
        .filter(|other| other.id != unit.id && other.kind().has_zoc())
        .filter_map(|other| Some((other, draft.hex_of(other)?)))
        .collect()
}

/// The middle of the troops that a gun or an Hq serves: those of its formation, or else those that
/// share its zone, or else all.
fn anchor(unit: &Unit, zone: &[Hex], troops: &[(&Unit, Hex)]) -> Option<Hex> {
    let remoteness = |&(other, at): &(&Unit, Hex)| {
        let is_comrade = other.formation() == unit.formation()
            && other.profile.formation == unit.profile.formation;
        (!is_comrade, !zone.contains(&at))
    };
    let closest = troops.iter().map(remoteness).min()?;
    let served = troops.iter().filter(|&other| remoteness(other) == closest);
    let hexes: Vec<Hex> = served.map(|&(_, at)| at).collect();
    let spread = |hex: &Hex| hexes.iter().map(|at| at.distance(*hex)).sum::<u32>();
    hexes.iter().copied().min_by_key(spread)
}
