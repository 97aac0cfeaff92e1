//! The window.
//!
//! A folder here is either a screen, or a service that screens use. Only [`host`] holds the game.
//! A screen gets one side's [`host::Seat`] and answers with requests, so no panel can ask for what
//! the other side knows.

// Services, each of which imports only those before it in `docs/architecture.md`.
mod background;
mod board;
mod context;
mod dialogs;
mod frame;
mod host;
mod hud;
mod input;
mod notices;
mod playback;
mod renderer;
mod settings;
mod states;
mod theme;
mod widgets;
mod window;

// Screens.
mod debrief;
mod deployment;
mod editor;
mod handover;
mod loading;
mod menu;
mod plotting;
mod post;
mod reactive;
mod replay;

#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::launch::{Desktop, Opening};

pub const DESKTOP: Desktop = Desktop {
    open_window: |opening| window::report_panics(|| run(opening)),
    show_failure: window::show_failure,
};

fn run(opening: Opening) -> Result<(), String> {
    let mut app = App::new();
    window::open(&mut app)?;
    app.add_plugins((services, screens));
    app.insert_resource(host::Launch(Some(opening)));
    window::run(app)
}

fn services(app: &mut App) {
    app.add_plugins((
        states::plugin,
        frame::plugin,
        background::plugin,
        notices::plugin,
        input::plugin,
        settings::plugin,
        renderer::plugin,
        board::plugin,
        host::plugin,
        context::plugin,
        hud::plugin,
    ));
}

fn screens(app: &mut App) {
    app.add_plugins((
        loading::plugin,
        menu::plugin,
        handover::plugin,
        deployment::plugin,
        plotting::plugin,
        post::plugin,
        reactive::plugin,
        replay::plugin,
        debrief::plugin,
        editor::plugin,
    ));
}
