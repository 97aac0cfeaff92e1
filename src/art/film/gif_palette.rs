//! One palette for a whole GIF, so that still ground stays still.

use std::sync::Arc;

use color_quant::NeuQuant;

use crate::art::{Picture, pixels::Pixel};

/// The palette's last entry marks a pixel that is as it was in the frame before.
pub const UNCHANGED: u8 = 255;

/// The palette is learnt from one pixel in this many.
const SAMPLING: i32 = 30;
/// Colours that agree in this many bits of each channel share an entry of the palette.
const KEY_BITS: usize = 6;
const DROPPED_BITS: usize = 8 - KEY_BITS;
/// A picture is compared with the last in strips of this many pixels.
const STRIP: usize = 32;

#[derive(Clone)]
pub struct Palette {
    quantiser: Arc<NeuQuant>,
    /// The entry for each colour by its `colour_key`, or `UNCHANGED` until it has been looked up.
    entries: Vec<u8>,
    last_picture: Vec<u8>,
    last_indices: Vec<u8>,
}

impl Palette {
    pub fn new(samples: &[Picture]) -> Self {
        let mut pixels = Vec::new();
        for picture in samples {
            pixels.extend_from_slice(&picture.pixels);
        }
        Self {
            quantiser: Arc::new(NeuQuant::new(SAMPLING, UNCHANGED.into(), &pixels)),
            entries: vec![UNCHANGED; 1 << (3 * KEY_BITS)],
            last_picture: Vec::new(),
            last_indices: Vec::new(),
        }
    }

    /// Red, green and blue for each entry. `UNCHANGED` is black, and is never seen.
    pub fn colours(&self) -> Vec<u8> {
        let mut colours = self.quantiser.color_map_rgb();
        colours.extend([0, 0, 0]);
        colours
    }

    pub fn indices(&mut self, picture: Picture) -> Vec<u8> {
        let pixels: &[Pixel] = picture.pixels.as_chunks().0;
        let mut last_strips = self.last_picture.as_chunks().0.chunks(STRIP);
        self.last_indices.resize(pixels.len(), UNCHANGED);
        for (strip, indices) in pixels
            .chunks(STRIP)
            .zip(self.last_indices.chunks_mut(STRIP))
        {
            if last_strips.next() == Some(strip) {
                continue;
            }
            for (&pixel, index) in strip.iter().zip(indices) {
                let entry = &mut self.entries[colour_key(pixel)];
                if *entry == UNCHANGED {
                    *entry = self.quantiser.index_of(&middle_of_key(pixel)) as u8;
                }
                *index = *entry;
            }
        }
        self.last_picture = picture.pixels;
        self.last_indices.clone()
    }
}

fn colour_key([red, green, blue, _]: Pixel) -> usize {
    let kept = |channel: u8| usize::from(channel >> DROPPED_BITS);
    (kept(red) << KEY_BITS | kept(green)) << KEY_BITS | kept(blue)
}

/// So that an entry does not depend on which of its colours came first.
fn middle_of_key([red, green, blue, _]: Pixel) -> Pixel {
    let middle = |channel: u8| channel >> DROPPED_BITS << DROPPED_BITS | 1 << (DROPPED_BITS - 1);
    [middle(red), middle(green), middle(blue), 255]
}
