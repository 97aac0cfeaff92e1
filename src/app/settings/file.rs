//! What a player sets once, and its file.

use std::{fs, path::Path};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        input::{Action, BINDINGS, Chord, Rebound},
        notices::Notice,
    },
    files::{backup_path, write_making_folder},
    ron_file::{FieldPath, Problems, Reader, Source},
};

pub const SPEEDS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];
pub const SCALES: [f32; 5] = [0.85, 1.0, 1.25, 1.5, 2.0];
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
    /// Only those that the player has changed.
    pub keys: Rebound,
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
            keys: Rebound::new(),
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

    /// Gives an action a key. Whatever had that key gets the action's old one, so that nothing is
    /// left without.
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
