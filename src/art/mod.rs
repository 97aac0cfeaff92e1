//! Pictures: the map and counters as pixels, and everything on the board as a list of marks.
//!
//! Nothing here needs a window or a GPU, and nothing here sees more than one side's view.

mod board;
mod brigade;
mod canvas;
mod counter;
mod features;
mod film;
mod fog;

pub mod geometry;
mod goes;
mod map;
mod mark;
mod orders;
mod overlays;
pub mod palette;
mod press;

pub use self::{
    board::*, canvas::Picture, counter::*, film::*, fog::*, goes::pips, map::*, mark::*, orders::*, overlays::*,
    press::*,
};
use crate::fonts;
