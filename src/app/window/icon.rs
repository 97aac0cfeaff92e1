//! The icon in the title bar and the task bar. Wayland and macOS take theirs from the package.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};
use winit::window::Icon;

use crate::app::frame::FrameSet;

const PICTURE: &[u8] = include_bytes!("../../../assets/icon/hexreel-64.png");

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_the_icon.in_set(FrameSet::Update));
}

fn set_the_icon(mut created: MessageReader<WindowCreated>, _: NonSendMarker) -> Result {
    for event in created.read() {
        let picture = image::load_from_memory(PICTURE)?.into_rgba8();
        let (width, height) = picture.dimensions();
        let icon = Icon::from_rgba(picture.into_raw(), width, height)?;
        WINIT_WINDOWS.with_borrow(|windows| {
            if let Some(window) = windows.get_window(event.window) {
                window.set_window_icon(Some(icon));
            }
        });
    }
    Ok(())
}
