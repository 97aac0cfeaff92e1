//! The files that commands write. Each replaces only a file of its own kind, so none can destroy
//! its input.

use std::{
    fmt::{self, Display},
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf, is_separator},
};

use super::CommandResult;
use crate::{
    files::{Lock, back_up},
    game::{Fault, Header, mail::Envelope},
    ron_file::Source,
    scenario::EditableScenario,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Save,
    Scenario,
    Letter,
    Png,
    Gif,
}

impl FileKind {
    fn noun(self) -> &'static str {
        match self {
            Self::Save => "a saved game",
            Self::Scenario => "a scenario",
            Self::Letter => "a letter",
            Self::Png => "a PNG picture",
            Self::Gif => "a GIF",
        }
    }

    fn is_kind_of(self, path: &Path) -> bool {
        if !path.is_file() {
            return false;
        }
        match self {
            Self::Save => match Header::read(path) {
                Ok(_) => true,
                Err(error) => !matches!(error.fault, Fault::NotASave),
            },
            Self::Scenario => Source::read(path).and_then(EditableScenario::read).is_ok(),
            Self::Letter => begins_with(path, Envelope::BEGINNING.as_bytes()),
            Self::Png => begins_with(path, b"\x89PNG"),
            Self::Gif => begins_with(path, b"GIF8"),
        }
    }

    /// An author's scenario does, and so does a game that is under way, is of a campaign, is by letter or
    /// cannot be read.
    fn deserves_backup(self, path: &Path) -> bool {
        match self {
            Self::Scenario => true,
            Self::Save => match Header::read(path) {
                Ok(header) => {
                    header.campaign.is_some()
                        || header.letters.is_some()
                        || (!header.over && header.turn != 1)
                }
                Err(_) => true,
            },
            Self::Letter | Self::Png | Self::Gif => false,
        }
    }
}

/// The copy of a file that was replaced. It prints as a sentence.
pub struct Backup(PathBuf);

impl Display for Backup {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "What was there is now in {}.", self.0.display())
    }
}

/// Writes a file, and says so.
pub fn write(path: &Path, bytes: &[u8], kind: FileKind) -> CommandResult {
    Ok(match replace(path, bytes, kind)? {
        Some(backup) => format!("Wrote {}. {backup}\n", path.display()),
        None => format!("Wrote {}.\n", path.display()),
    })
}

pub fn replace(path: &Path, bytes: &[u8], kind: FileKind) -> Result<Option<Backup>, String> {
    check_replaceable(path, kind)?;
    let lock = Lock::acquire(path).map_err(|error| unwritable(path, error))?;
    let mut backup = None;
    if has_content(path) && kind.deserves_backup(path) && differs_from(path, bytes) {
        let copy = back_up(path).map_err(|error| unwritable(path, error))?;
        backup = Some(Backup(copy));
    }
    lock.write(bytes).map_err(|error| unwritable(path, error))?;
    Ok(backup)
}

/// Lets a slow command refuse a bad path before it does its work.
pub fn check_replaceable(path: &Path, kind: FileKind) -> Result<(), String> {
    if let Some(folder) = path.parent()
        && !folder.as_os_str().is_empty()
        && !folder.is_dir()
    {
        let cause = format!("there is no folder {}", folder.display());
        return Err(unwritable(path, cause));
    }
    if path.to_string_lossy().ends_with(is_separator) {
        return Err(unwritable(path, "it names a folder"));
    }
    if has_content(path) && !kind.is_kind_of(path) {
        return Err(format!(
            "{} exists and is not {}, so it is left alone; choose another name",
            path.display(),
            kind.noun()
        ));
    }
    Ok(())
}

fn unwritable(path: &Path, cause: impl Display) -> String {
    format!("{}: cannot be written: {cause}", path.display())
}

/// Whether there is anything there but an empty file.
pub fn has_content(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.len() > 0 || !file.is_file())
}

fn differs_from(path: &Path, bytes: &[u8]) -> bool {
    !fs::read(path).is_ok_and(|before| before == bytes)
}

fn begins_with(path: &Path, signature: &[u8]) -> bool {
    let Ok(mut file) = File::open(path) else {
        return false;
    };
    let mut start = vec![0; signature.len()];
    file.read_exact(&mut start).is_ok() && start == signature
}
