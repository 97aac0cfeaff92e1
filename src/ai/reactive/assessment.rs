//! What the computer makes of a Reactive position: who can go where, and what each side can bring against a hex.

use std::collections::BTreeMap;

use super::lookahead::Lookahead;
use crate::{
    ai::{
        skills::Skills,
        tasks::{self, Task, turns_left},
    },
    knowledge::SideView,
    model::{Dir, Flood, Grid, Hex, Kind, PerSide, Side, Unit, UnitId, reactive::ReactiveDecision},
    rules::reactive::Board,
};

/// The share of an objective's points that it is worth with the whole game to go.
const EARLY_WORTH: f32 = 0.17;
/// An assault that promises fewer victory points is not made.
const LEAST_GAIN: f32 = 0.22;
/// Only a veteran sees a chance that promises less than this.
const PLAIN_GAIN: f32 = 0.8;
/// The share of the enemy's reply that is held against an assault.
const FEAR_IN_ATTACK: f32 = 0.3;

pub struct Assessment<'a> {
    pub board: &'a Board<'a>,
    pub side: Side,
    pub skills: Skills,
    pub foresight: Option<Lookahead>,
    pub turns_left: f32,
    /// What danger counts for. A veteran risks more while it is not ahead.
    pub wariness: f32,
    pub chances: [u32; 6],
    /// The units that can still move, with the hexes that they could stop in.
    pub movers: Vec<(&'a Unit, Vec<Hex>)>,
    /// The strength that each side has about a hex, counted less with distance.
    pub presence: PerSide<Grid<f32>>,
    /// The points that taking or keeping each objective's hex is worth now.
    pub prizes: BTreeMap<Hex, f32>,
    pub tasks: Vec<(Task, Flood)>,
    pub task_of: BTreeMap<UnitId, usize>,
}

pub fn strength(unit: &Unit) -> f32 {
    unit.profile.attack.as_f64() as f32
}

/// How much of a unit counts at each distance.
pub fn bearing(distance: u32) -> f32 {
    [1.0, 1.0, 0.9, 0.75, 0.55, 0.35, 0.15]
        .get(distance as usize)
        .copied()
        .unwrap_or(0.0)
}

impl<'a> Assessment<'a> {
    /// For the awaited side, with its army divided among the objectives.
    pub fn new(view: &SideView, board: &'a Board<'a>, skills: Skills) -> Self {
        let mut field = Self::of_side(view, board, board.awaited(), skills);
        let place = |unit: &Unit| unit.at().or(board.entry(unit).map(|(at, _)| at));
        let army = |side| {
            board
                .roster(side)
                .filter_map(|unit| Some((unit, place(unit)?)))
                .collect::<Vec<_>>()
        };
        let (ours, foes) = (
            army(field.side),
            army(field.side.enemy())
                .into_iter()
                .map(|(unit, at)| (at, strength(unit)))
                .collect::<Vec<_>>(),
        );
        let tasks = tasks::tasks(
            view,
            &foes,
            ours.iter().map(|(unit, _)| strength(unit)).sum::<f32>() / ours.len().max(1) as f32,
            skills,
        );
        let terrain = &board.setup.map.terrain;
        let inward = Grid::from_fn(terrain.width(), terrain.height(), |hex| {
            Dir::ALL.map(|dir| board.step_cost(hex.step(dir), dir.opposite()))
        });
        field.tasks = tasks
            .iter()
            .map(|&task| {
                (
                    task,
                    Flood::spread(
                        terrain,
                        [task.at],
                        u32::MAX - 1,
                        |hex, dir| inward[hex][dir as usize],
                        |_| false,
                    ),
                )
            })
            .collect();
        let marches = ours.iter().map(|&(unit, at)| {
            (
                strength(unit),
                (0..tasks.len())
                    .map(|task| field.turns_to(task, unit, at))
                    .collect(),
            )
        });
        let given = tasks::allot(&tasks, &marches.collect::<Vec<_>>(), field.turns_left);
        field.task_of = ours
            .iter()
            .zip(given)
            .filter_map(|((unit, _), task)| Some((unit.id, task?)))
            .collect();
        field
    }

    /// Enough to weigh fights.
    pub fn of_side(view: &SideView, board: &'a Board<'a>, side: Side, skills: Skills) -> Self {
        let (terrain, turns_left) = (&board.setup.map.terrain, turns_left(view));
        let mut presence = PerSide::from_fn(|_| terrain.filled(0.0));
        for (unit, at) in board.units().filter_map(|unit| Some((unit, unit.at()?))) {
            terrain.within(at, 6).for_each(|hex| {
                presence[unit.side()][hex] += strength(unit) * bearing(hex.distance(at))
            });
        }
        let movers = board.roster(side).filter_map(|unit| {
            let reach = board.reach(unit, unit.kind() == Kind::Artillery)?;
            Some((
                unit,
                reach
                    .reached()
                    .filter(|&hex| {
                        board.room(hex) > 0
                            && Some(hex) != unit.at()
                            && board.holder(hex) != Some(side.enemy())
                    })
                    .collect(),
            ))
        });
        let finality = EARLY_WORTH + (1.0 - EARLY_WORTH) / turns_left;
        let score = |side| view.knowledge.scoreboard.score(&view.setup, side);
        let wariness = match (skills.is_veteran, score(side) > score(side.enemy())) {
            (false, _) => 0.45,
            (true, false) => 0.85,
            (true, true) => 1.3,
        };
        let prizes = board
            .setup
            .objectives
            .iter()
            .map(|objective| (objective.at, 2.0 * f32::from(objective.points) * finality))
            .collect();
        Self {
            board,
            side,
            skills,
            foresight: None,
            wariness,
            turns_left,
            chances: board.setup.dice.chances(),
            movers: movers.collect(),
            presence,
            prizes,
            tasks: Vec::new(),
            task_of: BTreeMap::new(),
        }
    }

    pub fn turns_to(&self, task: usize, unit: &Unit, from: Hex) -> Option<f32> {
        Some(self.tasks[task].1.cost(from)? as f32 / f32::from(unit.profile.movement.max(1)))
    }

    /// Every go worth a thought, with what it gains. Some may be illegal.
    pub fn options(&self) -> Vec<(f32, ReactiveDecision)> {
        let (board, mut assaults) = (self.board, self.assaults());
        assaults.retain(|assault| {
            assault.gain
                > if self.skills.is_veteran {
                    LEAST_GAIN
                } else {
                    PLAIN_GAIN
                }
        });
        assaults
            .iter_mut()
            .for_each(|assault| assault.gain -= FEAR_IN_ATTACK * self.added_danger(&assault.moves));
        let (due, mut options) = (board.due(self.side), self.fights_to_hand(&assaults));
        if due.is_empty() {
            options.extend(
                assaults
                    .iter()
                    .filter(|assault| assault.gain > LEAST_GAIN)
                    .filter_map(|assault| Some((assault.gain + 1.0, self.first_move(assault)?))),
            );
            options.extend(self.bombardments());
            options.extend(self.deployments());
            options.push((0.0, ReactiveDecision::Done));
        }
        options
    }
}
