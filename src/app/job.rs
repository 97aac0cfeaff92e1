//! Work that takes longer than a frame.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use bevy_egui::egui::{Button, ProgressBar, Ui};

use super::{idle::wake_within, seat::Notice, theme, widgets::ROW};
use crate::progress::Progress;

/// How often the window looks at a job.
pub const GLANCE: Duration = Duration::from_millis(100);

/// A job's thread panicked.
#[derive(Debug, thiserror::Error)]
#[error("This is a fault in Hexreel: {0}")]
pub struct JobFailed(String);

impl JobFailed {
    /// `work` completes "... could not be finished".
    pub fn notice(&self, work: &str) -> Notice {
        Notice::Failed(format!("{work} could not be finished.\n{self}"))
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

    pub fn share(&self) -> f32 {
        self.progress.share()
    }

    /// Takes the job out of its place if it has ended, and gives what came of it.
    pub fn collect(place: &mut Option<Self>) -> Option<Result<T, JobFailed>> {
        let mut job =
            place.take_if(|job| job.thread.as_ref().is_none_or(JoinHandle::is_finished))?;
        Some(job.thread.take()?.join().map_err(|panic| {
            let message = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            JobFailed(message.unwrap_or("it gave no reason").to_owned())
        }))
    }

    /// Shows a running job as a bar with a way to cancel it.
    pub fn show(place: &mut Option<Self>, ui: &mut Ui, doing: &str) {
        let Some(job) = place else { return };
        let row = ui.horizontal(|ui| {
            ui.add(bar(job.share(), doing).desired_width(ui.available_width() - 72.0));
            ui.add_sized([66.0, ROW], Button::new("Cancel")).clicked()
        });
        place.take_if(|_| row.inner);
        if row.inner {
            ui.ctx().request_repaint();
        }
    }
}

/// It keeps the window half awake, which leaves the cores to the work.
pub fn bar(share: f32, doing: &str) -> ProgressBar {
    wake_within(GLANCE);
    ProgressBar::new(share)
        .text(doing)
        .fill(theme::ACCENT)
        .desired_height(ROW)
        .corner_radius(5.0)
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
