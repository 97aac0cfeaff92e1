//! What a side is told before the battle: its orders, and every way to win.

use bevy_egui::egui::{Label, RichText, Ui};

use crate::{
    app::{theme, widgets::section},
    knowledge::SideView,
    model::{Setup, Side},
};

pub fn briefing(ui: &mut Ui, view: &SideView) {
    ui.label(theme::serif(&view.setup.sides[view.side].name, 23.0));
    ui.label(briefing_text(&view.setup, view.side));
}

/// The side's own briefing, or else the scenario's.
pub fn briefing_text(setup: &Setup, side: Side) -> &str {
    let own = &setup.sides[side].briefing;
    if own.is_empty() { &setup.briefing } else { own }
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
