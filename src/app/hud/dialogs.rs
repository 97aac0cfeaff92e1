//! The dialogs that a seated player can open.

use bevy_egui::egui::{self, Ui};

use super::{Hud, score_sheet};
use crate::{
    app::{
        context::UiContext,
        dialogs::{LoadDialog, Rulebook, SettingsDialog},
        host::{Library, Request},
        input::Action,
        theme::{self, muted},
        widgets::{Choice, choices, dialog, dialog_scroll, primary, section},
    },
    folders::LONGEST_NAME,
    knowledge::SideView,
    model::Side,
};

pub enum Dialog {
    Menu,
    Save(SaveDialog),
    Load(LoadDialog),
    Settings(SettingsDialog),
    Victory,
    Rules(Rulebook),
}

impl Hud {
    /// Shows the open dialog, which then keeps the shortcuts from everything under it.
    pub fn dialogs(
        &mut self,
        ui: &mut Ui,
        view: &SideView,
        library: &Library,
        context: &mut UiContext,
    ) {
        let suggested_name = || Dialog::Save(SaveDialog::new(view));
        if context.keys.take(Action::Save) && !matches!(self.dialog, Some(Dialog::Save(_))) {
            self.dialog = Some(suggested_name());
        }
        let Some(open) = &mut self.dialog else { return };
        let (mut next, mut is_done) = (None, false);
        let stays = match open {
            Dialog::Menu => dialog(ui, "Menu", 260.0, |ui| {
                let pages = [
                    Choice::new(
                        suggested_name(),
                        "Save as…",
                        context
                            .keys
                            .tip(Action::Save, "Keep this moment under a name"),
                    ),
                    Choice::new(
                        Dialog::Load(LoadDialog::default()),
                        "Load a game",
                        "This game is kept in its autosave",
                    ),
                    Choice::new(
                        Dialog::Settings(SettingsDialog::default()),
                        "Settings and keys",
                        "Scale, sound, the mouse and the keys",
                    ),
                ];
                next = choices(ui, 1, pages);
                let exits = [
                    Choice::new(
                        Request::Leave,
                        "Leave the game",
                        "The game is kept in its autosave",
                    ),
                    Choice::new(Request::Quit, "Quit", "The game is kept in its autosave"),
                ];
                context.requests.extend(choices(ui, 1, exits));
            }),
            Dialog::Save(save) => dialog(ui, "Save as", 380.0, |ui| {
                is_done = save.show(ui, library, context)
            }),
            Dialog::Load(saves) => saves.show(ui, library, context),
            Dialog::Settings(settings) => settings.show(ui, context),
            Dialog::Victory => dialog(ui, "Victory", 520.0, |ui| {
                dialog_scroll(ui, |ui| {
                    if view.setup.fog {
                        ui.label(muted("As far as we know: what the enemy takes or loses unseen is not counted."));
                    }
                    score_sheet(ui, view);
                    briefing(ui, view);
                });
            }),
            Dialog::Rules(rulebook) => rulebook.show(ui),
        };
        if !stays || is_done || next.is_some() {
            self.dialog = next;
        }
        context.keys.take_all();
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Escape opens the menu when nothing else wants it.
    pub fn open_menu_on_escape(&mut self, context: &mut UiContext) {
        if context.keys.take(Action::Back) {
            self.dialog = Some(Dialog::Menu);
        }
    }
}

fn briefing(ui: &mut Ui, view: &SideView) {
    let setup = &view.setup;
    let known = Side::BOTH
        .into_iter()
        .filter(|&side| side == view.side || view.shows_both_sides());
    let by_side = known.map(|side| {
        (
            format!("Orders for {}", setup.sides[side].name),
            &setup.sides[side].briefing,
        )
    });
    for (title, text) in [("Briefing".to_owned(), &setup.briefing)]
        .into_iter()
        .chain(by_side)
    {
        if !text.is_empty() {
            section(ui, &title);
            ui.label(text);
        }
    }
    if !view.setup.history.is_empty() {
        section(ui, "History");
        ui.label(&view.setup.history);
    }
}

pub struct SaveDialog {
    name: String,
    is_new: bool,
}

impl SaveDialog {
    fn new(view: &SideView) -> Self {
        let turn = format!(", turn {}", view.turn);
        let title: String = view
            .setup
            .name
            .chars()
            .take(LONGEST_NAME - turn.len())
            .collect();
        Self {
            name: title + &turn,
            is_new: true,
        }
    }

    /// Returns whether the game is to be saved.
    fn show(&mut self, ui: &mut Ui, library: &Library, context: &mut UiContext) -> bool {
        if std::mem::take(&mut self.is_new) {
            context.requests.push(Request::ListSaves);
        }
        let field = egui::TextEdit::singleline(&mut self.name)
            .char_limit(LONGEST_NAME)
            .hint_text("A name for this save");
        let field = ui.add(field.desired_width(f32::INFINITY).margin(7.0));
        let is_entered =
            field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if !is_entered && !field.has_focus() {
            field.request_focus();
        }
        let is_named = !self.name.trim().is_empty();
        let replace = library.has_save_named(&self.name);
        ui.label(if replace {
            muted("There is a save of this name already.").color(theme::GOLD)
        } else {
            muted("Orders that are not yet committed are saved too.")
        });
        let label = if replace { "Replace it" } else { "Save" };
        let saves = primary(ui, context.keys, label, is_named) || (is_entered && is_named);
        if saves {
            context.requests.push(Request::SaveAs {
                name: self.name.clone(),
                replace,
            });
        }
        saves
    }
}
