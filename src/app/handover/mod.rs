//! The screens between turns: the change of player, and the wait for the computer.

pub mod next_player;
mod waiting;

use bevy::prelude::*;
use bevy_egui::egui;

use super::theme;

pub fn plugin(app: &mut App) {
    app.add_plugins((next_player::plugin, waiting::plugin));
}

fn leave_button() -> egui::Button<'static> {
    egui::Button::new(theme::muted("Leave the game")).frame_when_inactive(false)
}
