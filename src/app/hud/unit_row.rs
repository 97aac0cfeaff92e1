//! A unit as a line of a list.

use bevy_egui::egui::{self, Color32, FontId, TextFormat, Ui, text::LayoutJob};

use crate::{
    app::{context::UiContext, theme, widgets::list_row},
    art::Face,
    knowledge::SideView,
    model::Unit,
};

/// A counter, beside the unit's name and a line of detail.
pub struct UnitRow<'a> {
    pub unit: &'a Unit,
    pub detail: String,
    pub detail_colour: Color32,
    pub is_selected: bool,
}

impl UnitRow<'_> {
    /// Returns whether it was clicked.
    pub fn show(&self, ui: &mut Ui, view: &SideView, context: &mut UiContext) -> bool {
        let face = Face::seen_in(view, self.unit);
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().button_padding = egui::vec2(5.0, 2.0);
            let counter = context.board.counters.show(ui, &face, 33.0);
            let text = list_row(ui, self.text(), self.is_selected);
            counter.clicked() || text.clicked()
        });
        row.inner
    }

    fn text(&self) -> LayoutJob {
        let name_format = TextFormat::simple(FontId::proportional(13.0), theme::BRIGHT);
        let detail_colour = if self.is_selected {
            theme::BRIGHT
        } else {
            self.detail_colour
        };
        let detail_format = TextFormat::simple(FontId::proportional(11.0), detail_colour);
        let mut text = LayoutJob::default();
        text.append(self.unit.name(), 0.0, name_format);
        text.append(&format!("\n{}", self.detail), 0.0, detail_format);
        text
    }
}
