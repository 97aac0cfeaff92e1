//! The rulebook in the game. It is the text of the rulebooks in `docs`.

use bevy_egui::egui::{self, ScrollArea, Ui};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};

use crate::{
    app::{
        theme,
        widgets::{Choice, choices, dialog, list_row},
    },
    model::RuleSet,
};

const BOOKS: [(&str, &str); 2] = [
    ("WEGO", include_str!("../../../docs/rules-wego.md")),
    ("Reactive", include_str!("../../../docs/rules-reactive.md")),
];

pub struct Rulebook {
    book: usize,
    chapter: usize,
    cache: CommonMarkCache,
}

/// Each chapter's title and text. What comes before the first is the introduction.
fn chapters(book: &str) -> Vec<(&str, &str)> {
    let titled = book
        .split("\n## ")
        .filter_map(|chapter| chapter.split_once('\n'));
    titled
        .enumerate()
        .map(|(index, (title, text))| (if index == 0 { "Introduction" } else { title }, text))
        .collect()
}

impl Rulebook {
    pub fn of(rules: &RuleSet) -> Self {
        let book = BOOKS
            .iter()
            .position(|(name, _)| *name == rules.name())
            .unwrap_or(0);
        Self {
            book,
            chapter: 0,
            cache: CommonMarkCache::default(),
        }
    }

    /// Returns whether it is to stay open.
    pub fn show(&mut self, ui: &Ui) -> bool {
        let (chapters, height) = (
            chapters(BOOKS[self.book].1),
            ui.ctx().content_rect().height() - 150.0,
        );
        dialog(ui, "Rulebook", 920.0, |ui| {
            ui.horizontal_top(|ui| {
                ui.set_height(height);
                ui.vertical(|ui| {
                    ui.set_width(190.0);
                    let books = BOOKS.iter().enumerate().map(|(index, (name, _))| {
                        Choice::new(index, name, "Read these rules").chosen(index == self.book)
                    });
                    if let Some(book) = choices(ui, 2, books) {
                        (self.book, self.chapter) = (book, 0);
                    }
                    ScrollArea::vertical().id_salt("chapters").show(ui, |ui| {
                        for (index, (title, _)) in chapters.iter().enumerate() {
                            if list_row(ui, *title, index == self.chapter).clicked() {
                                self.chapter = index;
                            }
                        }
                    });
                });
                ui.add_space(14.0);
                let Some((title, text)) = chapters.get(self.chapter) else {
                    return;
                };
                ui.vertical(|ui| {
                    ScrollArea::vertical()
                        .id_salt(title)
                        .auto_shrink(false)
                        .show(ui, |ui| {
                            ui.set_width(ui.available_width() - 14.0);
                            ui.label(theme::serif(*title, 24.0));
                            ui.style_mut()
                                .text_styles
                                .insert(egui::TextStyle::Body, egui::FontId::proportional(14.5));
                            ui.visuals_mut().widgets.active.fg_stroke.color = theme::GOLD;
                            CommonMarkViewer::new().show(ui, &mut self.cache, text);
                        });
                });
            });
        })
    }
}
