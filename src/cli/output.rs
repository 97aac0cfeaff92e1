//! The files that commands write. Each replaces only a file of its own sort, so none can destroy its input.

use std::{fs::File, io::Read, path::Path};

use super::Outcome;
use crate::{
    files::{Lock, back_up},
    game::{Fault, Header},
    ron_file::Source,
    scenario::EditableScenario,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Save,
    Scenario,
    Png,
    Gif,
}

fn has_content(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.len() > 0 || !file.is_file())
}

pub fn check_replaceable(path: &Path, sort: Sort) -> Result<(), String> {
    let begins_with = |magic: &[u8]| {
        let mut start = vec![0; magic.len()];
        path.is_file()
            && File::open(path)
                .and_then(|mut file| file.read_exact(&mut start))
                .is_ok()
            && start == magic
    };
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir());
    if let Some(folder) = folder.or(path
        .to_string_lossy()
        .ends_with(std::path::is_separator)
        .then_some(path))
    {
        let cause = if folder == path {
            "it names a folder".to_owned()
        } else {
            format!("there is no folder {}", folder.display())
        };
        return Err(format!("{}: cannot be written: {cause}", path.display()));
    }
    let (noun, is_one) = match sort {
        Sort::Save => (
            "a saved game",
            path.is_file()
                && !Header::read(path).is_err_and(|error| matches!(error.fault, Fault::NotASave)),
        ),
        Sort::Scenario => (
            "a scenario",
            path.is_file() && Source::read(path).and_then(EditableScenario::read).is_ok(),
        ),
        Sort::Png => ("a PNG picture", begins_with(b"\x89PNG")),
        Sort::Gif => ("a GIF", begins_with(b"GIF8")),
    };
    if has_content(path) && !is_one {
        return Err(format!(
            "{} exists and is not {noun}, so it is left alone; choose another name",
            path.display()
        ));
    }
    Ok(())
}

/// An author's scenario, and a game that is under way or that this version cannot read, are kept in a copy.
fn is_precious(path: &Path, sort: Sort) -> bool {
    match sort {
        Sort::Scenario => true,
        Sort::Save => !Header::read(path).is_ok_and(|header| header.over || header.turn == 1),
        Sort::Png | Sort::Gif => false,
    }
}

pub fn write(path: &Path, bytes: &[u8], sort: Sort) -> Outcome {
    Ok(format!(
        "Wrote {}.{}\n",
        path.display(),
        replace(path, bytes, sort)?
    ))
}

/// Returns what there is to say of the file that was there.
pub fn replace(path: &Path, bytes: &[u8], sort: Sort) -> Result<String, String> {
    check_replaceable(path, sort)?;
    let failed = |error| format!("{}: cannot be written: {error}", path.display());
    let lock = Lock::acquire(path).map_err(failed)?;
    let differs = has_content(path)
        && is_precious(path, sort)
        && std::fs::read(path).is_ok_and(|before| before != bytes);
    let copy = differs.then(|| back_up(path)).transpose().map_err(failed)?;
    lock.write(bytes).map_err(failed)?;
    Ok(copy
        .map(|copy| format!(" What was there is now in {}.", copy.display()))
        .unwrap_or_default())
}
