//! A film as an animated GIF.

use std::ops::ControlFlow;

use gif::EncodingError;

use super::{
    gif_writer::{GifWriter, Still},
    message_card::with_card,
};
use crate::{
    art::{
        CpuRenderer, Layers, Lens, Light, Picture,
        geometry::{Area, Point},
    },
    film::Timeline,
    model::{Bounds, Map},
};

/// In hundredths of a second, as GIF counts them.
const FRAME_DELAY: u16 = 8;
const LAST_FRAME_DELAY: u16 = 150;
/// A longer film is played faster.
const MOST_FRAMES: f32 = 260.0;
const LEAST_SPEED: f32 = 1.5;

/// In board units, for both edges together.
const MARGINS: f32 = 110.0;
const LEAST_WIDTH: f32 = 800.0;
/// Width over height.
const LEAST_ASPECT: f32 = 1.4;
const MOST_ASPECT: f32 = 1.8;

const MOST_SAMPLED_BATTLES: usize = 3;

/// The moment that a frame shows, and for how long.
struct Exposure {
    time: f32,
    delay: u16,
}

impl Timeline {
    /// The film in a picture whose longer side is `pixels` long. `progress` is told how many frames
    /// are done, and of how many. If it breaks off, the film ends there.
    pub fn gif(
        &self,
        pixels: u32,
        mut progress: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> Result<Vec<u8>, EncodingError> {
        let mut renderer = CpuRenderer::new(
            &self.before.setup,
            area_around(self.bounds_of_action(), &self.before.setup.map),
            pixels,
        )
        .for_a_film();
        let samples = self.sample_stills(&mut renderer);
        let mut writer = GifWriter::new(renderer, &samples)?;
        let exposures = self.exposures();
        let paint = |exposure: &Exposure, renderer: &mut CpuRenderer| Still {
            picture: self.still(renderer, exposure.time),
            delay: exposure.delay,
        };
        let mut done = 0;
        // Broken off or not, what there is makes a GIF.
        let _ = writer.add(&exposures, paint, || {
            done += 1;
            progress(done, exposures.len())
        })?;
        writer.finish()
    }

    /// However fast the film is played, a card is one frame that stays for as long as it takes to
    /// read.
    fn exposures(&self) -> Vec<Exposure> {
        let all_reading: f32 = self.cards().map(|card| card.message.reading_time()).sum();
        let action = self.length - all_reading;
        let least_step = LEAST_SPEED * f32::from(FRAME_DELAY) / 100.0;
        let step = least_step.max(action / MOST_FRAMES);

        let mut exposures = Vec::new();
        let mut cards = self.cards().peekable();
        let mut reading = 0.0;
        for number in 0..=(action / step).ceil() as usize {
            let elapsed = number as f32 * step;
            while let Some(card) = cards.next_if(|card| card.span.start <= elapsed + reading) {
                let seconds = card.message.reading_time();
                exposures.push(Exposure {
                    time: card.span.start.midpoint(card.span.end),
                    delay: (seconds * 100.0) as u16,
                });
                reading += seconds;
            }
            exposures.push(Exposure {
                time: (elapsed + reading).min(self.length),
                delay: FRAME_DELAY,
            });
        }
        if let Some(last) = exposures.last_mut() {
            last.delay = LAST_FRAME_DELAY;
        }
        exposures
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
        let lens = Lens {
            zoom: renderer.scale(),
            ..Lens::default()
        };
        let (marks, _) = self.scene(time, &view, lens, &Layers::default(), |_| false);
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

    pub(super) fn bounds_of_action(&self) -> Option<Bounds> {
        let news = self.log.iter().filter_map(|entry| entry.at);
        let steps = self
            .glides
            .iter()
            .flat_map(|glide| [glide.step.from, glide.step.to]);
        Bounds::of(news.chain(steps))
    }
}

/// The part of the board that shows some hexes, in the shape of a screen where the map allows.
pub(super) fn area_around(action: Option<Bounds>, map: &Map) -> Area {
    let map = Area::of_map(map);
    let Some(action) = action.map(Area::of_bounds) else {
        return map;
    };
    let wanted = (action.size() + MARGINS).max(Point::new(LEAST_WIDTH, 0.0));
    let in_shape = wanted.max(Point::new(wanted.y * LEAST_ASPECT, wanted.x / MOST_ASPECT));
    let size = in_shape.min(map.size());
    let middle_on_map = action
        .centre()
        .min(map.max - size / 2.0)
        .max(map.min + size / 2.0);
    Area::around(middle_on_map, size)
}
