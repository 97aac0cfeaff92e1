//! What goes on between frames: work on other threads, and the window's sleep.

mod job;
mod sleep;

pub use self::{
    job::{Job, JobFailed},
    sleep::{Alarm, GLANCE, SettlingFrames, plugin, wake_within},
};
