//! The staff map, painted from a scenario's data at any scale.

mod scatter;
mod scenery;
mod ways;

use std::sync::Arc;

use tiny_skia::Path;

use self::{
    scatter::{Scatter, jitter},
    ways::Ways,
};
use super::{
    Picture,
    canvas::Canvas,
    geometry::{Area, CornerKey, Point, borders, clamp_to_grid, rounded_polygon, side_ends},
    palette::{Colour, PAPER, rgb},
    path::PathBuilder,
};
use crate::model::{Dir, Hex, Map, Setup, Terrain};

/// At fewer pixels to a board unit than this, scenery and the grid are left out.
const LEAST_DETAILED_SCALE: f32 = 0.2;
/// How many hexes a region runs on beyond the map's edge, so that its border is out of sight.
const REGION_OVERRUN: i32 = 3;

/// A flat colour under the scenery of some terrains.
struct Wash {
    terrains: &'static [Terrain],
    fill: Colour,
    edge: Colour,
}

/// In the order that they are laid down.
const WASHES: [Wash; 6] = [
    Wash {
        terrains: &[Terrain::Beach],
        fill: rgb(0xf4e3ac),
        edge: rgb(0xf2e6bd),
    },
    Wash {
        terrains: &[Terrain::Bocage],
        fill: rgb(0xd9e0ae),
        edge: rgb(0xe4e5be),
    },
    Wash {
        terrains: &[Terrain::Marsh],
        fill: rgb(0xc8ddc8),
        edge: rgb(0xdce3cb),
    },
    Wash {
        terrains: &[Terrain::Hills, Terrain::Rough, Terrain::RoughForest],
        fill: rgb(0xe6d2a2),
        edge: rgb(0xebddb8),
    },
    Wash {
        terrains: &[Terrain::Woods, Terrain::Forest],
        fill: rgb(0xa3c088),
        edge: rgb(0xc9d5ac),
    },
    Wash {
        terrains: &[Terrain::Town, Terrain::City],
        fill: rgb(0xe5d6bb),
        edge: rgb(0xebe0c5),
    },
];

impl Wash {
    fn covers(&self, map: &Map, hex: Hex) -> bool {
        let terrain = terrain_at(map, hex);
        // Beach and marsh run on under the sea, so that no bare paper shows along the shore.
        let is_shore = matches!(self.terrains, [Terrain::Beach | Terrain::Marsh]);
        if is_shore && terrain == Terrain::Water {
            hex.within(1)
                .any(|near| self.terrains.contains(&terrain_at(map, near)))
        } else {
            self.terrains.contains(&terrain)
        }
    }
}

/// The shapes that span many hexes, worked out once so that any part of the map can be painted on
/// its own.
pub struct MapArt {
    setup: Arc<Setup>,
    /// One for each of `WASHES`.
    wash_regions: Vec<Option<Path>>,
    sea: Option<Path>,
    ways: Ways,
}

impl MapArt {
    pub fn new(setup: Arc<Setup>) -> Self {
        let map = &setup.map;
        let mut wash_regions = Vec::new();
        for wash in &WASHES {
            wash_regions.push(region(map, |hex| wash.covers(map, hex)));
        }
        let sea = region(map, |hex| terrain_at(map, hex) == Terrain::Water);
        let ways = Ways::new(map);
        Self {
            setup,
            wash_regions,
            sea,
            ways,
        }
    }

    pub fn sheet(&self) -> Area {
        Area::of_map(&self.setup.map)
    }

    /// Paints an area of the board at `scale` pixels to a unit.
    pub fn paint(&self, area: Area, scale: f32) -> Picture {
        let Some(mut canvas) = Canvas::new(area, scale) else {
            return Picture::default();
        };
        let map = &self.setup.map;
        let shows_detail = scale >= LEAST_DETAILED_SCALE;
        canvas.clear(PAPER);
        if shows_detail {
            for hex in area.hexes() {
                scenery::paint_crops(&mut canvas, map, hex);
            }
        }
        for (wash, region) in WASHES.iter().zip(&self.wash_regions) {
            canvas.stroke(region, 6.0, wash.edge);
            canvas.fill(region, wash.fill);
        }
        if shows_detail {
            for hex in area.hexes() {
                scenery::paint_ground_cover(&mut canvas, map, hex);
            }
        }
        self.ways.paint_waters(&mut canvas);
        self.paint_sea(&mut canvas);
        self.ways.paint_roads(&mut canvas);
        if shows_detail {
            for hex in area.hexes() {
                scenery::paint_trees_and_houses(&mut canvas, map, hex);
            }
            paint_grid(&mut canvas, map, area);
        }
        canvas.finish()
    }

    fn paint_sea(&self, canvas: &mut Canvas) {
        canvas.fill(&self.sea, rgb(0x93bdd3));
        // The water gets paler towards the shore.
        canvas.within(&self.sea, |canvas| {
            for width in [70.0, 46.0, 26.0, 11.0] {
                canvas.stroke(&self.sea, width, rgb(0xdff0f4).faded(0.2));
            }
        });
        canvas.stroke(&self.sea, 1.3, rgb(0x4f84a3));
    }
}

/// Beyond the map's edge, the ground goes on as it ended.
fn terrain_at(map: &Map, hex: Hex) -> Terrain {
    map.terrain[clamp_to_grid(hex, &map.terrain)]
}

/// The shape of a set of hexes, with a rounded and irregular border.
fn region(map: &Map, is_inside: impl Fn(Hex) -> bool) -> Option<Path> {
    let columns = -REGION_OVERRUN..map.terrain.width() + REGION_OVERRUN;
    let rows = -REGION_OVERRUN..map.terrain.height() + REGION_OVERRUN;
    let hexes = Area::of_map(map).grown(240.0).hexes();
    let borders = borders(hexes, |hex| {
        columns.contains(&hex.column) && rows.contains(&hex.row) && is_inside(hex)
    });
    let mut path = PathBuilder::default();
    for border in borders {
        let corners = border.into_iter().map(nudged).collect();
        path.polygon(&rounded_polygon(corners, 3));
    }
    path.finish()
}

/// A hex corner, moved a little so that borders do not look ruled.
fn nudged(corner: Point) -> Point {
    let CornerKey { x, y } = CornerKey::of(corner);
    corner + jitter(&mut Scatter::BorderCorner.rng_at(x, y), 6.0)
}

fn paint_grid(canvas: &mut Canvas, map: &Map, area: Area) {
    let mut grid = PathBuilder::default();
    for hex in area.hexes().filter(|&hex| map.contains(hex)) {
        for dir in Dir::ALL {
            // A hexside between two hexes is drawn by only one of them.
            if dir < Dir::S || !map.contains(hex.step(dir)) {
                grid.line(&side_ends(hex, dir));
            }
        }
    }
    let width = (1.0 / canvas.scale).min(1.0);
    canvas.stroke(&grid.finish(), width, rgb(0x4a4030).faded(0.2));
}
