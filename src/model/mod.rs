//! The game's nouns: hexes, ground, units, orders, tables and time. Nothing here knows who may see what.

mod battle;
mod by_terrain;
mod change;
mod edition;
mod feature;
mod flood;
mod grid;
mod hex;
mod ids;
mod lesson;
mod level;
mod map;
mod order;
mod overrides;
mod quantity;
pub mod reactive;
mod sight;
mod stage;
mod stores;
mod tables;
mod time;
mod unit;
mod victory;

pub use self::{
    battle::*, by_terrain::*, change::*, edition::*, feature::*, flood::*, grid::*, hex::*, ids::*, lesson::*,
    level::*, map::*, order::*, overrides::Overridable, quantity::*, sight::line_is_clear, stage::*, stores::*,
    tables::*, time::*, unit::*, victory::*,
};
