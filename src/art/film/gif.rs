//! A film as an animated GIF.

use std::{borrow::Cow, ops::ControlFlow};

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::message_card::with_card;
use crate::{
    art::{
        CpuRenderer, Layers, Light, Picture,
        geometry::{Area, Point, centre},
    },
    film::Timeline,
};

/// In hundredths of a second, as GIF counts them.
const FRAME_DELAY: u16 = 8;
const LAST_FRAME_DELAY: u16 = 150;
/// A longer film is played faster.
const MOST_FRAMES: f32 = 260.0;
const LEAST_SPEED: f32 = 1.5;

/// In board units, for both edges together.
const MARGINS: f32 = 190.0;
const LEAST_WIDTH: f32 = 800.0;
/// Width over height.
const LEAST_ASPECT: f32 = 1.4;
const MOST_ASPECT: f32 = 1.8;

/// The palette's last entry marks a pixel that is as it was in the frame before.
const UNCHANGED: u8 = 255;
/// The palette is learnt from one pixel in this many.
const SAMPLING: i32 = 10;
const MOST_SAMPLED_BATTLES: usize = 3;
/// Colours that agree in this many bits of each channel share an entry of the palette.
const KEY_BITS: usize = 6;

/// The moment that a frame shows, and for how long.
struct Shot {
    time: f32,
    delay: u16,
}

/// One palette for the whole film, so that still ground stays still.
struct Palette {
    quantiser: NeuQuant,
    /// The entry for each colour that has been looked up, by `colour_key`.
    cache: Vec<Option<u8>>,
}

impl Palette {
    fn new(samples: &[Picture]) -> Self {
        let mut pixels = Vec::new();
        for picture in samples {
            pixels.extend_from_slice(&picture.pixels);
        }
        Self {
            quantiser: NeuQuant::new(SAMPLING, UNCHANGED.into(), &pixels),
            cache: vec![None; 1 << (3 * KEY_BITS)],
        }
    }

    /// Red, green and blue for each entry. `UNCHANGED` is black, and is never seen.
    fn colours(&self) -> Vec<u8> {
        let mut colours = self.quantiser.color_map_rgb();
        colours.extend([0, 0, 0]);
        colours
    }

    fn indices(&mut self, picture: &Picture) -> Vec<u8> {
        let (pixels, _) = picture.pixels.as_chunks();
        pixels.iter().map(|pixel| self.index_of(pixel)).collect()
    }

    fn index_of(&mut self, pixel: &[u8; 4]) -> u8 {
        let cached = &mut self.cache[colour_key(pixel)];
        *cached.get_or_insert_with(|| self.quantiser.index_of(pixel) as u8)
    }
}

fn colour_key(pixel: &[u8; 4]) -> usize {
    let mut key = 0;
    for &channel in &pixel[..3] {
        key = (key << KEY_BITS) | usize::from(channel >> (8 - KEY_BITS));
    }
    key
}

impl Timeline {
    /// The film in a picture whose longer side is `pixels` long. `progress` is told how many frames
    /// are done, and of how many. If it breaks off, the film ends there.
    pub fn gif(
        &self,
        pixels: u32,
        mut progress: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> Result<Vec<u8>, EncodingError> {
        let mut renderer = CpuRenderer::new(&self.before.setup, self.area_of_action(), pixels);
        let samples = self.sample_stills(&mut renderer);
        let mut palette = Palette::new(&samples);
        let width = samples[0].width as u16;
        let height = samples[0].height as u16;
        let mut encoder = Encoder::new(Vec::new(), width, height, &palette.colours())?;
        encoder.set_repeat(Repeat::Infinite)?;

        let shots = self.shots();
        let mut previous = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        for (number, shot) in shots.iter().enumerate() {
            let current = palette.indices(&self.still(&mut renderer, shot.time));
            encoder.write_frame(&Frame {
                width,
                height,
                delay: shot.delay,
                dispose: DisposalMethod::Keep,
                transparent: Some(UNCHANGED),
                buffer: Cow::Owned(changes(&previous, &current)),
                ..Frame::default()
            })?;
            previous = current;
            if progress(number + 1, shots.len()).is_break() {
                break;
            }
        }
        encoder.into_inner()
    }

    /// However fast the film is played, a card is one frame that stays for as long as it takes to
    /// read.
    fn shots(&self) -> Vec<Shot> {
        let all_reading: f32 = self.cards().map(|card| card.message.reading_time()).sum();
        let action = self.length - all_reading;
        let least_step = LEAST_SPEED * f32::from(FRAME_DELAY) / 100.0;
        let step = least_step.max(action / MOST_FRAMES);

        let mut shots = Vec::new();
        let mut cards = self.cards().peekable();
        let mut reading = 0.0;
        for number in 0..=(action / step).ceil() as usize {
            let elapsed = number as f32 * step;
            while let Some(card) = cards.next_if(|card| card.span.start <= elapsed + reading) {
                let seconds = card.message.reading_time();
                shots.push(Shot {
                    time: card.span.start.midpoint(card.span.end),
                    delay: (seconds * 100.0) as u16,
                });
                reading += seconds;
            }
            shots.push(Shot {
                time: (elapsed + reading).min(self.length),
                delay: FRAME_DELAY,
            });
        }
        if let Some(last) = shots.last_mut() {
            last.delay = LAST_FRAME_DELAY;
        }
        shots
    }

    /// Pictures that have the film's colours between them.
    fn sample_stills(&self, renderer: &mut CpuRenderer) -> Vec<Picture> {
        let mut stills = vec![
            self.still(renderer, 0.0),
            self.still(renderer, self.length / 2.0),
        ];
        let battles = self.log.iter().filter(|entry| entry.is_combat());
        for battle in battles.take(MOST_SAMPLED_BATTLES) {
            stills.push(self.still(renderer, battle.best_moment()));
        }
        if let Some(card) = self.cards().next() {
            stills.push(self.still(renderer, card.span.start));
        }
        stills
    }

    fn still(&self, renderer: &mut CpuRenderer, time: f32) -> Picture {
        let view = self.view_at(time);
        let (marks, _) = self.scene(time, &view, None, &Layers::default(), |_| false);
        let name = &self.before.setup.name;
        let turn = self.turn();
        let caption = format!("{name}  ·  Turn {turn}  ·  {}", self.clock_at(time));
        let light = Light::of(&self.before);
        let picture = renderer.print(&marks, Some(self.fog(time)), Some(light), &caption);
        match self.card_at(time) {
            Some(card) => with_card(picture, card.message),
            None => picture,
        }
    }

    /// The part of the board on which anything happens, in the shape of a screen where the map
    /// allows.
    fn area_of_action(&self) -> Area {
        let map = Area::of_map(&self.before.setup.map);
        let Some(action) = self.bounds_of_action() else {
            return map;
        };
        let wanted = (action.max - action.min + MARGINS).max(Point::new(LEAST_WIDTH, 0.0));
        let in_shape = wanted.max(Point::new(wanted.y * LEAST_ASPECT, wanted.x / MOST_ASPECT));
        let size = in_shape.min(map.size());
        let middle = action.min.midpoint(action.max);
        let middle_on_map = middle.min(map.max - size / 2.0).max(map.min + size / 2.0);
        Area::around(middle_on_map, size)
    }

    fn bounds_of_action(&self) -> Option<Area> {
        let mut points = Vec::new();
        for entry in &self.log {
            points.extend(entry.at.map(centre));
        }
        for glide in &self.glides {
            points.extend([centre(glide.step.from), centre(glide.step.to)]);
        }
        Some(Area {
            min: points.iter().copied().reduce(Point::min)?,
            max: points.iter().copied().reduce(Point::max)?,
        })
    }
}

/// A frame with only the pixels that differ from the one before, which compresses far better.
fn changes(previous: &[u8], current: &[u8]) -> Vec<u8> {
    previous
        .iter()
        .zip(current)
        .map(|(&before, &now)| if now == before { UNCHANGED } else { now })
        .collect()
}
