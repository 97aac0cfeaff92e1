//! Pictures: the map and counters as pixels, and everything on the board as a list of marks.
//!
//! Nothing here needs a window or a GPU, and nothing here sees more than one side's view.

mod board;
mod brigade;
mod canvas;
mod counter;
mod cpu_renderer;
mod features;
mod film;
mod fog;
pub mod geometry;
mod map;
mod mark;
mod orders;
mod overlays;
pub mod palette;
mod reactive;

pub use self::{
    board::{Placed, lay_out},
    canvas::Picture,
    counter::{COUNTER, COUNTER_PICTURE, Face, health},
    cpu_renderer::{CpuRenderer, MINOR_TAG_ZOOM},
    film::{Intention, LONGEST_EFFECT},
    fog::{FOG_SHADE, Fog, Veil, fog_of, gloom},
    map::MapArt,
    mark::{ArrowStyle, Lettering, Mark, Marks, NameStyle},
    orders::Layers,
    overlays::Overlay,
    reactive::pips,
};
