//! The window sleeps while the player thinks. Whatever moves on its own must ask for its next frame.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
    window::{RequestRedraw, WindowResized, WindowScaleFactorChanged},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::{
    seat::Intent,
    states::{Phase, Screen},
};

const LONGEST_SLEEP_MS: u64 = 60_000;

/// The shortest sleep asked for in this frame. Panels are far from any resource.
static SLEEP_MS: AtomicU64 = AtomicU64::new(LONGEST_SLEEP_MS);

/// Asks for another frame, but not at once: bevy_egui takes any request for a later one as one for the very next.
pub fn wake_within(wait: Duration) {
    SLEEP_MS.fetch_min(wait.as_millis() as u64, Ordering::Relaxed);
}

/// The window wakes for input, or else when it was asked to.
fn set_the_alarm(mut settings: ResMut<WinitSettings>) {
    let mode = UpdateMode::reactive_low_power(Duration::from_millis(
        SLEEP_MS.swap(LONGEST_SLEEP_MS, Ordering::Relaxed),
    ));
    *settings = WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    };
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        drop_unchanged_modifiers
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    )
    .add_systems(First, read_the_clock.before(TimeSystems))
    .add_systems(Last, (stay_awake_through_changes, set_the_alarm));
}

/// Bevy dates a frame by the end of the one before. After a sleep that would put a button's press long before its
/// release, and the click would be lost.
fn read_the_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

/// bevy_egui reports the modifier keys every frame, and egui answers any event by asking for another frame.
pub(super) fn drop_unchanged_modifiers(
    mut inputs: Query<&mut EguiInput>,
    mut last: Local<egui::Modifiers>,
) {
    for mut input in &mut inputs {
        input.events.retain(|event| match event {
            egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
            _ => true,
        });
    }
}

/// An intent takes some frames to become a new state and then a picture, and a new size to reach egui and the map.
fn stay_awake_through_changes(
    mut intents: MessageReader<Intent>,
    mut resizes: MessageReader<WindowResized>,
    mut rescales: MessageReader<WindowScaleFactorChanged>,
    screen: Res<State<Screen>>,
    phase: Option<Res<State<Phase>>>,
    mut frames_owed: Local<u8>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let news = intents.read().count() + resizes.read().count() + rescales.read().count();
    let is_changing =
        news > 0 || screen.is_changed() || phase.is_some_and(|phase| phase.is_changed());
    *frames_owed = if is_changing || *screen == Screen::Loading {
        5
    } else {
        frames_owed.saturating_sub(1)
    };
    if *frames_owed > 0 {
        redraw.write(RequestRedraw);
    }
}
