//! Engineers: bridging the way forward, blowing the enemy's, and lifting mines.

use super::{marches::inward_costs, staff::Staff};
use crate::model::{Dir, Edge, Feature, Hex, Kind, Mode, Order, Route, Unit, Way, Work};

/// The MP that a new crossing must save to be worth building.
const WORTH_BRIDGING: u32 = 9;
/// A friend or a task within this many hexes of a bridge's far end needs the bridge.
const BRIDGEHEAD_RADIUS: u32 = 3;

impl Staff<'_> {
    /// Those with no such work are left to fight as infantry.
    pub fn set_engineers_to_work(&mut self) {
        for unit in self.unassigned(|unit| unit.kind() == Kind::Engineer) {
            let Some(at) = unit.at() else {
                continue;
            };
            if self.view.setup.map.is_water(at) {
                continue;
            }
            if !unit.pontoons.is_empty() {
                // It stays to keep its pontoon up.
                self.assign(unit, (!unit.dug_in).then_some(Order::DigIn));
            } else if let Some(dir) = self.bridge_to_blow(unit, at) {
                self.assign(unit, Some(Order::Work(Work::Demolish(dir))));
            } else if let Some(mined) = self.mines_to_lift(at) {
                self.assign(unit, Some(Order::Work(Work::Breach(mined))));
            } else if let Some(order) = self.bridging(unit, at) {
                self.assign(unit, Some(order));
            }
        }
    }

    /// Only an engineer whose task is a defence blows bridges.
    fn bridge_to_blow(&self, unit: &Unit, at: Hex) -> Option<Dir> {
        let task = self.assessment.task(unit)?;
        if !self.assessment.tasks[task].is_ours {
            return None;
        }
        let ground = self.view.ground();
        for (dir, far) in ground.map.neighbours(at) {
            let is_bridge = ground.map.has(Way::River, at, dir)
                && ground.has(Feature::Bridge(Edge::new(at, dir)));
            if is_bridge && self.is_threatened_from(at, far) && !self.needs_far_bank(at, far) {
                return Some(dir);
            }
        }
        None
    }

    /// Whether an enemy that is stronger than the troops in `at` is coming from the side of `far`.
    fn is_threatened_from(&self, at: Hex, far: Hex) -> bool {
        let threat = &self.assessment.threats.attack_on;
        threat[far] > threat[at].max(self.occupancy[at].defence)
    }

    /// Whether we have anyone, or want anything, just beyond a bridge.
    fn needs_far_bank(&self, near: Hex, far: Hex) -> bool {
        let friends = self.view.on_map().map(|(_, at)| at);
        let tasks = self.assessment.tasks.iter().map(|task| task.at);
        friends.chain(tasks).any(|hex| {
            hex.distance(far) < hex.distance(near) && hex.distance(far) <= BRIDGEHEAD_RADIUS
        })
    }

    fn mines_to_lift(&self, at: Hex) -> Option<Hex> {
        let ground = self.view.ground();
        let mut near = ground.map.terrain.within(at, 1);
        near.find(|&hex| ground.has(Feature::Mines(hex, self.view.side.enemy())))
    }

    /// Goes to the first river on the straight way to its task, and spans it.
    fn bridging(&self, unit: &Unit, at: Hex) -> Option<Order> {
        let (bank, dir) = self.first_river(unit, at)?;
        if bank != at {
            return self.safe_move_towards(unit, at, bank);
        }
        let blown_bridge = Feature::BlownBridge(Edge::new(at, dir));
        if self.view.ground().has(blown_bridge) {
            Some(Order::Work(Work::Repair(dir)))
        } else {
            Some(Order::Work(Work::Pontoon(dir)))
        }
    }

    /// The near bank and the hexside of the first river that is worth bridging.
    fn first_river(&self, unit: &Unit, at: Hex) -> Option<(Hex, Dir)> {
        let assessment = self.assessment;
        let goal = assessment.tasks[assessment.task(unit)?].at;
        let class = unit.profile.class;
        let costs = inward_costs(self.view, class, WORTH_BRIDGING, &assessment.delays);
        let way_back = costs.way_back(goal, at)?;
        let ground = self.view.ground();
        for &[to, from] in way_back.array_windows().rev() {
            if let Some(dir) = from.dir_to(to)
                && !ground.is_open(from, dir)
                && !ground.needs_ferry(from, to)
            {
                return Some((from, dir));
            }
        }
        None
    }

    /// This turn's part of the way, if none of the way is dangerous.
    fn safe_move_towards(&self, unit: &Unit, at: Hex, goal: Hex) -> Option<Order> {
        let router = &self.assessment.router;
        let way = router.route(unit, Mode::Normal, at, goal)?;
        if way.iter().any(|&hex| router.is_dangerous(hex)) {
            return None;
        }
        let reach = &self.assessment.reach[&unit.id];
        let this_turn = way.into_iter().take_while(|hex| reach.contains(hex));
        let route = Route {
            path: this_turn.collect(),
            ..Route::default()
        };
        Order::Move(route).standing()
    }
}
