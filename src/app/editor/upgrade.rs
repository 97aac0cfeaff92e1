//! What a file of format 1 cannot hold, and the offer to upgrade it.

use bevy_egui::egui::Ui;

use super::{Editor, form};
use crate::{
    app::{theme, widgets::card},
    scenario::EditableScenario,
};

pub const NEEDS_FORMAT_2: &str = "This needs format 2. Upgrade the scenario on the Battle page";

pub fn has_format_2(scenario: &EditableScenario) -> bool {
    scenario.format >= 2
}

impl Editor {
    pub(super) fn offer_to_upgrade(&mut self, ui: &mut Ui) {
        card(ui, |ui| {
            ui.label(theme::strong("This scenario is in format 1", 13.5));
            ui.label(theme::muted(
                "Format 2 adds events, heights, zones and more. If you upgrade, the second \
                edition of the rules will apply, so the battle will play differently and may \
                need balancing again.",
            ));
            if form::button(ui, "Upgrade to format 2", "Undo takes it back") {
                self.document.scenario.upgrade();
            }
        });
    }
}
