//! The rulebook in the game. It is the text of `docs/rules-wego.md`.

use bevy_egui::egui::{self, ScrollArea, Ui};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};

use crate::app::{
    theme,
    widgets::{dialog, list_row},
};

const WEGO: &str = include_str!("../../../docs/rules-wego.md");

#[derive(Default)]
pub struct Rulebook {
    chapter: usize,
    cache: CommonMarkCache,
}

/// Each chapter's title and text. What comes before the first is the introduction.
fn chapters(book: &str) -> Vec<(&str, &str)> {
    let titled = book.split("\n## ").filter_map(|chapter| chapter.split_once('\n'));
    titled.enumerate().map(|(index, (title, text))| (if index == 0 { "Introduction" } else { title }, text)).collect()
}

impl Rulebook {
    /// Returns whether it is to stay open.
    pub fn show(&mut self, ui: &Ui) -> bool {
        let (chapters, height) = (chapters(WEGO), ui.ctx().content_rect().height() - 150.0);
        dialog(ui, "Rulebook", 920.0, |ui| {
            ui.horizontal_top(|ui| {
                ui.set_height(height);
                ui.vertical(|ui| {
                    ui.set_width(190.0);
                    ScrollArea::vertical().id_salt("chapters").show(ui, |ui| {
                        for (index, (title, _)) in chapters.iter().enumerate() {
                            if list_row(ui, *title, index == self.chapter).clicked() {
                                self.chapter = index;
                            }
                        }
                    });
                });
                ui.add_space(14.0);
                let Some((title, text)) = chapters.get(self.chapter) else { return };
                ui.vertical(|ui| {
                    ScrollArea::vertical().id_salt(title).auto_shrink(false).show(ui, |ui| {
                        ui.set_width(ui.available_width() - 14.0);
                        ui.label(theme::serif(*title, 24.0));
                        ui.style_mut().text_styles.insert(egui::TextStyle::Body, egui::FontId::proportional(14.5));
                        ui.visuals_mut().widgets.active.fg_stroke.color = theme::GOLD;
                        CommonMarkViewer::new().show(ui, &mut self.cache, text);
                    });
                });
            });
        })
    }
}
