//! Fords and ferries.

use tiny_skia::Path;

use super::ways::half_width;
use crate::{
    art::{
        canvas::Canvas,
        geometry::{PITCH, Point, centre, side_ends},
        palette::{INK, WHITE, rgb},
        path::PathBuilder,
    },
    model::{Dir, Hex, Map, Way},
};

/// A boat that heads along the x axis.
const HULL: [(f32, f32); 6] = [
    (-5.6, 0.0),
    (-3.0, -2.8),
    (3.0, -2.8),
    (5.6, 0.0),
    (3.0, 2.8),
    (-3.0, 2.8),
];

pub struct Crossings {
    stones: Option<Path>,
    /// Open water, over any road that leads to both banks.
    channels: Option<Path>,
    cables: Option<Path>,
    landing_stages: Option<Path>,
    boats: Option<Path>,
}

#[derive(Default)]
struct Ferries {
    channels: PathBuilder,
    cables: PathBuilder,
    landing_stages: PathBuilder,
    boats: PathBuilder,
}

impl Crossings {
    pub fn new(map: &Map) -> Self {
        let mut ferries = Ferries::default();
        for hex in map.terrain.hexes() {
            for dir in map.sides(Way::Ferry, hex).iter() {
                ferries.add_bank(map, hex, dir);
            }
        }
        Self {
            stones: fords(map),
            channels: ferries.channels.finish(),
            cables: ferries.cables.finish(),
            landing_stages: ferries.landing_stages.finish(),
            boats: ferries.boats.finish(),
        }
    }

    pub fn paint_fords(&self, canvas: &mut Canvas) {
        canvas.stroke(&self.stones, 5.2, rgb(0x6b5a44));
        canvas.stroke(&self.stones, 3.6, rgb(0xefe2bc));
    }

    pub fn paint_ferries(&self, canvas: &mut Canvas) {
        canvas.stroke(&self.channels, 6.4, rgb(0xa9cfe2));
        canvas.stroke(&self.cables, 1.0, INK);
        canvas.stroke(&self.landing_stages, 4.4, INK);
        canvas.stroke(&self.landing_stages, 2.2, rgb(0xc89a62));
        canvas.stroke(&self.boats, 2.4, INK);
        canvas.fill(&self.boats, WHITE);
    }
}

impl Ferries {
    /// The hex on the far bank adds the other half of the crossing.
    fn add_bank(&mut self, map: &Map, hex: Hex, dir: Dir) {
        let midstream = centre(hex).midpoint(centre(hex.step(dir)));
        let inland = (centre(hex) - midstream) / (PITCH / 2.0);
        let bank = midstream + inland * half_width(map, hex, dir);
        let stage = bank + inland * 3.0;
        let half_stage = inland.perp() * 6.0;
        self.channels.line(&[midstream, bank - inland * 4.4]);
        self.cables.line(&[midstream, stage]);
        self.landing_stages
            .line(&[stage - half_stage, stage + half_stage]);
        let hull = HULL.map(|(x, y)| midstream + inland.perp().rotate(Point::new(x, y)));
        self.boats.polygon(&hull);
    }
}

/// Stepping stones across each ford.
fn fords(map: &Map) -> Option<Path> {
    let mut path = PathBuilder::default();
    for hex in map.terrain.hexes() {
        for dir in map.sides(Way::Ford, hex).iter() {
            let [one, other] = side_ends(hex, dir);
            let half_stone = (one - other) * 0.09;
            // The hex on the far bank adds the other half of the crossing.
            let shares: &[f32] = if map.has(Way::WideRiver, hex, dir) {
                &[0.32, 0.41, 0.5]
            } else {
                &[0.41, 0.5]
            };
            for &share in shares {
                let stone = centre(hex).lerp(centre(hex.step(dir)), share);
                path.line(&[stone + half_stone, stone - half_stone]);
            }
        }
    }
    path.finish()
}
