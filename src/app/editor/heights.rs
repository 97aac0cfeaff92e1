//! The brush that raises, lowers and levels the ground.

use super::{Editor, map_edits::Mode};
use crate::{
    art::{Marks, geometry::centre, palette::TAG},
    model::{Hex, Map},
    scenario::MOST_HEIGHT,
};

/// From further off than this, the figures of neighbouring hexes would lie on one another.
pub const LEAST_ZOOM_FOR_FIGURES: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shaping {
    Raise,
    Lower,
    Level,
}

impl Editor {
    /// A stroke changes a hex once, however often the brush passes over it.
    pub(super) fn shape_ground(&mut self, under_brush: Hex, shaping: Shaping, mode: Mode) {
        let scenario = &mut self.document.scenario;
        let before = scenario.heights();
        let mut heights = before.clone();
        for hex in before.within(under_brush, self.brush_radius) {
            if !self.shaped_by_stroke.insert(hex) {
                continue;
            }
            heights[hex] = match (shaping, mode) {
                (Shaping::Raise, Mode::Draw) | (Shaping::Lower, Mode::Erase) => {
                    (before[hex] + 1).min(MOST_HEIGHT)
                }
                (Shaping::Lower, Mode::Draw) | (Shaping::Raise, Mode::Erase) => {
                    before[hex].saturating_sub(1)
                }
                (Shaping::Level, Mode::Draw) => self.level,
                (Shaping::Level, Mode::Erase) => 0,
            };
        }
        // Writing the rows would respace them, and so count as an edit.
        if heights != before {
            scenario.set_heights(&heights);
        }
    }
}

/// The height of each hex that is above the lowest level.
pub fn mark_heights(hexes: impl Iterator<Item = Hex>, map: &Map, marks: &mut Marks) {
    for hex in hexes.filter(|&hex| map.height(hex) > 0) {
        let figure = map.height(hex).to_string();
        marks.tag(centre(hex), figure, TAG);
    }
}

/// "Woods, height 2".
pub fn ground_at(map: &Map, hex: Hex) -> String {
    let terrain = map.terrain_name(hex);
    if map.has_heights() {
        format!("{terrain}, height {}", map.height(hex))
    } else {
        terrain.to_owned()
    }
}
