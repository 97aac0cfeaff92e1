//! The window.
//!
//! Only [`host`] holds the game. Every screen gets one side's [`seat::Seat`] and answers with intents, so no panel
//! can ask for what the other side knows.

mod board;
mod curtain;
mod debrief;
mod editor;
mod exit;
mod goes;
mod host;
mod idle;
mod job;
mod keys;
mod kit;
mod loading;
mod menu;
mod notice;
mod plotting;
mod pointer;
mod reactive_sheet;
mod replay;
mod roll_strip;
mod save_list;
mod seat;
mod settings;
#[cfg(feature = "sound")]
mod speaker;
mod states;
mod table;
#[cfg(test)]
mod tests;
mod theme;
mod waiting;
mod wego_sheet;
mod widgets;

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::WindowResizeConstraints,
};
use bevy_egui::EguiPlugin;

use crate::launch::{Opening, WINDOWLESS};

pub fn run(opening: Opening) -> Result<(), String> {
    let uses_x11 = cfg!(all(unix, not(target_os = "macos")));
    if uses_x11 && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err(format!(
            "there is no display to open a window on; {WINDOWLESS}"
        ));
    }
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
    let mut app = App::new();
    app.add_plugins((
        engine,
        // Arrays of textures spare a real GPU a few calls, and slow a software renderer greatly.
        EguiPlugin {
            bindless_mode_array_size: None,
        },
        states::plugin,
        loading::plugin,
        idle::plugin,
        pointer::plugin,
        keys::plugin,
        kit::plugin,
    ))
    .add_plugins((
        board::plugin,
        menu::plugin,
        curtain::plugin,
        table::plugin,
        plotting::plugin,
        replay::plugin,
    ))
    .add_plugins((
        goes::plugin,
        debrief::plugin,
        notice::plugin,
        host::plugin,
        settings::plugin,
        waiting::plugin,
        editor::plugin,
        exit::plugin,
    ))
    .insert_resource(host::Arrival(Some(opening)));
    #[cfg(feature = "sound")]
    app.add_plugins(speaker::plugin);
    exit::outcome(app.run())
}

/// Bevy and winit answer a missing graphics adapter or a dead display with a panic.
fn explain_a_failure_to_start() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let causes = [
            (
                "Unable to find a GPU",
                "no graphics adapter was found (on Linux, install mesa-vulkan-drivers)",
            ),
            ("Failed to build event loop", "the display cannot be opened"),
        ];
        let Some((_, cause)) = causes.into_iter().find(|(words, _)| {
            panic
                .payload_as_str()
                .is_some_and(|text| text.contains(words))
        }) else {
            return usual(panic);
        };
        eprintln!("error: {cause}; {WINDOWLESS}");
        std::process::exit(1);
    }));
}
