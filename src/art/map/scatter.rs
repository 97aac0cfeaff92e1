//! Randomness that depends only on the place, so that tiles painted apart still match.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    art::geometry::{Point, RADIUS, centre, hex_at},
    model::Hex,
};

/// What the numbers are for. It goes into the seed, so that each use gets numbers of its own.
#[derive(Clone, Copy)]
pub enum Scatter {
    BorderCorner = 1,
    LatticePoint = 2,
    Crops = 3,
    HedgeCorner = 4,
    Pasture = 5,
    Trees = 6,
    Houses = 7,
    Contours = 8,
}

impl Scatter {
    pub fn rng_at(self, x: i32, y: i32) -> Xoshiro256PlusPlus {
        let x = u64::from(x.cast_unsigned());
        let y = u64::from(y.cast_unsigned());
        Xoshiro256PlusPlus::seed_from_u64((x << 40) ^ (y << 8) ^ self as u64)
    }

    pub fn rng_in(self, hex: Hex) -> Xoshiro256PlusPlus {
        self.rng_at(hex.column, hex.row)
    }
}

/// A shift of up to `reach` along each axis.
pub fn jitter(rng: &mut Xoshiro256PlusPlus, reach: f32) -> Point {
    let x = rng.random_range(-reach..=reach);
    let y = rng.random_range(-reach..=reach);
    Point::new(x, y)
}

/// A hex's share of a staggered lattice, each point of which strays by up to `reach`. The lattice
/// covers the whole map, so that scenery runs on across hexsides.
pub fn lattice_points(hex: Hex, spacing: Point, reach: f32) -> Vec<Point> {
    let first = ((centre(hex) - RADIUS) / spacing).as_ivec2();
    let last = ((centre(hex) + RADIUS) / spacing).as_ivec2();
    let mut points = Vec::new();
    for y in first.y - 1..=last.y + 1 {
        let stagger = (y & 1) as f32 / 2.0;
        for x in first.x - 2..=last.x + 1 {
            let regular = Point::new(x as f32 + stagger, y as f32) * spacing;
            let point = regular + jitter(&mut Scatter::LatticePoint.rng_at(x, y), reach);
            if hex_at(point) == hex {
                points.push(point);
            }
        }
    }
    points
}
