//! The dialog that offers back the work that an earlier window left unsaved.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};

use super::{
    Editor,
    document::Document,
    recovery::{HeldCopy, Recovery, UnsavedWork, modified},
};
use crate::{
    app::{
        context::{ScreenUi, UiContext},
        frame::FrameSet,
        host::age,
        notices::{Notice, Notices},
        states::Screen,
        theme::{self, muted},
        widgets::{Choice, card, choices, dialog, dialog_scroll},
    },
    ron_file::Source,
    scenario::EditableScenario,
};

#[derive(Resource, Default)]
pub struct RecoveryOffer {
    copies: Vec<OfferedCopy>,
    /// The copy that is to be thrown away, if the author confirms it.
    to_delete: Option<PathBuf>,
    /// The author has closed the dialog, to decide at another start.
    is_put_off: bool,
}

struct OfferedCopy {
    path: PathBuf,
    title: String,
    detail: String,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    Recover(PathBuf),
    Delete(PathBuf),
}

enum Button {
    Recover,
    Delete,
    ConfirmDelete,
    Keep,
}

pub fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Menu).or_else(in_state(Screen::Editor));
    app.init_resource::<RecoveryOffer>()
        .add_systems(OnEnter(Screen::Menu), look_for_copies)
        .add_systems(
            EguiPrimaryContextPass,
            show_offer.run_if(is_shown).in_set(FrameSet::DrawOverlay),
        );
}

fn look_for_copies(
    recovery: Res<Recovery>,
    mut offer: ResMut<RecoveryOffer>,
    mut notices: ResMut<Notices>,
) {
    match recovery.abandoned_copies() {
        Ok(paths) => offer.list(&paths),
        Err(error) => notices.push(Notice::Failed(format!(
            "{} could not be read: {error}",
            recovery.folder.display()
        ))),
    }
}

fn show_offer(
    mut screen_ui: ScreenUi,
    mut offer: ResMut<RecoveryOffer>,
    mut recovery: ResMut<Recovery>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) -> Result {
    if !offer.is_open() {
        return Ok(());
    }
    match screen_ui.draw(|ui, context| offer.show(ui, context))? {
        Some(Answer::Recover(path)) => match recover(&path, &mut recovery) {
            Ok(document) => {
                commands.insert_resource(Editor::new(document));
                next_screen.set(Screen::Editor);
                // The others are offered again at the menu.
                offer.copies.clear();
            }
            Err(failure) => screen_ui.notify(Notice::Failed(failure)),
        },
        Some(Answer::Delete(path)) => match delete(&path) {
            Ok(()) => offer.copies.retain(|copy| copy.path != path),
            Err(failure) => screen_ui.notify(Notice::Failed(failure)),
        },
        None => {}
    }
    Ok(())
}

fn hold(path: &Path) -> Result<HeldCopy, String> {
    let held = HeldCopy::hold(path)
        .map_err(|error| format!("{} could not be opened: {error}", path.display()))?;
    held.ok_or_else(|| "That work is open in another window.".to_owned())
}

pub(super) fn recover(path: &Path, recovery: &mut Recovery) -> Result<Document, String> {
    let copy = hold(path)?;
    let document = UnsavedWork::read(path)
        .and_then(Document::recovered)
        .map_err(|problems| problems.to_string())?;
    recovery.adopt(copy);
    Ok(document)
}

fn delete(path: &Path) -> Result<(), String> {
    hold(path)?
        .delete()
        .map_err(|error| format!("{} could not be deleted: {error}", path.display()))
}

impl RecoveryOffer {
    pub fn list(&mut self, paths: &[PathBuf]) {
        self.copies = paths.iter().map(|path| OfferedCopy::of(path)).collect();
    }

    pub fn is_open(&self) -> bool {
        !self.is_put_off && !self.copies.is_empty()
    }

    pub fn show(&mut self, ui: &Ui, context: &mut UiContext) -> Option<Answer> {
        let mut answer = None;
        let stays = dialog(ui, "Unsaved work", 480.0, |ui| {
            ui.label("The editor was closed before these changes were saved.");
            ui.add_space(4.0);
            dialog_scroll(ui, |ui| answer = self.cards(ui));
            ui.add_space(4.0);
            ui.label(muted(
                "Close this to decide at the next start. Nothing is lost.",
            ));
        });
        self.is_put_off = !stays;
        context.keys.take_all();
        answer
    }

    fn cards(&mut self, ui: &mut Ui) -> Option<Answer> {
        let mut answer = None;
        for copy in &self.copies {
            if let Some(given) = card(ui, |ui| copy.show(ui, &mut self.to_delete)) {
                answer = Some(given);
            }
        }
        answer
    }
}

impl OfferedCopy {
    fn of(path: &Path) -> Self {
        let work = UnsavedWork::read(path).ok();
        let title = match work.as_ref().and_then(scenario_name) {
            Some(name) => name,
            None => path.display().to_string(),
        };
        let mut detail = match work.and_then(|work| work.file) {
            Some(file) => format!("Changes to {}", file.display()),
            None => "Never saved".to_owned(),
        };
        if let Some(time) = modified(path) {
            detail += &format!("\nLast changed {}", age(time));
        }
        Self {
            path: path.to_owned(),
            title,
            detail,
        }
    }

    fn show(&self, ui: &mut Ui, to_delete: &mut Option<PathBuf>) -> Option<Answer> {
        ui.label(theme::strong(&self.title, 14.5));
        ui.label(muted(&self.detail));
        ui.add_space(4.0);
        let buttons = if to_delete.as_ref() == Some(&self.path) {
            confirming_buttons()
        } else {
            first_buttons()
        };
        match choices(ui, 2, buttons)? {
            Button::Recover => Some(Answer::Recover(self.path.clone())),
            Button::Delete => {
                *to_delete = Some(self.path.clone());
                None
            }
            Button::ConfirmDelete => to_delete.take().map(Answer::Delete),
            Button::Keep => {
                *to_delete = None;
                None
            }
        }
    }
}

fn scenario_name(work: &UnsavedWork) -> Option<String> {
    let scenario = EditableScenario::read(Source::new("", &work.text)).ok()?;
    Some(scenario.name)
}

fn first_buttons() -> [Choice<Button>; 2] {
    [
        Choice::new(
            Button::Recover,
            "Recover it",
            "Open it in the editor. No file changes until you save",
        ),
        Choice::new(
            Button::Delete,
            "Throw it away",
            "Delete this copy, and keep the file as it was last saved",
        ),
    ]
}

/// Keep takes the place of Delete, so that a double click loses nothing.
fn confirming_buttons() -> [Choice<Button>; 2] {
    [
        Choice::new(
            Button::ConfirmDelete,
            "Throw it away for good",
            "It cannot be brought back",
        ),
        Choice::new(Button::Keep, "Keep it", "Leave it as it is"),
    ]
}
