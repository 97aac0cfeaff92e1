//! What the enemy is supposed to do.

use std::collections::BTreeMap;

use super::imagine::ImaginedWorld;
use crate::{
    ai::lookups::{defence_percent, height_factor, objectives_not_held, trench_factor},
    knowledge::ContactId,
    model::{Class, Flood, Ground, Hex, Intensity, Mode, Order, Plan, Route, Unit},
};

/// An enemy that is not told to attacks only with this much more power than it meets.
const ODDS_TO_ATTACK: f64 = 1.6;
/// An enemy that is more MP than this from its goal stays where it is, which bounds the search.
const LONGEST_MARCH: u32 = 80;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Guess {
    /// It stays where it is, and its guns fire on what is near.
    #[default]
    Holds,
    /// It makes for the ground that it would score by, and attacks where it has the odds.
    Advances,
    /// It closes with our nearest units, and attacks where it has the odds.
    Strikes,
    /// These contacts fight their way to these hexes, and the rest hold.
    Sketch(BTreeMap<ContactId, Hex>),
}

impl Guess {
    pub(super) fn plan(&self, world: &ImaginedWorld) -> Plan {
        let planner = EnemyPlanner::new(self, world);
        let mut plan = Plan::default();
        for (unit, at) in world.on_map(world.side.enemy()) {
            let order = match self.sketched_goal(world, unit) {
                Some(goal) => planner.fight_towards(unit, at, goal),
                None => planner.own_choice(unit, at),
            };
            if let Some(order) = order {
                plan.orders.insert(unit.id, order);
            }
        }
        plan
    }

    fn sketched_goal(&self, world: &ImaginedWorld, unit: &Unit) -> Option<Hex> {
        match self {
            Self::Sketch(goals) => goals.get(&world.contact_of[&unit.id]).copied(),
            Self::Holds | Self::Advances | Self::Strikes => None,
        }
    }
}

/// A simple commander for the imagined enemy.
struct EnemyPlanner<'a> {
    ground: Ground<'a>,
    /// Of each hex that we hold.
    defence: BTreeMap<Hex, f64>,
    /// Against each of those that the enemy touches, if all who touch it attack.
    odds: BTreeMap<Hex, f64>,
    /// To the nearest goal, if it has any.
    ways: Option<Flood>,
}

impl<'a> EnemyPlanner<'a> {
    fn new(guess: &Guess, world: &'a ImaginedWorld) -> Self {
        let setup = &world.position.setup;
        let situation = world.position.situation();
        let ground = Ground::new(setup, &situation.features);
        let defence = our_defence(world);
        let goals: Vec<Hex> = match guess {
            Guess::Advances => places_wanted(world),
            Guess::Strikes => defence.keys().copied().collect(),
            Guess::Holds | Guess::Sketch(_) => Vec::new(),
        };
        Self {
            ground,
            odds: odds_against_us(world, ground, &defence),
            defence,
            ways: (!goals.is_empty()).then(|| ways_to(ground, &goals, Class::Foot)),
        }
    }

    fn fight_towards(&self, unit: &Unit, at: Hex, goal: Hex) -> Option<Order> {
        let touches_goal = self.ground.open_neighbours(at).any(|hex| hex == goal);
        if touches_goal && unit.kind().has_zoc() && self.defence.contains_key(&goal) {
            return Some(assault(goal));
        }
        let ways = ways_to(self.ground, &[goal], unit.profile.class);
        march(self.ground, unit, at, &ways)
    }

    fn own_choice(&self, unit: &Unit, at: Hex) -> Option<Order> {
        if unit.kind().can_fire() {
            let held = self.defence.keys().copied();
            let target = self.weakest(held.filter(|&hex| unit.has_in_range(hex)))?;
            return Some(Order::Fire { target });
        }
        if !unit.kind().has_zoc() {
            return None;
        }
        let ways = self.ways.as_ref()?;
        let neighbours = self.ground.open_neighbours(at);
        match self.weakest(neighbours.filter(|hex| self.odds.contains_key(hex))) {
            Some(target) if self.odds_against(target) >= ODDS_TO_ATTACK => Some(assault(target)),
            Some(_) => None,
            None => march(self.ground, unit, at, ways),
        }
    }

    fn odds_against(&self, hex: Hex) -> f64 {
        self.odds.get(&hex).copied().unwrap_or(0.0)
    }

    fn weakest(&self, hexes: impl Iterator<Item = Hex>) -> Option<Hex> {
        hexes.max_by(|&one, &other| self.odds_against(one).total_cmp(&self.odds_against(other)))
    }
}

/// The objectives that the enemy lacks, its goals in the terms, and its exits that pay.
fn places_wanted(world: &ImaginedWorld) -> Vec<Hex> {
    let setup = &world.position.setup;
    let enemy = world.side.enemy();
    let scoreboard = &world.position.situation().scoreboard;
    let mut places: Vec<Hex> = objectives_not_held(setup, scoreboard, enemy).collect();
    for goal in setup.terms.iter().flat_map(|term| &term.goals) {
        if goal.side == enemy {
            places.push(goal.at);
        }
    }
    for exit in &setup.sides[enemy].exits {
        if exit.points > 0 {
            places.extend(&exit.at);
        }
    }
    places
}

fn our_defence(world: &ImaginedWorld) -> BTreeMap<Hex, f64> {
    let setup = &world.position.setup;
    let tables = &setup.tables;
    let mut defence = BTreeMap::new();
    for (unit, at) in world.on_map(world.side) {
        let terrain = f64::from(defence_percent(setup, at)) / 100.0;
        let shelter = terrain * f64::from(height_factor(setup, at)) * trench_factor(unit, tables);
        *defence.entry(at).or_default() += unit.defence_power(tables).as_f64() * shelter;
    }
    defence
}

fn odds_against_us(
    world: &ImaginedWorld,
    ground: Ground,
    defence: &BTreeMap<Hex, f64>,
) -> BTreeMap<Hex, f64> {
    let mut odds = BTreeMap::new();
    for (unit, at) in world.on_map(world.side.enemy()) {
        if !unit.kind().has_zoc() {
            continue;
        }
        for hex in ground.open_neighbours(at) {
            if let Some(defence) = defence.get(&hex)
                && !ground.map.is_water(hex)
            {
                let attack = unit.attack_power(ground.tables).as_f64();
                *odds.entry(hex).or_default() += attack / defence.max(f64::EPSILON);
            }
        }
    }
    odds
}

fn assault(target: Hex) -> Order {
    Order::Attack {
        target,
        intensity: Intensity::Assault,
        advance: true,
    }
}

fn ways_to(ground: Ground, goals: &[Hex], class: Class) -> Flood {
    Flood::spread(
        &ground.map.terrain,
        goals.iter().copied(),
        LONGEST_MARCH,
        |hex, dir| ground.step_cost(class, Mode::Normal, hex, dir),
        |_| false,
    )
}

/// As much of the way to the nearest goal as the unit can use.
fn march(ground: Ground, unit: &Unit, at: Hex, ways: &Flood) -> Option<Order> {
    let way_back = ways.path_to(at)?;
    let mut path = Vec::new();
    for &[to, from] in way_back.array_windows().rev() {
        let step = |dir| ground.step_cost(unit.profile.class, Mode::Normal, from, dir);
        if from.dir_to(to).and_then(step).is_none() {
            break;
        }
        path.push(to);
    }
    let route = Route {
        path,
        mode: Mode::Attack,
        ..Route::default()
    };
    Order::Move(route).in_effect()
}
