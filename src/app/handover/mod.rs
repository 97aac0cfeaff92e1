//! The screens between turns: the change of player, and the wait for the computer.

pub mod curtain;
mod waiting;

use bevy::prelude::*;
use bevy_egui::egui;

use super::theme;

pub fn plugin(app: &mut App) {
    app.add_plugins((curtain::plugin, waiting::plugin));
}

fn leave_button() -> egui::Button<'static> {
    egui::Button::new(theme::muted("Leave the game")).frame_when_inactive(false)
}
