//! A film as time and words, with no pixels: when each report is shown, what is said of it, and
//! why it happened.
//!
//! Start at `Timeline`, which holds all of that for one film. Times are in seconds at normal speed.

mod clock;
mod cues;
mod direction;
mod explanations;
mod intentions;
mod log;
mod messages;
pub mod narrate;
mod reports;
mod sound;
mod steps;
mod stores;
mod summary;
mod timeline;
mod why;

pub use self::{
    cues::{
        FORCED_STEP_TIME, LONGEST_EFFECT, NOTE_TIME, REACTIVE_STEP_TIME, RESULT_DELAY, RESULT_TIME,
    },
    log::{Entry, is_overruled},
    messages::{Message, messages},
    reports::{Topic, is_notable, place_of, units_of_formation},
    sound::Sound,
    steps::{Glide, HexStep},
    summary::{BattleSummary, Luck},
    timeline::Timeline,
};
