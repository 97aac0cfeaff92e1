//! The editor's top bar.

use std::path::Path;

use bevy_egui::egui::{Align, Button, Label, Layout, Panel, Sense, Ui};

use super::{Editor, dialogs::Exit, document::Document};
use crate::app::{
    context::UiContext,
    input::{Action, Keys},
    theme::{self, muted},
};

impl Editor {
    pub(super) fn bar(&mut self, ui: &mut Ui, context: &mut UiContext) {
        let bar = Panel::top("editor bar")
            .exact_size(42.0)
            .resizable(false)
            .show_separator_line(false)
            .frame(theme::bar(14, 0));
        bar.show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.links(ui, context);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    title(ui, &self.document)
                });
            });
        });
    }

    /// From right to left.
    fn links(&mut self, ui: &mut Ui, context: &mut UiContext) {
        let wants_menu = link(ui, "Menu");
        self.history_links(ui, context.keys);
        self.save_links(ui, context);
        let wants_open = link(ui, "Open");
        let wants_new = link(ui, "New");
        if wants_menu {
            self.leave_or_ask_to_save(Exit::Menu);
        } else if wants_open {
            self.leave_or_ask_to_save(Exit::Open);
        } else if wants_new {
            self.leave_or_ask_to_save(Exit::New);
        }
    }

    fn history_links(&mut self, ui: &mut Ui, keys: &mut Keys) {
        if link_enabled(ui, self.document.can_redo(), "Redo") || keys.take(Action::Redo) {
            self.document.redo();
        }
        if link_enabled(ui, self.document.can_undo(), "Undo") || keys.take(Action::Undo) {
            self.document.undo();
        }
    }

    fn save_links(&mut self, ui: &mut Ui, context: &mut UiContext) {
        let can_save = self.document.is_readable;
        if link_enabled(ui, can_save, "Save as") {
            self.ask_where_to_save(None);
        }
        if link_enabled(ui, can_save, "Save") || (context.keys.take(Action::Save) && can_save) {
            self.save(None, context);
        }
    }
}

fn link(ui: &mut Ui, label: &str) -> bool {
    link_enabled(ui, true, label)
}

fn link_enabled(ui: &mut Ui, is_enabled: bool, label: &str) -> bool {
    let button = Button::new(label).frame_when_inactive(false);
    ui.add_enabled(is_enabled, button).clicked()
}

fn title(ui: &mut Ui, document: &Document) {
    ui.add(Label::new(theme::serif(&document.scenario.name, 21.0)).truncate());
    let badge = Button::new(theme::strong("EDITOR", 11.0))
        .fill(theme::ACCENT)
        .corner_radius(11.0)
        .sense(Sense::hover());
    ui.add(badge);
    ui.add(Label::new(muted(file_status(document))).truncate());
}

fn file_status(document: &Document) -> String {
    let file = match &document.path {
        Some(path) => name_then_folder(path),
        None => "Not saved yet".to_owned(),
    };
    if document.is_deleted {
        format!("Deleted  ·  {file}")
    } else if document.is_unsaved() {
        format!("Changed  ·  {file}")
    } else {
        file
    }
}

/// The name comes first, since a narrow bar cuts off the end.
fn name_then_folder(path: &Path) -> String {
    if let Some(name) = path.file_name()
        && let Some(folder) = path.parent()
        && !folder.as_os_str().is_empty()
    {
        format!("{}  ·  in {}", name.display(), folder.display())
    } else {
        path.display().to_string()
    }
}
