//! Shading over the map: fog on ground that a side cannot see, and the tint of night or storm.

use super::{
    Picture,
    geometry::{Area, Point, clamp_to_grid, ease, hex_at},
    palette::{Colour, rgb},
};
use crate::{
    knowledge::SideView,
    model::{Grid, Hex},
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
            Some(rgb(0x10285c).faded(0.42))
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

/// Turns fog by the hex into a small picture with rounded edges, to be stretched over the sheet.
pub struct Veil {
    width: usize,
    height: usize,
    /// The hex under each pixel, row by row.
    hex_under: Vec<Hex>,
}

impl Veil {
    const MOST_PIXELS: f32 = 160_000.0;

    /// The least side of a pixel, in board units.
    const SMALLEST_PIXEL: f32 = 6.0;
    const BLUR_PASSES: usize = 2;

    pub fn new(sheet: Area, fog: &Fog) -> Self {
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
                hex_under.push(clamp_to_grid(hex, fog));
            }
        }
        Self {
            width,
            height,
            hex_under,
        }
    }

    /// The fog as a picture, given the colour for each thickness of it.
    pub fn picture(&self, fog: &Fog, shade: impl Fn(u8) -> [u8; 4]) -> Picture {
        // There are far more pixels than thicknesses, so each is coloured once.
        let shades: Vec<[u8; 4]> = (0..=255).map(|level| shade(sharpened(level))).collect();
        let pixels = self
            .blurred(fog)
            .into_iter()
            .flat_map(|level| shades[usize::from(level)])
            .collect();
        Picture {
            width: self.width as u32,
            height: self.height as u32,
            pixels,
        }
    }

    /// The fog's thickness at each pixel, row by row.
    fn blurred(&self, fog: &Fog) -> Vec<u8> {
        let mut pixels: Vec<u8> = self.hex_under.iter().map(|&hex| fog[hex]).collect();
        for _ in 0..Self::BLUR_PASSES {
            let columns = blur_and_transpose(&pixels, self.width);
            pixels = blur_and_transpose(&columns, self.height);
        }
        pixels
    }
}

/// Narrows a blurred edge again, which leaves its corners round.
fn sharpened(level: u8) -> u8 {
    let contrasted = (f32::from(level) / 255.0 - 0.5) * 1.5 + 0.5;
    (ease(contrasted) * 255.0) as u8
}

/// Averages each pixel with its two neighbours in the row, and turns rows into columns.
fn blur_and_transpose(pixels: &[u8], width: usize) -> Vec<u8> {
    let height = pixels.len() / width;
    let mut blurred = vec![0; pixels.len()];
    for (y, row) in pixels.chunks(width).enumerate() {
        for x in 0..width {
            let left = u16::from(row[x.saturating_sub(1)]);
            let right = u16::from(row[(x + 1).min(width - 1)]);
            let sum = left + u16::from(row[x]) + right;
            blurred[x * height + y] = (sum / 3) as u8;
        }
    }
    blurred
}
