//! Pictures: the map and counters as pixels, and everything on the board as a list of marks.
//!
//! Nothing here needs a window or a GPU, and nothing here sees more than one side's view.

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
pub mod geometry;
mod map;
mod mark;
pub mod mark_style;
mod names;
mod nato;
mod orders;
mod overlays;
pub mod palette;
mod path;
mod reactive;
mod route;
mod stacks;

pub use self::{
    canvas::Picture,
    counter::{COUNTER, COUNTER_PICTURE, Face},
    cpu_renderer::CpuRenderer,
    dice::pips,
    fog::{FOG_SHADE, Fog, Veil, fog_of, gloom},
    map::MapArt,
    mark::{ArrowStyle, Layers, Mark, Marks},
    mark_style::{Lettering, NameStyle},
    nato::health,
    overlays::Overlay,
    stacks::{Placed, lay_out},
};
