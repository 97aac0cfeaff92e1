//! The Waiting phase: the computer has not finished its plan or its deployment.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{CentralPanel, Label, Rect, Ui, UiBuilder, vec2},
};

use super::leave_button;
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
            let column = Rect::from_center_size(ui.max_rect().center(), vec2(380.0, 240.0));
            ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
                ui.vertical_centered(|ui| contents(ui, thinking, context))
            });
        });
}

fn contents(ui: &mut Ui, thinking: &Thinking, context: &mut UiContext) {
    let emblem = Face::emblem(&thinking.setup, thinking.side);
    context.board.counters.show(ui, &emblem, 64.0);
    let name = &thinking.setup.sides[thinking.side].name;
    ui.add(Label::new(theme::serif(name, 36.0)).truncate());
    let work = if thinking.is_deploying {
        "The computer is placing its units"
    } else {
        "The computer is rehearsing its plans"
    };
    ui.add(progress_bar(thinking.share, work));
    ui.add_space(18.0);
    if ui.add(leave_button()).clicked() {
        context.requests.push(Request::Leave);
    }
}
