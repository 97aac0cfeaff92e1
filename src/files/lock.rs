//! One writer at a time for each file, among all running copies of the game.
//!
//! Writing puts a new file in the old one's place, so the lock is on a second file beside it. That
//! is there only while the lock is held, or after its holder was killed.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::{list_folder, retry::patiently};

/// Its hyphen keeps it from looking like the random ending of a half-written file.
const SUFFIX: &str = ".hx-lock";
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const RETRY: Duration = Duration::from_millis(5);
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The right to write a file, until it is dropped.
pub struct Lock {
    target: PathBuf,
    lock_path: PathBuf,
    lock_file: File,
}

impl Lock {
    /// Waits for any other writer to finish.
    pub fn acquire(path: &Path) -> io::Result<Self> {
        let began = Instant::now();
        loop {
            if let Some(lock) = patiently(|| Self::try_acquire(path))? {
                return Ok(lock);
            }
            if began.elapsed() > LONGEST_WAIT {
                return Err(io::Error::new(
                    ErrorKind::TimedOut,
                    "another copy of Hexreel has not finished writing it",
                ));
            }
            thread::sleep(RETRY);
        }
    }

    /// `None` if someone else holds it.
    pub fn try_acquire(path: &Path) -> io::Result<Option<Self>> {
        let target = follow_links(path)?;
        let lock_path = target.with_file_name(hidden_name(&target, SUFFIX));
        let Some(LockFile { file, was_there }) = LockFile::open(&lock_path)? else {
            return Ok(None);
        };
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            // A disk that has no locks must still take a save.
            Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {}
            Err(TryLockError::Error(error)) => return Err(error),
        }
        // The last holder may have removed this file between our opening it and locking it.
        if Handle::from_path(&lock_path).ok() != Some(Handle::from_file(file.try_clone()?)?) {
            return Ok(None);
        }
        if was_there {
            remove_half_written(&target, &file)?;
        }
        Ok(Some(Self {
            target,
            lock_path,
            lock_file: file,
        }))
    }

    /// Replaces the file whole or not at all: it writes beside it, syncs and renames. A link is
    /// followed, and a file that is marked read-only is refused, although renaming would get round
    /// both.
    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        self.write_parts(&[bytes])
    }

    /// The same for bytes that are not all in one place.
    pub fn write_parts(&self, parts: &[&[u8]]) -> io::Result<()> {
        if self
            .target
            .metadata()
            .is_ok_and(|file| file.permissions().readonly())
        {
            return Err(io::Error::new(
                ErrorKind::PermissionDenied,
                "it is marked read-only",
            ));
        }
        patiently(|| {
            let mut file = AtomicWriteFile::open(&self.target)?;
            for part in parts {
                file.write_all(part)?;
            }
            file.commit().inspect_err(|_| {
                // The first error is the one to tell of.
                let _ = remove_half_written(&self.target, &self.lock_file);
            })
        })
    }
}

struct LockFile {
    file: File,
    /// Someone holds it, or was killed while holding it.
    was_there: bool,
}

impl LockFile {
    /// `None` if its holder has just removed it, or is another user.
    fn open(path: &Path) -> io::Result<Option<Self>> {
        let created = File::create_new(path);
        let was_there = matches!(&created, Err(error) if error.kind() == ErrorKind::AlreadyExists);
        if !was_there {
            let file = created?;
            return Ok(Some(Self { file, was_there }));
        }
        match File::options().write(true).open(path) {
            Ok(file) => Ok(Some(Self { file, was_there })),
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::PermissionDenied => Ok(None),
                _ => Err(error),
            },
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // If this fails, the next writer removes it.
        let _ = fs::remove_file(&self.lock_path);
    }
}

/// Removes what killed writers have left in a folder.
pub fn clear_litter(folder: &Path) -> io::Result<()> {
    for path in list_folder(folder)? {
        let name = path
            .file_name()
            .and_then(|name| name.to_str())
            .unwrap_or_default();
        if let Some(target) = name
            .strip_prefix('.')
            .and_then(|name| name.strip_suffix(SUFFIX))
        {
            Lock::try_acquire(&folder.join(target))?;
        }
    }
    Ok(())
}

/// The file that a path stands for, which need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = path.with_file_name(fs::read_link(&path)?);
    }
    Err(io::Error::other("it is a link that leads back to itself"))
}

fn hidden_name(target: &Path, suffix: &str) -> OsString {
    let mut name = OsString::from(".");
    name.push(target.file_name().unwrap_or_default());
    name.push(suffix);
    name
}

/// `AtomicWriteFile` writes to `.NAME.` and six random letters or digits. A file of such a name
/// that is older than the lock is the user's own.
fn remove_half_written(target: &Path, lock_file: &File) -> io::Result<()> {
    let locked_at = lock_file.metadata()?.modified()?;
    let prefix = hidden_name(target, ".");
    for path in list_folder(target.parent().unwrap_or(target))? {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        let ending = name
            .strip_prefix(prefix.as_encoded_bytes())
            .unwrap_or_default();
        let is_temporary = ending.len() == 6 && ending.iter().all(u8::is_ascii_alphanumeric);
        if is_temporary && path.metadata()?.modified()? >= locked_at {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::{
        os::unix::fs::{PermissionsExt, symlink},
        time::SystemTime,
    };

    use super::*;
    use crate::files::write_whole;

    fn names_in(folder: &Path) -> Vec<String> {
        let paths = list_folder(folder).unwrap();
        let mut names: Vec<String> = paths
            .iter()
            .map(|path| path.file_name().unwrap().display().to_string())
            .collect();
        names.sort();
        names
    }

    #[test]
    fn a_link_is_written_through_even_to_a_file_not_yet_made() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        symlink("real", &link).unwrap();
        for bytes in [b"old", b"new"] {
            write_whole(&link, bytes).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read(folder.path().join("real")).unwrap(), bytes);
        }
    }

    #[test]
    fn a_read_only_file_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        write_whole(&path, b"old").unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(0o444)).unwrap();
        assert!(write_whole(&path, b"new").is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }

    #[test]
    fn a_file_has_one_lock_by_whatever_name_it_is_reached() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        symlink("game", &link).unwrap();
        let held = Lock::acquire(&folder.path().join("game")).unwrap();
        assert!(Lock::try_acquire(&link).unwrap().is_none());
        drop(held);
        assert!(Lock::try_acquire(&link).unwrap().is_some());
        assert_eq!(names_in(folder.path()), ["link"]);
    }

    #[test]
    fn what_a_killed_writer_left_is_cleared_and_the_users_own_files_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let own = File::create(folder.path().join(".game.backup")).unwrap();
        own.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        for name in [".game.hx-lock", ".game.x7Qp2z", "game"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        clear_litter(folder.path()).unwrap();
        assert_eq!(names_in(folder.path()), [".game.backup", "game"]);
    }
}
