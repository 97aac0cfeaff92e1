//! What the computer makes of a Reactive position: who can go where, and what each side can bring
//! against a hex.

use std::collections::BTreeMap;

use enum_map::EnumMap;

use super::lookahead::Lookahead;
use crate::{
    ai::{
        allotment::{Candidate, allot},
        inward_costs::InwardCosts,
        lookups::{OBJECTIVE_SWING, turns_left},
        prizes::{Aim, prizes},
        skills::Skills,
        tasks::{Task, tasks},
    },
    knowledge::SideView,
    model::{Dir, Flood, Grid, Hex, Kind, PerSide, Side, Unit, UnitId},
    rules::reactive::Board,
};

/// The share of an objective's points that it is worth with the whole game to go.
const EARLY_WORTH: f32 = 0.17;
/// How much of a unit's strength counts at each distance: the further, the less likely to arrive.
const PRESENCE_BY_DISTANCE: [f32; 7] = [1.0, 1.0, 0.9, 0.75, 0.55, 0.35, 0.15];
/// What danger counts for. A veteran takes more care, and most when it has a lead to keep.
const NOVICES_CAUTION: f32 = 0.45;
const VETERANS_CAUTION: f32 = 0.85;
const LEADING_VETERANS_CAUTION: f32 = 1.3;
/// What a loss counts for beyond its points, in an army that the next one would break.
const DREAD_OF_BREAKING: f32 = 2.0;

pub struct Assessment<'a> {
    pub board: &'a Board<'a>,
    pub side: Side,
    pub skills: Skills,
    pub lookahead: Option<Lookahead>,
    pub turns_left: f32,
    /// What danger counts for.
    pub caution: f32,
    /// What a point of each side's losses counts for.
    pub cost_of_losses: PerSide<f32>,
    /// How often each face of the die comes.
    pub chances: [u32; 6],
    pub movers: Vec<Mover<'a>>,
    /// The strength that each side has about a hex, counted less with distance.
    pub presence: PerSide<Grid<f32>>,
    /// The points that taking or keeping each objective's hex is worth now.
    pub prizes: BTreeMap<Hex, f32>,
    /// What the lead would fall by if the enemy, left alone on the map, got every objective.
    pub left_to_the_enemy: f32,
    pub tasks: Vec<Task>,
    /// For each task, the MP to it from every hex.
    ways: Vec<Flood>,
    pub task_of: BTreeMap<UnitId, usize>,
}

/// A unit that can still move.
pub struct Mover<'a> {
    pub unit: &'a Unit,
    /// The hexes that it could stop in.
    pub stops: Vec<Hex>,
}

/// The number that is printed on a unit.
pub fn strength(unit: &Unit) -> f32 {
    unit.profile.attack.as_f64() as f32
}

/// How much of a unit's strength counts at a distance.
pub fn presence_at(distance: u32) -> f32 {
    let share = PRESENCE_BY_DISTANCE.get(distance as usize);
    share.copied().unwrap_or(0.0)
}

impl<'a> Assessment<'a> {
    /// For the awaited side, with its army divided among the objectives.
    pub fn new(view: &SideView, board: &'a Board<'a>, skills: Skills) -> Self {
        let side = board.awaited();
        let mut assessment = Self::for_fights(view, board, side, skills);
        assessment.allot_tasks(view);
        if skills.is_veteran {
            assessment.lookahead = Some(Lookahead::new(view, side));
        }
        assessment
    }

    /// Only enough to weigh fights: no unit has a task.
    pub fn for_fights(view: &SideView, board: &'a Board<'a>, side: Side, skills: Skills) -> Self {
        let movers = board.roster(side).filter_map(|unit| mover(board, unit));
        Self {
            board,
            side,
            skills,
            lookahead: None,
            turns_left: turns_left(view),
            caution: caution(view, side, skills),
            cost_of_losses: PerSide::from_fn(|side| cost_of_losses(board, side)),
            chances: board.setup.dice.chances(),
            movers: movers.collect(),
            presence: presence(board),
            prizes: worth_of_places(view),
            left_to_the_enemy: left_to_the_enemy(view, side),
            tasks: Vec::new(),
            ways: Vec::new(),
            task_of: BTreeMap::new(),
        }
    }

    fn allot_tasks(&mut self, view: &SideView) {
        let board = self.board;
        let ours: Vec<(&Unit, Hex)> = army(board, self.side)
            .filter(|(unit, _)| !unit.fixed)
            .collect();
        let enemies: Vec<(Hex, f32)> = army(board, self.side.enemy())
            .map(|(unit, at)| (at, strength(unit)))
            .collect();
        let total: f32 = ours.iter().map(|(unit, _)| strength(unit)).sum();
        let typical = total / ours.len().max(1) as f32;
        self.tasks = tasks(view, &enemies, typical, self.skills);

        let costs = InwardCosts::new(&board.setup.map, |hex| {
            EnumMap::from_fn(|dir: Dir| board.step_cost(hex.step(dir), dir.opposite()))
        });
        for task in &self.tasks {
            self.ways.push(costs.ways_to(task.at));
        }

        let candidates: Vec<Candidate> = ours
            .iter()
            .map(|&(unit, at)| self.candidate(unit, at))
            .collect();
        let allotted = allot(&self.tasks, &candidates, self.turns_left);
        for ((unit, _), task) in ours.iter().zip(allotted) {
            if let Some(task) = task {
                self.task_of.insert(unit.id, task);
            }
        }
    }

    fn candidate(&self, unit: &Unit, at: Hex) -> Candidate {
        let turns_to = (0..self.tasks.len()).map(|task| {
            if self.is_fit_for(unit, &self.tasks[task]) {
                self.turns_to(task, unit, at)
            } else {
                None
            }
        });
        Candidate {
            power: strength(unit),
            turns_to: turns_to.collect(),
        }
    }

    /// A shaken unit can take only what nobody guards.
    fn is_fit_for(&self, unit: &Unit, task: &Task) -> bool {
        let needs_a_fight = task.aim == Aim::Hunt || (task.is_guarded && !task.is_ours);
        !needs_a_fight || !self.board.is_shaken(unit)
    }

    pub fn turns_to(&self, task: usize, unit: &Unit, from: Hex) -> Option<f32> {
        let mp = self.ways[task].cost(from)?;
        Some(mp as f32 / f32::from(unit.profile.movement.max(1)))
    }

    pub fn is_enemy_near(&self, hex: Hex) -> bool {
        self.presence[self.side.enemy()][hex] > 0.0
    }

    pub fn holds_enemy(&self, hex: Hex) -> bool {
        self.board.holder(hex) == Some(self.side.enemy())
    }

    /// As many as could be wanted, if the side has no limit.
    pub fn activations_left(&self) -> usize {
        let left = self.board.activations_left(self.side);
        left.map_or(usize::MAX, usize::from)
    }

    /// Our guns that could fire on a hex.
    pub fn guns_on(&self, hex: Hex) -> impl Iterator<Item = &'a Unit> {
        let board = self.board;
        let range = u32::from(board.gun_range());
        // The full check is slow, so most units are ruled out before it.
        board.roster(self.side).filter(move |gun| {
            gun.kind() == Kind::Artillery
                && gun.at().is_some_and(|at| at.distance(hex) <= range)
                && board.check_shot(gun, hex).is_ok()
        })
    }
}

/// A side's units, each with the hex that it is in or could enter the map by.
fn army<'a>(board: &'a Board<'a>, side: Side) -> impl Iterator<Item = (&'a Unit, Hex)> {
    board.roster(side).filter_map(move |unit| match unit.at() {
        Some(at) => Some((unit, at)),
        None => board.entry(unit).map(|(entry, _)| (unit, entry)),
    })
}

fn mover<'a>(board: &Board, unit: &'a Unit) -> Option<Mover<'a>> {
    let unlimber = unit.kind() == Kind::Artillery;
    let reach = board.reach(unit, unlimber)?;
    let stops = reach.reached().filter(|&hex| {
        board.room(hex) > 0
            && Some(hex) != unit.at()
            && board.holder(hex) != Some(unit.side().enemy())
    });
    Some(Mover {
        unit,
        stops: stops.collect(),
    })
}

fn presence(board: &Board) -> PerSide<Grid<f32>> {
    let terrain = &board.setup.map.terrain;
    let radius = PRESENCE_BY_DISTANCE.len() as u32 - 1;
    let mut presence = PerSide::from_fn(|_| terrain.filled(0.0));
    for unit in board.units() {
        let Some(at) = unit.at() else {
            continue;
        };
        let strength = strength(unit);
        let grid = &mut presence[unit.side()];
        for hex in terrain.within(at, radius) {
            grid[hex] += strength * presence_at(hex.distance(at));
        }
    }
    presence
}

/// Objectives count in full only on the last turn, since until then they may change hands again.
fn worth_of_places(view: &SideView) -> BTreeMap<Hex, f32> {
    let finality = EARLY_WORTH + (1.0 - EARLY_WORTH) / turns_left(view);
    let mut places = BTreeMap::new();
    for prize in prizes(view) {
        if prize.aim != Aim::Exit {
            places.insert(prize.at, OBJECTIVE_SWING * prize.worth_now(finality));
        }
    }
    places
}

fn left_to_the_enemy(view: &SideView, side: Side) -> f32 {
    let holders = &view.knowledge.scoreboard.holders;
    let mut fall = 0.0;
    for (objective, &holder) in view.setup.objectives.iter().zip(holders) {
        let points = f32::from(objective.points);
        if holder == Some(side) && objective.scores_for(side) {
            fall += points;
        }
        if holder != Some(side.enemy()) && objective.scores_for(side.enemy()) {
            fall += points;
        }
    }
    fall
}

/// Losses weigh more and more as an army nears its breaking point.
fn cost_of_losses(board: &Board, side: Side) -> f32 {
    let Some(percent) = board.breaking_point(side) else {
        return 1.0;
    };
    let losses = board.army_losses(side);
    let strain = losses.lost as f32 / losses.to_break(percent) as f32;
    1.0 + DREAD_OF_BREAKING * strain.min(1.0).powi(2)
}

fn caution(view: &SideView, side: Side, skills: Skills) -> f32 {
    let scoreboard = &view.knowledge.scoreboard;
    if !skills.is_veteran {
        NOVICES_CAUTION
    } else if scoreboard.score(&view.setup, side) > scoreboard.score(&view.setup, side.enemy()) {
        LEADING_VETERANS_CAUTION
    } else {
        VETERANS_CAUTION
    }
}
