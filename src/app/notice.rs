//! The host's notices, over whatever screen is showing.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Order},
};

use super::{idle::wake_within, job::GLANCE, seat::Notice, theme};

const SECONDS_SHOWN: f64 = 3.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_notice.run_if(resource_exists::<Notice>));
}

fn show_notice(
    mut contexts: EguiContexts,
    notice: Res<Notice>,
    mut since: Local<f64>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    let now = context.input(|input| input.time);
    if notice.is_changed() {
        *since = now;
    }
    let area = egui::Area::new("notice".into()).anchor(Align2::CENTER_TOP, [0.0, 52.0]).order(Order::Tooltip);
    let shown = area.show(context, |ui| {
        ui.set_max_width(520.0);
        let framed = egui::Frame::popup(ui.style()).inner_margin(14.0).show(ui, |ui| match &*notice {
            Notice::Done(text) => {
                ui.colored_label(theme::GOOD, text);
                wake_within(GLANCE);
                now - *since > SECONDS_SHOWN
            }
            Notice::Kept(text) | Notice::Failed(text) => {
                ui.colored_label(if matches!(*notice, Notice::Kept(_)) { theme::GOOD } else { theme::BAD }, text);
                ui.button("Dismiss").clicked()
            }
        });
        framed.inner
    });
    if shown.inner {
        commands.remove_resource::<Notice>();
        context.request_repaint();
    }
    Ok(())
}
