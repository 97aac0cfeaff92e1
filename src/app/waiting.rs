//! The Waiting phase: the computer has not finished its plan.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, CentralPanel},
};

use super::{
    job::bar,
    kit::{Kit, root},
    seat::{Intent, Thinking},
    states::Phase,
    theme,
};
use crate::art::Face;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_progress.run_if(in_state(Phase::Waiting).and_then(resource_exists::<Thinking>)),
    );
}

fn show_progress(
    mut contexts: EguiContexts,
    thinking: Res<Thinking>,
    mut kit: ResMut<Kit>,
) -> Result {
    CentralPanel::default()
        .frame(theme::panel(theme::DEEP, 0, 0))
        .show(&mut root(&mut contexts)?, |ui| {
            let column =
                egui::Rect::from_center_size(ui.max_rect().center(), egui::vec2(380.0, 240.0));
            ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                ui.vertical_centered(|ui| {
                    kit.counters
                        .show(ui, &Face::emblem(&thinking.setup, thinking.side), 64.0);
                    ui.add(
                        egui::Label::new(theme::serif(
                            &thinking.setup.sides[thinking.side].name,
                            36.0,
                        ))
                        .truncate(),
                    );
                    ui.add(bar(thinking.share, "The computer is rehearsing its plans"));
                    ui.add_space(18.0);
                    if ui
                        .add(
                            egui::Button::new(theme::muted("Leave the game"))
                                .frame_when_inactive(false),
                        )
                        .clicked()
                    {
                        kit.intents.push(Intent::Leave);
                    }
                })
            });
        });
    Ok(())
}
