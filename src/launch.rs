//! What the command line asks of the window. It is here so that neither imports the other.

use std::path::PathBuf;

use crate::{
    game::{Game, Origin},
    ron_file::Source,
};

/// For every message that says that the window cannot open.
pub const WINDOWLESS: &str = "all commands but `play`, `open`, `watch` and `edit` work without one, and `hexreel --help` lists them";

/// What the window opens on.
pub enum Opening {
    Menu,
    /// A game, with the file that it came from.
    Play(Game, Option<Box<Origin>>),
    Watch(Game),
    /// The game that the letter in this file belongs to, or begins.
    Letter(PathBuf),
    /// The editor, on a text with the file that it came from, or on a new map.
    Edit(Option<Source>, Option<PathBuf>),
}

/// What the commands can put on the screen.
#[derive(Clone, Copy)]
pub struct Desktop {
    /// Returns when the window has closed, or says why it could not open or go on.
    pub open_window: fn(Opening) -> Result<(), String>,
    /// Returns when the message has been read.
    pub show_failure: fn(&str),
}

impl Desktop {
    #[cfg(not(feature = "gui"))]
    pub const NONE: Self = Self {
        open_window: |_| Err(format!("this build has no window; {WINDOWLESS}")),
        show_failure: |_| {},
    };
}
