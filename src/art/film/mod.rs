//! The film. The picture at a moment is a pure function of one side's reports and that moment.

mod effects;
mod gif;
mod intentions;
mod scene;
mod symbols;
#[cfg(test)]
mod tests;

pub use self::{effects::LONGEST_EFFECT, intentions::Intention};
