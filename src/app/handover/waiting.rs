//! The Waiting phase: the computer has not finished its plan.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, CentralPanel, Ui},
};

use crate::{
    app::{
        context::{ScreenUi, UiContext},
        frame::FrameSet,
        host::{Request, Thinking},
        states::Phase,
        theme,
        widgets::progress_bar,
    },
    art::Face,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_progress
            .run_if(in_state(Phase::Waiting).and_then(resource_exists::<Thinking>))
            .in_set(FrameSet::DrawScreen),
    );
}

fn show_progress(mut screen_ui: ScreenUi, thinking: Res<Thinking>) -> Result {
    screen_ui.draw(|ui, context| show(ui, &thinking, context))
}

fn show(ui: &mut Ui, thinking: &Thinking, context: &mut UiContext) {
    CentralPanel::default()
        .frame(theme::panel(theme::DEEP, 0, 0))
        .show(ui, |ui| {
            let column =
                egui::Rect::from_center_size(ui.max_rect().center(), egui::vec2(380.0, 240.0));
            ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                ui.vertical_centered(|ui| {
                    context.board.counters.show(
                        ui,
                        &Face::emblem(&thinking.setup, thinking.side),
                        64.0,
                    );
                    ui.add(
                        egui::Label::new(theme::serif(
                            &thinking.setup.sides[thinking.side].name,
                            36.0,
                        ))
                        .truncate(),
                    );
                    ui.add(progress_bar(
                        thinking.share,
                        "The computer is rehearsing its plans",
                    ));
                    ui.add_space(18.0);
                    if ui
                        .add(
                            egui::Button::new(theme::muted("Leave the game"))
                                .frame_when_inactive(false),
                        )
                        .clicked()
                    {
                        context.requests.push(Request::Leave);
                    }
                })
            });
        });
}
