//! Who is to go where, and how far each has to go. Every draft of a plan starts from the same
//! assignment.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    figures::Figures,
    going::March,
    stations::stations,
    survey::Survey,
    task::{Purpose, Task},
};
use crate::{
    ai::prizes::Aim,
    knowledge::SideView,
    model::{Class, Flood, Grid, Hex, Kind, Mode, Unit, UnitId},
};

/// The MP that a river with no crossing is counted as, by a task that has no engineers.
const NO_BRIDGE: u32 = 200;
/// The MP for each hex by which a unit leaves the ground that was searched for its way.
const OFF_THE_WAY: u32 = 4;
/// An objective is left a garrison while an enemy is within this many hexes.
const GARRISON_DISTANCE: u32 = 4;

/// A hex that it pays to stand in.
#[derive(Clone, Copy)]
pub struct Place {
    /// In victory points, for holding it at the end of this turn.
    pub worth: f32,
    pub is_ours: bool,
    pub is_unclaimed: bool,
}

#[derive(Clone, Copy)]
pub struct Post {
    pub task: usize,
    /// Its own hex on a line.
    pub station: Option<Hex>,
    /// Which of the searches leads it there.
    way: usize,
}

pub struct Assignment<'a> {
    pub survey: &'a Survey<'a>,
    /// With the splits, and all the orders that are not the staff's to change, in effect.
    pub view: &'a SideView,
    pub tasks: Vec<Task>,
    /// The units in play that are to be given orders.
    pub commanded: Vec<&'a Unit>,
    /// The troops among them, by hex.
    pub troops_at: BTreeMap<Hex, Vec<&'a Unit>>,
    /// Those that can fire, from the one with the least choice of target.
    pub guns: Vec<&'a Unit>,
    pub places: Grid<Option<Place>>,
    /// For each objective that has troops and an enemy near, the unit that must not leave it.
    pub garrisons: BTreeSet<UnitId>,
    /// Where troops would be with guns or an Hq that the enemy is driving back.
    pub rescues: BTreeSet<Hex>,
    /// The rest are by the index of the unit.
    pub figures: Vec<Figures>,
    posts: Vec<Option<Post>>,
    /// The hexes that it could get to this turn, across country.
    reach: Vec<Vec<Hex>>,
    ways: Vec<Flood>,
}

impl<'a> Assignment<'a> {
    pub fn new(
        survey: &'a Survey<'a>,
        view: &'a SideView,
        tasks: Vec<Task>,
        is_commanded: impl Fn(&Unit) -> bool,
    ) -> Self {
        let in_play = view.units.iter().filter(|unit| unit.is_in_play());
        let commanded: Vec<&Unit> = in_play.filter(|unit| is_commanded(unit)).collect();
        let mut reach = vec![Vec::new(); view.units.len()];
        let mut troops_at: BTreeMap<Hex, Vec<&Unit>> = BTreeMap::new();
        for &unit in &commanded {
            reach[unit.id.index()] = survey.router.reach(unit, Mode::Normal, 0);
            if let Some(at) = unit.at().filter(|_| unit.kind().has_zoc()) {
                troops_at.entry(at).or_default().push(unit);
            }
        }
        let mut guns = commanded.clone();
        guns.retain(|unit| unit.kind().can_fire());
        guns.sort_by_key(|gun| {
            (
                gun.firing_point().is_none(),
                gun.kind() == Kind::Air,
                gun.profile.range,
            )
        });
        let tables = &view.setup.tables;
        let mut assignment = Self {
            survey,
            view,
            places: places(survey, &tasks),
            garrisons: BTreeSet::new(),
            rescues: survey.hexes_for_a_rescue(),
            figures: view
                .units
                .iter()
                .map(|unit| Figures::of(unit, tables))
                .collect(),
            posts: vec![None; view.units.len()],
            reach,
            troops_at,
            guns,
            ways: Vec::new(),
            commanded,
            tasks,
        };
        for task in 0..assignment.tasks.len() {
            assignment.post_units(task);
        }
        assignment.garrisons = assignment.choose_garrisons();
        assignment
    }

    /// Those who have one goal and one class share a search.
    fn post_units(&mut self, index: usize) {
        let task = &self.tasks[index];
        let units = task.units.iter().map(|&id| self.view.unit(id));
        let units: Vec<(&Unit, Hex)> = units.filter_map(|unit| Some((unit, unit.at()?))).collect();
        let mut troops = units.clone();
        troops.retain(|(unit, _)| unit.kind().has_zoc());
        let stations = if task.is_strict && !task.is_offensive() {
            stations(self.survey, task, &troops)
        } else {
            BTreeMap::new()
        };
        let mut parties: BTreeMap<(Option<Hex>, Class), Vec<(UnitId, Hex)>> = BTreeMap::new();
        for (unit, at) in units {
            let key = (stations.get(&unit.id).copied(), unit.profile.class);
            parties.entry(key).or_default().push((unit.id, at));
        }
        for ((station, class), party) in parties {
            let goals = station.map_or_else(|| task.hexes.clone(), |hex| vec![hex]);
            let starts: BTreeSet<Hex> = party.iter().map(|&(_, at)| at).collect();
            let way = self.ways.len();
            self.ways.push(self.search(task, &goals, class, &starts));
            for (id, _) in party {
                self.posts[id.index()] = Some(Post {
                    task: index,
                    station,
                    way,
                });
            }
        }
    }

    /// Vehicles that cannot get there go as far as they can along the infantry's way.
    fn search(&self, task: &Task, goals: &[Hex], class: Class, starts: &BTreeSet<Hex>) -> Flood {
        let survey = self.survey;
        let to_bridge = if (task.is_strict || task.is_offensive()) && self.has_engineers(task) {
            survey.weights.worth_bridging as u32
        } else {
            NO_BRIDGE
        };
        let hindrance = if task.is_strict {
            &survey.hindrance_under_intent
        } else {
            &survey.hindrance
        };
        let search = |class| {
            let march = March {
                class,
                hindrance,
                to_bridge,
            };
            let units_in = |hex| u32::from(starts.contains(&hex));
            survey
                .going
                .ways_to(goals, march, starts.len() as u32, units_in)
        };
        let way = search(class);
        if class.is_vehicle() && starts.iter().all(|&at| way.cost(at).is_none()) {
            return search(Class::Foot);
        }
        way
    }

    fn has_engineers(&self, task: &Task) -> bool {
        let mut units = task.units.iter();
        units.any(|&id| self.view.unit(id).kind() == Kind::Engineer)
    }

    /// Of the troops on such an objective: one whose task it is, and else the weakest in attack.
    fn choose_garrisons(&self) -> BTreeSet<UnitId> {
        let mut garrisons: BTreeMap<Hex, (f32, UnitId)> = BTreeMap::new();
        for (unit, at) in self.view.on_map() {
            let is_leaving = self
                .task(unit)
                .is_some_and(|task| task.purpose == Purpose::FallBack);
            if !unit.kind().has_zoc()
                || is_leaving
                || self.places[at].is_none()
                || self.survey.clearance[at] > GARRISON_DISTANCE
            {
                continue;
            }
            let figures = self.figures[unit.id.index()];
            let is_its_task = self.task(unit).is_some_and(|task| task.hexes == [at]);
            let fitness = f32::from(is_its_task) + 1.0 / (1.0 + figures.attack);
            let garrison = garrisons.entry(at).or_insert((fitness, unit.id));
            if fitness > garrison.0 {
                *garrison = (fitness, unit.id);
            }
        }
        garrisons.into_values().map(|(_, id)| id).collect()
    }

    pub fn post(&self, unit: &Unit) -> Option<Post> {
        self.posts[unit.id.index()]
    }

    pub fn task(&self, unit: &Unit) -> Option<&Task> {
        Some(&self.tasks[self.post(unit)?.task])
    }

    pub fn reach(&self, unit: &Unit) -> &[Hex] {
        &self.reach[unit.id.index()]
    }

    /// The MP from a hex to a unit's station or task. It is `None` if the unit has no way there.
    pub fn mp_to_go(&self, unit: &Unit, from: Hex) -> Option<u32> {
        let way = &self.ways[self.post(unit)?.way];
        way.cost(from).or_else(|| {
            let at = self.view.unit(unit.id).at()?;
            Some(way.cost(at)? + OFF_THE_WAY * at.distance(from))
        })
    }

    pub fn turns_to_go(&self, unit: &Unit, from: Hex) -> Option<f32> {
        Some(self.mp_to_go(unit, from)? as f32 / f32::from(unit.profile.movement.max(1)))
    }

    /// Whether going from one hex to another brings a unit nearer to its task.
    pub fn is_onward(&self, unit: &Unit, from: Hex, to: Hex) -> bool {
        self.mp_to_go(unit, to) < self.mp_to_go(unit, from)
    }

    /// Whether it could get to its task without a bridge that nobody can build.
    pub fn has_a_way(&self, unit: &Unit) -> bool {
        let is_unbridged = |&[from, to]: &[Hex; 2]| {
            from.dir_to(to)
                .is_some_and(|dir| self.survey.going.is_unbridged(from, dir))
        };
        let has_engineers = self.task(unit).is_some_and(|task| self.has_engineers(task));
        self.way_of(unit)
            .is_some_and(|way| has_engineers || !way.array_windows().any(is_unbridged))
    }

    /// The hexes of a unit's way to its task, from where it is.
    pub fn way_of(&self, unit: &Unit) -> Option<Vec<Hex>> {
        let mut way = self.ways[self.post(unit)?.way].path_to(unit.at()?)?;
        way.reverse();
        Some(way)
    }
}

/// The prizes, and whatever a player has told a formation to take.
fn places(survey: &Survey, tasks: &[Task]) -> Grid<Option<Place>> {
    let view = survey.view;
    let mut places = view.setup.map.terrain.filled(None);
    for prize in survey.prizes.iter().filter(|prize| prize.aim != Aim::Exit) {
        places[prize.at] = Some(Place {
            worth: prize.worth_now(survey.finality()),
            is_ours: prize.holder == Some(view.side),
            is_unclaimed: prize.holder.is_none(),
        });
    }
    for task in tasks
        .iter()
        .filter(|task| task.is_strict && task.purpose == Purpose::Take)
    {
        let known = places[task.place()].map_or(0.0, |place| place.worth);
        places[task.place()] = Some(Place {
            worth: known.max(task.worth * survey.finality()),
            is_ours: false,
            is_unclaimed: false,
        });
    }
    places
}
