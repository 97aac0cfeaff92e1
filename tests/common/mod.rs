//! Runs the binary in a folder of its own, away from the user's saves and display.

use std::{fs, path::Path, process::Command};

use serde_json::Value;
use tempfile::TempDir;

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: &str) {
        fs::write(self.path().join(name), contents).unwrap();
    }

    /// `words` are the arguments, with a space between each and the next.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexreel"));
        command
            .args(words.split(' '))
            .current_dir(self.path())
            .env("HEXREEL_DATA", self.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    /// What a command prints. It must succeed.
    pub fn output(&self, words: &str) -> String {
        let done = self.command(words).output().unwrap();
        assert!(
            done.status.success(),
            "{words}: {}",
            String::from_utf8_lossy(&done.stderr)
        );
        String::from_utf8(done.stdout).unwrap()
    }

    pub fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.output(words)).unwrap()
    }
}
