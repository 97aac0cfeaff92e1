//! The list of saved games.

use std::path::PathBuf;

use bevy_egui::egui::{Align, Layout, Ui};

use super::two_lines;
use crate::app::{
    kit::Kit,
    seat::{Intent, Library},
    theme::{self, muted},
    widgets::{Choice, choices, dialog_scroll, icon_button, list_row},
};

pub fn list(ui: &mut Ui, doomed: &mut Option<PathBuf>, library: &Library, kit: &mut Kit) {
    dialog_scroll(ui, |ui| {
        for save in &library.saves {
            let (detail, colour) =
                save.summary.as_ref().map_or_else(|fault| (fault, theme::BAD), |summary| (summary, theme::MUTED));
            let is_doomed = doomed.as_ref() == Some(&save.path);
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    if icon_button(ui, egui_phosphor::regular::TRASH, "Delete this save", is_doomed) {
                        *doomed = Some(save.path.clone());
                    }
                    ui.vertical(|ui| {
                        let row = list_row(ui, two_lines(&save.name, detail, colour), false);
                        kit.intents.extend(row.clicked().then(|| Intent::Load(save.path.clone())));
                    });
                })
            });
            let answers = [
                Choice::new(true, "Delete it for good", "It cannot be brought back"),
                Choice::new(false, "Keep it", "Leave it as it is"),
            ];
            if let Some(deletes) = is_doomed.then(|| choices(ui, 2, answers)).flatten() {
                kit.intents.extend(doomed.take().filter(|_| deletes).map(Intent::Delete));
            }
        }
    });
    ui.add_space(8.0);
    ui.label(muted(format!("Saves are kept in {}", library.folder.display())));
}
