//! An empty window with one panel, drawn by Bevy and bevy_egui as they come, as fast as it will go.

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*, winit::WinitSettings};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

fn main() -> AppExit {
    App::new()
        .add_plugins((
            DefaultPlugins,
            EguiPlugin {
                bindless_mode_array_size: None,
            },
        ))
        .insert_resource(WinitSettings::continuous())
        .add_systems(Startup, spawn_camera)
        .add_systems(EguiPrimaryContextPass, show_panel)
        .run()
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
}

fn show_panel(mut contexts: EguiContexts) -> Result {
    let context = contexts.ctx_mut()?;
    let mut root = egui::Ui::new(
        context.clone(),
        "root".into(),
        egui::UiBuilder::new().max_rect(context.viewport_rect()),
    );
    egui::Panel::right("panel")
        .exact_size(300.0)
        .show(&mut root, |ui| ui.label("One panel"));
    Ok(())
}
