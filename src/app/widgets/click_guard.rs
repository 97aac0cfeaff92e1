//! Keeps a double click from reaching a button on the next screen.

use bevy_egui::egui::Ui;

/// Ignores a button for a moment after its screen appears, so that a double click cannot reach it.
#[derive(Default)]
pub struct ClickGuard(Option<f64>);

impl ClickGuard {
    pub fn has_passed(&mut self, ui: &Ui, seconds: f64) -> bool {
        let now = ui.input(|input| input.time);
        let has_passed = now - *self.0.get_or_insert(now) >= seconds;
        if !has_passed {
            ui.ctx().request_repaint();
        }
        has_passed
    }
}
