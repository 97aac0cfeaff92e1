//! The window itself: opening it, closing it, and its sound.

mod exit;
mod failures;
mod graphics;
mod icon;
mod placement;
#[cfg(sound)]
mod speaker;

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    core_pipeline::CorePipelinePlugin,
    ecs::schedule::SingleThreadedExecutor,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
};
use bevy_egui::EguiPlugin;

pub use self::failures::{report_panics, show_failure};
#[cfg(sound)]
pub use self::speaker::Clips;
use self::{graphics::GraphicsPlugin, placement::Placement};
use crate::launch::WINDOWLESS;

/// Any one of these names a display to winit.
const DISPLAY_VARIABLES: [&str; 3] = ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DISPLAY"];
/// A view has about as many tiles.
const MOST_PAINTERS: usize = 8;

/// Adds the engine to an empty app.
pub fn open(app: &mut App) -> Result<(), String> {
    check_for_a_display()?;
    let placement = Placement::remembered();
    let window = Window {
        title: "Hexreel".to_owned(),
        // The desktop entry's name, by which Wayland finds the icon.
        name: Some("hexreel".to_owned()),
        ..placement.window()
    };
    let engine = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .disable::<TerminalCtrlCHandlerPlugin>()
        .add_before::<RenderPlugin>(GraphicsPlugin)
        .disable::<RenderPlugin>()
        // The game has a renderer of its own.
        .disable::<CorePipelinePlugin>()
        .set(task_pools())
        .set(LogPlugin {
            level: Level::ERROR,
            filter: String::new(),
            ..default()
        });
    app.add_plugins((engine, EguiPlugin::default(), exit::plugin, icon::plugin));
    placement::keep(app, placement);
    #[cfg(sound)]
    app.add_plugins(speaker::plugin);
    Ok(())
}

/// Returns when the window has closed.
pub fn run(mut app: App) -> Result<(), String> {
    // The screen is one long system among many tiny ones. To share those out takes longer than to run them.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    exit::outcome(app.run())
}

/// The player waits for the map's tiles, so they may have every core. Nothing else needs many.
fn task_pools() -> TaskPoolPlugin {
    let mut options = TaskPoolOptions::default();
    let painters = bevy::tasks::available_parallelism().min(MOST_PAINTERS);
    options.async_compute.min_threads = painters;
    options.async_compute.max_threads = painters;
    options.compute.max_threads = 2;
    TaskPoolPlugin {
        task_pool_options: options,
    }
}

fn check_for_a_display() -> Result<(), String> {
    let needs_a_variable = cfg!(all(unix, not(target_os = "macos")));
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if needs_a_variable && !DISPLAY_VARIABLES.into_iter().any(is_set) {
        return Err(format!(
            "there is no display to open a window on; {WINDOWLESS}"
        ));
    }
    Ok(())
}
