//! Reading and writing files so that nothing is lost.

mod lock;
mod retry;
mod text;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

pub use self::{
    lock::{Lock, clear_litter},
    text::{decode, decode_owned, read_text},
};

/// Replaces a file whole or not at all. See [`Lock::write`].
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Lock::acquire(path)?.write(bytes)
}

/// The same in one of the game's own folders, which may not exist yet.
pub fn write_making_folder(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    write_whole(path, bytes)
}

/// The first of the paths numbered from 1 at which there is nothing.
pub fn first_free(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..)
        .map(numbered)
        .find(|path| !path.exists())
        .unwrap_or_default()
}

/// The first free name among `FILE.1.bak`, `FILE.2.bak` and so on.
pub fn backup_path(path: &Path) -> PathBuf {
    first_free(|number| path.with_added_extension(format!("{number}.bak")))
}

/// Copies a file to its [`backup_path`].
pub fn back_up(path: &Path) -> io::Result<PathBuf> {
    let copy = backup_path(path);
    fs::copy(path, &copy)?;
    Ok(copy)
}

/// The paths in a folder, in no order. A folder that does not exist yet has none.
pub fn list_folder(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Ok(entries) => entries.map(|entry| Ok(entry?.path())).collect(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}
