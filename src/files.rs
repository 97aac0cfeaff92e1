//! Writing files so that nothing is lost.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// Replaces a file whole or not at all: it writes beside it, syncs and renames. A link is followed, and a file that is
/// marked read-only is refused, although renaming would get round both.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is marked read-only"));
    }
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.commit()
}

/// The same in one of the game's own folders, which may not exist yet.
pub fn write_making_folder(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    write_whole(path, bytes)
}

/// The first of the paths numbered from 1 at which there is nothing.
pub fn first_free(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(numbered).find(|path| !path.exists()).unwrap_or_default()
}

/// Copies a file to the first free name among `FILE.1.bak`, `FILE.2.bak` and so on.
pub fn back_up(path: &Path) -> io::Result<PathBuf> {
    let copy = first_free(|number| path.with_added_extension(format!("{number}.bak")));
    fs::copy(path, &copy).map(|_| copy)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_written_through_and_a_read_only_file_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        write_whole(&real, b"old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        write_whole(&link, b"new").unwrap();
        fs::set_permissions(&real, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
        assert!(write_whole(&link, b"newer").is_err() && link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
    }
}
