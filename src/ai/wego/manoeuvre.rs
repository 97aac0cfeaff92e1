//! Moving: each unit goes to the best hex in its reach, given where its friends are going.

use super::{
    battles::Battle,
    power::{attack, defence, size},
    staff::Staff,
};
use crate::{
    ai::{
        lookups::hardest_allowed,
        ranking::{best, best_above},
    },
    model::{BattleKind, Hex, Intensity, Kind, Mode, Order, Route, Unit, Whereabouts},
};

/// The least odds, and gain for each point of size, for an attack off the march.
const ODDS_OFF_THE_MARCH: f32 = 2.1;
const GAIN_OFF_THE_MARCH: f32 = 0.08;
/// The risk in the hex that such an attack takes that cancels a victory point of that gain.
const RISK_PER_POINT: f32 = 200.0;
/// A road march keeps this many hexes from any enemy that is seen or suspected.
const SAFE_MARCH: u32 = 4;
/// The merit that a road march must add, since a column is weak if it is caught.
const LEAST_GAIN_BY_ROAD: f32 = 2.0;
/// A unit fights its way forward only with this much attack for its defence, and this strength.
const LEAST_ATTACK_TO_STORM: f32 = 0.75;
const LEAST_STRENGTH_TO_STORM: u8 = 50;
/// In finding the middle of some troops, the hexes that one hex further from the enemy counts as.
const PULL_OF_THE_FRONT: u32 = 2;

impl Staff<'_> {
    /// The troops nearest their tasks choose first, then the guns behind them, and last the
    /// headquarters.
    pub fn manoeuvre(&mut self) {
        let mut units = self.unassigned(|unit| unit.at().is_some());
        units.sort_by_cached_key(|unit| {
            let kind = unit.kind();
            (!kind.has_zoc(), kind == Kind::Hq, self.mp_to_task(unit))
        });
        for unit in units {
            let Some(at) = unit.at() else {
                continue;
            };
            let order = self
                .attack_off_the_march(unit, at)
                .or_else(|| self.covering_fire(unit))
                .or_else(|| self.best_move(unit, at))
                .or_else(|| self.digging(unit, at))
                .or_else(|| self.refitting(unit, at));
            self.assign(unit, order);
        }
    }

    fn mp_to_task(&self, unit: &Unit) -> Option<u32> {
        let task = self.assessment.task(unit)?;
        self.assessment.mp_to(task, unit, unit.at()?)
    }

    fn digging(&self, unit: &Unit, at: Hex) -> Option<Order> {
        let can_dig = !unit.dug_in && !self.view.setup.map.is_water(at);
        (can_dig && self.assessment.skills.is_trained).then_some(Order::DigIn)
    }

    /// Whether a gun has the enemy beside it, no troops near it, and no objective to hold.
    pub fn must_flee(&self, unit: &Unit) -> bool {
        let Some(at) = unit.at() else {
            return false;
        };
        self.assessment.router.in_enemy_zoc(at)
            && !at.within(1).any(|near| self.has_troops(near))
            && self.assessment.task_at(at).is_none()
    }

    /// An attack on something that is weak enough for this unit alone. Garrisons make none.
    fn attack_off_the_march(&self, unit: &Unit, at: Hex) -> Option<Order> {
        let assessment = self.assessment;
        if !unit.kind().has_zoc() || assessment.task_at(at).is_some() {
            return None;
        }
        let targets = assessment.reach[&unit.id].iter().filter(|&hex| {
            assessment.threats.in_sight.contains_key(hex) && !self.view.setup.map.is_water(*hex)
        });
        let gains = targets.map(|&hex| (self.gain_off_the_march(unit, hex), hex));
        let (_, target) = best_above(GAIN_OFF_THE_MARCH, gains)?;
        let route = self.route(unit, Mode::Attack, target, Intensity::AllOut)?;
        Some(Order::Move(route))
    }

    /// In victory points for each point of the unit's size.
    fn gain_off_the_march(&self, unit: &Unit, target: Hex) -> f32 {
        // The side that it will attack from is not known, so no river or stream is counted.
        let unplaced = Unit {
            whereabouts: Whereabouts::OffMap,
            ..unit.clone()
        };
        let mut odds = self.shares_of_odds(target, &[&unplaced], &[])[0];
        let tables = &self.view.setup.tables;
        let intensity = hardest_allowed(unit, Intensity::AllOut, tables).lower();
        if intensity != Intensity::Assault {
            odds *= f32::from(tables.intensities[&intensity].attack) / 100.0;
        }
        let map = &self.view.setup.map;
        if unit
            .at()
            .is_some_and(|at| map.height(at) < map.height(target))
        {
            odds *= f32::from(tables.combat.uphill) / 100.0;
        }
        if odds < ODDS_OFF_THE_MARCH {
            return 0.0;
        }
        let battle = Battle {
            kind: BattleKind::Move,
            intensity,
            odds,
            size: size(unit),
        };
        let gain = self.expected_gain(&battle, &self.stakes(target, &[unit]));
        gain / size(unit) - self.risk(unit, target).max(0.0) / RISK_PER_POINT
    }

    /// It is `None` if the unit does best to stay.
    fn best_move(&mut self, unit: &Unit, at: Hex) -> Option<Order> {
        let anchor = self.anchor(unit);
        // The unit is lifted while hexes are compared, so that it does not count as its own help.
        self.vacate(unit, at);
        let across_country = self.best_hex(unit, anchor, &self.assessment.reach[&unit.id]);
        let by_road = self.best_hex(unit, anchor, &self.safe_reach_by_road(unit, at));
        self.occupy(unit, at);

        let (merit, to) = across_country?;
        if let Some((merit_by_road, end)) = by_road
            && merit_by_road > merit + LEAST_GAIN_BY_ROAD
            && end != at
            && let Some(march) = self.road_march(unit, end)
        {
            return Some(march);
        }
        let route = self.route(unit, self.mode_for(unit, to), to, Intensity::Assault)?;
        Order::Move(route).standing()
    }

    fn best_hex(&self, unit: &Unit, anchor: Option<Hex>, hexes: &[Hex]) -> Option<(f32, Hex)> {
        let router = &self.assessment.router;
        let open = hexes
            .iter()
            .filter(|&&hex| self.has_room(unit, hex) && !router.holds_enemy(hex));
        best(open.map(|&hex| (self.merit(unit, hex, anchor), hex)))
    }

    fn safe_reach_by_road(&self, unit: &Unit, at: Hex) -> Vec<Hex> {
        if unit.fixed || !self.is_safe_to_march(at) || !self.could_have_fuel(unit) {
            return Vec::new();
        }
        let mut reach = self.assessment.router.reach(unit, Mode::Road, 0);
        reach.retain(|&hex| self.is_safe_to_march(hex));
        reach
    }

    fn is_safe_to_march(&self, hex: Hex) -> bool {
        self.assessment.clearance[hex] >= SAFE_MARCH
    }

    /// Whether a unit can march as it is, or with fuel that its formation has or could be issued.
    fn could_have_fuel(&self, unit: &Unit) -> bool {
        let stores = &self.view.stores;
        if stores.can_march(unit) {
            return true;
        }
        let Some(hq) = unit.formation() else {
            return false;
        };
        let stock = usize::from(stores.fuel.left.unwrap_or(0));
        let has_spare = self.assessment.issues_stores && self.plan.fuel.len() < stock;
        self.view.unit(hq).is_in_play() && (self.plan.fuel.contains(&hq) || has_spare)
    }

    /// A march to a hex if all the way is safe, for which any fuel that is needed is issued.
    fn road_march(&mut self, unit: &Unit, to: Hex) -> Option<Order> {
        let route = self.route(unit, Mode::Road, to, Intensity::Assault)?;
        if !route.path.iter().all(|&hex| self.is_safe_to_march(hex)) {
            return None;
        }
        if !self.view.stores.can_march(unit)
            && let Some(hq) = unit.formation()
        {
            self.plan.fuel.insert(hq);
        }
        Some(Order::Move(route))
    }

    /// A unit that is fit to fights its way into an objective, or anywhere if its doctrine says so.
    fn mode_for(&self, unit: &Unit, to: Hex) -> Mode {
        let is_fit = unit.kind().has_zoc()
            && attack(unit, self.view) >= LEAST_ATTACK_TO_STORM * defence(unit, self.view)
            && unit.strength >= LEAST_STRENGTH_TO_STORM;
        let task_there = self.assessment.task_at(to);
        let is_to_be_taken = task_there.is_some_and(|task| !task.is_ours);
        if is_fit && (self.doctrine(unit).storms || is_to_be_taken) {
            Mode::Attack
        } else {
            Mode::Normal
        }
    }

    pub fn has_room(&self, unit: &Unit, hex: Hex) -> bool {
        unit.at() == Some(hex)
            || self.occupancy[hex].load + unit.profile.size <= self.view.setup.stacking
    }

    /// Its intensity is lowered if the unit is too tired for the one that is wanted.
    pub fn route(&self, unit: &Unit, mode: Mode, to: Hex, intensity: Intensity) -> Option<Route> {
        let router = &self.assessment.router;
        let from = unit.at()?;
        let path = router.route_avoiding(unit, mode, from, to, |hex| !self.has_room(unit, hex))?;
        Some(Route {
            path,
            mode,
            wait: 0,
            intensity: hardest_allowed(unit, intensity, &self.view.setup.tables),
            ..Route::default()
        })
    }

    /// Where a gun or an Hq should stay near: the middle of the troops that it serves, once they
    /// have moved. Those are its own, or else the troops on its task.
    fn anchor(&self, unit: &Unit) -> Option<Hex> {
        if unit.kind().has_zoc() {
            return None;
        }
        let assessment = self.assessment;
        let mut ends = self.ends_of_troops(|other| other.profile.hq == Some(unit.id));
        if ends.is_empty() {
            ends = self.ends_of_troops(|other| assessment.task(other) == assessment.task(unit));
        }
        let middle = ends.iter().copied().min_by_key(|&end| {
            let to_the_rest: u32 = ends.iter().map(|other| other.distance(end)).sum();
            to_the_rest + PULL_OF_THE_FRONT * assessment.clearance[end]
        });
        middle.or(unit.at())
    }

    fn ends_of_troops(&self, is_wanted: impl Fn(&Unit) -> bool) -> Vec<Hex> {
        self.view
            .on_map()
            .filter(|(unit, _)| unit.kind().has_zoc() && is_wanted(unit))
            .map(|(unit, at)| self.end_of(unit, at))
            .collect()
    }
}
