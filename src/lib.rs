//! Hexreel, a hex wargame in which both sides plot in secret and then watch the turn as a film.
//!
//! The public interface is the `hexreel` command and its files, which `docs/` describes. The
//! library exists so that the binaries and the tests share one crate, and offers only [`main`]
//! and [`window_main`].

// What only the window uses is checked for dead code by the default build.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[deny(clippy::disallowed_types)]
mod ai;
#[cfg(feature = "gui")]
mod app;
mod art;
#[cfg(any(test, sound))]
mod audio;
mod cli;
mod english;
mod files;
mod film;
mod folders;
mod fonts;
mod game;
#[cfg(any(test, feature = "harness"))]
#[doc(hidden)]
pub mod harness;
#[deny(clippy::disallowed_types)]
mod knowledge;
mod launch;
#[deny(clippy::disallowed_types)]
mod model;
#[deny(clippy::disallowed_types)]
mod planning;
mod progress;
#[deny(clippy::disallowed_types)]
mod resolver;
mod rng;
mod ron_file;
#[deny(clippy::disallowed_types)]
mod rules;
mod scenario;
#[cfg(test)]
mod tests;

use std::{ffi::OsString, process::ExitCode};

#[cfg(feature = "gui")]
const DESKTOP: launch::Desktop = app::DESKTOP;
#[cfg(not(feature = "gui"))]
const DESKTOP: launch::Desktop = launch::Desktop::NONE;

/// Runs the `hexreel` command with this process's arguments.
pub fn main() -> ExitCode {
    // The shells of Windows leave wildcards to the program.
    cli::main(wild::args_os(), DESKTOP)
}

/// Runs `hexreel open` on the file that is this process's first argument, if there is one.
pub fn window_main() -> ExitCode {
    let command = ["hexreel", "open", "--"].map(OsString::from);
    let file = std::env::args_os().nth(1);
    cli::main(command.into_iter().chain(file), DESKTOP)
}
