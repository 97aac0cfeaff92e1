//! What the computer makes of its view before it plans: the enemy, the dangers, and who is to go where.

use std::collections::BTreeMap;

use super::expectations::Expectations;
use crate::{
    ai::{
        rehearsal::is_believed,
        skills::Skills,
        tasks::{self, Task, turns_left},
    },
    knowledge::SideView,
    model::{Class, Dir, Feature, Flood, Grid, Hex, Kind, Mode, Unit, UnitId, Way},
    planning::{Router, SUPPOSITIONS},
};

/// The share of a ghost that is reckoned with.
const GHOST_CERTAINTY: f32 = 0.7;
/// The fire that goes with an attack, as a share of it, and at most in typical units.
const UNSEEN_FIRE: f32 = 0.4;
const MOST_UNSEEN_FIRE: f32 = 1.8;
/// The MP that a typical unit in the way is reckoned at.
const TOLL: f32 = 4.0;
/// The MP that a river is reckoned at by a side that has engineers.
const BRIDGING: u32 = 16;
/// Guns would rather follow an attack than a defence that is this many hexes nearer.
const PULL_OF_AN_ATTACK: u32 = 5;
/// The share of an objective's points that it is worth with the whole game to go.
const EARLY_WORTH: f32 = 0.35;

const FAR: u32 = 9;

pub struct Assessment<'a> {
    pub view: &'a SideView,
    pub router: Router<'a>,
    /// The units in play that are to be given orders.
    pub free: Vec<&'a Unit>,
    pub issues_stores: bool,
    pub skills: Skills,
    pub expectations: Expectations,
    /// The enemies in sight, at their likeliest.
    pub foes: BTreeMap<Hex, Vec<Unit>>,
    /// The attack that could fall on each hex next turn.
    pub threat: Grid<f32>,
    /// The hexes to the nearest enemy that is seen or suspected, up to `FAR`.
    pub clearance: Grid<u32>,
    pub has_supply: Grid<bool>,
    /// The MP that the enemy in and beside each hex is reckoned to add to a march through it.
    pub tolls: Grid<u32>,
    pub tasks: Vec<Task>,
    /// For each task and class, the MP from every hex.
    ways: Vec<[Flood; 3]>,
    pub task_of: BTreeMap<UnitId, usize>,
    pub reach: BTreeMap<UnitId, Vec<Hex>>,
}

pub fn attack(unit: &Unit, view: &SideView) -> f32 {
    unit.attack_power(&view.setup.tables).as_f64() as f32
}

pub fn defence(unit: &Unit, view: &SideView) -> f32 {
    unit.defence_power(&view.setup.tables).as_f64() as f32
}

fn power(unit: &Unit, view: &SideView) -> f32 {
    attack(unit, view).midpoint(defence(unit, view))
}

pub fn size(unit: &Unit) -> f32 {
    unit.profile.size.as_f64() as f32
}

impl<'a> Assessment<'a> {
    pub fn new(view: &'a SideView, units: &[UnitId], issues_stores: bool, skills: Skills) -> Self {
        let (terrain, router) = (&view.setup.map.terrain, Router::new(view));
        let (mut foes, mut believed, mut threat) = (
            BTreeMap::<_, Vec<_>>::new(),
            Vec::new(),
            terrain.filled(0.0),
        );
        let mut obstacles = terrain.filled(0.0);
        for contact in view
            .knowledge
            .contacts
            .values()
            .filter(|contact| is_believed(contact, view))
        {
            let (unit, certainty) = (
                view.suppose(contact, &SUPPOSITIONS[1]),
                if contact.is_live() {
                    1.0
                } else {
                    GHOST_CERTAINTY
                },
            );
            let cover = f32::from(view.setup.tables.terrain[&terrain[contact.at]].defence) / 100.0
                * if unit.dug_in { 1.5 } else { 1.0 };
            believed.push((
                contact.at,
                power(&unit, view) * certainty * cover.midpoint(1.0),
            ));
            obstacles[contact.at] += defence(&unit, view) * cover * certainty;
            let (blow, falloff) = (attack(&unit, view) * certainty, [1.0, 1.0, 0.3, 0.2, 0.1]);
            for hex in terrain
                .within(contact.at, 4)
                .filter(|_| unit.kind().has_zoc())
            {
                threat[hex] += blow * falloff[hex.distance(contact.at) as usize];
            }
            if contact.is_live() {
                foes.entry(contact.at).or_default().push(unit);
            }
        }
        let troops: Vec<f32> = view
            .on_map()
            .filter(|(unit, _)| unit.kind().has_zoc())
            .map(|(unit, _)| power(unit, view))
            .collect();
        let typical = (troops.iter().sum::<f32>() / troops.len().max(1) as f32).max(1.0);
        let tasks = tasks::tasks(view, &believed, typical, skills);

        let tolls = Grid::from_fn(terrain.width(), terrain.height(), |hex| {
            (TOLL * obstacles[hex] / typical).min(30.0) as u32 + u32::from(router.in_enemy_zoc(hex))
        });
        // Guns and aircraft are seldom seen, and come in wherever there is a fight.
        terrain.hexes().for_each(|hex| {
            threat[hex] += (UNSEEN_FIRE * threat[hex]).min(MOST_UNSEEN_FIRE * typical)
        });
        let suspected = tasks
            .iter()
            .filter(|task| !task.is_ours && view.setup.fog)
            .map(|task| task.at);
        let dangers = Flood::spread(
            terrain,
            believed.iter().map(|&(at, _)| at).chain(suspected),
            FAR,
            |_, _| Some(1),
            |_| false,
        );
        let free: Vec<&Unit> = units
            .iter()
            .map(|&id| view.unit(id))
            .filter(|unit| unit.is_in_play())
            .collect();
        let costs = [Class::Foot, Class::Wheeled, Class::Tracked]
            .map(|class| inward_costs(view, class, BRIDGING, &tolls));
        let way_to = |at: Hex, costs: &Grid<[Option<u32>; 6]>| {
            Flood::spread(
                terrain,
                [at],
                u32::MAX - 1,
                |hex, dir| costs[hex][dir as usize],
                |_| false,
            )
        };
        let mut situation = Self {
            view,
            reach: free
                .iter()
                .map(|unit| (unit.id, router.reach(unit, Mode::Normal, 0)))
                .collect(),
            has_supply: ground_in_supply(view, &router),
            router,
            free,
            issues_stores,
            skills,
            expectations: Expectations::new(&view.setup),
            foes,
            threat,
            clearance: Grid::from_fn(terrain.width(), terrain.height(), |hex| {
                dangers.cost(hex).unwrap_or(FAR)
            }),
            ways: tasks
                .iter()
                .map(|task| costs.each_ref().map(|costs| way_to(task.at, costs)))
                .collect(),
            tasks,
            tolls,
            task_of: BTreeMap::new(),
        };
        situation.allot();
        situation
    }

    /// Troops are shared out by need. Guns, staffs and engineers follow the troops of their own formation, or the nearest.
    fn allot(&mut self) {
        let view = self.view;
        let (troops, followers): (Vec<_>, Vec<_>) = view.on_map().partition(|(unit, _)| {
            unit.kind().has_zoc()
                && !(unit.kind() == Kind::Engineer && self.tasks.iter().any(|task| !task.is_ours))
        });
        let marches = troops.iter().map(|&(unit, at)| {
            (
                power(unit, view),
                (0..self.tasks.len())
                    .map(|task| self.turns_to(task, unit, at))
                    .collect(),
            )
        });
        let given = tasks::allot(&self.tasks, &marches.collect::<Vec<_>>(), turns_left(view));
        self.task_of = troops
            .iter()
            .zip(given)
            .filter_map(|((unit, _), task)| Some((unit.id, task?)))
            .collect();
        for (unit, at) in followers {
            let leaders = troops
                .iter()
                .filter_map(|&(other, there)| Some((other, there, *self.task_of.get(&other.id)?)));
            let leader = leaders.min_by_key(|&(other, there, task)| {
                there.distance(at)
                    + if other.formation() == unit.formation() {
                        0
                    } else {
                        4
                    }
                    + self.clearance[self.tasks[task].at]
                    + PULL_OF_AN_ATTACK * u32::from(self.tasks[task].is_ours)
            });
            let nearest =
                || (0..self.tasks.len()).min_by_key(|&task| self.tasks[task].at.distance(at));
            let task = leader.map(|(.., task)| task).or_else(nearest);
            self.task_of.extend(task.map(|task| (unit.id, task)));
        }
    }

    pub fn mp_to(&self, task: usize, unit: &Unit, from: Hex) -> Option<u32> {
        // What bars the goal itself has to be fought for by any way, and makes it no further off.
        let toll = self.tolls[self.tasks[task].at];
        self.ways[task][unit.profile.class as usize]
            .cost(from)
            .map(|mp| mp.saturating_sub(toll))
    }

    pub fn turns_to(&self, task: usize, unit: &Unit, from: Hex) -> Option<f32> {
        let mp = self
            .mp_to(task, unit, from)
            .filter(|&mp| mp == 0 || unit.profile.movement > 0)?;
        Some(mp as f32 / f32::from(unit.profile.movement.max(1)))
    }

    /// What the ground of a hex multiplies our defence by.
    pub fn shelter(&self, hex: Hex) -> f32 {
        let (setup, is_fort) = (
            &self.view.setup,
            self.view.ground().has(Feature::Fort(hex, self.view.side)),
        );
        let fort = if is_fort {
            setup.tables.combat.fort
        } else {
            100
        };
        f32::from(setup.tables.terrain[&setup.map.terrain[hex]].defence) * f32::from(fort)
            / 10_000.0
    }

    /// The share of an objective's points that holding it now is worth: all of them only at the end.
    pub fn finality(&self) -> f32 {
        EARLY_WORTH + (1.0 - EARLY_WORTH) / turns_left(self.view)
    }

    pub fn task_at(&self, hex: Hex) -> Option<&Task> {
        self.tasks.iter().find(|task| task.at == hex)
    }
}

/// For each hex and side, the MP of the step into the hex over that side, for searching outwards from a goal.
pub fn inward_costs(
    view: &SideView,
    class: Class,
    bridging: u32,
    tolls: &Grid<u32>,
) -> Grid<[Option<u32>; 6]> {
    let (ground, map) = (view.ground(), &view.setup.map);
    let can_bridge = view.on_map().any(|(unit, _)| unit.kind() == Kind::Engineer);
    Grid::from_fn(map.terrain.width(), map.terrain.height(), |hex| {
        let mines = if ground.has(Feature::Mines(hex, view.side.enemy())) {
            6
        } else {
            0
        };
        Dir::ALL.map(|dir| {
            let is_bridgeable = can_bridge
                && map.has(Way::River, hex, dir)
                && !ground.is_open(hex, dir)
                && !map.is_water(hex)
                && !map.is_water(hex.step(dir));
            let going = ground.step_cost(class, Mode::Normal, hex.step(dir), dir.opposite());
            going
                .or(is_bridgeable.then_some(bridging))
                .map(|cost| cost + mines + tolls[hex])
        })
    })
}

/// Where supply could get to past the enemies in sight.
fn ground_in_supply(view: &SideView, router: &Router) -> Grid<bool> {
    let (terrain, sources, ground) = (
        &view.setup.map.terrain,
        &view.setup.sides[view.side].sources,
        view.ground(),
    );
    let mut is_held = terrain.filled(false);
    view.on_map().for_each(|(_, at)| is_held[at] = true);
    let is_open = |hex| !router.holds_enemy(hex) && (is_held[hex] || !router.in_enemy_zoc(hex));
    let step = |hex: Hex, dir| {
        (is_open(hex) && ground.is_open(hex, dir) && !ground.map.is_water(hex.step(dir)))
            .then_some(1)
    };
    let flood = Flood::spread(terrain, sources.iter().copied(), u32::MAX - 1, step, |_| {
        false
    });
    Grid::from_fn(terrain.width(), terrain.height(), |hex| {
        sources.is_empty() || flood.cost(hex).is_some()
    })
}
