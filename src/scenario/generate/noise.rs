//! Smooth random fields over a map, with values from about −1 to 1.

use bevy_math::Vec2;
use fastnoise_lite::{FastNoiseLite, FractalType};
use rand::RngExt;

use crate::{
    model::{Hex, Map},
    rng::Rng,
};

/// The distance between columns, where that between rows is 1.
const COLUMN_SPACING: f32 = 0.866;
/// How much of a fair field is the same on both halves of the map, and how much is not.
const SHARED_WEIGHT: f32 = 0.66;
const DETAIL_WEIGHT: f32 = 0.22;

pub fn centre_of(hex: Hex) -> Vec2 {
    Vec2::new(
        hex.column as f32 * COLUMN_SPACING,
        hex.row as f32 + (hex.column & 1) as f32 / 2.0,
    )
}

pub fn far_corner(map: &Map) -> Vec2 {
    centre_of(Hex::new(map.terrain.width() - 1, map.terrain.height() - 1))
}

pub struct Noise(FastNoiseLite);

impl Noise {
    /// Its features are some `scale` hexes across.
    pub fn new(scale: f32, rng: &mut Rng) -> Self {
        let mut noise = FastNoiseLite::with_seed(rng.random());
        noise.set_frequency(Some(1.0 / scale));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(2));
        Self(noise)
    }

    pub fn at(&self, point: Vec2) -> f32 {
        self.0.get_noise_2d(point.x, point.y)
    }
}

/// Noise that is much the same when the map is given a half turn, so that neither side has the
/// better ground.
pub struct FairNoise {
    shared: Noise,
    detail: Noise,
    far_corner: Vec2,
}

impl FairNoise {
    pub fn new(scale: f32, map: &Map, rng: &mut Rng) -> Self {
        Self {
            shared: Noise::new(scale, rng),
            detail: Noise::new(scale / 2.0, rng),
            far_corner: far_corner(map),
        }
    }

    pub fn at(&self, hex: Hex) -> f32 {
        let point = centre_of(hex);
        let shared = self.shared.at(point) + self.shared.at(self.far_corner - point);
        SHARED_WEIGHT * shared + DETAIL_WEIGHT * self.detail.at(point)
    }
}
