//! The situation report, and the reasons behind the line that is picked in it.

use bevy_egui::egui::{self, Align2, AtomExt, Panel, RichText, ScrollArea, Ui};

use super::{FilmPlayer, controls::topic_colour, why::explain};
use crate::{
    app::{
        theme::{self, MUTED, muted},
        widgets::{card, list_row, section},
    },
    film::Entry,
};

/// The room for a line's time, so that the sentences start in one column.
const CLOCK: egui::Vec2 = egui::vec2(37.0, 15.0);

impl FilmPlayer {
    pub(super) fn report(&mut self, ui: &mut Ui) {
        let (log, view) = (&self.timeline.log, &self.timeline.before);
        let latest = |keep: fn(&Entry) -> bool| {
            log.iter()
                .rposition(|entry| entry.outcome_cue() <= self.time && keep(entry))
        };
        let mut picked = None;
        let explained = self.focus.or_else(|| latest(Entry::is_combat));
        if let Some(entry) = explained
            .map(|index| &log[index])
            .filter(|entry| entry.has_explanation())
        {
            let height =
                (ui.available_height() * 0.68).min(if entry.is_combat() { 460.0 } else { 260.0 });
            Panel::bottom("why")
                .exact_size(height)
                .resizable(false)
                .show_separator_line(false)
                .frame(egui::Frame::NONE)
                .show(ui, |ui| {
                    ui.add_space(6.0);
                    picked = ScrollArea::vertical()
                        .id_salt(explained)
                        .show(ui, |ui| card(ui, |ui| explain(ui, entry, log, view)))
                        .inner;
                });
        }
        section(ui, "Situation report");
        let lit = self.focus.or_else(|| latest(|_| true));
        ScrollArea::vertical()
            .id_salt("lines")
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.spacing_mut().button_padding = egui::vec2(6.0, 3.0);
                for (index, entry) in log
                    .iter()
                    .enumerate()
                    .filter(|(_, entry)| entry.outcome_cue() <= self.furthest)
                {
                    let clock = view
                        .setup
                        .calendar
                        .clock(view.turn, entry.stamp.slice().into());
                    let ink = if entry.outcome_cue() <= self.time {
                        theme::TEXT
                    } else {
                        MUTED
                    };
                    let clock_ink = if lit == Some(index) {
                        ink
                    } else {
                        topic_colour(entry.topic)
                    };
                    let clock = RichText::new(clock)
                        .size(12.5)
                        .color(clock_ink)
                        .atom_size(CLOCK)
                        .atom_align(Align2::LEFT_TOP);
                    let text = RichText::new(with_hexes_unbroken(&entry.text))
                        .size(12.5)
                        .color(ink)
                        .atom_shrink(true);
                    let row = list_row(ui, (clock, text), lit == Some(index));
                    // A scroll bar that appears, or a card that grows, can push the row out of sight again.
                    let shown = (
                        index,
                        egui::vec2(row.rect.width(), ui.clip_rect().height()).round(),
                    );
                    if lit == Some(index) && self.scrolled_to.replace(shown) != Some(shown) {
                        row.scroll_to_me(None);
                    }
                    picked = row.clicked().then_some(index).or(picked);
                }
                if log.is_empty() {
                    ui.label(muted("Nothing to report."));
                }
            });
        picked.into_iter().for_each(|index| self.pick(index));
    }
}

/// Keeps "(10, 4)" on one line.
pub fn with_hexes_unbroken(text: &str) -> String {
    ('0'..='9').fold(text.to_owned(), |text, digit| {
        text.replace(&format!("{digit}, "), &format!("{digit},\u{a0}"))
    })
}
