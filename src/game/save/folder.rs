//! The folder in which the window keeps its saves.

use std::{
    cmp::Reverse,
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use percent_encoding::{percent_decode_str, percent_encode_byte};

use super::{Header, SaveError, header::read_players};
use crate::{
    files::{self, Lock},
    folders,
    game::{Fault, Game, mail::Token},
};

const EXTENSION: &str = "save";
const TRIAL: &str = "Last trial from the editor";

#[derive(Clone, Debug)]
pub struct SaveFolder {
    pub folder: PathBuf,
}

#[derive(Debug)]
pub struct SaveFile {
    pub path: PathBuf,
    pub name: String,
    pub modified: Option<SystemTime>,
    pub header: Result<Header, SaveError>,
}

impl SaveFolder {
    /// In the user's data folder.
    pub fn of_user() -> Self {
        Self {
            folder: folders::data().join("saves"),
        }
    }

    /// The file for a save that a player names. Whatever the name, it is inside the folder, and it
    /// is no file that the game writes to unasked.
    pub fn path_for(&self, name: &str) -> PathBuf {
        let name: String = name.trim().chars().take(folders::LONGEST_NAME).collect();
        let stem = escaped(&name);
        let path = self.file(&stem);
        // Some disks do not tell capitals from small letters.
        let in_small_letters = self.file(&stem.to_lowercase());
        if !self.is_autosave(&in_small_letters) && !stem.eq_ignore_ascii_case(TRIAL) {
            return path;
        }
        // An escaped space is read back as the same name, but makes another file.
        let (start, last_word) = stem.rsplit_once(' ').unwrap_or((&stem, ""));
        self.file(&format!("{start}{}{last_word}", percent_encode_byte(b' ')))
    }

    fn file(&self, stem: &str) -> PathBuf {
        self.folder.join(format!("{stem}.{EXTENSION}"))
    }

    /// A file that no other game uses, so that starting a game never overwrites an earlier one.
    pub fn new_autosave(&self, scenario: &str) -> PathBuf {
        let title: String = scenario.trim().chars().take(40).collect();
        files::first_free(|number| self.file(&escaped(&format!("{title} (autosave {number})"))))
    }

    /// The one file that every game started from the editor is kept in, so that trials do not pile
    /// up.
    pub fn trial(&self) -> PathBuf {
        self.file(TRIAL)
    }

    pub fn is_autosave(&self, path: &Path) -> bool {
        path.parent() == Some(&self.folder) && autosave_number(path).is_some()
    }

    /// Makes the folder if need be, and locks a file in it.
    pub(super) fn lock(&self, path: &Path) -> io::Result<Lock> {
        fs::create_dir_all(&self.folder)?;
        Lock::acquire(path)
    }

    /// Keeps a game under a name. A save of that name is an error, unless it is to be replaced.
    pub fn save_as(&self, game: &Game, name: &str, replace: bool) -> Result<(), SaveError> {
        let path = self.path_for(name);
        self.write(game, &path, replace)
            .map_err(|error| Fault::Write(error).of(&path))
    }

    fn write(&self, game: &Game, path: &Path, replace: bool) -> io::Result<()> {
        let lock = self.lock(path)?;
        if path.exists() && !replace {
            let cause = "it exists already; choose another name";
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, cause));
        }
        game.save_to(&lock)
    }

    /// Of the saves of a game by letter, the one that has got furthest, and how many letters it has had.
    /// An older one would write a letter that the opponent's game refuses.
    pub fn latest_of(&self, game: Token) -> Option<(PathBuf, u32)> {
        let saves = self.list().ok()?.into_iter().filter_map(|save| {
            let letters = save
                .header
                .ok()?
                .letters
                .filter(|letters| letters.game == game)?;
            Some((save.path, letters.count))
        });
        saves.min_by_key(|(path, count)| (Reverse(*count), !self.is_autosave(path)))
    }

    /// Where letters are written, in a game that has no shared folder.
    pub fn letters(&self) -> PathBuf {
        self.folder.with_file_name("letters")
    }

    /// The saves, newest first. A broken one is listed with its fault.
    pub fn list(&self) -> io::Result<Vec<SaveFile>> {
        let mut saves = Vec::new();
        for path in files::list_folder(&self.folder)? {
            if path.extension() == Some(EXTENSION.as_ref()) {
                let modified = path.metadata().and_then(|file| file.modified()).ok();
                saves.push(SaveFile {
                    name: save_name(&path),
                    modified,
                    header: full_header(&path),
                    path,
                });
            }
        }
        saves.sort_by_key(|save| Reverse(save.modified));
        Ok(saves)
    }
}

/// A letter that some platform forbids is written as in a URL, so that the name can be read back.
fn escaped(name: &str) -> String {
    let mut stem = String::new();
    for (index, letter) in name.char_indices() {
        let is_forbidden = letter.is_ascii_control() || r#"<>:"/\|?*%"#.contains(letter);
        let is_bad_start = index == 0 && (letter == '.' || folders::is_device_name(name));
        if is_forbidden || is_bad_start {
            stem += percent_encode_byte(letter as u8);
        } else {
            stem.push(letter);
        }
    }
    stem
}

fn autosave_number(path: &Path) -> Option<u32> {
    let stem = path.file_stem()?.to_str()?;
    let (_, number) = stem.strip_suffix(')')?.rsplit_once("(autosave ")?;
    number.parse().ok()
}

/// The name that a save was given.
pub fn save_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    percent_decode_str(&stem).decode_utf8_lossy().into_owned()
}

fn full_header(path: &Path) -> Result<Header, SaveError> {
    let mut header = Header::read(path)?;
    if header.players.is_none() {
        header.players = Some(read_players(path).map_err(|fault| fault.of(path))?);
    }
    Ok(header)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    const NAMES: [&str; 12] = [
        "Turn 3: what now?",
        "v1.2",
        "a / b",
        "a ? b",
        "100%25",
        "../../up",
        "a\\b",
        "..",
        "nul.txt",
        "Saint-Lô — “fell”",
        "Caen (autosave 1)",
        TRIAL,
    ];

    #[test]
    fn every_name_comes_back_whole_from_a_file_of_its_own_inside_the_folder() {
        let save_folder = SaveFolder {
            folder: "saves".into(),
        };
        let paths: BTreeSet<PathBuf> = NAMES
            .iter()
            .map(|name| save_folder.path_for(name))
            .collect();
        assert_eq!(paths.len(), NAMES.len());
        for name in NAMES {
            let path = save_folder.path_for(name);
            let file_name = path.file_name().unwrap().to_str().unwrap();
            assert_eq!(save_name(&path), name);
            assert_eq!(path.parent(), Some(Path::new("saves")), "{name}");
            assert!(
                sanitize_filename::sanitize_with_options(file_name, windows_rules()) == file_name,
                "{file_name}"
            );
            assert!(
                !save_folder.is_autosave(&path) && path != save_folder.trial(),
                "{name} would be written over"
            );
        }
    }

    fn windows_rules() -> sanitize_filename::Options<'static> {
        sanitize_filename::Options {
            windows: true,
            ..Default::default()
        }
    }

    #[test]
    fn no_name_in_any_case_is_that_of_a_file_that_is_written_unasked() {
        let folder = SaveFolder {
            folder: "saves".into(),
        };
        let in_small_letters = |path: PathBuf| path.display().to_string().to_lowercase();
        for name in ["last trial from the editor", "Caen (Autosave 1)"] {
            assert_ne!(
                in_small_letters(folder.path_for(name)),
                in_small_letters(folder.file(name))
            );
        }
    }

    #[test]
    fn a_copy_named_after_an_autosave_is_not_one() {
        let save_folder = SaveFolder {
            folder: "saves".into(),
        };
        assert!(save_folder.is_autosave(&save_folder.new_autosave("Caen: the last day")));
        assert!(!save_folder.is_autosave(Path::new("saves/Caen (autosave 1) backup.save")));
    }
}
