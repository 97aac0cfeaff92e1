//! One plan being drafted: the orders so far, and where they will leave everyone.

use std::collections::BTreeSet;

use super::{
    DOCTRINES, Doctrine,
    assessment::{Assessment, attack, defence},
};
use crate::{
    ai::tasks::{best, turns_left},
    knowledge::SideView,
    model::{Grid, Hex, Kind, Order, Plan, Points, Unit, UnitId},
};

#[derive(Clone, Copy, Default)]
pub struct Billet {
    pub load: Points,
    /// Of the troops in it, before the ground.
    pub defence: f32,
}

pub struct Staff<'a> {
    pub situation: &'a Assessment<'a>,
    pub view: &'a SideView,
    doctrines: Vec<Doctrine>,
    pub plan: Plan,
    pub reserved_room: Grid<Billet>,
    /// Those that have been seen to, whether or not that took an order.
    settled: BTreeSet<UnitId>,
}

impl<'a> Staff<'a> {
    /// A legal plan, with a doctrine for each task.
    pub(super) fn draft(situation: &'a Assessment<'a>, doctrines: Vec<Doctrine>) -> Plan {
        let view = situation.view;
        let reserved_room = view.setup.map.terrain.filled(Billet::default());
        let mut staff = Self {
            situation,
            view,
            doctrines,
            plan: Plan::default(),
            reserved_room,
            settled: BTreeSet::new(),
        };
        view.on_map()
            .for_each(|(unit, at)| staff.billet(unit, at, true));
        staff.set_engineers_to_work();
        staff.plan_assaults();
        staff.manoeuvre();
        staff.use_spare_support();
        staff.issue_ammunition();
        if situation.skills.is_veteran {
            staff.set_stances();
        }
        let mut plan = staff.plan;
        for refusal in view.refusals(&plan) {
            plan.orders.remove(&refusal.unit);
        }
        plan
    }

    pub(super) fn doctrine(&self, unit: &Unit) -> Doctrine {
        self.situation
            .task_of
            .get(&unit.id)
            .map_or(DOCTRINES[0], |&task| self.doctrines[task])
    }

    pub fn unsettled(&self, keep: impl Fn(&Unit) -> bool) -> Vec<&'a Unit> {
        self.situation
            .free
            .iter()
            .copied()
            .filter(|unit| keep(unit) && !self.settled.contains(&unit.id))
            .collect()
    }

    pub fn billet(&mut self, unit: &Unit, hex: Hex, moves_in: bool) {
        let (billet, size) = (&mut self.reserved_room[hex], unit.profile.size.0);
        let troops = if unit.kind().has_zoc() {
            defence(unit, self.view)
        } else {
            0.0
        };
        billet.load.0 = if moves_in {
            billet.load.0 + size
        } else {
            billet.load.0 - size
        };
        billet.defence = (billet.defence + if moves_in { troops } else { -troops }).max(0.0);
    }

    /// Where the orders so far leave a unit that is now in `at`.
    pub fn end_of(&self, unit: &Unit, at: Hex) -> Hex {
        match self.plan.orders.get(&unit.id) {
            Some(Order::Move(route)) => route.path.last().copied().unwrap_or(at),
            _ => at,
        }
    }

    /// With no order, the unit rests.
    pub fn settle(&mut self, unit: &Unit, order: Option<Order>) {
        self.settled.insert(unit.id);
        let end = if let Some(Order::Move(route)) = &order {
            route.path.last().copied()
        } else {
            None
        };
        if let Some((from, to)) = unit
            .at()
            .zip(end.filter(|&hex| !self.situation.router.holds_enemy(hex)))
        {
            self.billet(unit, from, false);
            self.billet(unit, to, true);
        }
        self.plan.orders.extend(
            order
                .or(unit.order.as_ref().map(|_| Order::stop()))
                .map(|order| (unit.id, order)),
        );
    }

    /// It goes to the formations that shoot most, at a rate that makes it last.
    fn issue_ammunition(&mut self) {
        let stock = self
            .view
            .stores
            .ammunition
            .left
            .filter(|_| self.situation.issues_stores)
            .unwrap_or(0);
        for _ in 0..(f32::from(stock) / turns_left(self.view)).ceil() as u16 {
            let shooters = || {
                self.plan
                    .orders
                    .iter()
                    .filter(|(_, order)| matches!(order, Order::Attack { .. } | Order::Fire { .. }))
                    .map(|(&id, _)| self.view.unit(id))
            };
            let hqs = self
                .view
                .on_map()
                .filter(|(hq, _)| hq.kind() == Kind::Hq && !self.plan.ammunition.contains(&hq.id));
            let weighed = hqs.map(|(hq, _)| {
                (
                    shooters()
                        .filter(|unit| unit.formation() == Some(hq.id))
                        .map(|unit| attack(unit, self.view))
                        .sum(),
                    hq.id,
                )
            });
            let Some((_, hq)) = best(weighed).filter(|&(weight, _)| weight > 0.0) else {
                return;
            };
            self.plan.ammunition.insert(hq);
        }
    }
}
