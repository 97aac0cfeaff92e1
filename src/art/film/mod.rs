//! The film. The picture at a moment is a pure function of one side's reports and that moment.

mod cues;
mod effects;
mod log;
mod reel;
mod scene;
#[cfg(test)]
mod tests;

pub use self::{log::*, reel::*};
