//! Engineers: bridging the way forward, blowing the enemy's, and lifting mines.

use super::{assessment::inward_costs, staff::Staff};
use crate::model::{Edge, Feature, Flood, Hex, Kind, Mode, Order, Route, Unit, Way, Work};

/// The MP that a new crossing must save to be worth building.
const WORTH_BRIDGING: u32 = 9;

impl Staff<'_> {
    /// Those with no such work are left to fight as infantry.
    pub fn set_engineers_to_work(&mut self) {
        for unit in self.unsettled(|unit| unit.kind() == Kind::Engineer) {
            let Some(at) = unit.at().filter(|&at| !self.view.setup.map.is_water(at)) else {
                continue;
            };
            if !unit.pontoons.is_empty() {
                self.settle(unit, (!unit.dug_in).then_some(Order::DigIn));
            } else if let Some(order) = self
                .demolition(unit, at)
                .or_else(|| self.breach(at))
                .map(Order::Work)
                .or_else(|| self.bridging(unit, at))
            {
                self.settle(unit, Some(order));
            }
        }
    }

    /// A bridge is blown when a stronger enemy is coming at it, and we want nothing on its side and have nobody there.
    fn demolition(&self, unit: &Unit, at: Hex) -> Option<Work> {
        let situation = self.situation;
        let is_defending = situation.tasks[*situation.task_of.get(&unit.id)?].is_ours;
        let (dir, _) = self.view.setup.map.neighbours(at).find(|&(dir, far)| {
            let is_beyond =
                |hex: Hex| hex.distance(far) < hex.distance(at) && hex.distance(far) < 4;
            let is_bridge = self.view.setup.map.has(Way::River, at, dir)
                && self.view.ground().has(Feature::Bridge(Edge::new(at, dir)));
            is_defending
                && is_bridge
                && situation.threat[far] > situation.threat[at].max(self.reserved_room[at].defence)
                && !self.view.on_map().any(|(_, hex)| is_beyond(hex))
                && !situation.tasks.iter().any(|task| is_beyond(task.at))
        })?;
        Some(Work::Demolish(dir))
    }

    fn breach(&self, at: Hex) -> Option<Work> {
        let is_mined = |&hex: &Hex| {
            self.view
                .ground()
                .has(Feature::Mines(hex, self.view.side.enemy()))
        };
        self.view
            .setup
            .map
            .terrain
            .within(at, 1)
            .find(is_mined)
            .map(Work::Breach)
    }

    /// Goes to the first river on the straight way to its task, and spans it.
    fn bridging(&self, unit: &Unit, at: Hex) -> Option<Order> {
        let (situation, ground) = (self.situation, self.view.ground());
        let goal = situation.tasks[*situation.task_of.get(&unit.id)?].at;
        let costs = inward_costs(
            self.view,
            unit.profile.class,
            WORTH_BRIDGING,
            &situation.tolls,
        );
        let way = Flood::spread(
            &costs,
            [goal],
            u32::MAX - 1,
            |hex, dir| costs[hex][dir as usize],
            |hex| hex == at,
        )
        .path_to(at)?;
        let (bank, dir) = way
            .array_windows()
            .rev()
            .filter_map(|&[to, from]| Some((from, from.dir_to(to)?)))
            .find(|&(from, dir)| !ground.is_open(from, dir))?;
        if bank == at {
            return Some(Order::Work(
                if ground.has(Feature::BlownBridge(Edge::new(at, dir))) {
                    Work::Repair(dir)
                } else {
                    Work::Pontoon(dir)
                },
            ));
        }
        let path = situation
            .router
            .route(unit, Mode::Normal, at, bank)
            .filter(|path| path.iter().all(|&hex| !situation.router.is_dangerous(hex)))?;
        let today = path
            .into_iter()
            .take_while(|hex| situation.reach[&unit.id].contains(hex));
        Order::Move(Route {
            path: today.collect(),
            ..Route::default()
        })
        .standing()
    }
}
