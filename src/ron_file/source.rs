//! The text of a file that people type, with any line ending.

use std::{fs::File, io::Read, path::Path};

use super::Problems;
use crate::files::read_text;

const LARGEST_FILE: u64 = 8 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: name.to_owned(),
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
        }
    }

    pub fn read(path: &Path) -> Result<Self, Problems> {
        let name = path.display().to_string();
        let file = File::open(path)
            .map_err(|error| Problems::about_file(&name, format!("cannot be read: {error}")))?;
        Self::from_reader(&name, file)
    }

    pub fn from_reader(name: &str, reader: impl Read) -> Result<Self, Problems> {
        match read_text(reader, LARGEST_FILE) {
            Ok(text) => Ok(Self::new(name, &text)),
            Err(error) => Err(Problems::about_file(name, error.to_string())),
        }
    }
}
