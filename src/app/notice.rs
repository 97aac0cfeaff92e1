//! Notices, over whatever screen is showing.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Order, Ui},
};

use super::{
    idle::wake_within,
    job::GLANCE,
    seat::{Notice, Notices},
    theme,
};

const SECONDS_SHOWN: f64 = 3.0;
/// Older ones wait until these are dismissed.
const MOST_SHOWN: usize = 3;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_systems(EguiPrimaryContextPass, show_notices);
}

fn show_notices(
    mut contexts: EguiContexts,
    mut notices: ResMut<Notices>,
    mut shown_since: Local<f64>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let now = context.input(|input| input.time);
    if notices.is_changed() {
        *shown_since = now;
    }
    if notices.is_empty() {
        return Ok(());
    }
    let mut dismissed = None;
    let area = egui::Area::new("notice".into())
        .anchor(Align2::CENTER_TOP, [0.0, 52.0])
        .order(Order::Tooltip);
    area.show(context, |ui| {
        ui.set_max_width(520.0);
        for (index, notice) in notices.iter().enumerate().rev().take(MOST_SHOWN) {
            let frame = egui::Frame::popup(ui.style()).inner_margin(14.0);
            if frame
                .show(ui, |ui| show(ui, notice, now - *shown_since))
                .inner
            {
                dismissed = Some(index);
            }
        }
    });
    if let Some(index) = dismissed {
        notices.dismiss(index);
        context.request_repaint();
    }
    Ok(())
}

/// Returns whether it is done with.
fn show(ui: &mut Ui, notice: &Notice, seconds_shown: f64) -> bool {
    let colour = match notice {
        Notice::Done(_) | Notice::Kept(_) => theme::GOOD,
        Notice::Warning(_) => theme::GOLD,
        Notice::Failed(_) | Notice::Secret(_) => theme::BAD,
    };
    ui.colored_label(colour, notice.text());
    if matches!(notice, Notice::Done(_)) {
        wake_within(GLANCE);
        return seconds_shown > SECONDS_SHOWN;
    }
    ui.button("Dismiss").clicked()
}
