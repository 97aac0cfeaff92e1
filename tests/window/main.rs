//! The real window under Xvfb, played with real clicks. `scripts/test` installs what these need
//! and runs them.
#![cfg(all(feature = "gui", target_os = "linux"))]

mod closing;
#[path = "../common/mod.rs"]
mod common;
mod desktop;
mod driver;
mod layout;
mod platforms;
mod playing;
