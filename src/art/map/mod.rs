//! The staff map, painted from a scenario's data at any scale.

mod scenery;
mod ways;

use std::sync::Arc;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use tiny_skia::Path;

use self::ways::Ways;
use super::{
    Picture,
    canvas::{Canvas, Figure},
    geometry::{Area, Point, borders, corner_key, rounded, side_ends},
    palette::{PAPER, rgb},
};
use crate::model::{Dir, Hex, Setup, Terrain};

/// The washes under the scenery, in the order that they are laid down: terrain, colour and edge.
const WASHES: [(&[Terrain], u32, u32); 6] = [
    (&[Terrain::Beach], 0xf4e3ac, 0xf2e6bd),
    (&[Terrain::Bocage], 0xd9e0ae, 0xe4e5be),
    (&[Terrain::Marsh], 0xc8ddc8, 0xdce3cb),
    (
        &[Terrain::Hills, Terrain::Rough, Terrain::RoughForest],
        0xe6d2a2,
        0xebddb8,
    ),
    (&[Terrain::Woods, Terrain::Forest], 0xa3c088, 0xc9d5ac),
    (&[Terrain::Town, Terrain::City], 0xe5d6bb, 0xebe0c5),
];

/// The shapes that span many hexes, worked out once so that any part of the map can be painted on its own.
pub struct MapArt {
    setup: Arc<Setup>,
    washes: Vec<Option<Path>>,
    sea: Option<Path>,
    ways: Ways,
}

/// The same scatter for the same place, whichever tile it is painted in.
fn scatter(x: i32, y: i32, salt: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(
        u64::from(x.cast_unsigned()) << 40 ^ u64::from(y.cast_unsigned()) << 8 ^ salt,
    )
}

fn jitter(scatter: &mut Xoshiro256PlusPlus, reach: f32) -> Point {
    Point::new(
        scatter.random_range(-reach..=reach),
        scatter.random_range(-reach..=reach),
    )
}

/// A hex corner, nudged so that borders do not look ruled.
fn wander(corner: Point, reach: f32) -> Point {
    let (x, y) = corner_key(corner);
    corner + jitter(&mut scatter(x, y, 1), reach)
}

impl MapArt {
    pub fn new(setup: Arc<Setup>) -> Self {
        let mut art = Self {
            ways: Ways::new(&setup.map),
            setup,
            washes: Vec::new(),
            sea: None,
        };
        art.washes = WASHES
            .iter()
            .map(|(terrains, ..)| {
                art.region(|hex| terrains.contains(&art.terrain(hex)) || art.is_surf(hex, terrains))
            })
            .collect();
        art.sea = art.region(|hex| art.terrain(hex) == Terrain::Water);
        art
    }

    pub fn sheet(&self) -> Area {
        Area::of_map(&self.setup.map)
    }

    /// Beyond the map's edge, the ground goes on as it ended.
    fn terrain(&self, hex: Hex) -> Terrain {
        let terrain = &self.setup.map.terrain;
        terrain[Hex::new(
            hex.column.clamp(0, terrain.width() - 1),
            hex.row.clamp(0, terrain.height() - 1),
        )]
    }

    /// Beach and marsh run on under the sea, so that no bare paper shows along the shore.
    fn is_surf(&self, hex: Hex, terrains: &[Terrain]) -> bool {
        matches!(terrains, [Terrain::Beach | Terrain::Marsh])
            && self.terrain(hex) == Terrain::Water
            && hex
                .within(1)
                .any(|near| terrains.contains(&self.terrain(near)))
    }

    fn region(&self, is_inside: impl Fn(Hex) -> bool) -> Option<Path> {
        let terrain = &self.setup.map.terrain;
        let is_near = |hex: Hex| {
            (-3..terrain.width() + 3).contains(&hex.column)
                && (-3..terrain.height() + 3).contains(&hex.row)
        };
        let mut figure = Figure::default();
        for border in borders(self.sheet().grown(240.0).hexes(), |hex| {
            is_near(hex) && is_inside(hex)
        }) {
            figure.polygon(&rounded(
                border
                    .into_iter()
                    .map(|corner| wander(corner, 6.0))
                    .collect(),
                true,
                3,
            ));
        }
        figure.finish()
    }

    /// Paints an area of the board at `scale` pixels to a unit.
    pub fn paint(&self, area: Area, scale: f32) -> Picture {
        let Some(mut canvas) = Canvas::new(area, scale) else {
            return Picture::default();
        };
        canvas.clear(PAPER);
        let shows_detail = scale >= 0.2;
        let each_hex = |canvas: &mut Canvas, paint: fn(&Self, &mut Canvas, Hex)| {
            area.hexes()
                .filter(|_| shows_detail)
                .for_each(|hex| paint(self, canvas, hex));
        };
        each_hex(&mut canvas, Self::paint_crops);
        for (region, (_, fill, edge)) in self.washes.iter().zip(WASHES) {
            canvas.stroke(region, 6.0, rgb(edge));
            canvas.fill(region, rgb(fill));
        }
        each_hex(&mut canvas, Self::paint_ground_cover);
        self.ways.paint_waters(&mut canvas);
        self.paint_sea(&mut canvas);
        self.ways.paint_roads(&mut canvas);
        each_hex(&mut canvas, Self::paint_standing_things);
        if shows_detail {
            self.paint_grid(&mut canvas, area);
        }
        canvas.finish()
    }

    fn paint_sea(&self, canvas: &mut Canvas) {
        canvas.fill(&self.sea, rgb(0x93bdd3));
        canvas.within(&self.sea, |canvas| {
            for width in [70.0, 46.0, 26.0, 11.0] {
                canvas.stroke(&self.sea, width, rgb(0xdff0f4).faded(0.2));
            }
        });
        canvas.stroke(&self.sea, 1.3, rgb(0x4f84a3));
    }

    fn paint_grid(&self, canvas: &mut Canvas, area: Area) {
        let (map, mut grid) = (&self.setup.map, Figure::default());
        for hex in area.hexes().filter(|&hex| map.contains(hex)) {
            for dir in Dir::ALL
                .into_iter()
                .filter(|&dir| dir < Dir::S || !map.contains(hex.step(dir)))
            {
                grid.line(&side_ends(hex, dir));
            }
        }
        canvas.stroke(
            &grid.finish(),
            (1.0 / canvas.scale).min(1.0),
            rgb(0x4a4030).faded(0.2),
        );
    }
}
