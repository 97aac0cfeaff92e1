//! Where the user's own files are kept.

use std::path::PathBuf;

use crate::files;

/// In letters. Even at four bytes to each, a file's name is then short enough for any disk.
pub const LONGEST_NAME: usize = 60;
/// They are the strictest, and a file may be copied to any platform.
const WINDOWS_RULES: sanitize_filename::Options = sanitize_filename::Options {
    windows: true,
    truncate: true,
    replacement: "_",
};

/// `HEXREEL_DATA`, or else the platform's data folder.
pub fn data() -> PathBuf {
    if let Some(chosen) = std::env::var_os("HEXREEL_DATA")
        && !chosen.is_empty()
    {
        return chosen.into();
    }
    match directories::ProjectDirs::from("", "", "hexreel") {
        Some(folders) => folders.data_dir().to_owned(),
        None => PathBuf::new(),
    }
}

pub fn scenarios() -> PathBuf {
    data().join("scenarios")
}

pub fn films() -> PathBuf {
    data().join("films")
}

/// Where the window tells of a panic.
pub fn reports() -> PathBuf {
    data().join("reports")
}

/// Where mail programs and browsers put attachments.
pub fn downloads() -> PathBuf {
    let user = directories::UserDirs::new();
    let downloads = user
        .as_ref()
        .and_then(|user| user.download_dir())
        .filter(|folder| folder.is_dir());
    downloads.map_or_else(home, Into::into)
}

pub fn home() -> PathBuf {
    std::env::home_dir().unwrap_or_default()
}

/// Where the editor keeps a copy of unsaved work.
pub fn recovery() -> PathBuf {
    data().join("recovery")
}

/// A name as the stem of a file's, which is safe on any platform and leads out of no folder.
pub fn safe_stem(name: &str) -> String {
    let shortened: String = name
        .trim()
        .trim_start_matches('.')
        .chars()
        .take(LONGEST_NAME)
        .collect();
    let stem = sanitize_filename::sanitize_with_options(shortened, WINDOWS_RULES);
    if stem.is_empty() {
        "game".to_owned()
    } else {
        stem
    }
}

/// Whether Windows keeps a name for a device, as it does `NUL` and `com1.txt`.
pub fn is_device_name(name: &str) -> bool {
    let first_word = name.split('.').next().unwrap_or_default().trim_end();
    let is_plain = first_word
        .chars()
        .all(|letter| letter.is_ascii_alphanumeric());
    is_plain && sanitize_filename::sanitize_with_options(first_word, WINDOWS_RULES) != first_word
}

/// A path in a folder at which there is no file yet, named as near to `name` as may be.
pub fn unused(folder: PathBuf, name: &str, extension: &str) -> PathBuf {
    let stem = safe_stem(name);
    files::first_free(|number| match number {
        1 => folder.join(format!("{stem}.{extension}")),
        _ => folder.join(format!("{stem} ({number}).{extension}")),
    })
}
