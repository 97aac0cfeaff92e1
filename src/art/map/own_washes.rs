//! The colours of an author's own terrains.

use tiny_skia::Path;

use super::{region, terrain_at};
use crate::{
    art::{
        canvas::Canvas,
        geometry::clamp_to_grid,
        palette::{Colour, INK, PAPER, opaque},
    },
    model::{Hex, Map, OwnTerrain, Terrain},
};

pub struct OwnWash {
    region: Option<Path>,
    colour: Option<Colour>,
    pub is_water: bool,
}

impl OwnWash {
    pub fn new(map: &Map, own: &OwnTerrain) -> Self {
        let is_own = |hex| own_terrain_at(map, hex).is_some_and(|here| here.letter == own.letter);
        // As with the standard washes, a shore runs on under the sea.
        let is_shore = matches!(own.like, Terrain::Beach | Terrain::Marsh);
        let is_offshore = |hex: Hex| {
            is_shore && terrain_at(map, hex) == Terrain::Water && hex.within(1).any(is_own)
        };
        Self {
            region: region(map, |hex| is_own(hex) || is_offshore(hex)),
            colour: own.colour.map(opaque),
            is_water: own.like == Terrain::Water,
        }
    }

    /// A terrain with no colour is shaded and outlined, to tell it from the one that it is like.
    pub fn paint(&self, canvas: &mut Canvas) {
        match self.colour {
            Some(colour) if self.is_water => canvas.fill(&self.region, colour),
            Some(colour) => {
                canvas.stroke(&self.region, 6.0, colour.mixed(PAPER, 0.55));
                canvas.fill(&self.region, colour);
            }
            None => {
                canvas.fill(&self.region, INK.faded(0.07));
                canvas.stroke(&self.region, 1.2, INK.faded(0.3));
            }
        }
    }
}

/// Beyond the map's edge, the ground goes on as it ended.
fn own_terrain_at(map: &Map, hex: Hex) -> Option<&OwnTerrain> {
    map.own_terrain_at(clamp_to_grid(hex, &map.terrain))
}

pub fn own_colour(map: &Map, hex: Hex) -> Option<Colour> {
    own_terrain_at(map, hex)?.colour.map(opaque)
}

/// A colour of scenery, with a share of the hex's own colour mixed in if it has one.
pub fn tinted(map: &Map, hex: Hex, colour: Colour, share: f32) -> Colour {
    own_colour(map, hex).map_or(colour, |own| colour.mixed(own, share))
}
