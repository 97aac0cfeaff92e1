//! The natural ground of a random battle: rivers, heights, hills, woods, marsh and bocage.

use bevy_math::Vec2;

use super::noise::{FairNoise, Noise, centre_of, far_corner};
use crate::{
    model::{Dir, Hex, Map, Terrain, Way},
    rng::Rng,
    scenario::file::Rules,
};

// How many hexes across the features of each noise are.
const MEANDER_SCALE: f32 = 16.0;
const HEIGHT_SCALE: f32 = 11.0;
const TREES_SCALE: f32 = 8.0;
const HEDGES_SCALE: f32 = 13.0;

/// The hexes that a watercourse strays for each unit of noise, on a map with room for it.
const WIDEST_MEANDER: f32 = 2.5;

// The levels of noise at which the terrain changes.
const HILLS_ABOVE: f32 = 0.42;
const MARSH_BELOW: f32 = -0.25;
const WOODS_ABOVE: f32 = 0.36;
const BOCAGE_ABOVE: f32 = 0.25;
/// The levels of noise at which the ground rises by a step.
const CONTOURS: [f32; 4] = [-0.15, 0.15, HILLS_ABOVE, 0.65];

#[derive(Clone, Copy)]
pub enum Course {
    NorthToSouth,
    WestToEast,
}

impl Course {
    pub fn crosswise(self) -> Self {
        match self {
            Self::NorthToSouth => Self::WestToEast,
            Self::WestToEast => Self::NorthToSouth,
        }
    }

    fn along(self, point: Vec2) -> f32 {
        match self {
            Self::NorthToSouth => point.y,
            Self::WestToEast => point.x,
        }
    }

    fn across(self, point: Vec2) -> f32 {
        self.crosswise().along(point)
    }
}

/// A river or stream is the border between two halves of the map, so it has no gaps.
pub fn add_watercourse(map: &mut Map, way: Way, course: Course, rng: &mut Rng) {
    let meander = Noise::new(MEANDER_SCALE, rng);
    let length = course.along(far_corner(map));
    let breadth = course.across(far_corner(map));
    let amplitude = (breadth / 8.0).min(WIDEST_MEANDER);
    let is_on_near_bank = |hex: Hex| {
        let point = centre_of(hex);
        let along = course.along(point);
        // A bend one way is matched by a bend the other way, as far from the other end.
        let bend = meander.at(Vec2::new(along, 0.0)) - meander.at(Vec2::new(length - along, 0.0));
        course.across(point) < breadth / 2.0 + bend * amplitude
    };
    for hex in map.terrain.hexes() {
        if !is_on_near_bank(hex) {
            continue;
        }
        for dir in Dir::ALL {
            let next = hex.step(dir);
            if map.contains(next) && !is_on_near_bank(next) && !map.has(Way::River, hex, dir) {
                map.add(way, hex, dir);
            }
        }
    }
}

pub fn add_cover(map: &mut Map, rules: Rules, rng: &mut Rng) {
    let height = FairNoise::new(HEIGHT_SCALE, map, rng);
    let trees = FairNoise::new(TREES_SCALE, map, rng);
    let hedges = FairNoise::new(HEDGES_SCALE, map, rng);
    map.heights = map.terrain.filled(0);
    for hex in map.terrain.hexes() {
        let is_riverside = !map.sides(Way::River, hex).is_empty();
        map.heights[hex] = level(height.at(hex), is_riverside);
        let is_high = height.at(hex) > HILLS_ABOVE && !is_riverside;
        let is_wooded = trees.at(hex) > WOODS_ABOVE;
        map.terrain[hex] = match rules {
            Rules::Wego if is_high => Terrain::Hills,
            Rules::Wego if is_wooded => Terrain::Woods,
            Rules::Wego if is_riverside && height.at(hex) < MARSH_BELOW => Terrain::Marsh,
            Rules::Wego if hedges.at(hex) > BOCAGE_ABOVE => Terrain::Bocage,
            Rules::Wego => Terrain::Clear,
            Rules::Reactive if is_high && is_wooded => Terrain::RoughForest,
            Rules::Reactive if is_high => Terrain::Rough,
            Rules::Reactive if is_wooded => Terrain::Forest,
            Rules::Reactive => Terrain::Clear,
        };
    }
}

/// A river runs in a valley, even through high ground.
fn level(noise: f32, is_riverside: bool) -> u8 {
    let level = CONTOURS.partition_point(|&contour| contour < noise) as u8;
    if is_riverside { level / 2 } else { level }
}
