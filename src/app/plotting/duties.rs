//! Standing orders to single units: to give fire support, or to stay put.

use bevy_egui::egui::Ui;

use super::{PlottingScreen, adoption::release};
use crate::{
    app::widgets::{Choice, choices, section},
    english,
    knowledge::SideView,
    model::{Duty, Order, Plan, Unit, UnitId},
};

/// What a button of the "Standing orders" section does.
#[derive(Clone, Copy)]
enum Button {
    Toggle(Duty),
    Attach,
}

impl PlottingScreen {
    pub(super) fn standing_order_buttons(&mut self, ui: &mut Ui) {
        let mut buttons = Vec::new();
        for duty in [Duty::StayPut, Duty::Support] {
            let units = self.selected_for(duty);
            if !units.is_empty() {
                let button = Choice::new(Button::Toggle(duty), name(duty), tip(duty));
                buttons.push(button.chosen(self.are_all_on(duty, &units)));
            }
        }
        if self.offers_attachment() {
            let tip = "Put it under another Hq, for command, stores and intent";
            buttons.push(Choice::new(Button::Attach, "Attach to…", tip));
        }
        section(ui, "Standing orders");
        match choices(ui, 3, buttons) {
            Some(Button::Toggle(duty)) => self.toggle_duty(duty),
            Some(Button::Attach) => self.is_attaching = true,
            None => {}
        }
    }

    /// The selected units that can be put on a duty.
    fn selected_for(&self, duty: Duty) -> Vec<UnitId> {
        let view = &self.draft.view;
        let units = self.selection.units(view);
        let able = units.filter(|unit| view.check_duty(unit, Some(duty)).is_ok());
        able.map(|unit| unit.id).collect()
    }

    fn are_all_on(&self, duty: Duty, units: &[UnitId]) -> bool {
        let mut units = units.iter().map(|&id| self.draft.view.unit(id));
        units.all(|unit| unit.standing.duty == Some(duty))
    }

    fn toggle_duty(&mut self, duty: Duty) {
        let units = self.selected_for(duty);
        let mut changed = self.draft.plan.clone();
        if self.are_all_on(duty, &units) {
            set_duties(&mut changed, &self.draft.base, &units, None);
        } else {
            set_duties(&mut changed, &self.draft.base, &units, Some(duty));
            call_off_departures(&mut changed, &self.draft.base, &units);
        }
        self.edit(|plan| *plan = changed);
        if self.objection.is_none() {
            self.reset_tool();
        }
    }

    /// It is offered while some guns, ships or aircraft have neither an intent over them nor a
    /// duty. The orders that they have for this turn are kept.
    pub(super) fn support_for_all_button(&mut self, ui: &mut Ui) {
        let view = &self.draft.view;
        let units = view.units.iter();
        let free: Vec<&Unit> = units.filter(|unit| is_free_firer(view, unit)).collect();
        let label = match free[..] {
            [] => return,
            [only] => format!("Standing support: {}", only.name()),
            [_, _] => "Put both on standing support".to_owned(),
            _ => format!("Put all {} on standing support", free.len()),
        };
        let names: Vec<String> = free.iter().map(|unit| unit.name().to_owned()).collect();
        let tip = format!(
            "For the guns, ships and aircraft that are under no intent: {}. Each turn the staff \
             aim those that you give no order",
            english::short_list(&names)
        );
        if choices(ui, 1, [Choice::new((), &label, tip)]).is_some() {
            let units: Vec<UnitId> = free.iter().map(|unit| unit.id).collect();
            let mut changed = self.draft.plan.clone();
            set_duties(&mut changed, &self.draft.base, &units, Some(Duty::Support));
            self.edit(|plan| *plan = changed);
        }
    }
}

fn is_free_firer(view: &SideView, unit: &Unit) -> bool {
    view.check_duty(unit, Some(Duty::Support)).is_ok()
        && unit.standing.duty.is_none()
        && view.intent_over(unit).is_none()
}

/// A duty that a unit has from an earlier turn needs no entry in the plan.
pub fn set_duties(plan: &mut Plan, base: &SideView, units: &[UnitId], duty: Option<Duty>) {
    plan.duties.retain(|id, _| !units.contains(id));
    let before = base.with_plan(plan);
    for &id in units {
        if before.unit(id).standing.duty != duty {
            plan.duties.insert(id, duty);
        }
    }
}

/// The player's own order would win over the duty, and take the unit out of its hex.
fn call_off_departures(plan: &mut Plan, base: &SideView, units: &[UnitId]) {
    plan.orders
        .retain(|id, order| !(units.contains(id) && is_a_departure(order)));
    let view = base.with_plan(plan);
    for &id in units {
        if view.unit(id).order.as_ref().is_some_and(is_a_departure) {
            plan.orders.insert(id, release());
        }
    }
}

fn is_a_departure(order: &Order) -> bool {
    match order {
        Order::Move(_) | Order::Attack { .. } | Order::Exit => true,
        Order::Fire { .. }
        | Order::Mission { .. }
        | Order::DigIn
        | Order::Work(_)
        | Order::Refit => false,
    }
}

fn name(duty: Duty) -> &'static str {
    match duty {
        Duty::Support => "Support",
        Duty::StayPut => "Stay put",
    }
}

fn tip(duty: Duty) -> &'static str {
    match duty {
        Duty::Support => {
            "Each turn the staff aim it where it helps most, and do not move it. An order of your \
             own comes first. Press again to end it"
        }
        Duty::StayPut => {
            "It keeps its hex and digs in, whatever its formation does, and asks for no orders. \
             Press again to end it"
        }
    }
}
