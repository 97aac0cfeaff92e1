//! When a side's units will get where, if the enemy stands still and every Hq is prompt.
//!
//! It plays the resolver's own slices, on the ground and the enemy as the side knows them.

use std::collections::BTreeMap;

use super::Router;
use crate::{
    knowledge::SideView,
    model::{Delay, Grid, Ground, Halt, Hex, Order, Points, Setup, Side, Unit, UnitId},
    rules::{Leg, Pace, Proposal, SliceWorld, play_slice},
};

/// Arrival times further off than this are too uncertain to show.
const TURNS_AHEAD: u16 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct March {
    /// For each hex of the path that it reaches, the slices from the start of this turn.
    pub arrivals: Vec<u32>,
    /// The first full hex that holds it up this turn.
    pub jam: Option<Hex>,
    /// The slices that it loses to traffic this turn.
    pub held_for: u16,
}

pub type Forecast = BTreeMap<UnitId, March>;

impl SideView {
    /// Plays the routes that the units now have against each other.
    pub fn forecast(&self) -> Forecast {
        let movers: Vec<UnitId> = self
            .on_map()
            .filter(|(unit, _)| unit.route().is_some())
            .map(|(unit, _)| unit.id)
            .collect();
        let mut world = KnownWorld::new(self);
        for _ in 0..TURNS_AHEAD {
            world.play_turn(&movers);
        }
        let mut forecast = Forecast::new();
        for id in movers {
            let march = std::mem::take(&mut world.progress[id.index()].march);
            forecast.insert(id, march);
        }
        forecast
    }
}

/// How far one unit has got.
#[derive(Clone, Default)]
struct Progress {
    pace: Pace,
    /// `None` once its route has ended.
    next_leg: Option<Leg>,
    march: March,
}

/// A side's units on the move, among the enemies that it knows of.
struct KnownWorld<'a> {
    view: &'a SideView,
    router: Router<'a>,
    load: Grid<Points>,
    /// By the index of the unit.
    progress: Vec<Progress>,
    /// The units that leave the map at the end of this slice, each with its exit.
    exiting: Vec<(UnitId, Hex)>,
    turns_played: u16,
    /// The slices since the start of the first turn.
    now: u32,
}

impl<'a> KnownWorld<'a> {
    fn new(view: &'a SideView) -> Self {
        let mut load = view.setup.map.terrain.filled(Points(0));
        let mut progress = vec![Progress::default(); view.units.len()];
        let mut exiting = Vec::new();
        for (unit, at) in view.on_map() {
            load[at].0 += unit.profile.size.0;
            if matches!(unit.order, Some(Order::Exit)) {
                exiting.push((unit.id, at));
            }
            if let Some(route) = unit.route() {
                let delay = view.known_delay(unit, route.wait);
                progress[unit.id.index()] = Progress {
                    pace: Pace::new(delay, unit.allowance(&view.setup.tables)),
                    next_leg: Leg::along(route, 0, at),
                    march: March::default(),
                };
            }
        }
        Self {
            view,
            router: Router::new(view),
            load,
            progress,
            exiting,
            turns_played: 0,
            now: 0,
        }
    }

    fn play_turn(&mut self, movers: &[UnitId]) {
        let mut under_way = movers.to_vec();
        for slice in 1..=self.view.setup.calendar.slices {
            under_way.retain(|&id| self.next_leg(id).is_some());
            self.now += 1;
            // What comes of contact cannot be foreseen, so the march ends as the unit gets there.
            for step in play_slice(self, &under_way, slice).stopped {
                self.progress[step.unit.index()]
                    .march
                    .arrivals
                    .push(self.now);
                self.halt(step.unit, Halt::Contact);
            }
            for (id, at) in self.exiting.drain(..) {
                self.load[at].0 -= self.view.unit(id).profile.size.0;
            }
        }
        for &id in movers {
            let pace = self.pace_mut(id);
            *pace = Pace::new(Delay::default(), pace.allowance);
        }
        self.turns_played += 1;
    }
}

impl SliceWorld for KnownWorld<'_> {
    fn setup(&self) -> &Setup {
        &self.view.setup
    }

    fn unit(&self, id: UnitId) -> &Unit {
        &self.view.units[id.index()]
    }

    fn ground(&self) -> Ground<'_> {
        self.view.ground()
    }

    fn pace_mut(&mut self, id: UnitId) -> &mut Pace {
        &mut self.progress[id.index()].pace
    }

    fn next_leg(&self, id: UnitId) -> Option<Leg> {
        self.progress[id.index()].next_leg
    }

    fn cost_of(&self, unit: &Unit, leg: Leg) -> Option<u32> {
        let dir = leg.from.dir_to(leg.to)?;
        self.router.step_cost(unit, leg.mode, leg.from, dir)
    }

    fn in_known_enemy_zoc(&self, _: Side, hex: Hex) -> bool {
        self.router.in_enemy_zoc(hex)
    }

    fn holder(&self, hex: Hex) -> Option<Side> {
        if self.router.holds_enemy(hex) {
            Some(self.view.side.enemy())
        } else if self.load[hex] > Points(0) {
            Some(self.view.side)
        } else {
            None
        }
    }

    fn load(&self, hex: Hex) -> Points {
        self.load[hex]
    }

    /// The resolver draws lots, which no side can know beforehand.
    fn tie_break(&self, id: UnitId) -> u64 {
        id.index() as u64
    }

    fn halt(&mut self, id: UnitId, _: Halt) {
        self.progress[id.index()].next_leg = None;
    }

    fn give_way(&mut self, step: Proposal, _: u16) {
        if self.turns_played == 0 {
            let march = &mut self.progress[step.unit.index()].march;
            march.jam.get_or_insert(step.to);
            march.held_for += 1;
        }
    }

    fn take_step(&mut self, step: Proposal) {
        let unit = &self.view.units[step.unit.index()];
        self.load[step.from].0 -= unit.profile.size.0;
        self.load[step.to].0 += unit.profile.size.0;
        let progress = &mut self.progress[step.unit.index()];
        progress.march.arrivals.push(self.now);
        let steps_taken = progress.march.arrivals.len();
        progress.next_leg = unit
            .route()
            .and_then(|route| Leg::along(route, steps_taken, step.to));
        let exits = progress.next_leg.is_none() && unit.route().is_some_and(|route| route.exit);
        if self.router.is_dangerous(step.to) {
            self.halt(step.unit, Halt::Mines);
        } else if exits {
            self.exiting.push((step.unit, step.to));
        }
    }
}
