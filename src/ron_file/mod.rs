//! RON files that people type: reading them forgivingly, saying where they are wrong, and writing them tidily.

mod patched_text;
mod problem;
mod reader;
mod source;
mod syntax;
pub mod tidy;
mod tokens;

pub use self::{
    problem::{Problems, closest, one_of, suggest},
    reader::{Reader, is_blank},
    source::Source,
    tokens::FieldPath,
};
