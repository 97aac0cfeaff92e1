//! A copy of the editor's unsaved work, kept on the disk until that work is saved or thrown away.
//!
//! The copy is an ordinary scenario file. Its first line is a comment that says which file it is a
//! change to.

use std::{
    cmp::Reverse,
    fs, io,
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Editor;
use crate::{
    app::{
        background::wake_within,
        frame::FrameSet,
        notices::{Notice, Notices},
    },
    files::{self, Lock},
    folders,
    ron_file::{Problems, Source},
};

/// How long a change may go without its copy.
const DELAY: Duration = Duration::from_secs(2);
const HEADER_PREFIX: &str = "// Unsaved work: ";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnsavedWork {
    #[serde(skip)]
    pub text: String,
    pub file: Option<PathBuf>,
    /// The checksum of the text that was last opened or saved, to tell whether the file has changed
    /// since.
    pub based_on: u32,
}

impl UnsavedWork {
    pub fn read(path: &Path) -> Result<Self, Problems> {
        let text = Source::read(path)?.text;
        let (first_line, rest) = text.split_once('\n').unwrap_or_default();
        let Some(mut work) = Self::from_header(first_line) else {
            return Ok(Self {
                text,
                file: None,
                based_on: 0,
            });
        };
        work.text = rest.to_owned();
        Ok(work)
    }

    /// All but the text.
    fn from_header(line: &str) -> Option<Self> {
        ron::from_str(line.strip_prefix(HEADER_PREFIX)?).ok()
    }

    fn to_text(&self) -> String {
        // A path that is not Unicode cannot be written, so the work comes back as a new file.
        match ron::to_string(self) {
            Ok(header) => format!("{HEADER_PREFIX}{header}\n{}", self.text),
            Err(_) => self.text.clone(),
        }
    }
}

/// A copy that this window has locked, so that no other window offers it.
pub struct HeldCopy {
    pub path: PathBuf,
    lock: Lock,
}

impl HeldCopy {
    /// `None` if another window is using it.
    pub fn hold(path: &Path) -> io::Result<Option<Self>> {
        let Some(lock) = Lock::try_acquire(path)? else {
            return Ok(None);
        };
        let path = path.to_owned();
        Ok(Some(Self { path, lock }))
    }

    /// Takes the first name in the folder that is free.
    fn create(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let mut number = 0;
        loop {
            number += 1;
            if let Some(copy) = Self::hold(&folder.join(format!("unsaved {number}.ron")))?
                && !copy.path.exists()
            {
                return Ok(copy);
            }
        }
    }

    pub fn delete(self) -> io::Result<()> {
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }
}

#[derive(Resource)]
pub struct Recovery {
    pub folder: PathBuf,
    copy: Option<HeldCopy>,
    work: Option<UnsavedWork>,
    /// When the copy is to be written, if it is behind the work.
    due: Option<Instant>,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Recovery::new(folders::recovery()))
        .add_systems(Last, keep_a_copy.in_set(FrameSet::Persist));
}

fn keep_a_copy(
    editor: Option<Res<Editor>>,
    mut recovery: ResMut<Recovery>,
    mut notices: ResMut<Notices>,
) {
    let work = editor.and_then(|editor| editor.document.unsaved_work());
    if let Err(error) = recovery.update(work, Instant::now()) {
        let folder = recovery.folder.display();
        notices.push(Notice::Failed(format!(
            "The copy of your unsaved work could not be kept up in {folder}: {error}"
        )));
    }
}

impl Recovery {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            copy: None,
            work: None,
            due: None,
        }
    }

    /// The copies that no running editor holds, newest first.
    pub fn abandoned_copies(&self) -> io::Result<Vec<PathBuf>> {
        files::clear_litter(&self.folder)?;
        let mut paths = Vec::new();
        for path in files::list_folder(&self.folder)? {
            if path.extension().is_some_and(|extension| extension == "ron")
                && HeldCopy::hold(&path)?.is_some()
            {
                paths.push(path);
            }
        }
        paths.sort_by_cached_key(|path| Reverse(modified(path)));
        Ok(paths)
    }

    /// The copy that the editor's work was recovered from becomes this window's own.
    pub fn adopt(&mut self, copy: HeldCopy) {
        self.copy = Some(copy);
        self.work = None;
    }

    /// Call it every frame, with the work that is unsaved.
    pub fn update(&mut self, work: Option<UnsavedWork>, now: Instant) -> io::Result<()> {
        if work.is_none() {
            self.work = None;
            self.due = None;
            return match self.copy.take() {
                Some(copy) => copy.delete(),
                None => Ok(()),
            };
        }
        if work != self.work {
            self.work = work;
            self.due.get_or_insert(now + DELAY);
        }
        match self.due {
            Some(due) if due <= now => self.write(),
            Some(due) => {
                wake_within(due - now);
                Ok(())
            }
            None => Ok(()),
        }
    }

    fn write(&mut self) -> io::Result<()> {
        self.due = None;
        let Some(work) = &self.work else {
            return Ok(());
        };
        let copy = match self.copy.take() {
            Some(copy) => copy,
            None => HeldCopy::create(&self.folder)?,
        };
        let copy = self.copy.insert(copy);
        copy.lock.write(work.to_text().as_bytes())
    }
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// A signal, a lost graphics device or a panic ends the window with no frame left to write in.
impl Drop for Recovery {
    fn drop(&mut self) {
        if let Err(error) = self.write() {
            error!(
                "the unsaved scenario could not be kept in {}: {error}",
                self.folder.display()
            );
        }
    }
}
