//! The window sleeps while the player thinks. Whatever moves on its own must ask for its next frame.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::RequestRedraw,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::{
    seat::Intent,
    states::{Phase, Screen},
};

pub const LONGEST_SLEEP: Duration = Duration::from_secs(60);

/// The window wakes for input, or after this long.
pub fn sleeping_for(wait: Duration) -> WinitSettings {
    let mode = UpdateMode::reactive_low_power(wait);
    WinitSettings { focused_mode: mode, unfocused_mode: mode }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(sleeping_for(LONGEST_SLEEP))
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
