//! The dialog that lists the saved games.

use std::path::PathBuf;

use bevy_egui::egui::{Align, Layout, Ui};

use crate::app::{
    context::UiContext,
    host::{Library, Request, SaveEntry},
    theme::{self, muted},
    widgets::{Choice, choices, dialog, dialog_scroll, icon_button, list_row, two_lines},
};

#[derive(Default)]
pub struct LoadDialog {
    has_asked_for_list: bool,
    /// The save that is to be deleted, if the player confirms it.
    to_delete: Option<PathBuf>,
}

impl LoadDialog {
    /// Returns whether it is to stay open.
    pub fn show(&mut self, ui: &Ui, library: &Library, context: &mut UiContext) -> bool {
        if !self.has_asked_for_list {
            self.has_asked_for_list = true;
            context.requests.push(Request::ListSaves);
        }
        dialog(ui, "Load a game", 520.0, |ui| {
            dialog_scroll(ui, |ui| {
                if library.saves.is_empty() {
                    ui.label("No game has been saved yet.");
                }
                for save in &library.saves {
                    self.row(ui, save, context);
                }
            });
            ui.add_space(8.0);
            ui.label(muted(format!(
                "Saves are kept in {}",
                library.folder.display()
            )));
        })
    }

    fn row(&mut self, ui: &mut Ui, save: &SaveEntry, context: &mut UiContext) {
        let caption = match &save.summary {
            Ok(summary) => two_lines(
                &save.name,
                &format!("{}\n{}", summary.progress, summary.players),
                theme::MUTED,
            ),
            Err(fault) => two_lines(&save.name, fault, theme::BAD),
        };
        let is_to_delete = self.to_delete.as_ref() == Some(&save.path);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if icon_button(
                    ui,
                    egui_phosphor::regular::TRASH,
                    "Delete this save",
                    is_to_delete,
                ) {
                    self.to_delete = Some(save.path.clone());
                }
                if ui
                    .vertical(|ui| list_row(ui, caption, false))
                    .inner
                    .clicked()
                {
                    context.requests.push(Request::Load(save.path.clone()));
                }
            })
        });
        if !is_to_delete {
            return;
        }
        let answers = [
            Choice::new(true, "Delete it for good", "It cannot be brought back"),
            Choice::new(false, "Keep it", "Leave it as it is"),
        ];
        if let Some(deletes) = choices(ui, 2, answers) {
            self.to_delete = None;
            if deletes {
                context.requests.push(Request::Delete(save.path.clone()));
            }
        }
    }
}
