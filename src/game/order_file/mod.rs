//! Order files: a decision as text, with units named by their ids in the scenario.

mod deployment;
mod id_lookup;
mod plan;
mod reactive;
mod reader;
mod standing;
mod writer;

pub use self::{reader::read_decision, writer::write_decision};
