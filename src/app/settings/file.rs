//! What a player sets once, and its file.

use std::{fs, path::Path};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        input::{Action, BINDINGS, Chord, KeyLabels, Rebound},
        notices::Notice,
    },
    files::{backup_path, write_making_folder},
    ron_file::{FieldPath, Problem, Problems, Reader, Source},
};

pub const SPEEDS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];
pub const SCALES: [f32; 5] = [0.85, 1.0, 1.25, 1.5, 2.0];
/// A notice has room for no more problems than this.
const MOST_LISTED: usize = 5;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub scale: f32,
    pub full_screen: bool,
    pub film_speed: f32,
    /// From 0 to 100.
    pub volume: u8,
    pub muted: bool,
    pub minimap: bool,
    pub grid: bool,
    pub hex_numbers: bool,
    /// The ground held, the front line, and the last turn's gains and battles.
    pub front: bool,
    pub pauses_at_battles: bool,
    /// Only those that the player has changed.
    pub keys: Rebound,
    pub key_labels: KeyLabels,
    /// For a trackpad that the system passes off as a wheel, as Windows and X11 do.
    pub scrolling_pans: bool,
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
            grid: true,
            hex_numbers: false,
            front: true,
            pauses_at_battles: false,
            keys: Rebound::new(),
            key_labels: KeyLabels::new(),
            scrolling_pans: false,
        }
    }
}

impl Settings {
    /// A missing file gives the defaults. A broken one is set aside, and replaced by all that could
    /// be read of it.
    pub fn load(path: &Path) -> (Self, Option<Notice>) {
        if !path.exists() {
            return (Self::default(), None);
        }
        let (settings, problems) = match Source::read(path) {
            Ok(source) => Self::parse(source),
            Err(problems) => (Self::default(), problems),
        };
        if problems.list.is_empty() {
            return (settings, None);
        }
        let mut lines =
            vec!["Some settings could not be read, and have their defaults.".to_owned()];
        lines.extend(problems.list.iter().take(MOST_LISTED).map(describe));
        let aside = backup_path(path);
        match fs::rename(path, &aside) {
            Ok(()) => {
                lines.push(format!("The file is kept as {}", aside.display()));
                lines.extend(settings.write(path).err());
            }
            Err(error) => lines.push(format!("The file could not be set aside: {error}")),
        }
        (settings, Some(Notice::Warning(lines.join("\n"))))
    }

    fn parse(source: Source) -> (Self, Problems) {
        let mut reader = Reader::new(source).skipping_broken_fields();
        let mut settings: Self = reader.parse().unwrap_or_default();
        let usual = Self::default();
        if !is_offered(&mut reader, "scale", settings.scale, &SCALES) {
            settings.scale = usual.scale;
        }
        if !is_offered(&mut reader, "film_speed", settings.film_speed, &SPEEDS) {
            settings.film_speed = usual.film_speed;
        }
        let volume = reader.in_range(&FieldPath::default(), "volume", settings.volume, 0..=100);
        if volume != settings.volume {
            settings.volume = usual.volume;
        }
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

    /// Gives an action a key. Whatever had that key gets the action's old one, so that nothing is
    /// left without.
    pub fn bind(&mut self, action: Action, chord: Chord) {
        if let Some(rival) = self.other_action_on(chord, action)
            && let Some(old_chord) = action.chord(&self.keys)
        {
            self.keys.insert(rival, old_chord);
        }
        self.keys.insert(action, chord);
        self.keys
            .retain(|action, chord| action.usual_chord() != Some(*chord));
    }

    fn other_action_on(&self, chord: Chord, action: Action) -> Option<Action> {
        let mut actions = BINDINGS.iter().map(|binding| binding.action);
        actions.find(|&other| other != action && other.chord(&self.keys) == Some(chord))
    }
}

/// Reports a value that the settings dialog does not offer.
fn is_offered(reader: &mut Reader, field: &str, value: f32, offered: &[f32]) -> bool {
    if offered.contains(&value) {
        return true;
    }
    let message = format!("`{field}` must be one of {offered:?}");
    reader.error(&FieldPath::field(field), message, "");
    false
}

fn describe(problem: &Problem) -> String {
    match &problem.excerpt {
        Some(excerpt) => format!("Line {}: {}", excerpt.line, problem.message),
        None => problem.message.clone(),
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
            ("(muted: true, volume: 101)", true, "`volume` cannot be"),
            ("(minimap: no, muted: true)", true, "Line 1: in `minimap`"),
            ("(muted: true,\nvolume: 300)", true, "Line 2: in `volume`"),
            (
                "(volume: \"loud\", scale: [], muted: true)",
                true,
                "in `scale`",
            ),
            ("(keys: {Move: 3}, muted: true)", true, "in `keys`"),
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
