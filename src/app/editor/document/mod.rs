//! The scenario being edited: its history, its checks, and its file.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::recovery::UnsavedWork;
use crate::{
    files::{back_up, write_making_folder},
    model::{Deployment, Grid, Terrain},
    ron_file::{Problems, Source},
    scenario::{EditableScenario, Scenario, file::Rules},
};

const MOST_UNDONE: usize = 200;

pub struct Document {
    pub file: EditableScenario,
    pub path: Option<PathBuf>,
    /// As it was last opened or saved, in both forms.
    saved: (EditableScenario, String),
    /// As it was last checked, and as it was at the end of the last whole gesture.
    checked: EditableScenario,
    settled: EditableScenario,
    /// The text of `checked`.
    checked_text: String,
    undo: Vec<EditableScenario>,
    redo: Vec<EditableScenario>,
    /// The last that could be drawn.
    pub deployed: Option<Deployment>,
    pub problems: Problems,
    /// What is wrong with the file on the disk, if that could not be taken up.
    pub disk_fault: Option<Problems>,
    /// The file has changed on the disk while there were changes here too.
    pub rival: Option<Source>,
    /// The rival that the author has chosen not to load.
    pub overruled: Option<Source>,
    /// False until a file that was not well-formed has been mended. There is nothing to edit or save till then.
    pub is_read: bool,
    /// It was made up or recovered, and no file holds it.
    is_new: bool,
    /// It had errors when it was opened, which editing may paint over.
    was_faulty: bool,
}

impl Document {
    pub fn blank(rules: Rules, width: i32, height: i32) -> Self {
        let bare = EditableScenario::blank(
            "A new battle",
            rules,
            &Grid::from_fn(width, height, |_| Terrain::Clear),
        );
        let file = bare.clone().with_placeholders().unwrap_or(bare);
        let text = file.text();
        Self::of(file, text, None)
    }

    pub fn generated(text: &str) -> Self {
        Self {
            is_new: true,
            ..Self::open(Source::new("new", text), None)
        }
    }

    pub fn open(source: Source, path: Option<PathBuf>) -> Self {
        match read(&source) {
            Ok(file) => Self::of(file, source.text, path),
            Err(fault) => {
                let fault = path
                    .as_deref()
                    .and_then(|path| Source::read(path).err())
                    .unwrap_or(fault);
                Self {
                    path,
                    disk_fault: Some(fault),
                    is_read: false,
                    ..Self::blank(Rules::Wego, 16, 12)
                }
            }
        }
    }

    fn of(file: EditableScenario, text: String, path: Option<PathBuf>) -> Self {
        let (undo, redo, deployed, disk_fault, rival, overruled, is_new, was_faulty) =
            Default::default();
        let (saved, checked, settled) = ((file.clone(), text), file.clone(), file.clone());
        let problems = Problems {
            file: String::new(),
            list: Vec::new(),
        };
        let mut document = Self {
            file,
            path,
            saved,
            checked,
            settled,
            checked_text: String::new(),
            undo,
            redo,
            deployed,
            problems,
            disk_fault,
            rival,
            overruled,
            is_read: true,
            is_new,
            was_faulty,
        };
        document.check();
        document.was_faulty = document.problems.has_errors();
        document
    }

    /// Takes up work that was never saved. Nothing is written until the author saves it.
    pub fn recovered(work: UnsavedWork) -> Result<Self, Problems> {
        let file = read(&Source::new("the unsaved work", &work.text))?;
        let on_disk = work
            .file
            .as_deref()
            .and_then(|path| Source::read(path).ok());
        let mut document = match on_disk {
            // Then Undo leads back to the file.
            Some(source) if checksum(&source.text) == work.based_on => {
                Self::open(source, work.file)
            }
            rival => Self {
                is_new: true,
                rival,
                ..Self::of(file.clone(), work.text, work.file)
            },
        };
        document.file = file;
        document.keep_up(false);
        Ok(document)
    }

    /// What would be lost if the window closed now.
    pub fn unsaved_work(&self) -> Option<UnsavedWork> {
        self.is_unsaved().then(|| UnsavedWork {
            text: self.checked_text.clone(),
            file: self
                .path
                .as_deref()
                .and_then(|path| std::path::absolute(path).ok()),
            based_on: checksum(&self.saved.1),
        })
    }

    pub fn is_changed(&self) -> bool {
        self.file != self.saved.0
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_new || self.is_changed()
    }

    /// What saving would write, and whether that keeps every comment.
    fn written(&self) -> (String, bool) {
        if self.is_changed() {
            self.file.written_over(&self.saved.1)
        } else {
            (self.saved.1.clone(), true)
        }
    }

    pub fn source(&self) -> Source {
        let name = self
            .path
            .as_ref()
            .and_then(|path| path.file_name())
            .map_or("unsaved".into(), |name| name.to_string_lossy());
        Source::new(&name, &self.written().0)
    }

    fn check(&mut self) {
        let source = self.source();
        self.checked_text.clone_from(&source.text);
        let (deployed, problems) = Scenario::survey(source);
        (self.deployed, self.problems) = (deployed.or(self.deployed.take()), problems);
        self.checked.clone_from(&self.file);
    }

    /// Call it every frame. All that changes while `is_in_gesture` holds is undone in one step. Returns whether
    /// anything changed.
    pub fn keep_up(&mut self, is_in_gesture: bool) -> bool {
        let has_changed = self.file != self.checked;
        if has_changed {
            self.check();
        }
        if !is_in_gesture && self.file != self.settled {
            self.undo
                .push(std::mem::replace(&mut self.settled, self.file.clone()));
            self.undo
                .drain(..self.undo.len().saturating_sub(MOST_UNDONE));
            self.redo.clear();
        }
        has_changed
    }

    pub fn can_step(&self, back: bool) -> bool {
        if back {
            !self.undo.is_empty() || self.file != self.settled
        } else {
            !self.redo.is_empty()
        }
    }

    /// Undoes or redoes.
    pub fn step(&mut self, back: bool) {
        self.keep_up(false);
        let (from, to) = if back {
            (&mut self.undo, &mut self.redo)
        } else {
            (&mut self.redo, &mut self.undo)
        };
        if let Some(file) = from.pop() {
            self.settled.clone_from(&file);
            to.push(std::mem::replace(&mut self.file, file));
        }
    }

    /// Looks at the file on the disk, and takes it up if it is sound and nothing here would be lost.
    pub fn reload(&mut self) {
        let Some(path) = &self.path else { return };
        match Source::read(path) {
            Ok(source) if source.text == self.saved.1 => {
                (self.disk_fault, self.rival) = (None, None)
            }
            Ok(source) if self.overruled.as_ref() == Some(&source) => {}
            Ok(source) if self.is_unsaved() => self.rival = Some(source),
            Ok(source) => self.take_up(source),
            Err(fault) => self.disk_fault = Some(fault),
        }
    }

    /// Undo brings back what was here before.
    pub fn take_up(&mut self, source: Source) {
        self.rival = None;
        if !self.is_read {
            return *self = Self::open(source, self.path.take());
        }
        match Scenario::parse(source.clone()).and_then(|_| read(&source)) {
            Ok(file) => {
                (self.saved, self.file, self.disk_fault) =
                    ((file.clone(), source.text), file, None);
                self.is_new = false;
                self.check();
            }
            Err(fault) => self.disk_fault = Some(fault),
        }
    }

    /// Anything that would be lost is kept in a copy, whose path is returned: comments that found no place, errors
    /// that were edited away, or a file that is not the one that was opened.
    pub fn save(&mut self, path: &Path) -> io::Result<Option<PathBuf>> {
        let (text, keeps_comments) = self.written();
        let is_covered = |there: Source| {
            there.text == text || (keeps_comments && !self.was_faulty && there.text == self.saved.1)
        };
        let copy = (path.exists() && !Source::read(path).is_ok_and(is_covered))
            .then(|| back_up(path))
            .transpose()?;
        write_making_folder(path, text.as_bytes())?;
        (self.saved, self.path, self.disk_fault, self.rival) =
            ((self.file.clone(), text), Some(path.to_owned()), None, None);
        (self.is_new, self.was_faulty) = (false, false);
        self.check();
        Ok(copy)
    }
}

/// The editor's panels count on two sides.
fn read(source: &Source) -> Result<EditableScenario, Problems> {
    match EditableScenario::read(source.clone()) {
        Ok(file) if file.sides.len() == 2 => Ok(file),
        _ => Err(Scenario::survey(source.clone()).1),
    }
}

fn checksum(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}
