//! One plan being drafted: the orders so far, and where they will leave everyone.

use std::collections::BTreeMap;

use super::{
    WegoWeights, assignment::Assignment, doctrine::Doctrine, figures::Figures, lures::Lure,
    reasons::Reason, survey::Survey,
};
use crate::{
    knowledge::SideView,
    model::{Boldness, Grid, Hex, Intensity, Order, Plan, Points, Unit, UnitId},
};

/// What the orders so far will leave in a hex.
#[derive(Clone, Copy, Default)]
pub struct Occupancy {
    /// Against the stacking limit.
    pub load: Points,
    /// The fighting troops in it, and their defence before terrain and trenches.
    pub troops: u16,
    pub defence: f32,
    /// Those of the troops that began there, and have been seen to.
    pub troops_staying: u16,
    /// The power of the guns in it that fire, and so cannot get away.
    pub guns_firing: f32,
    /// The troops that stand in it or have it in their zone of control.
    pub cover: u16,
}

/// All that has orders to attack a hex or to fire on it.
#[derive(Clone, Default)]
pub struct Engagement<'a> {
    pub troops: Vec<&'a Unit>,
    pub guns: Vec<&'a Unit>,
    pub intensity: Intensity,
}

/// The staff's own part of a plan.
#[derive(Clone, Default)]
pub struct Drafted {
    pub plan: Plan,
    pub reasons: BTreeMap<UnitId, Reason>,
}

pub struct Staff<'a> {
    pub assignment: &'a Assignment<'a>,
    pub survey: &'a Survey<'a>,
    pub view: &'a SideView,
    pub weights: &'a WegoWeights,
    /// For each task.
    doctrines: Vec<Doctrine>,
    pub plan: Plan,
    /// For the units that have been seen to, whether or not that took an order.
    reasons: BTreeMap<UnitId, Reason>,
    pub occupancy: Grid<Occupancy>,
    pub engagements: BTreeMap<Hex, Engagement<'a>>,
    /// For each of the enemy's stacks.
    pub lures: Vec<Lure>,
    /// The rest are by the index of the unit. Where the orders so far leave it.
    ends: Vec<Option<Hex>>,
    is_free: Vec<bool>,
}

impl<'a> Staff<'a> {
    /// Orders for all that are commanded, with a boldness for each task.
    pub fn draft(assignment: &'a Assignment<'a>, boldness: &[Boldness]) -> Drafted {
        let mut staff = Self::new(assignment, boldness);
        staff.stay_put();
        staff.send_to_exits();
        staff.leave_rearguards();
        staff.set_engineers_to_work();
        staff.relieve_worn_units();
        staff.fly_reconnaissance();
        staff.plan_assaults(staff.weights.price_of_fire);
        staff.manoeuvre();
        staff.cover_with_fire();
        staff.plan_assaults(staff.weights.price_of_spare_fire);
        staff.join_attacks();
        staff.place_followers();
        staff.use_spare_assets();
        staff.take_back_unused_fuel();
        staff.issue_ammunition();
        staff.set_stances();
        Drafted {
            plan: staff.plan,
            reasons: staff.reasons,
        }
    }

    fn new(assignment: &'a Assignment<'a>, boldness: &[Boldness]) -> Self {
        let Assignment { survey, view, .. } = *assignment;
        let doctrines = boldness
            .iter()
            .map(|&boldness| Doctrine::of(boldness, survey.weights));
        let mut staff = Self {
            assignment,
            survey,
            view,
            weights: survey.weights,
            doctrines: doctrines.collect(),
            plan: Plan::default(),
            reasons: BTreeMap::new(),
            occupancy: view.setup.map.terrain.filled(Occupancy::default()),
            engagements: BTreeMap::new(),
            lures: assignment.lures(),
            ends: vec![None; view.units.len()],
            is_free: vec![false; view.units.len()],
        };
        for unit in &assignment.commanded {
            staff.is_free[unit.id.index()] = true;
        }
        for unit in &view.units {
            staff.put(unit, unit.at());
            if !staff.is_free(unit) {
                staff.reckon_with(unit, unit.order.as_ref());
            }
        }
        staff
    }

    pub fn figures(&self, unit: &Unit) -> Figures {
        self.assignment.figures[unit.id.index()]
    }

    pub fn doctrine(&self, unit: &Unit) -> Doctrine {
        match self.assignment.post(unit) {
            Some(post) => self.doctrines[post.task],
            None => Doctrine::of(Boldness::Steady, self.weights),
        }
    }

    /// Whether a unit has yet to be seen to.
    pub fn is_free(&self, unit: &Unit) -> bool {
        self.is_free[unit.id.index()]
    }

    pub fn free_units(&self, is_wanted: impl Fn(&Unit) -> bool) -> Vec<&'a Unit> {
        let commanded = self.assignment.commanded.iter().copied();
        commanded
            .filter(|unit| self.is_free(unit) && is_wanted(unit))
            .collect()
    }

    /// Gives a unit its order for the turn. With none it rests, and gives up any route.
    pub fn assign(&mut self, unit: &'a Unit, order: Option<Order>, reason: Reason) {
        self.is_free[unit.id.index()] = false;
        self.reasons.insert(unit.id, reason);
        self.put(unit, unit.at());
        self.reckon_with(unit, order.as_ref());
        if let Some(order) = order {
            self.plan.orders.insert(unit.id, order);
        } else if unit.order.is_some() {
            self.plan.orders.insert(unit.id, Order::stop());
        }
    }

    fn reckon_with(&mut self, unit: &'a Unit, order: Option<&Order>) {
        if let Some(order) = order {
            self.carry_out(unit, order);
        }
        let Some(at) = unit.at() else {
            return;
        };
        match order {
            Some(Order::Fire { .. }) => self.occupancy[at].guns_firing += self.figures(unit).attack,
            Some(Order::Move(_) | Order::Exit | Order::Attack { advance: true, .. }) => {}
            _ => self.occupancy[at].troops_staying += u16::from(unit.kind().has_zoc()),
        }
    }

    fn carry_out(&mut self, unit: &'a Unit, order: &Order) {
        match *order {
            Order::Exit => self.put(unit, None),
            Order::Move(ref route) if route.exit => self.put(unit, None),
            Order::Move(ref route) => {
                let router = &self.survey.router;
                let open = route
                    .path
                    .iter()
                    .take_while(|&&hex| !router.holds_enemy(hex));
                self.put(unit, open.last().copied().or(unit.at()));
            }
            Order::Attack {
                target, intensity, ..
            } => {
                let engagement = self.engagements.entry(target).or_default();
                engagement.troops.push(unit);
                engagement.intensity = intensity;
            }
            Order::Fire { target } => self.engagements.entry(target).or_default().guns.push(unit),
            Order::Mission { .. } | Order::DigIn | Order::Work(_) | Order::Refit => {}
        }
    }

    /// Notes where a unit will end the turn, or lifts it off the map.
    pub fn put(&mut self, unit: &Unit, hex: Option<Hex>) {
        let before = std::mem::replace(&mut self.ends[unit.id.index()], hex);
        if before == hex {
            return;
        }
        if let Some(before) = before {
            self.count(unit, before, -1);
        }
        if let Some(hex) = hex {
            self.count(unit, hex, 1);
        }
    }

    fn count(&mut self, unit: &Unit, hex: Hex, sign: i16) {
        let figures = self.figures(unit);
        let here = &mut self.occupancy[hex];
        let size = unit.profile.size.0 as i32;
        here.load.0 = here.load.0.saturating_add_signed(size * i32::from(sign));
        if !unit.kind().has_zoc() {
            return;
        }
        here.troops = here.troops.saturating_add_signed(sign);
        here.defence = (here.defence + figures.defence * f32::from(sign)).max(0.0);
        here.cover = here.cover.saturating_add_signed(sign);
        for next in self.view.ground().open_neighbours(hex) {
            let cover = &mut self.occupancy[next].cover;
            *cover = cover.saturating_add_signed(sign);
            if let Some(stack) = self.survey.threats.index_at(next) {
                self.lures[stack].beside += figures.attack * f32::from(sign);
            }
        }
    }

    /// Whether the orders so far leave fighting troops in a hex, which may be off the map.
    pub fn has_troops(&self, hex: Hex) -> bool {
        self.occupancy
            .get(hex)
            .is_some_and(|occupancy| occupancy.troops > 0)
    }

    /// Whether a unit that has been lifted, or is elsewhere, would fit in a hex.
    pub fn has_room(&self, unit: &Unit, hex: Hex) -> bool {
        self.end_of(unit) == Some(hex)
            || self.occupancy[hex].load + unit.profile.size <= self.view.setup.stacking
    }

    /// Where the orders so far leave a unit.
    pub fn end_of(&self, unit: &Unit) -> Option<Hex> {
        self.ends[unit.id.index()]
    }
}
