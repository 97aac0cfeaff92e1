//! The editor's top bar.

use bevy_egui::egui::{self, Align, Button, Layout, Panel, Ui};

use super::{
    Editor,
    dialogs::{Dialog, Exit},
};
use crate::app::{
    context::UiContext,
    input::Action,
    theme::{self, muted},
};

impl Editor {
    pub(super) fn bar(&mut self, ui: &mut Ui, context: &mut UiContext) {
        let is_read = self.document.is_read;
        Panel::top("editor bar")
            .exact_size(42.0)
            .resizable(false)
            .show_separator_line(false)
            .frame(theme::bar(14, 0))
            .show(ui, |ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let link = |ui: &mut Ui, label, enabled| {
                        ui.add_enabled(enabled, Button::new(label).frame_when_inactive(false))
                            .clicked()
                    };
                    let leaves = link(ui, "Menu", true).then_some(Exit::Menu);
                    for (label, action, back) in
                        [("Redo", Action::Redo, false), ("Undo", Action::Undo, true)]
                    {
                        if link(ui, label, self.document.can_step(back))
                            || context.keys.take(action)
                        {
                            self.document.step(back);
                        }
                    }
                    if link(ui, "Save as", is_read) {
                        self.ask_where_to_save(None);
                    }
                    if link(ui, "Save", is_read) || (context.keys.take(Action::Save) && is_read) {
                        self.save(None, context);
                    }
                    match leaves
                        .or(link(ui, "Open", true).then_some(Exit::Open))
                        .or(link(ui, "New", true).then_some(Exit::New))
                    {
                        Some(exit) if self.document.is_unsaved() => {
                            self.dialog = Some(Dialog::Unsaved(exit))
                        }
                        exit => self.leave_by(exit),
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(
                            egui::Label::new(theme::serif(&self.document.file.name, 21.0))
                                .truncate(),
                        );
                        ui.add(
                            Button::new(theme::strong("EDITOR", 11.0))
                                .fill(theme::ACCENT)
                                .corner_radius(11.0)
                                .sense(egui::Sense::hover()),
                        );
                        let file = self
                            .document
                            .path
                            .as_ref()
                            .map_or("Not saved yet".to_owned(), |path| {
                                path.display().to_string()
                            });
                        ui.add(
                            egui::Label::new(muted(if self.document.is_unsaved() {
                                format!("Changed  ·  {file}")
                            } else {
                                file
                            }))
                            .truncate(),
                        );
                    });
                });
            });
    }
}
