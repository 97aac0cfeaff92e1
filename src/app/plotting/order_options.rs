//! Changing an order that has been given: cancelling it, and its waypoints, wait and advance.

use bevy_egui::egui::{Align, Label, Layout, Ui};
use egui_phosphor::regular as icons;

use super::{PlottingScreen, tool::Tool};
use crate::{
    app::{
        input::{Action, Keys},
        theme,
        widgets::icon_button,
    },
    film::narrate,
    model::{Hex, Mode, Order, Route, Unit, UnitId},
};

impl PlottingScreen {
    /// The selection's order in words, and the controls for its route.
    pub(super) fn current_order(&mut self, ui: &mut Ui, keys: &mut Keys) {
        let Some(text) = self.current_order_text() else {
            return;
        };
        let view = &self.draft.view;
        let route = self.selection.units(view).find_map(Unit::route).cloned();
        let label = Label::new(theme::strong(text, 13.0)).wrap();
        let mut cancels = keys.take(Action::ClearOrder);
        label_with_buttons(ui, label, |ui| {
            let tip = keys.tip(Action::ClearOrder, "Cancel the order");
            cancels |= icon_button(ui, icons::TRASH, &tip, false);
            if let Some(route) = &route {
                self.waypoints_button(ui, route.mode, keys);
            }
        });
        if cancels {
            self.cancel_orders();
        } else if let Some(route) = &route {
            self.route_options(ui, route);
        }
    }

    fn current_order_text(&self) -> Option<String> {
        let view = &self.draft.view;
        let units = self.selection.units(view);
        let orders: Vec<&Order> = units.filter_map(|unit| unit.order.as_ref()).collect();
        match orders[..] {
            [] => None,
            [order] if self.selection.ids.len() == 1 => Some(narrate::order(order, &view.setup)),
            _ => Some(format!("{} of them with orders", orders.len())),
        }
    }

    fn cancel_orders(&mut self) {
        let ids = self.selection.ids.clone();
        self.objection = self.draft.cancel_orders(&ids).err();
        self.selection.reset_tool(&self.draft.view);
    }

    fn waypoints_button(&mut self, ui: &mut Ui, mode: Mode, keys: &mut Keys) {
        let tip = keys.tip(
            Action::Waypoints,
            "Add waypoints: each click makes the route longer",
        );
        let is_on = self.selection.adds_waypoints;
        if icon_button(ui, icons::PATH, &tip, is_on) || keys.take(Action::Waypoints) {
            self.selection.adds_waypoints = !is_on;
            self.selection.tool = Tool::Move(mode);
        }
    }

    fn route_options(&mut self, ui: &mut Ui, route: &Route) {
        let view = &self.draft.view;
        let can_attack = self.selection.units(view).any(|unit| unit.kind().has_zoc());
        self.wait_buttons(ui, route.wait);
        if route.mode == Mode::Attack && can_attack {
            self.intensity_buttons(ui, route.intensity, &self.selection.ids.clone());
        }
        self.exit_checkbox(ui);
    }

    fn wait_buttons(&mut self, ui: &mut Ui, wait: u16) {
        let view = &self.draft.view;
        let text = if wait == 0 {
            "Sets off at once".to_owned()
        } else {
            let clock = view.setup.calendar.clock(view.turn, wait.into());
            format!("Waits until {clock}")
        };
        let mut change = 0;
        label_with_buttons(ui, Label::new(text), |ui| {
            if icon_button(ui, icons::PLUS, "Wait longer before setting off", false) {
                change += 1;
            }
            if icon_button(ui, icons::MINUS, "Wait less", false) {
                change -= 1;
            }
        });
        if change != 0 {
            self.change_wait(wait, change);
        }
    }

    /// Each unit's wait changes by the same number of slices, so a staggered group stays so.
    fn change_wait(&mut self, shown_wait: u16, change: i16) {
        let longest = self.draft.view.setup.calendar.slices - 1;
        self.selection.wait = if self.selection.ids.len() == 1 {
            shown_wait.saturating_add_signed(change).min(longest)
        } else {
            0
        };
        self.amend_orders(&self.selection.ids.clone(), |order| {
            if let Order::Move(route) = order {
                route.wait = route.wait.saturating_add_signed(change).min(longest);
            }
        });
    }

    /// For the selected units that attack `target`, if any do.
    pub(super) fn advance_checkbox(&mut self, ui: &mut Ui, target: Hex) {
        let units = self.selection.units(&self.draft.view);
        let attackers: Vec<&Unit> = units
            .filter(|unit| unit.attack_target() == Some(target))
            .collect();
        if attackers.is_empty() {
            return;
        }
        let mut advances = attackers.into_iter().any(will_advance);
        let checkbox = ui.checkbox(&mut advances, "Advance if they leave");
        if checkbox.changed() {
            self.amend_orders(&self.selection.ids.clone(), |order| {
                if let Order::Attack {
                    target: at,
                    advance,
                    ..
                } = order
                    && *at == target
                {
                    *advance = advances;
                }
            });
        }
    }

    /// Changes the orders that some units have. A route carried over from the last turn enters the
    /// plan only if it is changed.
    pub(super) fn amend_orders(&mut self, units: &[UnitId], change: impl Fn(&mut Order)) {
        let mut amended = Vec::new();
        for &id in units {
            let Some(before) = &self.draft.view.unit(id).order else {
                continue;
            };
            let mut order = before.clone();
            change(&mut order);
            if order != *before {
                amended.push((id, order));
            }
        }
        let changed: Vec<UnitId> = amended.iter().map(|(id, _)| *id).collect();
        self.amend(&changed, |plan| plan.orders.extend(amended));
    }
}

fn will_advance(unit: &Unit) -> bool {
    matches!(unit.order, Some(Order::Attack { advance: true, .. }))
}

/// A row whose buttons are laid out first, from the right, so that the label gets what is left.
fn label_with_buttons(ui: &mut Ui, label: Label, buttons: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label));
        });
    });
}
