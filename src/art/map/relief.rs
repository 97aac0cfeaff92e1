//! Heights: shading lit from the north-west, a tint that deepens uphill, contours and spot heights.

use std::f32::consts::FRAC_1_SQRT_2;

use super::{
    contours::contours,
    surface::{Node, Samples, Surface},
};
use crate::{
    art::{
        Picture,
        canvas::Canvas,
        geometry::{Area, PITCH, Point, centre},
        palette::{Colour, PAPER, rgb},
        path::{PathBuilder, Text},
    },
    fonts,
    model::{Grid, Hex, Map},
};

const UPLAND: Colour = rgb(0xc99a55);
const SUNLIGHT: Colour = rgb(0xfffdf0);
const SHADOW: Colour = rgb(0x4a4238);
const CONTOUR: Colour = rgb(0x96622c);
const SPOT_INK: Colour = rgb(0x6a431c);

/// The opacities at their greatest, which leave the ground quieter than the counters.
const DEEPEST_TINT: f32 = 0.34;
const BRIGHTEST_LIGHT: f32 = 0.5;
const DARKEST_SHADOW: f32 = 0.42;
/// The rise from one hex to the next that gets half of the most light or shadow.
const HALF_SHADED_SLOPE: f32 = 1.1;
/// A map of fewer heights than this does not get the deepest tint.
const LEAST_TINTED_RANGE: u8 = 4;
/// Shading changes slowly, so it is worked out at points that are at least this far apart.
const PIXELS_BETWEEN_SAMPLES: f32 = 4.0;
/// Any smaller, and the figures could not be read.
const LEAST_SPOT_HEIGHT_SCALE: f32 = 0.5;

pub struct Relief {
    surface: Surface,
    lowest: u8,
    highest: u8,
    summits: Vec<Summit>,
}

struct Summit {
    at: Hex,
    height: u8,
}

impl Relief {
    /// `None` if the map is level.
    pub fn new(map: &Map) -> Option<Self> {
        let heights = || map.heights.hexes().map(|hex| map.height(hex));
        let lowest = heights().min()?;
        let highest = heights().max()?;
        (lowest < highest).then(|| Self {
            surface: Surface::new(&map.heights),
            lowest,
            highest,
            summits: summits(map),
        })
    }

    pub fn paint(&self, canvas: &mut Canvas, area: Area, shows_contours: bool) {
        let exponent = (PIXELS_BETWEEN_SAMPLES / canvas.scale).log2().ceil();
        let samples = self.surface.sample(area, exponent.clamp(1.0, 5.0).exp2());
        self.paint_shading(canvas, &samples);
        if shows_contours {
            let mut lines = PathBuilder::default();
            for contour in contours(&samples) {
                lines.line(&contour);
            }
            let lines = lines.finish();
            let width = (0.75 / canvas.scale).max(1.25);
            // The pale rim carries a contour across woods and hedges.
            canvas.stroke(&lines, width * 2.6, SUNLIGHT.faded(0.2));
            canvas.stroke(&lines, width, CONTOUR.faded(0.72));
        }
    }

    /// A pixel for each sample but the outermost, stretched over the board.
    fn paint_shading(&self, canvas: &mut Canvas, samples: &Samples) {
        let last = Node {
            x: samples.columns - 2,
            y: samples.rows - 2,
        };
        let mut pixels = Vec::with_capacity(4 * last.x * last.y);
        for y in 1..=last.y {
            for x in 1..=last.x {
                pixels.extend_from_slice(&self.shade(samples, Node { x, y }));
            }
        }
        let picture = Picture {
            width: last.x as u32,
            height: last.y as u32,
            pixels,
        };
        let centres = Area {
            min: samples.position(Node { x: 1, y: 1 }),
            max: samples.position(last),
        };
        canvas.stamp(&picture, centres.grown(samples.spacing / 2.0), 1.0);
    }

    /// Light or shadow over the tint, with premultiplied alpha.
    fn shade(&self, samples: &Samples, Node { x, y }: Node) -> [u8; 4] {
        let height = |x, y| samples.at(Node { x, y }).eased;
        let to_slope = PITCH / (2.0 * samples.spacing);
        let east = (height(x + 1, y) - height(x - 1, y)) * to_slope;
        let south = (height(x, y + 1) - height(x, y - 1)) * to_slope;
        // Ground that rises to the south-east faces the light. Any slope loses a little, or those
        // that lie edge-on to the light would not show.
        let facing = (east + south) * FRAC_1_SQRT_2 - 0.15 * east.hypot(south);
        let strength = facing.abs() / (facing.abs() + HALF_SHADED_SLOPE);

        let range = (self.highest - self.lowest).max(LEAST_TINTED_RANGE);
        let elevation = (height(x, y) - f32::from(self.lowest)) / f32::from(range);
        let tint = covered_with([0.0; 4], UPLAND, DEEPEST_TINT * elevation.max(0.0));
        let shaded = if facing > 0.0 {
            covered_with(tint, SUNLIGHT, BRIGHTEST_LIGHT * strength)
        } else {
            covered_with(tint, SHADOW, DARKEST_SHADOW * strength)
        };
        shaded.map(|channel| channel.round() as u8)
    }

    pub fn paint_spot_heights(&self, canvas: &mut Canvas, area: Area) {
        if canvas.scale < LEAST_SPOT_HEIGHT_SCALE {
            return;
        }
        for summit in &self.summits {
            let at = centre(summit.at);
            if !area.grown(PITCH).contains(at) {
                continue;
            }
            let figure = summit.height.to_string();
            let figure = Text::new(&figure, &fonts::STRONG, 11.0);
            let cairn = [(-3.6, 3.0), (0.0, -3.6), (3.6, 3.0)].map(|(x, y)| at + Point::new(x, y));
            let spot = PathBuilder::default()
                .polygon(&cairn)
                .text(figure, at + Point::new(9.5, 3.6))
                .finish();
            canvas.stroke(&spot, 2.6, PAPER.faded(0.7));
            canvas.fill(&spot, SPOT_INK);
        }
    }
}

/// A colour laid over a pixel whose alpha is premultiplied.
fn covered_with(mut pixel: [f32; 4], colour: Colour, opacity: f32) -> [f32; 4] {
    for (channel, laid) in pixel.iter_mut().zip(colour.0) {
        *channel += (f32::from(laid) - *channel) * opacity;
    }
    pixel
}

/// The middle of each stretch of level ground that touches none higher, unless houses stand there.
fn summits(map: &Map) -> Vec<Summit> {
    let mut seen = map.heights.filled(false);
    let mut summits = Vec::new();
    for start in map.heights.hexes() {
        if seen[start] {
            continue;
        }
        let height = map.height(start);
        let level = level_ground(map, start, &mut seen);
        let mut around = level.iter().flat_map(|&hex| map.neighbours(hex));
        if around.any(|(_, next)| map.height(next) > height) {
            continue;
        }
        let middle = level.iter().map(|&hex| centre(hex)).sum::<Point>() / level.len() as f32;
        let open = level
            .into_iter()
            .filter(|&hex| !map.terrain[hex].is_built_up() && !map.is_water(hex));
        if let Some(at) = open.min_by_key(|&hex| centre(hex).distance(middle) as u32) {
            summits.push(Summit { at, height });
        }
    }
    summits
}

/// The hexes that can be reached from one without a change of height.
fn level_ground(map: &Map, start: Hex, seen: &mut Grid<bool>) -> Vec<Hex> {
    let mut level = Vec::new();
    let mut frontier = vec![start];
    seen[start] = true;
    while let Some(hex) = frontier.pop() {
        level.push(hex);
        for (_, next) in map.neighbours(hex) {
            if !seen[next] && map.height(next) == map.height(start) {
                seen[next] = true;
                frontier.push(next);
            }
        }
    }
    level
}
