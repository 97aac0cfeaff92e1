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

struct Book {
    /// That of a rule set's book is as [`RuleSet::name`] gives it.
    name: &'static str,
    text: &'static str,
}

const BOOKS: [Book; 3] = [
    Book {
        name: "WEGO",
        text: include_str!("../../../docs/rules-wego.md"),
    },
    Book {
        name: "Reactive",
        text: include_str!("../../../docs/rules-reactive.md"),
    },
    Book {
        name: "Stories",
        text: include_str!("../../../docs/stories.md"),
    },
];

struct Chapter {
    title: &'static str,
    text: &'static str,
}

impl Book {
    /// What comes before the first chapter heading is the introduction.
    fn chapters(&self) -> Vec<Chapter> {
        let mut chapters: Vec<Chapter> = self
            .text
            .split("\n## ")
            .filter_map(|chapter| chapter.split_once('\n'))
            .map(|(title, text)| Chapter { title, text })
            .collect();
        if let Some(first) = chapters.first_mut() {
            first.title = "Introduction";
        }
        chapters
    }
}

pub struct Rulebook {
    book: usize,
    chapter: usize,
    cache: CommonMarkCache,
}

impl Rulebook {
    pub fn of(rules: &RuleSet) -> Self {
        let book = BOOKS
            .iter()
            .position(|book| book.name == rules.name())
            .unwrap_or(0);
        Self {
            book,
            chapter: 0,
            cache: CommonMarkCache::default(),
        }
    }

    /// Returns whether it is to stay open.
    pub fn show(&mut self, ui: &Ui) -> bool {
        dialog(ui, "Rulebook", 920.0, |ui| {
            ui.horizontal_top(|ui| self.columns(ui));
        })
    }

    fn columns(&mut self, ui: &mut Ui) {
        let chapters = BOOKS[self.book].chapters();
        ui.set_height(ui.ctx().content_rect().height() - 150.0);
        ui.vertical(|ui| self.contents(ui, &chapters));
        ui.add_space(14.0);
        if let Some(chapter) = chapters.get(self.chapter) {
            let scroll = ScrollArea::vertical()
                .id_salt(chapter.title)
                .auto_shrink(false);
            ui.vertical(|ui| scroll.show(ui, |ui| self.page(ui, chapter)));
        }
    }

    fn contents(&mut self, ui: &mut Ui, chapters: &[Chapter]) {
        ui.set_width(210.0);
        let books = BOOKS.iter().enumerate().map(|(index, book)| {
            Choice::new(index, book.name, "Read these rules").chosen(index == self.book)
        });
        if let Some(book) = choices(ui, BOOKS.len(), books) {
            self.book = book;
            self.chapter = 0;
        }
        ScrollArea::vertical()
            .id_salt("chapters")
            .show(ui, |ui| self.chapter_list(ui, chapters));
    }

    fn chapter_list(&mut self, ui: &mut Ui, chapters: &[Chapter]) {
        for (index, chapter) in chapters.iter().enumerate() {
            if list_row(ui, chapter.title, index == self.chapter).clicked() {
                self.chapter = index;
            }
        }
    }

    fn page(&mut self, ui: &mut Ui, chapter: &Chapter) {
        ui.set_width(ui.available_width() - 14.0);
        ui.label(theme::serif(chapter.title, 24.0));
        ui.style_mut()
            .text_styles
            .insert(egui::TextStyle::Body, egui::FontId::proportional(14.5));
        // The viewer draws bold text and headings in this colour.
        ui.visuals_mut().widgets.active.fg_stroke.color = theme::GOLD;
        CommonMarkViewer::new().show(ui, &mut self.cache, chapter.text);
    }
}
