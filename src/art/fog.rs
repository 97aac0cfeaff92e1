//! Shading over the map: fog on ground that a side cannot see, the tint of the ground held, and
//! that of night or storm.

use super::{
    Picture,
    front::GroundTint,
    geometry::{Area, Point, clamp_to_grid, ease, hex_at},
    palette::{Colour, rgb},
};
use crate::{
    knowledge::SideView,
    model::{Grid, Hex, Map},
};

/// How thick the fog is on each hex, from 0 to 255.
pub type Fog = Grid<u8>;

pub const FOG_SHADE: Colour = rgb(0x2c323e);

/// The light in which a turn is seen.
#[derive(Clone, Copy)]
pub struct Light {
    is_night: bool,
    is_storm: bool,
}

impl Light {
    pub fn of(view: &SideView) -> Self {
        Self {
            is_night: view.setup.calendar.is_night(view.turn),
            is_storm: view.is_storm(),
        }
    }

    /// The tint over the whole map in darkness or a storm.
    pub fn gloom(self) -> Option<Colour> {
        if self.is_night {
            Some(rgb(0x10285c).faded(0.34))
        } else if self.is_storm {
            Some(rgb(0x46545f).faded(0.2))
        } else {
            None
        }
    }
}

pub fn fog_of(seen: &Grid<bool>) -> Fog {
    Grid::from_fn(
        seen.width(),
        seen.height(),
        |hex| if seen[hex] { 0 } else { 255 },
    )
}

/// Turns shading by the hex into a small picture with rounded edges, to be stretched over the sheet.
#[derive(Clone)]
pub struct Veil {
    width: usize,
    height: usize,
    /// The hex under each pixel, row by row.
    hex_under: Vec<Hex>,
    /// The fog and the ground held seldom change together, so each is kept as it was last blurred.
    blurred: [Option<(Grid<u8>, Vec<u8>)>; 2],
}

impl Veil {
    const MOST_PIXELS: f32 = 90_000.0;

    /// The least side of a pixel, in board units.
    const SMALLEST_PIXEL: f32 = 6.0;
    const BLUR_PASSES: usize = 2;

    /// Each kind of shading is given this many levels.
    const LEVELS: usize = 32;

    pub fn new(map: &Map) -> Self {
        let sheet = Area::of_map(map);
        let pixel_area = sheet.size().element_product() / Self::MOST_PIXELS;
        let pixel_side = pixel_area.sqrt().max(Self::SMALLEST_PIXEL);
        let size = (sheet.size() / pixel_side).ceil();
        let width = size.x as usize;
        let height = size.y as usize;
        let mut hex_under = Vec::with_capacity(width * height);
        for y in 0..height {
            for x in 0..width {
                let pixel_centre = Point::new(x as f32, y as f32) + 0.5;
                let hex = hex_at(sheet.min + pixel_centre / size * sheet.size());
                hex_under.push(clamp_to_grid(hex, &map.terrain));
            }
        }
        Self {
            width,
            height,
            hex_under,
            blurred: [None, None],
        }
    }

    /// `shade` gives a pixel's colour, from the fog's thickness there and the ground's tint.
    pub fn picture(
        &mut self,
        fog: Option<&Fog>,
        tint: Option<&GroundTint>,
        shade: impl Fn(f32, Colour) -> [u8; 4],
    ) -> Picture {
        // There are far more pixels than levels, so each pair of levels is coloured once.
        let level = |step: usize| (step * 255 / (Self::LEVELS - 1)) as u8;
        let mut shades = Vec::with_capacity(Self::LEVELS * Self::LEVELS);
        for fog_step in 0..Self::LEVELS {
            let thickness = if fog.is_some() {
                f32::from(sharpened(level(fog_step))) / 255.0
            } else {
                0.0
            };
            for ground_step in 0..Self::LEVELS {
                let ground = tint.map_or(Colour([0; 4]), |tint| tint.colour_at(level(ground_step)));
                shades.push(shade(thickness, ground));
            }
        }
        self.blur(0, fog);
        self.blur(1, tint.map(|tint| &tint.levels));
        let blank = vec![0; self.hex_under.len()];
        let [fog, ground] = self
            .blurred
            .each_ref()
            .map(|layer| layer.as_ref().map_or(&blank, |(_, pixels)| pixels));
        let step = |level: u8| usize::from(level) * Self::LEVELS / 256;
        let mut pixels = vec![[0; 4]; blank.len()];
        for index in 0..pixels.len() {
            pixels[index] = shades[step(fog[index]) * Self::LEVELS + step(ground[index])];
        }
        Picture {
            width: self.width as u32,
            height: self.height as u32,
            pixels: pixels.into_flattened(),
        }
    }

    fn blur(&mut self, layer: usize, levels: Option<&Grid<u8>>) {
        if self.blurred[layer].as_ref().map(|(last, _)| last) != levels {
            self.blurred[layer] = levels.map(|levels| (levels.clone(), self.softened(levels)));
        }
    }

    /// The level at each pixel, row by row.
    fn softened(&self, levels: &Grid<u8>) -> Vec<u8> {
        let mut pixels: Vec<u8> = self.hex_under.iter().map(|&hex| levels[hex]).collect();
        for _ in 0..Self::BLUR_PASSES {
            pixels = blur_down(&blur_across(&pixels, self.width), self.width);
        }
        pixels
    }
}

/// Narrows a blurred edge again, which leaves its corners round.
fn sharpened(level: u8) -> u8 {
    let contrasted = (f32::from(level) / 255.0 - 0.5) * 1.5 + 0.5;
    (ease(contrasted) * 255.0) as u8
}

/// Averages each pixel with its two neighbours in the row.
fn blur_across(pixels: &[u8], width: usize) -> Vec<u8> {
    let mut blurred = Vec::with_capacity(pixels.len());
    let mut padded = Vec::with_capacity(width + 2);
    for row in pixels.chunks(width) {
        padded.clear();
        for part in [&row[..1], row, &row[width - 1..]] {
            padded.extend_from_slice(part);
        }
        blurred.extend(means(&padded, row, &padded[2..]));
    }
    blurred
}

/// The same in the column.
fn blur_down(pixels: &[u8], width: usize) -> Vec<u8> {
    let rows: Vec<&[u8]> = pixels.chunks(width).collect();
    let mut blurred = Vec::with_capacity(pixels.len());
    for (y, row) in rows.iter().enumerate() {
        let above = rows[y.saturating_sub(1)];
        let below = rows.get(y + 1).unwrap_or(row);
        blurred.extend(means(above, row, below));
    }
    blurred
}

fn means(first: &[u8], second: &[u8], third: &[u8]) -> impl Iterator<Item = u8> {
    let threes = first.iter().zip(second).zip(third);
    threes.map(|((&one, &two), &three)| {
        ((u16::from(one) + u16::from(two) + u16::from(three)) / 3) as u8
    })
}
