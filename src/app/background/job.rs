//! Work that takes longer than a frame.

use std::{
    any::Any,
    sync::Arc,
    thread::{self, JoinHandle},
};

use crate::progress::Progress;

/// A job's thread panicked.
#[derive(Debug, thiserror::Error)]
#[error("This is a fault in Hexreel: {0}")]
pub struct JobFailed(String);

impl JobFailed {
    fn of(panic: &(dyn Any + Send)) -> Self {
        if let Some(message) = panic.downcast_ref::<String>() {
            Self(message.clone())
        } else if let Some(&message) = panic.downcast_ref::<&str>() {
            Self(message.to_owned())
        } else {
            Self("it gave no reason".to_owned())
        }
    }
}

/// It runs on a thread of its own, and is called off when it is dropped.
pub struct Job<T> {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<T>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        Self {
            progress,
            thread: Some(thread::spawn(move || work(&shared))),
        }
    }

    /// How far it has got, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.progress.share()
    }

    /// Takes the job out of its place if it has ended, and gives what came of it.
    pub fn collect(place: &mut Option<Self>) -> Option<Result<T, JobFailed>> {
        let thread = place
            .as_mut()?
            .thread
            .take_if(|thread| thread.is_finished())?;
        *place = None;
        Some(thread.join().map_err(|panic| JobFailed::of(&*panic)))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
