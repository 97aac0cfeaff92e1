//! The situation report, and the reasons behind the line that is picked in it.

use bevy_egui::egui::{self, Align2, AtomExt, Panel, Response, RichText, ScrollArea, Ui};

use super::why::{clock, explain, with_hexes_unbroken};
use crate::app::{
    playback::{FilmPlayer, topic_colour},
    theme::{self, MUTED, muted},
    widgets::{card, list_row, section},
};

/// The room for a line's time, so that the sentences start in one column.
const CLOCK: egui::Vec2 = egui::vec2(37.0, 15.0);
/// The most of the panel's height that an explanation may take.
const EXPLANATION_SHARE: f32 = 0.68;

#[derive(Default)]
pub struct ReportPanel {
    last_scroll: Option<Scroll>,
}

/// A line that was scrolled into sight, and the room that the list had then. A scroll bar that
/// appears, or a card that grows, can push the line out of sight again.
#[derive(Clone, Copy, PartialEq)]
struct Scroll {
    index: usize,
    room: egui::Vec2,
}

impl ReportPanel {
    /// Returns the entry of the log that was clicked.
    pub fn show(&mut self, ui: &mut Ui, player: &FilmPlayer) -> Option<usize> {
        let clicked_cause = explanation(ui, player);
        section(ui, "Situation report");
        let clicked_line = ScrollArea::vertical()
            .id_salt("lines")
            .auto_shrink(false)
            .show(ui, |ui| self.lines(ui, player))
            .inner;
        clicked_line.or(clicked_cause)
    }

    fn lines(&mut self, ui: &mut Ui, player: &FilmPlayer) -> Option<usize> {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().button_padding = egui::vec2(6.0, 3.0);
        let log = &player.timeline.log;
        let latest = log
            .iter()
            .rposition(|entry| entry.outcome_cue() <= player.time);
        let current = player.focus.or(latest);
        let mut clicked = None;
        for (index, entry) in log.iter().enumerate() {
            if entry.outcome_cue() > player.furthest {
                continue;
            }
            let is_current = current == Some(index);
            let row = line(ui, player, index, is_current);
            if is_current {
                self.keep_in_sight(ui, &row, index);
            }
            if row.clicked() {
                clicked = Some(index);
            }
        }
        if log.is_empty() {
            ui.label(muted("Nothing to report."));
        }
        clicked
    }

    /// Scrolls only when something has changed, so that the player can scroll away.
    fn keep_in_sight(&mut self, ui: &Ui, row: &Response, index: usize) {
        let room = egui::vec2(row.rect.width(), ui.clip_rect().height()).round();
        let scroll = Some(Scroll { index, room });
        if self.last_scroll != scroll {
            self.last_scroll = scroll;
            row.scroll_to_me(None);
        }
    }
}

fn line(ui: &mut Ui, player: &FilmPlayer, index: usize, is_current: bool) -> Response {
    let entry = &player.timeline.log[index];
    let ink = if entry.outcome_cue() <= player.time {
        theme::TEXT
    } else {
        MUTED
    };
    let clock_ink = if is_current {
        ink
    } else {
        topic_colour(entry.topic)
    };
    let time = RichText::new(clock(&player.timeline.before, entry))
        .size(12.5)
        .color(clock_ink)
        .atom_size(CLOCK)
        .atom_align(Align2::LEFT_TOP);
    let text = RichText::new(with_hexes_unbroken(&entry.text))
        .size(12.5)
        .color(ink)
        .atom_shrink(true);
    list_row(ui, (time, text), is_current)
}

/// Explains the entry in focus, or else the latest combat. Returns the cause that was clicked.
fn explanation(ui: &mut Ui, player: &FilmPlayer) -> Option<usize> {
    let log = &player.timeline.log;
    let latest_combat = log
        .iter()
        .rposition(|entry| entry.outcome_cue() <= player.time && entry.is_combat());
    let index = player.focus.or(latest_combat)?;
    let entry = &log[index];
    if !entry.has_explanation() {
        return None;
    }
    let view = &player.timeline.before;
    let full_height = if entry.is_combat() { 460.0 } else { 260.0 };
    let panel = Panel::bottom("why")
        .exact_size((ui.available_height() * EXPLANATION_SHARE).min(full_height))
        .resizable(false)
        .show_separator_line(false)
        .frame(egui::Frame::NONE);
    let shown = panel.show(ui, |ui| {
        ui.add_space(6.0);
        ScrollArea::vertical()
            .id_salt(index)
            .show(ui, |ui| card(ui, |ui| explain(ui, entry, log, view)))
            .inner
    });
    shown.inner
}
