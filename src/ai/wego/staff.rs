//! One plan being drafted: the orders so far, and where they will leave everyone.

use std::collections::BTreeSet;

use super::{
    assessment::Assessment,
    doctrine::Doctrine,
    power::{attack, defence},
};
use crate::{
    ai::{lookups::turns_left, ranking::best_above},
    knowledge::SideView,
    model::{Grid, Hex, Kind, Order, Plan, Points, Unit, UnitId},
};

/// What the orders so far will leave in a hex.
#[derive(Clone, Copy, Default)]
pub struct Occupancy {
    /// Against the stacking limit.
    pub load: Points,
    /// Of the fighting troops in it, before terrain and trenches.
    pub defence: f32,
}

pub struct Staff<'a> {
    pub assessment: &'a Assessment<'a>,
    pub view: &'a SideView,
    /// For each task.
    doctrines: Vec<Doctrine>,
    pub plan: Plan,
    pub occupancy: Grid<Occupancy>,
    /// The units that have been seen to, whether or not that took an order.
    assigned: BTreeSet<UnitId>,
}

impl<'a> Staff<'a> {
    /// A legal plan, with a doctrine for each task.
    pub fn draft(assessment: &'a Assessment<'a>, doctrines: Vec<Doctrine>) -> Plan {
        let view = assessment.view;
        let mut staff = Self {
            assessment,
            view,
            doctrines,
            plan: Plan::default(),
            occupancy: view.setup.map.terrain.filled(Occupancy::default()),
            assigned: BTreeSet::new(),
        };
        for (unit, at) in view.on_map() {
            staff.occupy(unit, at);
        }
        staff.send_to_exits();
        staff.set_engineers_to_work();
        staff.relieve_worn_units();
        staff.plan_assaults();
        staff.manoeuvre();
        staff.use_spare_support();
        if assessment.issues_stores {
            staff.issue_ammunition();
        }
        if assessment.skills.is_veteran {
            staff.set_stances();
        }
        let mut plan = staff.plan;
        for refusal in view.refusals(&plan) {
            plan.orders.remove(&refusal.unit);
        }
        plan
    }

    pub fn doctrine(&self, unit: &Unit) -> Doctrine {
        match self.assessment.task(unit) {
            Some(task) => self.doctrines[task],
            None => Doctrine::STEADY,
        }
    }

    /// The units that have yet to be seen to, of those that `is_wanted`.
    pub fn unassigned(&self, is_wanted: impl Fn(&Unit) -> bool) -> Vec<&'a Unit> {
        let commanded = self.assessment.commanded.iter().copied();
        commanded
            .filter(|unit| !self.assigned.contains(&unit.id) && is_wanted(unit))
            .collect()
    }

    /// Gives a unit its order for the turn. With none it rests, and gives up any standing order.
    pub fn assign(&mut self, unit: &Unit, order: Option<Order>) {
        self.assigned.insert(unit.id);
        let Some(order) = order else {
            if unit.order.is_some() {
                self.plan.orders.insert(unit.id, Order::stop());
            }
            return;
        };
        if let Some(from) = unit.at()
            && matches!(&order, Order::Move(route) if route.exit)
        {
            self.vacate(unit, from);
        } else if let Some(from) = unit.at()
            && let Some(to) = destination(&order)
            && !self.assessment.router.holds_enemy(to)
        {
            self.vacate(unit, from);
            self.occupy(unit, to);
        }
        self.plan.orders.insert(unit.id, order);
    }

    pub fn occupy(&mut self, unit: &Unit, hex: Hex) {
        let occupancy = &mut self.occupancy[hex];
        occupancy.load.0 += unit.profile.size.0;
        if unit.kind().has_zoc() {
            occupancy.defence += defence(unit, self.view);
        }
    }

    pub fn vacate(&mut self, unit: &Unit, hex: Hex) {
        let occupancy = &mut self.occupancy[hex];
        occupancy.load.0 -= unit.profile.size.0;
        if unit.kind().has_zoc() {
            occupancy.defence = (occupancy.defence - defence(unit, self.view)).max(0.0);
        }
    }

    /// Whether the orders so far leave fighting troops in a hex, which may be off the map.
    pub fn has_troops(&self, hex: Hex) -> bool {
        let occupancy = self.occupancy.get(hex);
        occupancy.is_some_and(|occupancy| occupancy.defence > 0.0)
    }

    /// Where the orders so far leave a unit that is now in `at`.
    pub fn end_of(&self, unit: &Unit, at: Hex) -> Hex {
        let order = self.plan.orders.get(&unit.id);
        order.and_then(destination).unwrap_or(at)
    }

    /// It goes to the formations that shoot most, at a rate that makes it last.
    fn issue_ammunition(&mut self) {
        let stock = self.view.stores.ammunition.left.unwrap_or(0);
        let issues = (f32::from(stock) / turns_left(self.view)).ceil() as u16;
        for _ in 0..issues {
            let hqs = self.view.on_map().filter(|(unit, _)| {
                unit.kind() == Kind::Hq && !self.plan.ammunition.contains(&unit.id)
            });
            let needs = hqs.map(|(hq, _)| (self.firepower_of_formation(hq.id), hq.id));
            let Some((_, hq)) = best_above(0.0, needs) else {
                return;
            };
            self.plan.ammunition.insert(hq);
        }
    }

    /// The attack of those under an Hq that have orders to attack or to fire.
    fn firepower_of_formation(&self, hq: UnitId) -> f32 {
        let mut firepower = 0.0;
        for (&id, order) in &self.plan.orders {
            let unit = self.view.unit(id);
            let shoots = matches!(order, Order::Attack { .. } | Order::Fire { .. });
            if shoots && unit.formation() == Some(hq) {
                firepower += attack(unit, self.view);
            }
        }
        firepower
    }
}

fn destination(order: &Order) -> Option<Hex> {
    match order {
        Order::Move(route) => route.path.last().copied(),
        _ => None,
    }
}
