//! Whose an order is: how the staff's orders become the player's own, and go back to the staff.

use std::collections::BTreeMap;

use super::{draft::Draft, duties::set_duties};
use crate::{
    knowledge::SideView,
    model::{Mode, Order, Plan, Route, Unit, UnitId},
};

/// What the staff are given to work from.
pub struct Brief {
    pub view: SideView,
    pub plan: Plan,
    /// Those whose routes from an earlier turn the player has handed back. Neither the view nor the
    /// plan has an order for them.
    pub released: Vec<UnitId>,
}

/// It stands in the player's plan for a unit whose route from an earlier turn is handed back to
/// the staff. It is legal wherever a stop is, so a kept draft holds it like any order.
pub fn release() -> Order {
    Order::Move(Route {
        drafted: true,
        ..Route::default()
    })
}

/// The units whose entries are new or different.
fn changed<T: PartialEq>(before: &BTreeMap<UnitId, T>, after: &BTreeMap<UnitId, T>) -> Vec<UnitId> {
    let ids = after.keys().copied();
    ids.filter(|id| before.get(id) != after.get(id)).collect()
}

impl Draft {
    pub fn brief(&self) -> Brief {
        let mut brief = Brief {
            view: self.base.clone(),
            plan: self.plan.clone(),
            released: Vec::new(),
        };
        for (&id, order) in &self.plan.orders {
            if *order == release() {
                brief.view.units[id.index()].order = None;
                brief.plan.orders.remove(&id);
                brief.released.push(id);
            }
        }
        brief
    }

    /// Whether the staff saw to a unit, which may mean that it is to stay as it is.
    pub fn is_drafted(&self, id: UnitId) -> bool {
        self.staff.reasons.contains_key(&id) && !self.has_own_order(id)
    }

    fn has_own_order(&self, id: UnitId) -> bool {
        let order = self.plan.orders.get(&id);
        order.is_some_and(|order| *order != release())
    }

    /// Whether the staff would see to a unit but for an order of the player's.
    pub fn overrules_staff(&self, id: UnitId) -> bool {
        let unit = self.view.unit(id);
        let has_own_route = unit.route().is_some_and(|route| !route.drafted);
        self.is_under_staff(unit)
            && !self.is_drafted(id)
            && (self.has_own_order(id) || has_own_route)
    }

    pub(super) fn is_under_staff(&self, unit: &Unit) -> bool {
        unit.standing.duty.is_some() || self.view.intent_over(unit).is_some()
    }

    /// Like [`Draft::edit`], for a change to an option of these units' orders. Those that the staff
    /// drafted are first made the player's own.
    pub fn amend(
        &mut self,
        units: &[UnitId],
        change: impl FnOnce(&mut Plan),
    ) -> Result<(), String> {
        let adopted = self.plan_adopting(units);
        self.edit(|plan| {
            *plan = adopted;
            change(plan);
        })
    }

    /// The player's plan, with what the staff drafted for these units.
    pub(super) fn plan_adopting(&self, units: &[UnitId]) -> Plan {
        let mut plan = self.plan.clone();
        for &id in units.iter().filter(|&&id| self.is_drafted(id)) {
            self.adopt(&mut plan, self.view.unit(id));
        }
        plan
    }

    /// An attack keeps its ammunition, so that its odds stay as they were shown.
    fn adopt(&self, plan: &mut Plan, unit: &Unit) {
        let Some(order) = &unit.order else { return };
        plan.orders.insert(unit.id, order.clone());
        if let Some(&stance) = self.staff.plan.stances.get(&unit.id) {
            plan.stances.insert(unit.id, stance);
        }
        if unit.attack_target().is_some() {
            let issued = self.staff.plan.ammunition.iter();
            plan.ammunition
                .extend(issued.filter(|&&hq| unit.draws_on(hq)));
        }
    }

    /// A new order is the player's own, and so is what it needs from the staff's plan: the fuel
    /// for a road march, and the split or combination that made its unit.
    pub(super) fn adopt_what_is_needed(&self, plan: &mut Plan) {
        let mut touched = Vec::new();
        for (&id, order) in &mut plan.orders {
            if self.plan.orders.get(&id) == Some(order) {
                continue;
            }
            touched.push(id);
            if let Order::Move(route) = order
                && !route.path.is_empty()
            {
                route.drafted = false;
            }
        }
        touched.extend(changed(&self.plan.stances, &plan.stances));
        touched.extend(changed(&self.plan.duties, &plan.duties));
        touched.extend(changed(&self.plan.attach, &plan.attach));
        for id in touched {
            self.adopt_regrouping(plan, self.view.unit(id));
            self.adopt_fuel(plan, self.view.unit(id));
        }
    }

    fn adopt_regrouping(&self, plan: &mut Plan, unit: &Unit) {
        let staff = &self.staff.plan;
        if let Some(whole) = unit.profile.whole
            && staff.split.contains(&whole)
            && !self.plan.split.contains(&whole)
        {
            plan.split.insert(whole);
        }
        if staff.combine.contains(&unit.id) && !self.plan.combine.contains(&unit.id) {
            plan.combine.insert(unit.id);
        }
    }

    fn adopt_fuel(&self, plan: &mut Plan, unit: &Unit) {
        let order = plan.orders.get(&unit.id);
        let marches = matches!(order, Some(Order::Move(route)) if route.mode == Mode::Road);
        if marches && !self.base.stores.after(plan).can_march(unit) {
            let mut issued = self.staff.plan.fuel.iter();
            plan.fuel.extend(issued.find(|&&hq| unit.draws_on(hq)));
        }
    }

    /// Takes away these units' orders, and stops any route that they carry over from the last turn.
    /// One whose order was the staff's stands still, and its attack is not offered again.
    pub fn cancel_orders(&mut self, units: &[UnitId]) -> Result<(), String> {
        let mut cancelled = self.plan.clone();
        cancelled.orders.retain(|id, _| !units.contains(id));
        let view = self.base.with_plan(&cancelled);
        for &id in units {
            let carries_route_over = view.unit(id).order.is_some();
            if self.is_drafted(id) {
                self.refuse_draft(&mut cancelled, self.view.unit(id));
            } else if carries_route_over || self.overrules_staff(id) && view.unit(id).at().is_some()
            {
                cancelled.orders.insert(id, Order::stop());
            }
        }
        self.edit(|plan| *plan = cancelled)
    }

    /// Keeps the staff from giving a unit an order. No order tells an asset to do nothing, so it
    /// comes off its duty instead, and the check before committing then asks about it.
    pub(super) fn stand_down(&self, plan: &mut Plan, unit: &Unit) {
        if unit.at().is_some() {
            plan.orders.insert(unit.id, Order::stop());
        } else {
            set_duties(plan, &self.base, &[unit.id], None);
        }
    }

    fn refuse_draft(&self, plan: &mut Plan, unit: &Unit) {
        self.stand_down(plan, unit);
        if let Some(target) = unit.attack_target()
            && let Some(declined) = self.view.declining(unit, target)
        {
            plan.declined.insert(unit.id, declined);
        }
    }

    /// Removes the player's own orders to these units, so that the staff see to them again.
    pub fn hand_back(&mut self, units: &[UnitId]) -> Result<(), String> {
        let mut returned = self.plan.clone();
        for id in units {
            returned.orders.remove(id);
            returned.stances.remove(id);
            returned.declined.remove(id);
        }
        let view = self.base.with_plan(&returned);
        for &id in units {
            if view.unit(id).route().is_some_and(|route| !route.drafted) {
                returned.orders.insert(id, release());
            }
        }
        self.edit(|plan| *plan = returned)
    }
}
