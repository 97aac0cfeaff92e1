//! Pictures: the map and counters as pixels, and everything on the board as a list of marks.
//!
//! Nothing here needs a window or a GPU. A game is drawn from a view. Only `deployment`, which is
//! for authors, is given both sides' secrets.

mod badge;
mod battle_marks;
mod board;
mod brigade;
mod campaign;
mod canvas;
mod counter;
mod cpu_renderer;
mod decals;
mod deployment;
mod dice;
mod features;
mod film;
mod fog;
mod formations;
mod front;
mod gathering;
pub mod geometry;
mod insignia;
mod intents;
mod labels;
mod legend;
mod lettering;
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
mod pixels;
mod reactive;
mod route;
mod stacks;
mod symbol;
#[cfg(test)]
mod tests;
mod zones;

pub use self::{
    campaign::campaign_area,
    canvas::Picture,
    counter::{COUNTER, COUNTER_PICTURE, Face, Faces},
    cpu_renderer::CpuRenderer,
    dice::pips,
    film::time_lapse,
    fog::{FOG_SHADE, Fog, Light, Veil, fog_of},
    formations::FormationColours,
    front::GroundTint,
    gathering::{Lens, gathered},
    insignia::Insignia,
    intents::IntentDrawing,
    labels::{NameLabel, TagLabel},
    legend::ground_samples,
    legend::{Key, Legend},
    lettering::name_picture,
    map::MapArt,
    mark::{ArrowStyle, Layers, Mark, Marks},
    mark_style::NameStyle,
    nato::health,
    objectives::{exit_terms, objective_worth, reward_text},
    overlays::Overlay,
    reactive::building_letter,
    stacks::{Placed, lay_out},
    zones::way_out,
};
