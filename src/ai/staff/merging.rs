//! Adding the staff's orders to a player's own, and mending those that the check before committing
//! would warn of.

use super::{drafting::Drafted, reasons::Reason};
use crate::{
    knowledge::SideView,
    model::{Boldness, Hex, Mode, Order, Plan, Unit, UnitId},
    planning::{Concern, Forecast, Warning},
};

/// One mend can call for another. In the first passes a jam is met by waiting, and then by stopping
/// short.
const PASSES: usize = 8;
const PASSES_OF_WAITING: usize = 3;

/// Whether the player has given a unit an order, this turn or as a long march. The unit is as the
/// plan leaves it.
pub fn has_own_order(own: &Plan, unit: &Unit) -> bool {
    let is_marching = match &unit.order {
        Some(Order::Move(route)) => !route.drafted,
        Some(_) => true,
        None => false,
    };
    is_marching || own.orders.contains_key(&unit.id)
}

/// The whole plan, with the reasons for the staff's part of it.
pub fn merged(view: &SideView, own: &Plan, mut drafted: Drafted) -> Drafted {
    for pass in 0..PASSES {
        let whole = legal_sum(view, own, &mut drafted.plan);
        let planned = view.with_plan(&whole);
        let forecast = planned.forecast();
        let mut mender = Mender {
            planned: &planned,
            forecast: &forecast,
            drafted: &mut drafted,
            may_wait: pass < PASSES_OF_WAITING,
            has_mended: false,
        };
        for warning in planned.warnings(&forecast) {
            mender.mend(warning);
        }
        if !mender.has_mended {
            break;
        }
    }
    Drafted {
        plan: legal_sum(view, own, &mut drafted.plan),
        reasons: drafted.reasons,
    }
}

/// Whatever of the staff's is refused is taken out of its own plan too.
fn legal_sum(view: &SideView, own: &Plan, staffs: &mut Plan) -> Plan {
    loop {
        let mut whole = own.clone();
        whole.split.extend(&staffs.split);
        whole.fuel.extend(&staffs.fuel);
        whole.ammunition.extend(&staffs.ammunition);
        for (&id, order) in &staffs.orders {
            whole.orders.entry(id).or_insert_with(|| order.clone());
        }
        for (&id, &stance) in &staffs.stances {
            whole.stances.entry(id).or_insert(stance);
        }
        let before = staffs.clone();
        for refusal in view.refusals(&whole) {
            staffs.remove_unit(refusal.unit);
        }
        if *staffs == before {
            return whole;
        }
    }
}

struct Mender<'a> {
    planned: &'a SideView,
    forecast: &'a Forecast,
    drafted: &'a mut Drafted,
    may_wait: bool,
    has_mended: bool,
}

impl Mender<'_> {
    fn mend(&mut self, warning: Warning) {
        let id = warning.unit;
        match warning.concern {
            Concern::FuelUnused => self.has_mended |= self.drafted.plan.fuel.remove(&id),
            Concern::AmmunitionUnused => {
                self.has_mended |= self.drafted.plan.ammunition.remove(&id)
            }
            Concern::PoorOdds(target) => self.call_off(id, target),
            _ if !self.drafted.plan.orders.contains_key(&id) => {}
            Concern::IntoMines(hex) if !self.accepts_mines(id) => {
                self.stop_before(id, hex, Some(Reason::StopsAtMines(hex)))
            }
            Concern::Jam(_) if self.may_wait => self.wait(id),
            Concern::Jam(hex) | Concern::FerryOpposed(hex) => self.stop_before(id, hex, None),
            Concern::MarchIntoEnemy(_) => self.leave_the_road(id),
            // Guns or an Hq could not keep it, and would be lost with it. The warning stands.
            Concern::ObjectiveLeftEmpty(_) if !self.planned.unit(id).kind().has_zoc() => {}
            Concern::ObjectiveLeftEmpty(hex) => self.garrison(id, hex),
            Concern::FireWasted(_) => self.cancel(id, Reason::NoTarget),
            Concern::TooTired(_) | Concern::RefitWillFail(_) | Concern::PontoonLifted => {
                self.cancel(id, Reason::Holds)
            }
            Concern::IntoMines(_)
            | Concern::Unescorted(_)
            | Concern::LeftAfloat
            | Concern::MarchWaits(_)
            | Concern::NoOrder => {}
        }
    }

    /// Troops afloat have no other way, and a bold commander takes the loss. The warning stands.
    fn accepts_mines(&self, id: UnitId) -> bool {
        let unit = self.planned.unit(id);
        let is_afloat = unit
            .at()
            .is_some_and(|at| self.planned.setup.map.is_water(at));
        let is_bold = self
            .planned
            .intent_over(unit)
            .is_some_and(|(_, intent)| intent.boldness() == Boldness::Bold);
        unit.kind().has_zoc() && (is_afloat || is_bold)
    }

    /// An attack that the player has a part in is left to him.
    fn call_off(&mut self, named: UnitId, target: Hex) {
        let attackers: Vec<UnitId> = self
            .planned
            .ordered_to_attack(target)
            .map(|unit| unit.id)
            .collect();
        if !attackers.contains(&named) {
            self.stop_before(named, target, Some(Reason::OddsTooPoor(target)));
        } else if attackers
            .iter()
            .all(|id| self.drafted.plan.orders.contains_key(id))
        {
            for id in attackers {
                self.cancel(id, Reason::OddsTooPoor(target));
            }
        }
    }

    fn stop_before(&mut self, id: UnitId, hex: Hex, reason: Option<Reason>) {
        match self.drafted.plan.orders.get_mut(&id) {
            Some(Order::Move(route)) => {
                let Some(steps) = route.path.iter().position(|&step| step == hex) else {
                    return;
                };
                if steps == 0 {
                    return self.cancel(id, reason.unwrap_or(Reason::WayIsFull(hex)));
                }
                route.path.truncate(steps);
                route.exit = false;
                self.drafted
                    .reasons
                    .extend(reason.map(|reason| (id, reason)));
            }
            Some(Order::Attack { advance, .. }) => *advance = false,
            Some(_) | None => return,
        }
        self.has_mended = true;
    }

    fn wait(&mut self, id: UnitId) {
        let held_for = self
            .forecast
            .get(&id)
            .map_or(1, |march| march.held_for.max(1));
        let slices = self.planned.setup.calendar.slices;
        if let Some(Order::Move(route)) = self.drafted.plan.orders.get_mut(&id) {
            // A longer wait would be no better than stopping short.
            route.wait = (route.wait + held_for).min(slices / 2);
            self.has_mended = true;
        }
    }

    fn leave_the_road(&mut self, id: UnitId) {
        if let Some(Order::Move(route)) = self.drafted.plan.orders.get_mut(&id) {
            route.mode = Mode::Normal;
            self.has_mended = true;
        }
    }

    fn garrison(&mut self, id: UnitId, objective: Hex) {
        if let Some(Order::Attack { advance, .. }) = self.drafted.plan.orders.get_mut(&id) {
            *advance = false;
            self.has_mended = true;
        } else {
            self.cancel(id, Reason::Garrisons(objective));
        }
    }

    /// The unit digs in if it can. Any route that it had is given up.
    fn cancel(&mut self, id: UnitId, reason: Reason) {
        let unit = self.planned.unit(id);
        let instead = [Order::DigIn, Order::stop()].into_iter().find(|order| {
            let is_of_use = *order != Order::DigIn || !unit.dug_in;
            is_of_use && self.planned.check_order(unit, order).is_ok()
        });
        let orders = &mut self.drafted.plan.orders;
        let before = match instead.clone() {
            Some(order) => orders.insert(id, order),
            None => orders.remove(&id),
        };
        self.has_mended |= before != instead;
        self.drafted.reasons.insert(id, reason);
    }
}
