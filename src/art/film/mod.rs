//! The film. The picture at a moment is a pure function of one side's reports and that moment.

mod animation;
mod cues;
mod direction;
mod effects;
mod intentions;
mod log;
mod reel;
mod scene;
mod sound;
#[cfg(test)]
mod tests;
mod vignettes;
mod why;

pub use self::{log::*, reel::*, sound::Sound, why::Why};
