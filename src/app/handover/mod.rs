//! The screens between turns: the curtain, and the wait for the computer.

pub mod curtain;
mod waiting;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((curtain::plugin, waiting::plugin));
}
