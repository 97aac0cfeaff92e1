//! The panel on the right: three pages of settings, over the buttons that try the scenario out.

use bevy_egui::egui::{Panel, ScrollArea, Ui};

use super::Editor;
use crate::app::{
    context::UiContext,
    widgets::{Choice, choices, side_panel},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    Hex,
    Sides,
    Battle,
}

impl Editor {
    pub(super) fn inspector(&mut self, ui: &mut Ui, context: &mut UiContext) {
        side_panel(Panel::right("inspector"), 300.0).show(ui, |ui| {
            self.trials(ui, context);
            self.page_tabs(ui);
            ScrollArea::vertical()
                .id_salt(self.page)
                .auto_shrink(false)
                .show(ui, |ui| self.open_page(ui));
        });
    }

    fn page_tabs(&mut self, ui: &mut Ui) {
        let tabs = [
            self.tab(Page::Hex, "Hex", "What is in the selected hex"),
            self.tab(Page::Sides, "Sides", "Names, colours, stores and support"),
            self.tab(Page::Battle, "Battle", "The scenario's own settings"),
        ];
        if let Some(page) = choices(ui, 3, tabs) {
            self.page = page;
        }
    }

    fn tab(&self, page: Page, label: &str, tip: &str) -> Choice<Page> {
        Choice::new(page, label, tip).chosen(page == self.page)
    }

    fn open_page(&mut self, ui: &mut Ui) {
        match self.page {
            Page::Hex => self.hex_page(ui),
            Page::Sides => self.sides_page(ui),
            Page::Battle => self.battle_page(ui),
        }
    }
}
