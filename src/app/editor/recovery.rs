//! A copy of the editor's unsaved work, kept on the disk until that work is saved or thrown away.
//!
//! The copy is an ordinary scenario file. Its first line is a comment that says which file it is a change to.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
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
const COMMENT: &str = "// Unsaved work: ";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnsavedWork {
    #[serde(skip)]
    pub text: String,
    pub file: Option<PathBuf>,
    /// The checksum of the text that was last opened or saved, to tell whether the file has changed since.
    pub based_on: u32,
}

impl UnsavedWork {
    pub fn read(path: &Path) -> Result<Self, Problems> {
        let text = Source::read(path)?.text;
        let (first_line, rest) = text.split_once('\n').unwrap_or_default();
        Ok(
            match first_line
                .strip_prefix(COMMENT)
                .and_then(|note| ron::from_str::<Self>(note).ok())
            {
                Some(note) => Self {
                    text: rest.to_owned(),
                    ..note
                },
                None => Self {
                    text,
                    file: None,
                    based_on: 0,
                },
            },
        )
    }

    fn to_text(&self) -> String {
        // A path that is not Unicode cannot be noted, and the work then comes back as a new file.
        match ron::to_string(self) {
            Ok(note) => format!("{COMMENT}{note}\n{}", self.text),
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
        Ok(Lock::try_acquire(path)?.map(|lock| Self {
            path: path.to_owned(),
            lock,
        }))
    }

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
    /// The copy is behind the work, and is to be written then.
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
    if let Err(error) = recovery.follow(work, Instant::now()) {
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
        paths.sort_by_cached_key(|path| {
            std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok())
        });
        Ok(paths)
    }

    /// Goes on in the copy that the editor's work has just been recovered from.
    pub fn adopt(&mut self, copy: HeldCopy) {
        self.copy = Some(copy);
        self.work = None;
    }

    /// Call it every frame, with the work that is unsaved.
    pub fn follow(&mut self, work: Option<UnsavedWork>, now: Instant) -> io::Result<()> {
        if work.is_none() {
            self.work = None;
            self.due = None;
            return self.copy.take().map_or(Ok(()), HeldCopy::delete);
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
        let copy = match &mut self.copy {
            Some(copy) => copy,
            none => none.insert(HeldCopy::create(&self.folder)?),
        };
        copy.lock.write(work.to_text().as_bytes())
    }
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
