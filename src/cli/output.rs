//! The files that commands write. Each replaces only a file of its own sort, so none can destroy its input.

use std::{fs::File, io::Read, path::Path};

use indicatif::{ProgressBar, ProgressStyle};

use super::Outcome;
use crate::scenario::{Manuscript, Source, back_up, write_whole};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Save,
    Scenario,
    Png,
    Gif,
}

fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0 || !file.is_file())
}

pub fn check_replaceable(path: &Path, sort: Sort) -> Result<(), String> {
    let begins_with = |magic: &[u8]| {
        let mut start = vec![0; magic.len()];
        path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == magic
    };
    let (noun, is_one) = match sort {
        Sort::Save => ("a saved game", begins_with(b"{\"hexreel_save\"")),
        Sort::Scenario => ("a scenario", path.is_file() && Source::read(path).and_then(Manuscript::read).is_ok()),
        Sort::Png => ("a PNG picture", begins_with(b"\x89PNG")),
        Sort::Gif => ("a GIF", begins_with(b"GIF8")),
    };
    if has_content(path) && !is_one {
        return Err(format!("{} exists and is not {noun}, so it is left alone; choose another name", path.display()));
    }
    Ok(())
}

/// A scenario that is replaced may hold an author's work, so a copy of it is kept.
pub fn write(path: &Path, bytes: &[u8], sort: Sort) -> Outcome {
    check_replaceable(path, sort)?;
    let failed = |error| format!("{}: cannot be written: {error}", path.display());
    let differs =
        sort == Sort::Scenario && has_content(path) && std::fs::read(path).is_ok_and(|before| before != bytes);
    let copy = differs.then(|| back_up(path)).transpose().map_err(failed)?;
    write_whole(path, bytes).map_err(failed)?;
    let kept = copy.map(|copy| format!(" What was there is now in {}.", copy.display())).unwrap_or_default();
    Ok(format!("Wrote {}.{kept}\n", path.display()))
}

/// It is drawn on standard error, and only if that is a terminal.
pub fn progress_bar(noun: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{bar:40}} {{pos}} of {{len}} {noun}, {{eta}} left"));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
