//! What a player sets once: its file, its dialog, and putting it into effect.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use bevy::{
    prelude::*,
    window::{MonitorSelection, WindowMode},
};
use bevy_egui::{
    EguiContexts,
    egui::{self, Ui},
};
use serde::{Deserialize, Serialize};

use super::{
    keys::{Action, BINDINGS, Chord},
    kit::Kit,
    replay::SPEEDS,
    seat::{Notice, Notices},
    theme::{self, muted},
    widgets::{Choice, choices, dialog, dialog_scroll, ledger, section},
};
use crate::{
    files::{backup_path, write_making_folder},
    folders,
    ron_file::{FieldPath, Problems, Reader, Source},
};

const SCALES: [f32; 5] = [0.85, 1.0, 1.25, 1.5, 2.0];
/// The panels need this many points, so a small window holds the scale down.
const LEAST_ROOM: Vec2 = Vec2::new(960.0, 540.0);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub scale: f32,
    pub full_screen: bool,
    pub film_speed: f32,
    /// From 0 to 100.
    pub volume: u8,
    pub muted: bool,
    pub minimap: bool,
    /// Only those that the player has changed.
    pub keys: BTreeMap<Action, Chord>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scale: 1.0,
            full_screen: false,
            film_speed: 1.0,
            volume: 70,
            muted: false,
            minimap: true,
            keys: BTreeMap::new(),
        }
    }
}

fn file() -> PathBuf {
    folders::data().join("settings.ron")
}

impl Settings {
    /// A missing file gives the defaults. A broken one is set aside, and replaced by all that could be read of it.
    pub fn load(path: &Path) -> (Self, Option<Notice>) {
        if !path.exists() {
            return (Self::default(), None);
        }
        let (settings, problems) = match Source::read(path) {
            Ok(source) => Self::parse(source),
            Err(problems) => (Self::default(), problems),
        };
        let Some(problem) = problems.list.first() else {
            return (settings, None);
        };
        let place = problem
            .excerpt
            .as_ref()
            .map(|excerpt| format!("Line {}: ", excerpt.line))
            .unwrap_or_default();
        let aside = backup_path(path);
        let fate = match fs::rename(path, &aside) {
            Ok(()) => {
                format!(
                    "The file is kept as {}\n{}",
                    aside.display(),
                    settings.write(path).err().unwrap_or_default()
                )
            }
            Err(error) => format!("The file could not be set aside: {error}"),
        };
        let cause = &problem.message;
        let text = format!(
            "Some settings could not be read, and have their defaults.\n{place}{cause}\n{}",
            fate.trim_end()
        );
        (settings, Some(Notice::Warning(text)))
    }

    fn parse(source: Source) -> (Self, Problems) {
        let mut reader = Reader::new(source);
        let mut settings: Self = reader.parse().unwrap_or_default();
        let mut offered = |field: &str, value: f32, values: &[f32]| {
            if values.contains(&value) {
                return value;
            }
            reader.error(
                &FieldPath::default().then(field),
                format!("`{field}` must be one of {values:?}"),
                "",
            );
            1.0
        };
        settings.scale = offered("scale", settings.scale, &SCALES);
        settings.film_speed = offered("film_speed", settings.film_speed, &SPEEDS);
        settings.volume =
            reader.in_range(&FieldPath::default(), "volume", settings.volume, 0..=100);
        (settings, reader.into_problems())
    }

    pub fn write(&self, path: &Path) -> Result<(), String> {
        let text = ron::ser::to_string_pretty(self, Default::default())
            .map_err(|error| error.to_string())?;
        write_making_folder(path, text.as_bytes()).map_err(|error| {
            format!(
                "The settings could not be saved.\n{}: {error}",
                path.display()
            )
        })
    }

    /// Gives an action a key. Whatever had that key gets the action's old one, so that nothing is left without.
    pub fn bind(&mut self, action: Action, chord: Chord) {
        let chord_of = |action: Action| self.keys.get(&action).copied().or(action.usual_chord());
        let rival = BINDINGS
            .iter()
            .map(|binding| binding.action)
            .find(|&other| other != action && chord_of(other) == Some(chord));
        let swap = rival.zip(chord_of(action));
        self.keys.extend(swap.into_iter().chain([(action, chord)]));
        self.keys
            .retain(|action, chord| action.usual_chord() != Some(*chord));
    }
}

pub fn plugin(app: &mut App) {
    let (settings, notice) = Settings::load(&file());
    let mut kit = app.world_mut().resource_mut::<Kit>();
    kit.settings = settings;
    kit.notices.extend(notice);
    app.add_systems(Update, (apply_to_the_window, save_when_changed));
}

fn apply_to_the_window(kit: Res<Kit>, mut window: Single<&mut Window>, mut contexts: EguiContexts) {
    let mode = if kit.settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
    if let Ok(context) = contexts.ctx_mut() {
        context.set_zoom_factor(
            kit.settings
                .scale
                .min((window.size() / LEAST_ROOM).min_element().max(1.0)),
        );
    }
}

fn save_when_changed(
    kit: Res<Kit>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut saved: Local<Option<Settings>>,
    mut notices: ResMut<Notices>,
) {
    let saved = saved.get_or_insert_with(|| kit.settings.clone());
    if *saved != kit.settings && !mouse.pressed(MouseButton::Left) {
        saved.clone_from(&kit.settings);
        notices.extend(saved.write(&file()).err().map(Notice::Failed));
    }
}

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
    pub fn show(&mut self, ui: &Ui, kit: &mut Kit) -> bool {
        let was_listening = self.rebinding.is_some();
        if let Some((action, chord)) = self.rebinding.zip(kit.keys.struck.take()) {
            self.rebinding = None;
            if chord.key != KeyCode::Escape {
                kit.settings.bind(action, chord);
            }
        }
        let stays = dialog(ui, "Settings and keys", 860.0, |ui| {
            dialog_scroll(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 24.0;
                ui.columns(3, |columns| {
                    columns
                        .iter_mut()
                        .for_each(|ui| ui.spacing_mut().item_spacing.x = 4.0);
                    comfort(&mut columns[0], &mut kit.settings);
                    for (ui, bindings) in columns[1..]
                        .iter_mut()
                        .zip(BINDINGS.chunks(BINDINGS.len().div_ceil(2)))
                    {
                        section(ui, "Keys: click one to change it");
                        bindings
                            .iter()
                            .for_each(|binding| self.key_row(ui, binding.action, binding.meaning));
                    }
                    if !kit.settings.keys.is_empty()
                        && columns[2].button("Put all keys back").clicked()
                    {
                        kit.settings.keys.clear();
                    }
                });
            })
        });
        stays || was_listening
    }

    fn key_row(&mut self, ui: &mut Ui, action: Action, meaning: &str) {
        let key = if self.rebinding == Some(action) {
            "Press a key".to_owned()
        } else {
            action.key_name()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_persist_in_any_encoding_that_a_scenario_may_have() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/settings.ron");
        let mut settings = Settings {
            scale: 2.0,
            muted: true,
            ..default()
        };
        settings.bind(
            Action::Move,
            Chord {
                key: KeyCode::KeyD,
                control: false,
            },
        );
        assert_eq!(
            settings.keys[&Action::DigIn].key,
            KeyCode::KeyM,
            "the two have swapped"
        );
        settings.write(&path).unwrap();
        assert_eq!(Settings::load(&path), (settings.clone(), None));
        let text = format!("\u{feff}{}", fs::read_to_string(&path).unwrap());
        fs::write(
            &path,
            text.encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<u8>>(),
        )
        .unwrap();
        assert_eq!(Settings::load(&path), (settings, None));
    }

    #[test]
    fn a_broken_file_is_set_aside_and_reported_once_and_its_sound_values_are_kept() {
        let cases = [
            ("(muted: true, volume", false, "Line 1"),
            ("(muted: true, scale: NaN)", true, "`scale` must be"),
            (
                "(muted: true,\nbrightness: 3)",
                true,
                "Line 2: unknown field `brightness`",
            ),
        ];
        for (broken, muted, cause) in cases {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("settings.ron");
            fs::write(&path, broken).unwrap();
            let (settings, notice) = Settings::load(&path);
            assert_eq!(settings, Settings { muted, ..default() });
            let notice = notice.unwrap();
            assert!(
                notice.text().contains(cause) && notice.text().contains("settings.ron.1.bak"),
                "{notice:?}"
            );
            assert_eq!(
                fs::read_to_string(folder.path().join("settings.ron.1.bak")).unwrap(),
                broken
            );
            assert_eq!(Settings::load(&path), (settings, None));
        }
    }
}
