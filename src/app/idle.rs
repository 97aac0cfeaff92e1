//! The window sleeps while the player thinks. Whatever moves on its own must ask for its next frame.

use bevy::{prelude::*, window::RequestRedraw, winit::WinitSettings};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::{
    seat::Intent,
    states::{Phase, Screen},
};

pub fn plugin(app: &mut App) {
    app.insert_resource(WinitSettings::desktop_app())
        .add_systems(
            PreUpdate,
            drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(Last, stay_awake_through_changes);
}

/// bevy_egui reports the modifier keys every frame, and egui answers any event by asking for another frame.
fn drop_unchanged_modifiers(mut inputs: Query<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(|event| match event {
            egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
            _ => true,
        });
    }
}

/// An intent takes some frames to become a new state and then a picture.
fn stay_awake_through_changes(
    mut intents: MessageReader<Intent>,
    screen: Res<State<Screen>>,
    phase: Option<Res<State<Phase>>>,
    mut frames_owed: Local<u8>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let is_changing =
        intents.read().count() > 0 || screen.is_changed() || phase.is_some_and(|phase| phase.is_changed());
    *frames_owed = if is_changing || *screen == Screen::Loading { 5 } else { frames_owed.saturating_sub(1) };
    if *frames_owed > 0 {
        redraw.write(RequestRedraw);
    }
}
