//! A document and its file: reloading, saving and recovering, without losing either's changes.

use std::{
    io,
    path::{self, Path, PathBuf},
};

use super::{Document, Snapshot, TextToSave, read};
use crate::{
    app::editor::recovery::UnsavedWork,
    files::{back_up, write_making_folder},
    ron_file::{Problems, Source},
    scenario::Scenario,
};

impl Document {
    /// Looks at the file on the disk, and loads it if it is sound and nothing here would be lost.
    pub fn reload(&mut self) {
        let Some(path) = &self.path else { return };
        self.is_deleted = matches!(path.try_exists(), Ok(false));
        if self.is_deleted {
            self.disk_problems = None;
            self.conflict = None;
            return;
        }
        match Source::read(path) {
            Ok(source) if self.is_readable && source.text == self.saved.text => {
                self.disk_problems = None;
                self.conflict = None;
            }
            Ok(source) if self.ignored_conflict.as_ref() == Some(&source) => {}
            Ok(source) if self.is_unsaved() => self.conflict = Some(source),
            Ok(source) => self.load(source),
            Err(problems) => self.disk_problems = Some(problems),
        }
    }

    /// Takes the file's new text, unless it has errors. Undo brings back what was here before.
    pub fn load(&mut self, source: Source) {
        self.conflict = None;
        if !self.is_readable {
            *self = Self::open(source, self.path.take());
            return;
        }
        match Scenario::parse(source.clone()).and_then(|_| read(&source)) {
            Ok(scenario) => {
                self.scenario = scenario;
                self.mark_as_saved(source.text);
            }
            Err(problems) => self.disk_problems = Some(problems),
        }
    }

    /// The author is asked again only if the file changes again.
    pub fn ignore_conflict(&mut self) {
        if let Some(conflict) = self.conflict.take() {
            self.ignored_conflict = Some(conflict);
        }
    }

    /// Returns the path of a backup of the old file, if one had to be made.
    pub fn save(&mut self, path: &Path) -> io::Result<Option<PathBuf>> {
        let to_save = self.text_to_save();
        let backup = if self.would_lose_something(path, &to_save) {
            Some(back_up(path)?)
        } else {
            None
        };
        write_making_folder(path, to_save.text.as_bytes())?;
        self.path = Some(path.to_owned());
        self.had_errors = false;
        self.is_deleted = false;
        self.mark_as_saved(to_save.text);
        Ok(backup)
    }

    /// Whether the file holds comments that found no place, errors that were edited away, or
    /// something other than what was opened.
    fn would_lose_something(&self, path: &Path, to_save: &TextToSave) -> bool {
        if !path.exists() {
            return false;
        }
        let Ok(on_disk) = Source::read(path) else {
            return true;
        };
        if on_disk.text == to_save.text {
            return false;
        }
        !to_save.keeps_every_comment || self.had_errors || on_disk.text != self.saved.text
    }

    /// The file holds this text, which is that of the scenario as it stands.
    fn mark_as_saved(&mut self, text: String) {
        self.saved = Snapshot {
            scenario: self.scenario.clone(),
            text,
        };
        self.disk_problems = None;
        self.conflict = None;
        self.is_new = false;
        self.check();
    }

    /// What would be lost if the window closed now.
    pub fn unsaved_work(&self) -> Option<UnsavedWork> {
        if !self.is_unsaved() {
            return None;
        }
        Some(UnsavedWork {
            text: self.checked.text.clone(),
            file: self
                .path
                .as_deref()
                .and_then(|path| path::absolute(path).ok()),
            based_on: checksum(&self.saved.text),
        })
    }

    /// Opens work that was never saved. Nothing is written until the author saves it.
    pub fn recovered(work: UnsavedWork) -> Result<Self, Problems> {
        let scenario = read(&Source::new("the unsaved work", &work.text))?;
        let on_disk = work
            .file
            .as_deref()
            .and_then(|path| Source::read(path).ok());
        let mut document = match on_disk {
            // The file is as the work left it, so Undo can lead back to it.
            Some(source) if checksum(&source.text) == work.based_on => {
                Self::open(source, work.file)
            }
            changed_or_missing => {
                let snapshot = Snapshot {
                    scenario: scenario.clone(),
                    text: work.text,
                };
                Self {
                    is_new: true,
                    conflict: changed_or_missing,
                    ..Self::new(snapshot, work.file)
                }
            }
        };
        document.scenario = scenario;
        document.finish_change();
        Ok(document)
    }
}

fn checksum(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}
