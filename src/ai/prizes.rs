//! The places that victory hangs on, under either rule set, and what each is still worth.
//!
//! Worth is in the points of a plain objective, which one side gains as the other loses them.

use super::lookups::{OBJECTIVE_SWING, is_last_turn};
use crate::{
    knowledge::SideView,
    model::{Exit, Feature, Goal, Grade, Hex, Objective, Reward, Side, Term, Unit},
};

/// The least that a sudden victory is worth, however small the scenario's margins are.
const LEAST_WORTH_OF_VICTORY: f32 = 10.0;
/// The share of a term that is staked on this turn. Its text may also ask for a later one.
const TERM_AT_ONCE: f32 = 0.5;
/// What our drop zones are worth together, for each point of size that lives off them.
const DROP_ZONES_PER_SIZE: f32 = 0.4;
const ENEMY_DROP_ZONE: f32 = 2.0;
/// The share of our own army's size that the enemy is expected to bring to an exit.
const EXPECTED_AT_THEIR_EXIT: f32 = 0.3;

/// Why a place matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// It is the one of this index in the scenario's objectives.
    Objective(usize),
    /// It belongs to whoever stands there: a term's goal, a drop zone or an exit of the enemy's.
    Ground,
    /// Our units score by leaving the map there, so it is not to be held.
    Exit,
}

#[derive(Clone, Copy, Debug)]
pub struct Prize {
    pub at: Hex,
    pub aim: Aim,
    /// Whose it is to lose, as far as we know.
    pub holder: Option<Side>,
    /// What holding it at the end of this turn earns for good.
    at_once: f32,
    /// What holding it from then on earns.
    later: f32,
}

impl Prize {
    pub fn worth(&self) -> f32 {
        self.later + self.at_once
    }

    /// `finality` is the share of later gains that holding it now is taken to secure.
    pub fn worth_now(&self, finality: f32) -> f32 {
        self.later * finality + self.at_once
    }
}

/// The objectives come first, in their order. A hex that matters twice over is one prize.
pub fn prizes(view: &SideView) -> Vec<Prize> {
    let objectives = view.setup.objectives.iter().enumerate();
    let mut prizes: Vec<Prize> = objectives
        .map(|(index, objective)| of_objective(view, index, objective))
        .collect();
    for prize in goals(view).chain(drop_zones(view)).chain(their_exits(view)) {
        match prizes.iter_mut().find(|known| known.at == prize.at) {
            Some(known) => {
                known.at_once += prize.at_once;
                known.later += prize.later;
            }
            None => prizes.push(prize),
        }
    }
    prizes.extend(our_exits(view));
    prizes
}

/// Whether the scenario gives points for ground, and not only for the enemy's losses.
pub fn is_about_ground(view: &SideView) -> bool {
    !view.setup.objectives.is_empty()
        || goals(view).next().is_some()
        || our_exits(view).next().is_some()
}

fn of_objective(view: &SideView, index: usize, objective: &Objective) -> Prize {
    let pays_in = |turn: u16| objective.turns.is_none_or(|span| span.contains(turn));
    let later_turns = (view.turn..=view.setup.calendar.turns).skip(1);
    let later_payments = later_turns.filter(|&turn| pays_in(turn)).count() as f32;
    let each_turn = f32::from(objective.each_turn);
    // Points that only one side can score are as good to deny as to win, but move the lead once.
    let share = match objective.side {
        Some(_) => 1.0 / OBJECTIVE_SWING,
        None => 1.0,
    };
    Prize {
        at: objective.at,
        aim: Aim::Objective(index),
        holder: view.knowledge.scoreboard.holders[index],
        at_once: share * each_turn * f32::from(pays_in(view.turn)),
        later: share * (f32::from(objective.points) + each_turn * later_payments),
    }
}

/// Our goals are to be reached, and the enemy's to be kept from him.
fn goals(view: &SideView) -> impl Iterator<Item = Prize> {
    let met = &view.knowledge.scoreboard.terms_met;
    let terms = view.setup.terms.iter().enumerate();
    let open = terms.filter(|(index, _)| !met.contains(index));
    open.flat_map(move |(_, term)| {
        let worth = worth_of_reward(view, term.reward);
        let goals = term.goals.iter();
        let sought = goals.filter(|goal| is_sought(term, goal));
        sought.filter_map(move |goal| of_goal(view, goal, worth))
    })
}

/// A term lists a place first for the side that must be there, and again for its enemy.
fn is_sought(term: &Term, goal: &Goal) -> bool {
    let mut goals = term.goals.iter();
    goals.find(|other| other.at == goal.at) == Some(goal)
}

/// A victory outweighs all the objectives together.
fn worth_of_reward(view: &SideView, reward: Reward) -> f32 {
    let grade = match reward {
        Reward::Points(points) => return f32::from(points) / OBJECTIVE_SWING,
        Reward::Victory(grade) => grade,
    };
    let margins = view.setup.margins;
    let margin = match grade {
        Grade::Minor => margins.minor,
        Grade::Major => margins.major,
        Grade::Decisive => margins.decisive,
    };
    let objectives = view.setup.objectives.iter().enumerate();
    let worths = objectives.map(|(index, objective)| of_objective(view, index, objective).worth());
    LEAST_WORTH_OF_VICTORY + f32::from(margin) + worths.sum::<f32>()
}

fn of_goal(view: &SideView, goal: &Goal, worth: f32) -> Option<Prize> {
    let map = &view.setup.map;
    let area = map
        .terrain
        .hexes()
        .filter(|&hex| hex.distance(goal.at) <= goal.within.into() && !map.is_water(hex));
    let is_ours = goal.side == view.side;
    let at = if is_ours {
        nearest_to_our_army(view, area)?
    } else {
        area.min_by_key(|hex| hex.distance(goal.at))?
    };
    Some(Prize {
        at,
        aim: Aim::Ground,
        holder: occupier(view, at).or((!is_ours).then_some(view.side)),
        at_once: worth * TERM_AT_ONCE,
        later: worth * (1.0 - TERM_AT_ONCE),
    })
}

/// A hex that an enemy is known to stand in comes last.
fn nearest_to_our_army(view: &SideView, hexes: impl Iterator<Item = Hex>) -> Option<Hex> {
    hexes.min_by_key(|&hex| {
        let mobile = view.on_map().filter(|(unit, _)| !unit.fixed);
        let distance = mobile.map(|(_, at)| at.distance(hex)).min();
        (occupier(view, hex) == Some(view.side.enemy()), distance)
    })
}

fn occupier(view: &SideView, hex: Hex) -> Option<Side> {
    let mut opponents = view.opponents.iter();
    if view.units_at(hex).next().is_some() {
        Some(view.side)
    } else if view.knowledge.sees_enemy_at(hex) || opponents.any(|unit| unit.at() == Some(hex)) {
        Some(view.side.enemy())
    } else {
        None
    }
}

/// Supply matters only while there is a turn to come.
fn drop_zones(view: &SideView) -> impl Iterator<Item = Prize> {
    let zones = (!is_last_turn(view)).then(|| known_drop_zones(view));
    zones.into_iter().flatten().map(|(at, owner)| Prize {
        at,
        aim: Aim::Ground,
        holder: Some(owner),
        at_once: if owner == view.side {
            DROP_ZONES_PER_SIZE * size_living_off(view, at)
        } else {
            ENEMY_DROP_ZONE
        },
        later: 0.0,
    })
}

/// Each with its owner.
pub fn known_drop_zones(view: &SideView) -> impl Iterator<Item = (Hex, Side)> {
    let features = view.knowledge.features.iter();
    features.filter_map(|feature| match *feature {
        Feature::DropZone(at, owner) => Some((at, owner)),
        _ => None,
    })
}

/// Of our units that have no source or other drop zone nearer than this one.
fn size_living_off(view: &SideView, zone: Hex) -> f32 {
    let ours = known_drop_zones(view).filter(|&(_, owner)| owner == view.side);
    let mut others: Vec<Hex> = ours.map(|(at, _)| at).collect();
    others.extend(view.stores.sources(&view.setup.sides[view.side]));
    let dependants = view.on_map().filter(|&(_, at)| {
        let mut others = others.iter();
        others.all(|other| other.distance(at) >= zone.distance(at))
    });
    dependants.map(|(unit, _)| worth_whole(view, unit)).sum()
}

/// What the loss of a whole unit scores. An exit pays a multiple of it.
pub fn worth_whole(view: &SideView, unit: &Unit) -> f32 {
    view.setup.worth(unit, 100).as_f64() as f32
}

/// What an exit would pay if all of our army that can move left by it.
fn worth_of_exit(view: &SideView, exit: &Exit) -> f32 {
    let mobile = view.on_map().filter(|(unit, _)| !unit.fixed);
    let army: f32 = mobile.map(|(unit, _)| worth_whole(view, unit)).sum();
    army * f32::from(exit.points) / OBJECTIVE_SWING
}

fn paying_exits(view: &SideView, side: Side) -> impl Iterator<Item = &Exit> {
    let exits = view.setup.sides[side].exits.iter();
    exits.filter(|exit| exit.points > 0)
}

fn our_exits(view: &SideView) -> impl Iterator<Item = Prize> {
    paying_exits(view, view.side).filter_map(|exit| {
        Some(Prize {
            at: nearest_to_our_army(view, exit.at.iter().copied())?,
            aim: Aim::Exit,
            holder: None,
            at_once: 0.0,
            later: worth_of_exit(view, exit),
        })
    })
}

/// Each is barred at its middle hex.
fn their_exits(view: &SideView) -> impl Iterator<Item = Prize> {
    paying_exits(view, view.side.enemy()).filter_map(|exit| {
        let at = *exit.at.get(exit.at.len() / 2)?;
        Some(Prize {
            at,
            aim: Aim::Ground,
            holder: occupier(view, at).or(Some(view.side)),
            at_once: 0.0,
            later: EXPECTED_AT_THEIR_EXIT * worth_of_exit(view, exit),
        })
    })
}
