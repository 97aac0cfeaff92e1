//! The window itself: opening it, closing it, and its sound.

mod exit;
#[cfg(feature = "sound")]
mod speaker;

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::WindowResizeConstraints,
};
use bevy_egui::EguiPlugin;

pub use self::exit::outcome;
#[cfg(feature = "sound")]
pub use self::speaker::Clips;
use crate::launch::WINDOWLESS;

/// Bevy and winit answer these with a panic. Each is its words, and the cause to tell the player.
const FAILURES_TO_START: [(&str, &str); 2] = [
    (
        "Unable to find a GPU",
        "no graphics adapter was found (on Linux, install mesa-vulkan-drivers)",
    ),
    ("Failed to build event loop", "the display cannot be opened"),
];

pub fn check_for_a_display() -> Result<(), String> {
    let uses_x11 = cfg!(all(unix, not(target_os = "macos")));
    if uses_x11 && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err(format!(
            "there is no display to open a window on; {WINDOWLESS}"
        ));
    }
    Ok(())
}

pub fn plugin(app: &mut App) {
    explain_a_failure_to_start();
    let window = Window {
        title: "Hexreel".to_owned(),
        name: Some("hexreel".to_owned()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 960.0,
            min_height: 600.0,
            ..default()
        },
        ..default()
    };
    let engine = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .disable::<TerminalCtrlCHandlerPlugin>()
        // The window may be asleep by the time that a shader is compiled in the background.
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            ..default()
        });
    // Arrays of textures spare a real GPU a few calls, and slow a software renderer greatly.
    let egui = EguiPlugin {
        bindless_mode_array_size: None,
    };
    app.add_plugins((engine, egui, exit::plugin));
    #[cfg(feature = "sound")]
    app.add_plugins(speaker::plugin);
}

fn explain_a_failure_to_start() {
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        for (words, cause) in FAILURES_TO_START {
            if message.contains(words) {
                eprintln!("error: {cause}; {WINDOWLESS}");
                std::process::exit(1);
            }
        }
        usual_hook(panic);
    }));
}
