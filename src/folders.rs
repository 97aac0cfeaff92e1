//! Where the user's own files are kept.

use std::path::PathBuf;

use crate::files;

/// `HEXREEL_DATA`, or else the platform's data folder.
pub fn data() -> PathBuf {
    let platform = || directories::ProjectDirs::from("", "", "hexreel").map(|folders| folders.data_dir().to_owned());
    let chosen = std::env::var_os("HEXREEL_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(platform).unwrap_or_default()
}

pub fn scenarios() -> PathBuf {
    data().join("scenarios")
}

/// A name as the stem of a file's, which is safe on any platform and leads out of no folder.
pub fn safe_stem(name: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || " -_(),'".contains(letter);
    let stem: String = name.trim().chars().take(60).map(|letter| if is_safe(letter) { letter } else { '_' }).collect();
    let device = stem.to_ascii_uppercase();
    let is_device = matches!(
        device.trim_end_matches(|letter: char| letter.is_ascii_digit()),
        "CON" | "PRN" | "AUX" | "NUL" | "COM" | "LPT"
    );
    if stem.is_empty() {
        "game".to_owned()
    } else if is_device {
        stem + "_"
    } else {
        stem
    }
}

/// A file in a folder that does not exist yet, named as near to `name` as may be.
pub fn unused(folder: PathBuf, name: &str, extension: &str) -> PathBuf {
    files::first_free(|number| {
        let count = if number == 1 { String::new() } else { format!(" ({number})") };
        folder.join(format!("{}{count}.{extension}", safe_stem(name)))
    })
}
