//! What a side is told before the battle: its orders, and every way to win.

use bevy_egui::egui::{Label, RichText, Ui};

use crate::{
    app::{theme, widgets::section},
    knowledge::SideView,
    model::Setup,
};

/// The side's own briefing, or else the scenario's.
pub fn briefing(ui: &mut Ui, view: &SideView) {
    let side = &view.setup.sides[view.side];
    ui.label(theme::serif(&side.name, 23.0));
    if side.briefing.is_empty() {
        ui.label(&view.setup.briefing);
    } else {
        ui.label(&side.briefing);
    }
}

pub fn victory_terms(ui: &mut Ui, setup: &Setup) {
    section(ui, "How to win");
    for term in setup.victory_terms() {
        ui.horizontal_top(|ui| {
            ui.label(RichText::new("•").size(12.5).color(theme::GOLD));
            ui.add(Label::new(RichText::new(term).size(12.5)).wrap());
        });
    }
}
