//! The simple players that the computer is measured against, and that the tests play with.

pub mod random;
mod random_standing;
pub mod reactive;
pub mod rush;
pub mod schemes;
