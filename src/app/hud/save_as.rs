//! The dialog that keeps a game under a name.

use bevy_egui::egui::{
    self, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

use crate::{
    app::{
        context::UiContext,
        host::{Library, Request},
        theme::{self, muted},
        widgets::{dialog, primary},
    },
    folders::LONGEST_NAME,
    knowledge::SideView,
};

pub struct SaveDialog {
    name: String,
    is_new: bool,
}

impl SaveDialog {
    pub fn new(view: &SideView) -> Self {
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

    /// Returns whether it is to stay open.
    pub fn show(&mut self, ui: &Ui, library: &Library, context: &mut UiContext) -> bool {
        if self.is_new {
            context.requests.push(Request::ListSaves);
        }
        let mut is_saved = false;
        let stays = dialog(ui, "Save as", 380.0, |ui| {
            is_saved = self.form(ui, library, context)
        });
        self.is_new = false;
        stays && !is_saved
    }

    /// Returns whether the game is to be saved.
    fn form(&mut self, ui: &mut Ui, library: &Library, context: &mut UiContext) -> bool {
        let is_entered = self.name_field(ui);
        let is_named = !self.name.trim().is_empty();
        let replace = library.has_save_named(&self.name);
        ui.label(if replace {
            muted("There is a save of this name already. It would be lost.").color(theme::GOLD)
        } else {
            muted("Orders that are not yet committed are saved too.")
        });
        let label = if replace { "Replace it" } else { "Save" };
        // Enter never replaces a save, since a quick typist would not have seen the warning.
        let saves =
            primary(ui, context.keys, label, is_named) || (is_entered && is_named && !replace);
        if saves {
            let name = self.name.clone();
            context.requests.push(Request::SaveAs { name, replace });
        }
        saves
    }

    /// It keeps the focus, and opens with the suggested name selected. Returns whether Enter was
    /// pressed in it.
    fn name_field(&mut self, ui: &mut Ui) -> bool {
        let field = TextEdit::singleline(&mut self.name)
            .char_limit(LONGEST_NAME)
            .hint_text("A name for this save")
            .desired_width(f32::INFINITY)
            .margin(7.0);
        let response = ui.add(field);
        let is_entered =
            response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if !response.has_focus() {
            response.request_focus();
            if !is_entered {
                self.select_name(ui, response.id);
            }
        }
        is_entered
    }

    fn select_name(&self, ui: &Ui, field: egui::Id) {
        let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
        let whole = CCursorRange::two(CCursor::new(0), CCursor::new(self.name.chars().count()));
        state.cursor.set_char_range(Some(whole));
        state.store(ui.ctx(), field);
    }
}
