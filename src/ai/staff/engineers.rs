//! Engineers: bridging the way forward, blowing the enemy's, and lifting mines.

use super::{drafting::Staff, reasons::Reason};
use crate::{
    ai::{lookups::is_last_turn, ranking::best},
    model::{Dir, Edge, Feature, Hex, Kind, Mode, Order, Route, Unit, Way, Work},
};

/// A friend or a place to keep within this many hexes of a bridge's far end needs the bridge.
const BRIDGEHEAD_RADIUS: u32 = 3;
/// So does an attack on a place within this many.
const ATTACK_RADIUS: u32 = 6;
/// An enemy within this many threatens to cross.
const ALARM_RADIUS: u32 = 6;

/// A work, and the hex that it is done from.
#[derive(Clone, Copy)]
struct Job {
    work: Work,
    from: Hex,
}

impl<'a> Staff<'a> {
    /// Those with no such work are left to fight as infantry. No work is finished in time to matter
    /// on the last turn.
    pub fn set_engineers_to_work(&mut self) {
        for unit in self.free_units(|unit| unit.kind() == Kind::Engineer) {
            let Some(at) = unit.at().filter(|&at| !self.view.setup.map.is_water(at)) else {
                continue;
            };
            if !unit.pontoons.is_empty() {
                self.assign(unit, self.resting(unit), Reason::TendsPontoon);
            } else if !is_last_turn(self.view)
                && let Some(job) = self.job_for(unit, at)
            {
                self.set_to_work(unit, at, job);
            }
        }
    }

    fn job_for(&self, unit: &Unit, at: Hex) -> Option<Job> {
        self.bridge_to_blow(unit, at)
            .or_else(|| self.mines_to_lift(unit, at))
            .or_else(|| self.river_to_span(unit))
    }

    fn set_to_work(&mut self, unit: &'a Unit, at: Hex, job: Job) {
        let reason = Reason::Works(job.work);
        if job.from == at {
            let order = Order::Work(job.work);
            if self.view.check_order(unit, &order).is_ok() {
                self.assign(unit, Some(order), reason);
            }
        } else if !self.assignment.garrisons.contains(&unit.id)
            && let Some(route) = self.safe_route_towards(unit, at, job.from)
        {
            self.assign(unit, Some(Order::Move(route)), Reason::GoesToWork(job.work));
        }
    }

    /// The bridge in reach that the enemy most threatens to cross.
    fn bridge_to_blow(&self, unit: &Unit, at: Hex) -> Option<Job> {
        let is_attacking = self
            .assignment
            .task(unit)
            .is_some_and(|task| task.is_strict && task.is_offensive());
        if is_attacking || !self.survey.skills.is_trained {
            return None;
        }
        let ground = self.view.ground();
        let threat = &self.survey.threats.attack_on;
        let mut bridges = Vec::new();
        for &near in self.assignment.reach(unit).iter().chain([&at]) {
            for dir in ground.map.sides(Way::River, near).iter() {
                let far = near.step(dir);
                if ground.map.contains(far)
                    && ground.has(Feature::Bridge(Edge::new(near, dir)))
                    && self.is_threatened_from(near, far)
                    && !self.needs_far_bank(near, far)
                {
                    let job = Job {
                        work: Work::Demolish(dir),
                        from: near,
                    };
                    let remoteness = (1 + at.distance(near)).pow(2) as f32;
                    bridges.push(((1.0 + threat[far]) / remoteness, job));
                }
            }
        }
        best(bridges).map(|(_, job)| job)
    }

    fn is_threatened_from(&self, near: Hex, far: Hex) -> bool {
        let survey = self.survey;
        let enemies = survey.threats.near(far, ALARM_RADIUS);
        let threat: f32 = enemies.map(|(stack, share)| stack.attack * share).sum();
        survey.front.is_ours(near)
            && survey.front.distance(far) < survey.front.distance(near)
            && threat > self.weights.threat_to_blow_a_bridge * survey.typical.attack
    }

    /// Whether we have anyone, or want anything, beyond a bridge.
    fn needs_far_bank(&self, near: Hex, far: Hex) -> bool {
        let is_beyond = |hex: Hex, radius| {
            hex.distance(far) < hex.distance(near) && hex.distance(far) <= radius
        };
        let mut bridgehead = self.view.setup.map.terrain.within(far, BRIDGEHEAD_RADIUS);
        let is_ours = |hex: Hex| {
            self.survey.our_load[hex].0 > 0
                || self.assignment.places[hex].is_some_and(|place| place.is_ours)
        };
        let mut attacks = self
            .assignment
            .tasks
            .iter()
            .filter(|task| task.is_offensive());
        bridgehead.any(|hex| is_beyond(hex, BRIDGEHEAD_RADIUS) && is_ours(hex))
            || attacks.any(|task| is_beyond(task.place(), ATTACK_RADIUS))
    }

    /// Those beside it, or else the first on its way.
    fn mines_to_lift(&self, unit: &Unit, at: Hex) -> Option<Job> {
        let is_clear_of_enemy =
            |hex| self.survey.is_mined(hex) && !self.survey.router.holds_enemy(hex);
        if let Some(mined) = self
            .view
            .setup
            .map
            .terrain
            .within(at, 1)
            .find(|&hex| is_clear_of_enemy(hex))
        {
            return Some(Job {
                work: Work::Breach(mined),
                from: at,
            });
        }
        let way = self.assignment.way_of(unit)?;
        let &[from, mined] = way
            .array_windows()
            .find(|&&[_, to]| is_clear_of_enemy(to))?;
        Some(Job {
            work: Work::Breach(mined),
            from,
        })
    }

    /// The first river with no crossing on its way.
    fn river_to_span(&self, unit: &Unit) -> Option<Job> {
        let way = self.assignment.way_of(unit)?;
        let mut steps = way
            .array_windows()
            .filter_map(|&[from, to]| Some((from, from.dir_to(to)?)));
        let (from, dir): (Hex, Dir) =
            steps.find(|&(from, dir)| self.survey.going.is_unbridged(from, dir))?;
        let work = if self
            .view
            .ground()
            .has(Feature::BlownBridge(Edge::new(from, dir)))
        {
            Work::Repair(dir)
        } else {
            Work::Pontoon(dir)
        };
        Some(Job { work, from })
    }

    /// This turn's part of the way, if none of the way is dangerous.
    fn safe_route_towards(&self, unit: &Unit, at: Hex, goal: Hex) -> Option<Route> {
        let router = &self.survey.router;
        let way = router.route(unit, Mode::Normal, at, goal)?;
        if way.iter().any(|&hex| router.is_dangerous(hex)) {
            return None;
        }
        let reach = self.assignment.reach(unit);
        let mut path: Vec<Hex> = way
            .into_iter()
            .take_while(|hex| reach.contains(hex))
            .collect();
        while path.last().is_some_and(|&hex| !self.has_room(unit, hex)) {
            path.pop();
        }
        (!path.is_empty()).then(|| Route {
            path,
            ..Route::default()
        })
    }
}
