//! The keyboard and the pointer.

mod actions;
mod gestures;
mod key_names;
mod keyboard;
mod pointer;

use bevy::prelude::*;

pub use self::{
    actions::{Action, BINDINGS, Chord, Rebound},
    key_names::{CONTROL, KeyLabels},
    keyboard::Keys,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((keyboard::plugin, pointer::plugin));
}
