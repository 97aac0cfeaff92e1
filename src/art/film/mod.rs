//! The film as pictures. The picture at a moment is a pure function of one side's reports and that
//! moment.
//!
//! Start at `scene`. An effect is drawn from its `age`, the seconds since its report was shown.

mod battles;
mod captions;
mod effects;
mod fire;
mod gif;
mod gif_palette;
mod gif_writer;
mod intentions;
mod landings;
mod message_card;
mod movement;
mod scene;
mod story;
mod symbols;
mod time_lapse;

pub use self::time_lapse::time_lapse;

#[cfg(test)]
mod tests;
