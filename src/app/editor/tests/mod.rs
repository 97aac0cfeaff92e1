//! The editor's tests, and the scenario file that they share.

mod document;
mod panels;
mod recovery;

use std::{
    fs,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use super::document::Document;
use crate::ron_file::Source;

const COMMENTED: &str = r#"// My battle.
Scenario(
    format: 1, name: "Mine", rules: Wego, turns: 3,
    map: (rows: [
        ". . . .", // the north
        ". . . .",
    ]),
    sides: [
        (id: "blue", units: [
            // The vanguard.
            (id: "a", kind: Infantry, at: (0, 0)),
            (id: "b", kind: Infantry, at: (0, 1)), // the reserve
        ]),
        (id: "red", units: [(id: "d", kind: Infantry, at: (3, 1))]),
    ],
)
"#;

/// `mine.ron`, in a folder of its own. It starts as `COMMENTED`.
struct ScenarioOnDisk {
    folder: TempDir,
    path: PathBuf,
}

impl ScenarioOnDisk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.ron");
        fs::write(&path, COMMENTED).unwrap();
        Self { folder, path }
    }

    fn open(&self) -> Document {
        Document::open(Source::read(&self.path).unwrap(), Some(self.path.clone()))
    }

    fn write(&self, text: &str) {
        fs::write(&self.path, text).unwrap();
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }
}

/// Saves, and gives the text of the backup that this must make.
fn save_with_backup(document: &mut Document, path: &Path) -> String {
    let backup = document.save(path).unwrap().expect("a backup is made");
    fs::read_to_string(backup).unwrap()
}
