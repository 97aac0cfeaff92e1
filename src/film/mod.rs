//! A film as time and words, with no pixels: when each report is shown, what is said of it, and why it happened.

mod cues;
mod direction;
mod log;
pub mod narrate;
mod sound;
mod summary;
mod timeline;
mod why;

pub use self::{
    cues::{AFTERMATH, NOTE, WIND_UP},
    log::{Entry, Topic, place_of},
    sound::Sound,
    summary::{BattleSummary, Luck},
    timeline::Timeline,
};
