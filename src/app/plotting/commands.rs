//! The orders that need no hex and are not always to be had: to exit, to refit and to resume.

use bevy_egui::egui::Ui;

use super::{PlottingScreen, click_orders::Orders};
use crate::{
    app::theme::muted,
    knowledge::SideView,
    model::{Order, Unit},
};

impl PlottingScreen {
    /// The order for each selected unit that can obey it. If none can, the first one's reason.
    pub(super) fn for_those_who_can(&self, order: &Order) -> Result<Orders, String> {
        let view = &self.draft.view;
        let mut orders = Orders::new();
        let mut first_objection = None;
        for unit in self.selection.units_on_map(view) {
            match view.check_order(unit, order) {
                Ok(()) => orders.push((unit.id, order.clone())),
                Err(objection) => {
                    first_objection.get_or_insert(format!("{} {objection}", unit.name()));
                }
            }
        }
        match first_objection {
            Some(objection) if orders.is_empty() => Err(objection),
            _ => Ok(orders),
        }
    }

    pub(super) fn order_those_who_can(&mut self, order: &Order) {
        match self.for_those_who_can(order) {
            Ok(orders) => self.give(orders),
            Err(objection) => self.objection = Some(objection),
        }
    }

    pub(super) fn give(&mut self, orders: Orders) {
        self.edit(|plan| plan.orders.extend(orders));
        if self.objection.is_none() {
            self.reset_tool();
        }
    }

    /// The moves that take up the selected units' halted marches.
    pub(super) fn selected_resumptions(&self) -> Orders {
        let mut orders = self.draft.resumptions.clone();
        orders.retain(|(id, _)| self.selection.ids.contains(id));
        orders
    }

    /// Where a lone selected unit was going when it was halted.
    pub(super) fn halted_march_note(&self, ui: &mut Ui) {
        let view = &self.draft.view;
        if let [id] = self.selection.ids[..]
            && let Some(text) = halted_march_text(view, view.unit(id))
        {
            ui.label(muted(text));
        }
    }
}

pub fn halted_march_text(view: &SideView, unit: &Unit) -> Option<String> {
    let goal = *unit.halted_march.as_ref()?.path.last()?;
    let place = view.setup.map.name_of(goal);
    (unit.at() != Some(goal)).then(|| format!("Halted on its way to {place}"))
}
