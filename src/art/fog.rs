//! The soft veil over ground that a side cannot see.

use super::{
    Picture,
    geometry::{Area, Point, ease, hex_at},
    palette::{Colour, rgb},
};
use crate::model::{Calendar, Grid, Hex};

/// How veiled each hex is, from 0 to 255.
pub type Fog = Grid<u8>;

pub const FOG_SHADE: Colour = rgb(0x2c323e);

/// The tint over the whole map in a turn of darkness or storm.
pub fn gloom(calendar: &Calendar, turn: u16) -> Option<Colour> {
    let storm = calendar
        .storms
        .contains(&turn)
        .then(|| rgb(0x46545f).faded(0.2));
    calendar
        .is_night(turn)
        .then(|| rgb(0x10285c).faded(0.42))
        .or(storm)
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
    hex_under: Vec<Hex>,
}

impl Veil {
    const MOST_PIXELS: f32 = 160_000.0;

    pub fn new(sheet: Area, fog: &Fog) -> Self {
        let pixel = (sheet.size().element_product() / Self::MOST_PIXELS)
            .sqrt()
            .max(6.0);
        let size = (sheet.size() / pixel).ceil();
        let (width, height) = (size.x as usize, size.y as usize);
        let hex_under = (0..width * height).map(|index| {
            let hex = hex_at(
                sheet.min
                    + (Point::new((index % width) as f32, (index / width) as f32) + 0.5) / size
                        * sheet.size(),
            );
            Hex::new(
                hex.column.clamp(0, fog.width() - 1),
                hex.row.clamp(0, fog.height() - 1),
            )
        });
        Self {
            width,
            height,
            hex_under: hex_under.collect(),
        }
    }

    /// The veil as a picture, given the colour for each thickness of fog.
    pub fn picture(&self, fog: &Fog, shade: impl Fn(u8) -> [u8; 4]) -> Picture {
        let shades: Vec<[u8; 4]> = (0..=255).map(shade).collect();
        let pixels = self
            .opacities(fog)
            .into_iter()
            .flat_map(|level| shades[usize::from(level)])
            .collect();
        Picture {
            width: self.width as u32,
            height: self.height as u32,
            pixels,
        }
    }

    /// The veil's opacity at each pixel, row by row.
    fn opacities(&self, fog: &Fog) -> Vec<u8> {
        let mut pixels: Vec<u8> = self.hex_under.iter().map(|&hex| fog[hex]).collect();
        for _ in 0..2 {
            pixels = blur_and_transpose(&blur_and_transpose(&pixels, self.width), self.height);
        }
        let sharpened: Vec<u8> = (0..=255u8)
            .map(|level| (ease((f32::from(level) / 255.0 - 0.5) * 1.5 + 0.5) * 255.0) as u8)
            .collect();
        pixels
            .into_iter()
            .map(|level| sharpened[usize::from(level)])
            .collect()
    }
}

fn blur_and_transpose(pixels: &[u8], width: usize) -> Vec<u8> {
    let (mut blurred, height) = (vec![0; pixels.len()], pixels.len() / width);
    for (y, row) in pixels.chunks(width).enumerate() {
        for x in 0..width {
            let sum = u16::from(row[x.saturating_sub(1)])
                + u16::from(row[x])
                + u16::from(row[(x + 1).min(width - 1)]);
            blurred[x * height + y] = (sum / 3) as u8;
        }
    }
    blurred
}
