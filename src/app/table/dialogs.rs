//! The dialogs that a seated player can open.

use bevy_egui::egui::{self, Ui};

use super::{Rulebook, Table, score_sheet};
use crate::{
    app::{
        keys::Action,
        kit::Kit,
        seat::{Intent, Library},
        settings::SettingsDialog,
        theme::{self, muted},
        widgets::{Choice, choices, dialog, dialog_scroll, primary, section},
    },
    model::Side,
    view::SideView,
};

pub enum Dialog {
    Menu,
    Save(String),
    Settings(SettingsDialog),
    Victory,
    Rules(Rulebook),
}

impl Table {
    /// Shows the open dialog, which then keeps the shortcuts from everything under it.
    pub fn dialogs(&mut self, ui: &mut Ui, view: &SideView, library: &Library, kit: &mut Kit) {
        let suggested_name = || Dialog::Save(format!("{}, turn {}", view.stage.name, view.turn));
        if kit.keys.take(Action::Save) && !matches!(self.dialog, Some(Dialog::Save(_))) {
            self.dialog = Some(suggested_name());
        }
        let Some(open) = &mut self.dialog else { return };
        let (mut next, mut is_done) = (None, false);
        let stays = match open {
            Dialog::Menu => dialog(ui, "Menu", 260.0, |ui| {
                let pages = [
                    Choice::new(suggested_name(), "Save as…", Action::Save.tip("Keep this moment under a name")),
                    Choice::new(
                        Dialog::Settings(SettingsDialog::default()),
                        "Settings and keys",
                        "Scale, sound, the mouse and the keys",
                    ),
                ];
                next = choices(ui, 1, pages);
                let exits = [
                    Choice::new(Intent::Leave, "Leave the game", "The game is kept in its autosave"),
                    Choice::new(Intent::Quit, "Quit", "The game is kept in its autosave"),
                ];
                kit.intents.extend(choices(ui, 1, exits));
            }),
            Dialog::Save(name) => dialog(ui, "Save as", 380.0, |ui| is_done = save_as(ui, name, library, kit)),
            Dialog::Settings(settings) => settings.show(ui, kit),
            Dialog::Victory => dialog(ui, "Victory", 520.0, |ui| {
                dialog_scroll(ui, |ui| {
                    if view.stage.fog {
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
        kit.keys = Default::default();
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Escape opens the menu when nothing else wants it.
    pub fn open_menu_on_escape(&mut self, kit: &mut Kit) {
        if kit.keys.take(Action::Back) {
            self.dialog = Some(Dialog::Menu);
        }
    }
}

fn briefing(ui: &mut Ui, view: &SideView) {
    let stage = &view.stage;
    let known = Side::BOTH.into_iter().filter(|&side| side == view.side || !view.opponents.is_empty());
    let by_side = known.map(|side| (format!("Orders for {}", stage.sides[side].name), &stage.sides[side].briefing));
    for (title, text) in [("Briefing".to_owned(), &stage.briefing)].into_iter().chain(by_side) {
        if !text.is_empty() {
            section(ui, &title);
            ui.label(text);
        }
    }
    if !view.stage.history.is_empty() {
        section(ui, "History");
        ui.label(&view.stage.history);
    }
}

fn save_as(ui: &mut Ui, name: &mut String, library: &Library, kit: &mut Kit) -> bool {
    let field = ui.add(
        egui::TextEdit::singleline(name)
            .char_limit(60)
            .desired_width(f32::INFINITY)
            .margin(7.0)
            .hint_text("A name for this save"),
    );
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if !entered && !field.has_focus() {
        field.request_focus();
    }
    let (is_named, replace) = (!name.trim().is_empty(), library.has_save_named(name));
    ui.label(if replace {
        muted("There is a save of this name already.").color(theme::GOLD)
    } else {
        muted("Orders that are not yet committed are saved too.")
    });
    let saves =
        primary(ui, &mut kit.keys, if replace { "Replace it" } else { "Save" }, is_named) || (entered && is_named);
    kit.intents.extend(saves.then(|| Intent::SaveAs { name: name.clone(), replace }));
    saves
}
