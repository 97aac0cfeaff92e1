//! What a person reads off the map at a glance: who is where, how far, and what the ground is worth.

use std::{cell::RefCell, collections::BTreeMap};

use crate::{
    knowledge::SideView,
    model::{Class, Dir, Flood, Hex, Kind, Mode, Objective, Unit},
    planning::SUPPOSITIONS,
    rules::reactive::Board,
};

/// A unit of ours on the map, or a Reactive reinforcement at its hex of entry.
#[derive(Clone, Copy)]
pub struct Friend<'a> {
    pub unit: &'a Unit,
    pub at: Hex,
}

pub struct Enemy {
    pub at: Hex,
    pub kind: Kind,
    pub defence: f64,
    /// It is in sight, and not a ghost.
    pub is_live: bool,
}

impl Enemy {
    pub fn is_prey(&self) -> bool {
        matches!(self.kind, Kind::Artillery | Kind::Hq)
    }
}

pub struct Field<'a> {
    pub view: &'a SideView,
    /// Under the Reactive rules.
    board: Option<&'a Board<'a>>,
    pub friends: Vec<Friend<'a>>,
    pub enemies: Vec<Enemy>,
    /// The MP to a goal from every hex, worked out when first asked for.
    marches: RefCell<BTreeMap<March, Flood>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct March {
    goal: Hex,
    class: Class,
}

impl<'a> Field<'a> {
    pub fn new(view: &'a SideView, board: Option<&'a Board<'a>>) -> Self {
        let mut friends = Vec::new();
        for unit in &view.units {
            let entry = board.and_then(|board| board.entry(unit));
            if let Some(at) = unit.at().or(entry.map(|(at, _)| at)) {
                friends.push(Friend { unit, at });
            }
        }
        Self {
            view,
            board,
            friends,
            enemies: known_enemies(view),
            marches: RefCell::default(),
        }
    }

    /// The units that fight on the ground.
    pub fn troops(&self) -> impl Iterator<Item = Friend<'a>> {
        let friends = self.friends.iter().copied();
        friends.filter(|friend| friend.unit.kind().has_zoc())
    }

    pub fn is_free_to_move(&self, unit: &Unit) -> bool {
        match self.board {
            Some(board) => self.view.is_deploying || board.check_free(unit).is_ok(),
            None => self.view.is_deploying || (!unit.fixed && unit.profile.movement > 0),
        }
    }

    pub fn live_enemies(&self) -> impl Iterator<Item = &Enemy> {
        self.enemies.iter().filter(|enemy| enemy.is_live)
    }

    pub fn has_enemy_at(&self, hex: Hex) -> bool {
        self.live_enemies().any(|enemy| enemy.at == hex)
    }

    pub fn has_prey_at(&self, hex: Hex) -> bool {
        let mut enemies = self.enemies.iter();
        enemies.any(|enemy| enemy.at == hex && enemy.is_prey())
    }

    /// The known defence within so many hexes.
    pub fn enemy_strength_near(&self, hex: Hex, radius: u32) -> f64 {
        let enemies = self.enemies.iter();
        let near = enemies.filter(|enemy| enemy.at.distance(hex) <= radius);
        near.map(|enemy| enemy.defence).sum()
    }

    /// The hexes to the nearest known enemy, or `most` if that is less.
    pub fn clearance(&self, hex: Hex, most: u32) -> u32 {
        let distances = self.enemies.iter().map(|enemy| enemy.at.distance(hex));
        distances.fold(most, u32::min)
    }

    pub fn is_objective(&self, hex: Hex) -> bool {
        let mut objectives = self.view.setup.objectives.iter();
        objectives.any(|objective| objective.at == hex)
    }

    pub fn holds(&self, hex: Hex) -> bool {
        let objectives = self.view.setup.objectives.iter();
        let mut held = objectives.zip(&self.view.knowledge.scoreboard.holders);
        held.any(|(objective, &holder)| objective.at == hex && holder == Some(self.view.side))
    }

    /// What an objective has yet to pay. One without points may still matter to the story.
    pub fn worth(&self, objective: &Objective) -> f64 {
        let pay = f64::from(objective.each_turn) * f64::from(self.turns_left());
        (f64::from(objective.points) + pay).max(1.0)
    }

    /// This turn and those after it, up to the last in which ground can be fought for.
    pub fn turns_left(&self) -> u16 {
        let calendar = &self.view.setup.calendar;
        let mut turns = self.view.turn..=calendar.turns;
        let last = turns.rfind(|&turn| self.board.is_none() || !calendar.is_night(turn));
        last.map_or(1, |last| last - self.view.turn + 1)
    }

    /// What the terrain multiplies a defence by.
    pub fn cover(&self, hex: Hex) -> f64 {
        let setup = &self.view.setup;
        match self.board {
            Some(board) => 1.0 + f64::from(board.doubles_defence(hex)),
            None => {
                let row = setup.tables.terrain_at(&setup.map, hex);
                row.map_or(1.0, |row| f64::from(row.defence) / 100.0)
            }
        }
    }

    pub fn can_enter(&self, unit: &Unit, hex: Hex) -> bool {
        let map = &self.view.setup.map;
        let mut sides = map.neighbours(hex);
        !map.is_water(hex)
            && sides.any(|(dir, _)| self.cost_into(unit.profile.class, hex, dir).is_some())
    }

    /// The turns that a unit would need from a hex to a goal with no enemy in the way, if it can
    /// get there at all.
    pub fn turns_to(&self, unit: &Unit, from: Hex, goal: Hex) -> Option<f64> {
        let class = unit.profile.class;
        let mut marches = self.marches.borrow_mut();
        let flood = marches.entry(March { goal, class }).or_insert_with(|| {
            let terrain = &self.view.setup.map.terrain;
            let step = |hex, dir| self.cost_into(class, hex, dir);
            Flood::spread(terrain, [goal], Flood::NO_LIMIT, step, |_| false)
        });
        Some(f64::from(flood.cost(from)?) / f64::from(unit.profile.movement.max(1)))
    }

    /// The MP of the step into a hex over one of its sides.
    fn cost_into(&self, class: Class, hex: Hex, side: Dir) -> Option<u32> {
        let from = hex.step(side);
        let dir = side.opposite();
        match self.board {
            Some(board) => board.step_cost(from, dir),
            None => self.view.ground().step_cost(class, Mode::Normal, from, dir),
        }
    }
}

fn known_enemies(view: &SideView) -> Vec<Enemy> {
    let [_, likely, _] = &SUPPOSITIONS;
    let mut enemies = Vec::new();
    if view.shows_both_sides() {
        enemies.extend(view.opponents.iter().filter_map(|unit| enemy(unit, true)));
    } else {
        for contact in view.knowledge.contacts.values() {
            enemies.extend(enemy(&view.suppose(contact, likely), contact.is_live()));
        }
    }
    enemies
}

fn enemy(unit: &Unit, is_live: bool) -> Option<Enemy> {
    Some(Enemy {
        at: unit.at()?,
        kind: unit.kind(),
        defence: unit.profile.defence.as_f64() * f64::from(unit.strength) / 100.0,
        is_live,
    })
}
