//! The dialog for the settings and the keys.

use bevy::input::keyboard::KeyCode;
use bevy_egui::egui::{self, Ui};

use crate::app::{
    context::UiContext,
    input::{Action, BINDINGS, Keys},
    settings::{SCALES, SPEEDS, Settings},
    theme::{self, muted},
    widgets::{Choice, choices, dialog, dialog_scroll, ledger, section},
};

const MOUSE: [(&str, &str); 8] = [
    ("Click", "Select a counter"),
    ("Double click", "Select its stack"),
    ("Shift+click", "Add to the selection"),
    ("Right click", "Give the order"),
    ("Shift+right click", "Add a waypoint"),
    ("Drag, or arrows", "Pan the map"),
    ("Wheel", "Zoom at the pointer"),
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
        if let Some((action, chord)) = self.rebinding.zip(context.keys.struck.take()) {
            self.rebinding = None;
            if chord.key != KeyCode::Escape {
                context.settings.bind(action, chord);
            }
        }
        let stays = dialog(ui, "Settings and keys", 860.0, |ui| {
            dialog_scroll(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 24.0;
                ui.columns(3, |columns| {
                    columns
                        .iter_mut()
                        .for_each(|ui| ui.spacing_mut().item_spacing.x = 4.0);
                    comfort(&mut columns[0], context.settings);
                    for (ui, bindings) in columns[1..]
                        .iter_mut()
                        .zip(BINDINGS.chunks(BINDINGS.len().div_ceil(2)))
                    {
                        section(ui, "Keys: click one to change it");
                        bindings.iter().for_each(|binding| {
                            self.key_row(ui, context.keys, binding.action, binding.meaning)
                        });
                    }
                    if !context.settings.keys.is_empty()
                        && columns[2].button("Put all keys back").clicked()
                    {
                        context.settings.keys.clear();
                    }
                });
            })
        });
        stays || was_listening
    }

    fn key_row(&mut self, ui: &mut Ui, keys: &Keys, action: Action, meaning: &str) {
        let key = if self.rebinding == Some(action) {
            "Press a key".to_owned()
        } else {
            keys.key_name(action)
        };
        let row = ledger(ui, meaning, theme::strong(key, 12.0).color(theme::GOLD))
            .interact(egui::Sense::click());
        if row
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
        {
            self.rebinding = Some(action);
        }
    }
}

fn comfort(ui: &mut Ui, settings: &mut Settings) {
    let mut pick = |title, values: [f32; 5], value: &mut f32, tip| {
        section(ui, title);
        *value = choices(
            ui,
            5,
            values.map(|it| Choice::new(it, &format!("{it}×"), tip).chosen(it == *value)),
        )
        .unwrap_or(*value);
    };
    pick(
        "Interface scale",
        SCALES,
        &mut settings.scale,
        "A small window holds it down to what fits",
    );
    pick(
        "Film speed",
        SPEEDS,
        &mut settings.film_speed,
        "The speed at which every film plays",
    );
    ui.add_space(4.0);
    ui.checkbox(&mut settings.full_screen, "Full screen");
    ui.checkbox(&mut settings.minimap, "Minimap, when the map does not fit");
    section(ui, "Sound");
    ui.add_enabled_ui(cfg!(feature = "sound"), |ui| {
        ui.horizontal(|ui| {
            ui.checkbox(&mut settings.muted, "Mute");
            ui.add(egui::Slider::new(&mut settings.volume, 0..=100).suffix("%"));
        })
    });
    if !cfg!(feature = "sound") {
        ui.label(muted("This build was made without sound."));
    }
    section(ui, "Mouse");
    for (gesture, meaning) in MOUSE {
        ledger(
            ui,
            meaning,
            theme::strong(gesture, 12.0).color(theme::MUTED),
        );
    }
}
