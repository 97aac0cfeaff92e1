//! A scheme's WEGO plan: attacks where the odds will do, marches to the stations, and fire.

use std::collections::BTreeMap;

use super::{Scheme, field::Field, stations::Station, tasks::Aim};
use crate::{
    ai::lookups::hardest_allowed,
    model::{Hex, Intensity, Kind, MissionKind, Mode, Order, Plan, Route, Stance, Unit, UnitId},
    planning::Router,
};

/// The least odds for an attack, in millionths: as a rule, and on the last turn.
const GOOD_ODDS: u64 = 1_500_000;
const LAST_ODDS: u64 = 1_000_000;
/// A road march keeps this many hexes from known enemies, and ends as far short of its goal.
const AMBUSH_RANGE: u32 = 3;

pub fn plan(field: &Field, stations: &[Station], scheme: Scheme) -> Plan {
    let mut planner = Planner {
        field,
        scheme,
        router: Router::new(field.view),
        plan: Plan::default(),
    };
    planner.attack(stations);
    planner.fire();
    planner.call_off_poor_attacks();
    planner.issue_ammunition();
    for station in stations {
        planner.take_up(station);
    }
    planner.plan
}

struct Planner<'a> {
    field: &'a Field<'a>,
    scheme: Scheme,
    router: Router<'a>,
    plan: Plan,
}

impl Planner<'_> {
    fn give_if_legal(&mut self, unit: &Unit, order: Order) {
        if self.field.view.check_order(unit, &order).is_ok() {
            self.plan.orders.insert(unit.id, order);
        }
    }

    fn is_last_turn(&self) -> bool {
        self.field.turns_left() == 1
    }

    fn is_afloat(&self, station: &Station) -> bool {
        self.field.view.setup.map.is_water(station.at)
    }

    fn attack(&mut self, stations: &[Station]) {
        let mut takers: BTreeMap<Hex, usize> = BTreeMap::new();
        for target in stations.iter().flat_map(|station| self.targets(station)) {
            *takers.entry(target).or_default() += 1;
        }
        for station in stations {
            let targets = self.targets(station).into_iter();
            let Some(target) = targets.max_by_key(|hex| (*hex == station.goal, takers[hex])) else {
                continue;
            };
            let wanted = if self.is_last_turn() && self.field.is_objective(target) {
                Intensity::AllOut
            } else {
                Intensity::Assault
            };
            let order = Order::Attack {
                target,
                intensity: hardest_allowed(station.unit, wanted, &self.field.view.setup.tables),
                advance: station.at != station.goal,
            };
            self.give_if_legal(station.unit, order);
        }
    }

    /// The enemy hexes beside a unit that it has reason to attack.
    fn targets(&self, station: &Station) -> Vec<Hex> {
        let is_wanted = |hex| {
            let is_hunted = self.scheme == Scheme::Hunt && self.field.has_prey_at(hex);
            is_hunted || station.would_attack(hex) || self.is_afloat(station)
        };
        let beside = self.field.view.setup.map.neighbours(station.at);
        let beside = beside.map(|(_, hex)| hex);
        beside
            .filter(|&hex| self.router.holds_enemy(hex) && is_wanted(hex))
            .collect()
    }

    /// The fire that was to support them becomes a bombardment.
    fn call_off_poor_attacks(&mut self) {
        let planned = self.field.view.with_plan(&self.plan);
        let least = if self.is_last_turn() {
            LAST_ODDS
        } else {
            GOOD_ODDS
        };
        self.plan.orders.retain(|_, order| match *order {
            Order::Attack { target, .. } => planned
                .preview(target)
                .is_some_and(|preview| preview.likely().odds().millionths() >= least),
            _ => true,
        });
    }

    fn attackers(&self) -> impl Iterator<Item = (UnitId, Hex)> {
        let orders = self.plan.orders.iter();
        orders.filter_map(|(&id, order)| match *order {
            Order::Attack { target, .. } => Some((id, target)),
            _ => None,
        })
    }

    fn issue_ammunition(&mut self) {
        let view = self.field.view;
        let left = view.stores.ammunition.left.unwrap_or(0);
        let hqs = self
            .attackers()
            .filter_map(|(id, _)| view.unit(id).profile.hq);
        let hqs: Vec<UnitId> = hqs.filter(|&hq| view.unit(hq).is_in_play()).collect();
        for hq in hqs {
            if self.plan.ammunition.len() < left.into() {
                self.plan.ammunition.insert(hq);
            }
        }
    }

    fn fire(&mut self) {
        let view = self.field.view;
        let enemy_sources = &view.setup.sides[view.side.enemy()].sources;
        for unit in view.units.iter().filter(|unit| unit.is_in_play()) {
            let order = match unit.kind() {
                Kind::Ground => enemy_sources.first().map(|&target| Order::Mission {
                    kind: MissionKind::Raid,
                    target,
                }),
                kind if kind.can_fire() && !self.is_exposed(unit) => self.fire_order(unit),
                _ => None,
            };
            if let Some(order) = order {
                self.give_if_legal(unit, order);
            }
        }
    }

    /// Guns with the enemy beside them and no escort had better move.
    fn is_exposed(&self, gun: &Unit) -> bool {
        gun.at().is_some_and(|at| {
            self.router.in_enemy_zoc(at) && !self.field.troops().any(|friend| friend.at == at)
        })
    }

    fn fire_order(&self, unit: &Unit) -> Option<Order> {
        let field = self.field;
        let in_range = |hex: &Hex| unit.has_in_range(*hex);
        let prey = field.live_enemies().filter(|enemy| enemy.is_prey());
        let prey = prey.map(|enemy| enemy.at).find(in_range);
        let hunted = prey.filter(|_| self.scheme == Scheme::Hunt);
        let attacked = self.attackers().map(|(_, target)| target).find(in_range);
        let garrisons = field.troops().map(|friend| friend.at);
        let threatened = garrisons
            .filter(|hex| in_range(hex) && field.is_objective(*hex))
            .filter(|&hex| self.router.in_enemy_zoc(hex))
            .max_by_key(|&hex| field.enemy_strength_near(hex, 1) as u32);
        let enemies = field.live_enemies().map(|enemy| enemy.at);
        let nearest = enemies.filter(in_range).min_by_key(|hex| {
            let objectives = field.view.setup.objectives.iter();
            objectives
                .map(|objective| objective.at.distance(*hex))
                .min()
        });
        let target = hunted.or(attacked).or(threatened).or(nearest);
        let is_searching = self.scheme == Scheme::Hunt && prey.is_none() && attacked.is_none();
        let search = self.search(unit).filter(|_| is_searching);
        search.or(target.map(|target| Order::Fire { target }))
    }

    /// Aircraft look over what the enemy holds, each in a new place every turn.
    fn search(&self, unit: &Unit) -> Option<Order> {
        let view = self.field.view;
        let objectives = view.setup.objectives.iter().map(|objective| objective.at);
        let places: Vec<Hex> = objectives.filter(|&at| !self.field.holds(at)).collect();
        let index = (unit.id.index() + usize::from(view.turn)).checked_rem(places.len())?;
        (unit.kind() == Kind::Air).then_some(Order::Mission {
            kind: MissionKind::Recon,
            target: places[index],
        })
    }

    /// A unit that has no order yet marches to its station, or digs in.
    fn take_up(&mut self, station: &Station) {
        let unit = station.unit;
        let is_garrison = unit.kind().has_zoc() && self.field.is_objective(station.hex);
        let stance = if is_garrison && station.at.distance(station.hex) <= AMBUSH_RANGE {
            Stance::Hold
        } else {
            Stance::Defend
        };
        if unit.stance != stance {
            self.plan.stances.insert(unit.id, stance);
        }
        if self.plan.orders.contains_key(&unit.id) {
            return;
        }
        match self.march(station) {
            Some(route) => self.give_if_legal(unit, Order::Move(route)),
            None if !unit.dug_in || unit.route().is_some() => {
                self.give_if_legal(unit, Order::DigIn);
            }
            None => {}
        }
    }

    fn march(&self, station: &Station) -> Option<Route> {
        let Station { unit, at, aim, .. } = *station;
        let to = if self.charges_in(station) {
            station.goal
        } else {
            station.hex
        };
        if to == at {
            return None;
        }
        let is_wary = matches!(aim, Aim::Stage | Aim::Raid | Aim::Follow);
        // An attack off the march is weak, so it is not risked on whatever may hide in the goal.
        let is_pressed = self.charges_in(station) || (self.is_last_turn() && to == station.goal);
        let must_fight = self.is_afloat(station) || is_pressed;
        let mode = if unit.kind().has_zoc() && must_fight {
            Mode::Attack
        } else {
            Mode::Normal
        };
        let shun = |hex| is_wary && self.router.in_enemy_zoc(hex);
        let path = self.router.route_avoiding(unit, mode, at, to, shun)?;
        self.road_march(station, &path).or(Some(Route {
            path,
            mode,
            intensity: hardest_allowed(unit, Intensity::Assault, &self.field.view.setup.tables),
            ..Route::default()
        }))
    }

    /// A goal is attacked off the march if it has no troops in it, or if there is no later turn.
    fn charges_in(&self, station: &Station) -> bool {
        let mut enemies = self.field.live_enemies();
        let is_guarded = enemies.any(|enemy| enemy.at == station.goal && enemy.kind.has_zoc());
        let is_far = station.at.distance(station.goal) > 1;
        matches!(station.aim, Aim::Take | Aim::Raid)
            && self.router.holds_enemy(station.goal)
            && (!is_guarded || (self.is_last_turn() && is_far))
    }

    /// A road march that is safe, fills most of the turn, and is quicker than the path given.
    fn road_march(&self, station: &Station, across_country: &[Hex]) -> Option<Route> {
        let Station { unit, at, .. } = *station;
        let view = self.field.view;
        let allowance = unit.allowance(&view.setup.tables);
        let slow = self.cost(station, Mode::Normal, across_country);
        if !view.stores.can_march(unit) || slow <= allowance {
            return None;
        }
        let mut path = self.router.route(unit, Mode::Road, at, station.goal)?;
        if self.cost(station, Mode::Road, &path) >= slow {
            return None;
        }
        let is_safe = |hex: &&Hex| {
            self.field.clearance(**hex, AMBUSH_RANGE) == AMBUSH_RANGE
                && (self.field.holds(station.goal) || hex.distance(station.goal) >= AMBUSH_RANGE)
        };
        path.truncate(path.iter().take_while(is_safe).count());
        let saves_time = self.cost(station, Mode::Normal, &path) > allowance;
        saves_time.then_some(Route {
            path,
            mode: Mode::Road,
            ..Route::default()
        })
    }

    fn cost(&self, station: &Station, mode: Mode, path: &[Hex]) -> u32 {
        let starts = std::iter::once(&station.at).chain(path);
        let step = |(&from, &to): (&Hex, &Hex)| {
            self.router
                .step_cost(station.unit, mode, from, from.dir_to(to)?)
        };
        starts.zip(path).filter_map(step).sum()
    }
}
