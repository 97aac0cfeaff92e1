//! What the computer makes of its view before it plans: the enemy, the ground, and who is to go
//! where. Every draft of a plan starts from the same assessment.

use std::collections::BTreeMap;

use super::{
    expectations::Expectations,
    marches::{Marches, ground_in_supply},
    power::{power, typical_power},
    threats::Threats,
};
use crate::{
    ai::{
        allotment::{Candidate, allot},
        lookups::{shelter, turns_left},
        prizes::{Aim, Prize, prizes},
        skills::Skills,
        tasks::{Task, tasks},
    },
    knowledge::SideView,
    model::{Grid, Hex, Kind, Mode, Unit, UnitId},
    planning::Router,
};

/// Guns would rather follow their own formation than another that is this many hexes nearer.
const PULL_OF_OWN_FORMATION: u32 = 4;
/// And they would rather follow an attack than a defence that is this many hexes nearer.
const PULL_OF_AN_ATTACK: u32 = 5;
/// The share of an objective's points that it is worth with the whole game to go.
const EARLY_WORTH: f32 = 0.35;

/// What the computer is to give orders for.
#[derive(Clone, Copy)]
pub enum Command<'a> {
    /// Every unit, and the side's fuel and ammunition.
    WholeArmy,
    /// These units, in a plan that is otherwise a person's.
    Only(&'a [UnitId]),
}

pub struct Assessment<'a> {
    pub view: &'a SideView,
    pub router: Router<'a>,
    /// The units in play that are to be given orders.
    pub commanded: Vec<&'a Unit>,
    /// The hexes that each of those could get to this turn, across country.
    pub reach: BTreeMap<UnitId, Vec<Hex>>,
    pub issues_stores: bool,
    pub skills: Skills,
    pub expectations: Expectations,
    pub threats: Threats,
    /// The hexes to the nearest enemy that is seen or suspected.
    pub clearance: Grid<u32>,
    pub has_supply: Grid<bool>,
    pub seen: Grid<bool>,
    /// The MP that the enemy is taken to add to a march through each hex.
    pub delays: Grid<u32>,
    /// The first tasks are for these, in the same order.
    pub prizes: Vec<Prize>,
    pub tasks: Vec<Task>,
    marches: Marches,
    pub task_of: BTreeMap<UnitId, usize>,
}

impl<'a> Assessment<'a> {
    pub fn new(view: &'a SideView, command: Command, skills: Skills) -> Self {
        let router = Router::new(view);
        let typical_power = typical_power(view);
        let threats = Threats::new(view, typical_power);
        let tasks = tasks(view, &threats.powers, typical_power, skills);
        let delays = threats.delays(&router);
        let mut commanded: Vec<&Unit> = match command {
            Command::WholeArmy => view.units.iter().collect(),
            Command::Only(units) => units.iter().map(|&id| view.unit(id)).collect(),
        };
        commanded.retain(|unit| unit.is_in_play());
        let reach = commanded
            .iter()
            .map(|unit| (unit.id, reach(&router, unit)))
            .collect();
        let mut assessment = Self {
            view,
            issues_stores: matches!(command, Command::WholeArmy),
            expectations: Expectations::new(&view.setup),
            clearance: threats.clearance(view, &tasks),
            has_supply: ground_in_supply(view, &router),
            seen: view.sight(),
            prizes: prizes(view),
            marches: Marches::new(view, &tasks, &delays),
            task_of: BTreeMap::new(),
            router,
            commanded,
            reach,
            skills,
            threats,
            delays,
            tasks,
        };
        assessment.allot_tasks();
        assessment
    }

    /// Troops are shared out by need, and the rest follow them.
    fn allot_tasks(&mut self) {
        let view = self.view;
        let (troops, followers): (Vec<_>, Vec<_>) =
            view.on_map().partition(|(unit, _)| !self.is_follower(unit));
        let candidates: Vec<Candidate> = troops
            .iter()
            .map(|&(unit, at)| self.candidate(unit, at))
            .collect();
        let allotted = allot(&self.tasks, &candidates, turns_left(view));
        for ((unit, _), task) in troops.iter().zip(allotted) {
            if let Some(task) = task {
                self.task_of.insert(unit.id, task);
            }
        }
        for (unit, at) in followers {
            if let Some(task) = self.task_to_follow(unit, at, &troops) {
                self.task_of.insert(unit.id, task);
            }
        }
    }

    /// Guns and headquarters follow, and so do engineers if there is anything to attack.
    fn is_follower(&self, unit: &Unit) -> bool {
        match unit.kind() {
            Kind::Engineer => self.tasks.iter().any(|task| !task.is_ours),
            kind => !kind.has_zoc(),
        }
    }

    fn candidate(&self, unit: &Unit, at: Hex) -> Candidate {
        let tasks = 0..self.tasks.len();
        Candidate {
            power: power(unit, self.view),
            turns_to: tasks.map(|task| self.turns_to(task, unit, at)).collect(),
        }
    }

    /// The task of the troops that are nearest and likeliest to fight, or else the nearest task.
    fn task_to_follow(&self, follower: &Unit, at: Hex, troops: &[(&Unit, Hex)]) -> Option<usize> {
        let leaders = troops.iter().filter_map(|&(leader, there)| {
            let task = *self.task_of.get(&leader.id)?;
            let mut remoteness = there.distance(at) + self.clearance[self.tasks[task].at];
            if leader.formation() != follower.formation() {
                remoteness += PULL_OF_OWN_FORMATION;
            }
            if self.tasks[task].is_ours {
                remoteness += PULL_OF_AN_ATTACK;
            }
            Some((remoteness, task))
        });
        match leaders.min_by_key(|&(remoteness, _)| remoteness) {
            Some((_, task)) => Some(task),
            None => (0..self.tasks.len()).min_by_key(|&task| self.tasks[task].at.distance(at)),
        }
    }

    pub fn task(&self, unit: &Unit) -> Option<usize> {
        self.task_of.get(&unit.id).copied()
    }

    /// The task of holding a hex, if it has one. An exit is not for holding.
    pub fn task_at(&self, hex: Hex) -> Option<&Task> {
        let mut tasks = self.tasks.iter();
        tasks.find(|task| task.at == hex && task.aim != Aim::Exit)
    }

    pub fn mp_to(&self, task: usize, unit: &Unit, from: Hex) -> Option<u32> {
        let mp = self.marches.mp(unit.profile.class, from, task)?;
        // What bars the goal itself has to be fought by any way, and makes it no further off.
        Some(mp.saturating_sub(self.delays[self.tasks[task].at]))
    }

    pub fn turns_to(&self, task: usize, unit: &Unit, from: Hex) -> Option<f32> {
        let mp = self.mp_to(task, unit, from)?;
        if mp > 0 && (unit.profile.movement == 0 || unit.fixed) {
            return None;
        }
        Some(mp as f32 / f32::from(unit.profile.movement.max(1)))
    }

    /// Whether going from one hex to another brings a unit nearer to its task.
    pub fn is_onward(&self, unit: &Unit, from: Hex, to: Hex) -> bool {
        self.task(unit)
            .is_some_and(|task| self.mp_to(task, unit, to) < self.mp_to(task, unit, from))
    }

    /// What the ground of a hex, and any fort of ours in it, multiply our defence by.
    pub fn shelter(&self, hex: Hex) -> f32 {
        shelter(self.view, hex)
    }

    /// The share of an objective's points that holding it now is worth: all only at the end.
    pub fn finality(&self) -> f32 {
        EARLY_WORTH + (1.0 - EARLY_WORTH) / turns_left(self.view)
    }
}

fn reach(router: &Router, unit: &Unit) -> Vec<Hex> {
    if unit.fixed {
        unit.at().into_iter().collect()
    } else {
        router.reach(unit, Mode::Normal, 0)
    }
}
