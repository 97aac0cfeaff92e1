//! Hexreel, a hex wargame in which both sides plot in secret and then watch the turn as a film.
//!
//! The public interface is the `hexreel` command and its files, which `docs/` describes. The
//! library exists so that the binary and the tests share one crate, and offers only [`main`].

// What only the window uses is checked for dead code by the default build.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[deny(clippy::disallowed_types)]
mod ai;
#[cfg(feature = "gui")]
mod app;
mod art;
#[cfg(any(test, feature = "sound"))]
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

/// Runs the `hexreel` command with this process's arguments.
pub fn main() -> std::process::ExitCode {
    #[cfg(feature = "gui")]
    let window = app::run;
    #[cfg(not(feature = "gui"))]
    let window = |_| Err(format!("this build has no window; {}", launch::WINDOWLESS));
    cli::main(window)
}
