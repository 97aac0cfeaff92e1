//! The folder in which the window keeps its saves.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{Fault, Game, Header, SaveError};
use crate::{files, folders};

const EXTENSION: &str = "save";

#[derive(Clone, Debug)]
pub struct Shelf {
    pub folder: PathBuf,
}

#[derive(Debug)]
pub struct Shelved {
    pub path: PathBuf,
    pub name: String,
    pub modified: Option<SystemTime>,
    pub header: Result<Header, SaveError>,
}

impl Shelf {
    /// In the user's data folder.
    pub fn of_user() -> Self {
        Self { folder: folders::data().join("saves") }
    }

    /// The file for a save of this name. Whatever the name, it is inside the folder.
    pub fn path_for(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{}.{EXTENSION}", folders::safe_stem(name)))
    }

    /// A file that no other game uses, so that starting a game never overwrites an earlier one.
    pub fn new_autosave(&self, scenario: &str) -> PathBuf {
        let title: String = scenario.chars().take(40).collect();
        files::first_free(|number| self.path_for(&format!("{title} (autosave {number})")))
    }

    /// The one file that every game started from the editor is kept in, so that trials do not pile up.
    pub fn trial(&self) -> PathBuf {
        self.path_for("Last trial from the editor")
    }

    pub fn is_autosave(&self, path: &Path) -> bool {
        let number = || path.file_stem()?.to_str()?.strip_suffix(')')?.rsplit_once("(autosave ")?.1.parse::<u32>().ok();
        path.parent() == Some(&self.folder) && number().is_some()
    }

    pub fn put(&self, game: &Game, path: &Path) -> Result<(), SaveError> {
        if path.starts_with(&self.folder) {
            fs::create_dir_all(&self.folder)
                .map_err(|error| SaveError { path: path.to_owned(), fault: Fault::Write(error) })?;
        }
        game.save(path)
    }

    /// The saves, newest first. A broken one is listed with its fault.
    pub fn list(&self) -> Vec<Shelved> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut saves: Vec<Shelved> = paths
            .filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION))
            .map(|path| Shelved {
                name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                modified: fs::metadata(&path).and_then(|metadata| metadata.modified()).ok(),
                header: Header::read(&path),
                path,
            })
            .collect();
        saves.sort_by_key(|save| Reverse(save.modified));
        saves
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_the_folder() {
        let shelf = Shelf { folder: "saves".into() };
        for name in ["../../up", "/root", "a\\b", "", ".."] {
            assert_eq!(shelf.path_for(name).parent(), Some(Path::new("saves")), "{name}");
        }
    }

    #[test]
    fn a_copy_named_after_an_autosave_is_not_one() {
        let shelf = Shelf { folder: "saves".into() };
        assert!(shelf.is_autosave(&shelf.new_autosave("Caen")));
        assert!(!shelf.is_autosave(&shelf.path_for("Caen (autosave 1) backup")));
    }
}
