//! The heights of hexes as one smooth surface, which depends on neither the tile nor the zoom.

use crate::{
    art::geometry::{Area, PITCH, Point, centre, clamp_to_grid},
    model::{Dir, Grid, Hex},
};

/// How far a hex's height is felt. Any less, and an even slope would show the grid as ripples.
const REACH: f32 = 1.8 * PITCH;
/// How far the surface may be from a hex's height at its centre. It is under a half, so that every
/// centre lies between its own two contours.
const LEEWAY: f32 = 0.3;
const EASING_PASSES: usize = 2;
const FITTING_PASSES: usize = 8;
/// Just short of the next contour.
const GREATEST_OVERSHOOT: f32 = 0.45;

pub struct Surface {
    heights: Grid<u8>,
    /// The heights with their steps eased, so that a long slope is not lit as a staircase.
    eased: Grid<f32>,
    /// What blends to each hex's own height at its centre. Blending alone would wear peaks down.
    fitted: Grid<f32>,
}

/// The surface at one point.
#[derive(Clone, Copy)]
pub struct Sample {
    /// For shading.
    pub eased: f32,
    /// For contours.
    pub height: f32,
}

/// A point of a lattice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    pub x: usize,
    pub y: usize,
}

/// Samples on a square lattice that is fixed to the board, so that neighbouring tiles agree.
pub struct Samples {
    origin: Point,
    pub spacing: f32,
    pub columns: usize,
    pub rows: usize,
    blends: Vec<Blend>,
}

/// The weighted sums of the hexes that are felt at a point.
#[derive(Clone, Copy)]
struct Blend {
    weight: f32,
    eased: f32,
    fitted: f32,
    /// Among the nearest hexes.
    lowest: u8,
    highest: u8,
}

impl Surface {
    pub fn new(heights: &Grid<u8>) -> Self {
        let mut eased = each_hex(heights, |hex| f32::from(heights[hex]));
        for _ in 0..EASING_PASSES {
            eased = each_hex(heights, |hex| {
                within_leeway(blend_at_centre(&eased, hex), heights[hex])
            });
        }
        let mut fitted = eased.clone();
        for _ in 0..FITTING_PASSES {
            fitted = each_hex(heights, |hex| {
                let blended = blend_at_centre(&fitted, hex);
                fitted[hex] + 1.5 * (within_leeway(blended, heights[hex]) - blended)
            });
        }
        Self {
            heights: heights.clone(),
            eased,
            fitted,
        }
    }

    /// Samples that cover an area, with two more all round it.
    pub fn sample(&self, area: Area, spacing: f32) -> Samples {
        let first = (area.min / spacing).floor() - 2.0;
        let size = (area.max / spacing).ceil() + 3.0 - first;
        let columns = size.x as usize;
        let rows = size.y as usize;
        let mut samples = Samples {
            origin: first * spacing,
            spacing,
            columns,
            rows,
            blends: vec![Blend::EMPTY; columns * rows],
        };
        for hex in area.grown(REACH + 3.0 * spacing).hexes() {
            self.spread(hex, &mut samples);
        }
        samples
    }

    /// Adds a hex to the samples within its reach. Beyond the map, the ground goes on as it ended.
    fn spread(&self, hex: Hex, samples: &mut Samples) {
        let on_map = clamp_to_grid(hex, &self.heights);
        let height = self.heights[on_map];
        let eased = self.eased[on_map];
        let fitted = self.fitted[on_map];
        let middle = centre(hex);
        let first = ((middle - REACH - samples.origin) / samples.spacing).ceil();
        let end = ((middle + REACH - samples.origin) / samples.spacing).ceil();
        for y in first.y as usize..samples.rows.min(end.y as usize) {
            let down = samples.origin.y + y as f32 * samples.spacing - middle.y;
            for x in first.x as usize..samples.columns.min(end.x as usize) {
                let across = samples.origin.x + x as f32 * samples.spacing - middle.x;
                let distance_squared = across * across + down * down;
                let weight = weight_at(distance_squared);
                let blend = &mut samples.blends[y * samples.columns + x];
                blend.weight += weight;
                blend.eased += weight * eased;
                blend.fitted += weight * fitted;
                if distance_squared < PITCH * PITCH {
                    blend.lowest = blend.lowest.min(height);
                    blend.highest = blend.highest.max(height);
                }
            }
        }
    }
}

impl Blend {
    const EMPTY: Self = Self {
        weight: 0.0,
        eased: 0.0,
        fitted: 0.0,
        lowest: u8::MAX,
        highest: 0,
    };
}

impl Samples {
    pub fn at(&self, node: Node) -> Sample {
        let blend = &self.blends[node.y * self.columns + node.x];
        // Fitting a cliff overshoots, which would ring it with false contours.
        let floor = f32::from(blend.lowest) - GREATEST_OVERSHOOT;
        let ceiling = f32::from(blend.highest) + GREATEST_OVERSHOOT;
        Sample {
            eased: blend.eased / blend.weight,
            height: (blend.fitted / blend.weight).max(floor).min(ceiling),
        }
    }

    pub fn position(&self, node: Node) -> Point {
        self.origin + Point::new(node.x as f32, node.y as f32) * self.spacing
    }
}

fn each_hex(heights: &Grid<u8>, value: impl FnMut(Hex) -> f32) -> Grid<f32> {
    Grid::from_fn(heights.width(), heights.height(), value)
}

fn within_leeway(value: f32, height: u8) -> f32 {
    value.clamp(f32::from(height) - LEEWAY, f32::from(height) + LEEWAY)
}

/// A bell that falls to nothing at `REACH`.
fn weight_at(distance_squared: f32) -> f32 {
    let nearness = (1.0 - distance_squared / (REACH * REACH)).max(0.0);
    nearness * nearness * nearness * nearness
}

/// Hexes beyond the six neighbours count for next to nothing here.
fn blend_at_centre(values: &Grid<f32>, hex: Hex) -> f32 {
    let weight = weight_at(PITCH * PITCH);
    let mut around = 0.0;
    for dir in Dir::ALL {
        around += values[clamp_to_grid(hex.step(dir), values)];
    }
    (values[hex] + weight * around) / (1.0 + 6.0 * weight)
}
