//! What the side panel says of the staff's part in the selected units' orders.

use bevy_egui::egui::{RichText, Ui};

use crate::{
    app::{
        plotting::PlottingScreen,
        theme::muted,
        widgets::{Choice, card, choices},
    },
    model::UnitId,
};

impl PlottingScreen {
    /// The staff's reason for a lone unit's order.
    pub(in crate::app::plotting) fn staff_reason(&self, ui: &mut Ui) {
        if let [id] = self.selection.ids[..]
            && self.draft.is_drafted(id)
            && let Some(reason) = self.draft.staff.reasons.get(&id)
        {
            card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.label(muted("Drafted by the staff. Change it, and it is yours."));
                ui.label(RichText::new(reason).size(12.5));
            });
        }
    }

    /// It is offered while an order of the player's stands in the staff's way.
    pub(in crate::app::plotting) fn hand_back_button(&mut self, ui: &mut Ui) {
        let mut units: Vec<UnitId> = self.selection.ids.clone();
        units.retain(|&id| self.draft.overrules_staff(id));
        if units.is_empty() {
            return;
        }
        let tip = "Take away your own orders, and let the staff draft them again";
        if choices(ui, 1, [Choice::new((), "Back to the staff", tip)]).is_some() {
            self.objection = self.draft.hand_back(&units).err();
        }
    }
}
