//! Progress bars.

use bevy_egui::egui::{Button, ProgressBar, Ui};

use super::controls::ROW;
use crate::app::{
    background::{GLANCE, Job, wake_within},
    theme,
};

/// It asks for only a few frames a second, which leaves the cores to the work.
pub fn progress_bar(share: f32, doing: &str) -> ProgressBar {
    wake_within(GLANCE);
    ProgressBar::new(share)
        .text(doing)
        .fill(theme::ACCENT)
        .desired_height(ROW)
        .corner_radius(5.0)
}

/// Shows a running job as a bar with a way to cancel it.
pub fn job_progress<T: Send + 'static>(place: &mut Option<Job<T>>, ui: &mut Ui, doing: &str) {
    let Some(job) = place else { return };
    let row = ui.horizontal(|ui| {
        ui.add(progress_bar(job.share(), doing).desired_width(ui.available_width() - 72.0));
        ui.add_sized([66.0, ROW], Button::new("Cancel")).clicked()
    });
    if row.inner {
        *place = None;
        ui.ctx().request_repaint();
    }
}
