//! Pictures: the map and counters as pixels, and everything on the board as a list of marks.
//!
//! Nothing here needs a window or a GPU, and nothing here sees more than one side's view.

mod badge;
mod board;
mod brigade;
mod canvas;
mod counter;
mod cpu_renderer;
mod deployment;
mod dice;
mod features;
mod film;
mod fog;
mod formations;
pub mod geometry;
mod intents;
mod map;
mod mark;
pub mod mark_style;
mod names;
mod nato;
mod objectives;
mod orders;
mod overlays;
pub mod palette;
mod path;
mod reactive;
mod route;
mod stacks;
mod symbol;
#[cfg(test)]
mod tests;
mod zones;

pub use self::{
    canvas::Picture,
    counter::{COUNTER, COUNTER_PICTURE, Face},
    cpu_renderer::CpuRenderer,
    dice::pips,
    fog::{FOG_SHADE, Fog, Light, Veil, fog_of},
    formations::FormationColours,
    intents::{IntentDrawing, IntentLabel},
    map::MapArt,
    mark::{ArrowStyle, Layers, Mark, Marks},
    mark_style::{Lettering, NameStyle},
    nato::health,
    objectives::{exit_terms, objective_worth, reward_text},
    overlays::Overlay,
    stacks::{Placed, lay_out},
    zones::way_out,
};
