//! Blending whole pixels. tiny-skia does these in floating point, too slowly for every frame of a GIF.

use super::{Picture, geometry::Area};

/// Premultiplied RGBA.
pub type Pixel = [u8; 4];

/// The low byte of each of four lanes of 16 bits.
const LANES: u64 = 0x00ff_00ff_00ff_00ff;
const HALVES: u64 = 0x0080_0080_0080_0080;

/// A pixel with room for each channel to be multiplied by up to 256, all four at once.
#[derive(Clone, Copy)]
struct Wide(u64);

impl Wide {
    fn of(pixel: Pixel) -> Self {
        let packed = u64::from(u32::from_le_bytes(pixel));
        Self((packed | packed << 24) & LANES)
    }

    fn pixel(self) -> Pixel {
        ((self.0 | self.0 >> 24) as u32).to_le_bytes()
    }

    /// `share` is of the other, in 256ths.
    fn mixed_with(self, other: Self, share: u64) -> Self {
        Self((self.0 * (256 - share) + other.0 * share + HALVES) >> 8 & LANES)
    }

    fn over(self, under: Self) -> Self {
        let alpha = self.0 >> 48;
        // This divides by 255, and rounds.
        let scaled = under.0 * (255 - alpha) + HALVES;
        Self(self.0 + ((scaled + (scaled >> 8 & LANES)) >> 8 & LANES))
    }
}

pub fn over(top: Pixel, under: Pixel) -> Pixel {
    Wide::of(top).over(Wide::of(under)).pixel()
}

/// The two pixels of a row or a column between which a place lies, and how near it is to the second.
struct Between {
    first: usize,
    second: usize,
    share: u64,
}

impl Between {
    /// `place` is from 0 to 1, along `count` pixels.
    fn new(place: f32, count: u32) -> Self {
        let last = count as usize - 1;
        let at = (place * count as f32 - 0.5).clamp(0.0, last as f32);
        Self {
            first: at as usize,
            second: (at as usize + 1).min(last),
            share: (at.fract() * 256.0) as u64,
        }
    }
}

impl Picture {
    /// Lays a smaller picture smoothly over all of this one. Each shows some area of the board.
    pub(super) fn cover_with(&mut self, own_area: Area, cover: &Self, cover_area: Area) {
        if self.pixels.is_empty() || cover.pixels.is_empty() {
            return;
        }
        let start = (own_area.min - cover_area.min) / cover_area.size();
        let span = own_area.size() / cover_area.size();
        let middle = |index: u32, count: u32| (index as f32 + 0.5) / count as f32;
        let columns: Vec<Between> = (0..self.width)
            .map(|x| Between::new(start.x + span.x * middle(x, self.width), cover.width))
            .collect();
        let cover_rows: Vec<&[Pixel]> = cover
            .pixels
            .as_chunks()
            .0
            .chunks(cover.width as usize)
            .collect();
        let rows = self
            .pixels
            .as_chunks_mut()
            .0
            .chunks_mut(self.width as usize);
        let mut line = Vec::new();
        for (y, row) in (0..).zip(rows) {
            let down = Between::new(start.y + span.y * middle(y, self.height), cover.height);
            let pairs = cover_rows[down.first].iter().zip(cover_rows[down.second]);
            line.clear();
            line.extend(
                pairs.map(|(&upper, &lower)| {
                    Wide::of(upper).mixed_with(Wide::of(lower), down.share)
                }),
            );
            for (pixel, across) in row.iter_mut().zip(&columns) {
                let top = line[across.first].mixed_with(line[across.second], across.share);
                *pixel = top.over(Wide::of(*pixel)).pixel();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::geometry::Point;

    #[test]
    fn a_pixel_hides_as_much_as_its_alpha_says() {
        let under = [200, 100, 50, 255];
        assert_eq!(over([0; 4], under), under);
        assert_eq!(over([1, 2, 3, 255], under), [1, 2, 3, 255]);
        assert_eq!(over([51, 0, 10, 51], under), [211, 80, 50, 255]);
    }

    #[test]
    fn a_cover_is_stretched_smoothly_from_the_part_that_is_in_view() {
        let row = |pixels: &[Pixel]| Picture {
            width: pixels.len() as u32,
            height: 1,
            pixels: pixels.concat(),
        };
        let across = |from, to| Area {
            min: Point::new(from, 0.0),
            max: Point::new(to, 1.0),
        };
        let grey = |level| [level, level, level, 255];
        let mut picture = row(&[grey(7); 4]);
        picture.cover_with(
            across(0.0, 4.0),
            &row(&[0, 200, 40].map(grey)),
            across(0.0, 6.0),
        );
        assert_eq!(picture, row(&[0, 50, 150, 160].map(grey)));
    }
}
