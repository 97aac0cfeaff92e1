//! The dialog for the settings and the keys.

use bevy::input::keyboard::KeyCode;
use bevy_egui::egui::{self, Ui};

use crate::app::{
    context::UiContext,
    input::{Action, BINDINGS, CONTROL, Keys},
    settings::{SCALES, SPEEDS, Settings},
    theme::{self, muted},
    widgets::{Choice, dialog, dialog_scroll, ledger, radio_buttons, section},
};

/// Each gesture, and what it does.
const MOUSE: [(&str, &str); 11] = [
    ("Click", "Select a counter"),
    ("Double click", "Select its stack"),
    ("Shift+click", "Add to the selection"),
    ("Ctrl+drag", "Select all in a box"),
    ("Shift+drag", "Add all in a box"),
    ("Right click", "Give the order"),
    ("Shift+right click", "Add a waypoint"),
    ("Drag, or arrows", "Pan the map"),
    ("Wheel", "Zoom at the pointer"),
    ("Pinch, Ctrl+scroll", "Zoom"),
    ("Rest the pointer", "Explain anything"),
];

/// The settings, which are also the reference for the keys.
#[derive(Default)]
pub struct SettingsDialog {
    /// The action that is waiting for its new key.
    rebinding: Option<Action>,
}

impl SettingsDialog {
    /// Returns whether it is to stay open.
    pub fn show(&mut self, ui: &Ui, context: &mut UiContext) -> bool {
        let was_listening = self.rebinding.is_some();
        self.take_new_key(context);
        let stays = dialog(ui, "Settings and keys", 860.0, |ui| {
            dialog_scroll(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 24.0;
                ui.columns(3, |columns| self.columns(columns, context));
            })
        });
        // Escape then only calls off the rebinding.
        stays || was_listening
    }

    fn take_new_key(&mut self, context: &mut UiContext) {
        if let Some(chord) = context.keys.struck.take()
            && let Some(action) = self.rebinding.take()
            && chord.key != KeyCode::Escape
        {
            context.settings.bind(action, chord);
            let label = context.keys.struck_label.map(|label| (chord.key, label));
            context.settings.key_labels.extend(label);
        }
    }

    /// The first has the settings, and the other two share the keys.
    fn columns(&mut self, columns: &mut [Ui], context: &mut UiContext) {
        for ui in columns.iter_mut() {
            ui.spacing_mut().item_spacing.x = 4.0;
        }
        display_settings(&mut columns[0], context.settings);
        sound_settings(&mut columns[0], context.settings);
        mouse_reference(&mut columns[0], context.settings);
        let halves = BINDINGS.chunks(BINDINGS.len().div_ceil(2));
        for (ui, bindings) in columns[1..].iter_mut().zip(halves) {
            section(ui, "Keys: click one to change it");
            for binding in bindings {
                self.key_row(ui, context.keys, binding.action, binding.meaning);
            }
        }
        let any_rebound = !context.settings.keys.is_empty();
        if any_rebound && columns[2].button("Put all keys back").clicked() {
            context.settings.keys.clear();
            context.settings.key_labels.clear();
        }
    }

    fn key_row(&mut self, ui: &mut Ui, keys: &Keys, action: Action, meaning: &str) {
        let key = if self.rebinding == Some(action) {
            "Press a key".to_owned()
        } else {
            keys.key_name(action)
        };
        let row = ledger(ui, meaning, theme::strong(key, 12.0).color(theme::GOLD))
            .interact(egui::Sense::click())
            .on_hover_cursor(egui::CursorIcon::PointingHand);
        if row.clicked() {
            self.rebinding = Some(action);
        }
    }
}

fn display_settings(ui: &mut Ui, settings: &mut Settings) {
    section(ui, "Interface scale");
    let tip = "A small window holds it down to what fits";
    factor_buttons(ui, &mut settings.scale, &SCALES, tip);
    section(ui, "Film speed");
    let tip = "The speed at which every film plays";
    factor_buttons(ui, &mut settings.film_speed, &SPEEDS, tip);
    ui.add_space(4.0);
    ui.checkbox(&mut settings.full_screen, "Full screen");
    ui.checkbox(&mut settings.minimap, "Minimap, when the map does not fit");
    ui.checkbox(&mut settings.scrolling_pans, "Scrolling pans the map")
        .on_hover_text(format!(
            "For a trackpad. Pinch, or scroll with {CONTROL}, to zoom"
        ));
}

fn factor_buttons(ui: &mut Ui, value: &mut f32, factors: &[f32], tip: &str) {
    let buttons = factors
        .iter()
        .map(|&factor| Choice::new(factor, &format!("{factor}×"), tip));
    radio_buttons(ui, value, buttons.collect());
}

fn sound_settings(ui: &mut Ui, settings: &mut Settings) {
    section(ui, "Sound");
    ui.add_enabled_ui(cfg!(sound), |ui| {
        ui.horizontal(|ui| {
            ui.checkbox(&mut settings.muted, "Mute");
            ui.add(egui::Slider::new(&mut settings.volume, 0..=100).suffix("%"));
        })
    });
    if !cfg!(sound) {
        ui.label(muted("This build was made without sound."));
    }
}

fn mouse_reference(ui: &mut Ui, settings: &Settings) {
    section(ui, "Mouse");
    for (gesture, meaning) in MOUSE {
        let meaning = if gesture == "Wheel" && settings.scrolling_pans {
            "Pan too"
        } else {
            meaning
        };
        let gesture = theme::strong(gesture.replace("Ctrl", CONTROL), 12.0).color(theme::MUTED);
        ledger(ui, meaning, gesture);
    }
}
