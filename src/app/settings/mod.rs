//! The settings: putting them into effect, and saving them when they change.

mod file;

use std::path::PathBuf;

use bevy::{
    prelude::*,
    window::{MonitorSelection, WindowMode},
};
use bevy_egui::EguiContexts;

pub use self::file::{SCALES, SPEEDS, Settings};
use super::{
    frame::FrameSet,
    input::{Action, Keys},
    notices::{Notice, Notices},
};
use crate::folders;

/// The panels need this many points, so a small window holds the scale down.
const LEAST_ROOM: Vec2 = Vec2::new(1060.0, 590.0);
/// For a window that is smaller than it has asked to be.
const LEAST_SCALE: f32 = 0.75;

fn path() -> PathBuf {
    folders::data().join("settings.ron")
}

pub fn plugin(app: &mut App) {
    let (settings, notice) = Settings::load(&path());
    app.world_mut()
        .get_resource_or_init::<Notices>()
        .extend(notice);
    app.insert_resource(settings)
        .add_systems(
            Update,
            (apply_to_the_keys, apply_to_the_window).in_set(FrameSet::Update),
        )
        .add_systems(Last, save_when_changed.in_set(FrameSet::Persist));
}

fn apply_to_the_keys(mut settings: ResMut<Settings>, mut keys: ResMut<Keys>) {
    keys.rebound.clone_from(&settings.keys);
    keys.labels.clone_from(&settings.key_labels);
    keys.scrolling_pans = settings.scrolling_pans;
    if keys.take(Action::Mute) {
        settings.muted = !settings.muted;
    }
}

fn apply_to_the_window(
    settings: Res<Settings>,
    mut window: Single<&mut Window>,
    mut contexts: EguiContexts,
) {
    let mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
    // On Windows a minimised window has no size, and a change of scale then would move the map.
    if window.size().min_element() < 1.0 {
        return;
    }
    let largest_scale = (window.size() / LEAST_ROOM).min_element().max(LEAST_SCALE);
    if let Ok(context) = contexts.ctx_mut() {
        context.set_zoom_factor(settings.scale.min(largest_scale));
    }
}

/// Not while a slider is being dragged, which would write the file in every frame.
fn save_when_changed(
    settings: Res<Settings>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut saved: Local<Option<Settings>>,
    mut notices: ResMut<Notices>,
) {
    let saved = saved.get_or_insert_with(|| settings.clone());
    if *saved == *settings || mouse.pressed(MouseButton::Left) {
        return;
    }
    saved.clone_from(&settings);
    if let Err(failure) = saved.write(&path()) {
        notices.push(Notice::Failed(failure));
    }
}
