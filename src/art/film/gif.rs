//! A film as an animated GIF.

use std::{borrow::Cow, ops::ControlFlow};

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::{
    art::{
        CpuRenderer, Layers, Picture,
        geometry::{Area, Point, centre},
    },
    film::Timeline,
};

const HUNDREDTHS_A_FRAME: u16 = 8;
/// A longer film is played faster.
const MOST_FRAMES: f32 = 260.0;
const LEAST_SPEED: f32 = 1.5;
/// The palette's last entry marks a pixel that is as it was in the frame before.
const UNCHANGED: u8 = 255;

/// One palette for the whole film, so that still ground stays still.
struct Inks {
    quantiser: NeuQuant,
    /// By colour, at six bits a channel.
    nearest: Vec<u8>,
}

impl Inks {
    fn new(samples: &[u8]) -> Self {
        Self {
            quantiser: NeuQuant::new(10, UNCHANGED.into(), samples),
            nearest: vec![UNCHANGED; 1 << 18],
        }
    }

    fn indices(&mut self, picture: &Picture) -> Vec<u8> {
        let index = |pixel: &[u8; 4]| {
            let known = &mut self.nearest[pixel[..3]
                .iter()
                .fold(0, |key, &channel| key << 6 | usize::from(channel >> 2))];
            if *known == UNCHANGED {
                *known = self.quantiser.index_of(pixel) as u8;
            }
            *known
        };
        picture.pixels.as_chunks().0.iter().map(index).collect()
    }
}

impl Timeline {
    /// The part of the board on which anything happens, in the shape of a screen where the map allows.
    fn setup_of_action(&self) -> Area {
        let sheet = Area::of_map(&self.before.setup.map);
        let spots = self
            .log
            .iter()
            .filter_map(|entry| entry.at)
            .chain(self.glides.iter().flat_map(|glide| [glide.from, glide.to]));
        let Some((min, max)) = spots
            .map(centre)
            .map(|at| (at, at))
            .reduce(|(min, max), (at, _)| (min.min(at), max.max(at)))
        else {
            return sheet;
        };
        let wanted = (max - min + 190.0).max(Point::new(800.0, 0.0));
        let size = wanted
            .max(Point::new(wanted.y * 1.4, wanted.x / 1.8))
            .min(sheet.size());
        Area::around(
            min.midpoint(max)
                .min(sheet.max - size / 2.0)
                .max(sheet.min + size / 2.0),
            size,
        )
    }

    /// The film in a picture whose longer side is `pixels` long. `progress` is told of each frame and of their number,
    /// and if it breaks off, the film ends there.
    pub fn gif(
        &self,
        pixels: u32,
        mut progress: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> Result<Vec<u8>, EncodingError> {
        let (setup, area) = (&self.before.setup, self.setup_of_action());
        let mut press = CpuRenderer::new(setup, area, pixels);
        let mut shoot = |time: f32| {
            let (marks, _) =
                self.scene(time, &self.view_at(time), None, &Layers::default(), |_| {
                    false
                });
            let caption = format!(
                "{}  ·  Turn {}  ·  {}",
                setup.name,
                self.turn(),
                self.clock_at(time)
            );
            press.print(&marks, Some(self.fog(time)), Some(self.turn()), &caption)
        };
        let step =
            (LEAST_SPEED * f32::from(HUNDREDTHS_A_FRAME) / 100.0).max(self.length / MOST_FRAMES);
        let count = (self.length / step).ceil() as usize + 1;
        let battles = self
            .log
            .iter()
            .filter(|entry| entry.is_combat())
            .map(|entry| entry.best_moment())
            .take(3);
        let samples: Vec<Picture> = [0.0, self.length / 2.0]
            .into_iter()
            .chain(battles)
            .map(&mut shoot)
            .collect();
        let mut inks = Inks::new(
            &samples
                .iter()
                .flat_map(|picture| picture.pixels.iter().copied())
                .collect::<Vec<u8>>(),
        );
        let (width, height) = (samples[0].width as u16, samples[0].height as u16);
        let mut encoder = Encoder::new(
            Vec::new(),
            width,
            height,
            &[inks.quantiser.color_map_rgb(), vec![0; 3]].concat(),
        )?;
        encoder.set_repeat(Repeat::Infinite)?;
        let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        for number in 0..count {
            let now = inks.indices(&shoot((number as f32 * step).min(self.length)));
            let changes = now
                .iter()
                .zip(&shown)
                .map(|(&now, &before)| if now == before { UNCHANGED } else { now })
                .collect();
            let delay = if number + 1 == count {
                150
            } else {
                HUNDREDTHS_A_FRAME
            };
            encoder.write_frame(&Frame {
                width,
                height,
                delay,
                dispose: DisposalMethod::Keep,
                transparent: Some(UNCHANGED),
                buffer: Cow::Owned(changes),
                ..Frame::default()
            })?;
            shown = now;
            if progress(number + 1, count).is_break() {
                break;
            }
        }
        encoder.into_inner()
    }
}
