//! The film's sounds, made from noise and sine waves.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng};

use crate::{film::Sound, rng::Rng};

pub const SAMPLES_A_SECOND: u32 = 22_050;
const RIFLE_SHOTS: usize = 16;

/// One channel, from −1 to 1. A sound is the same each time that it is made.
pub fn samples(sound: Sound) -> Vec<f32> {
    let mut rng = Rng::seed_from_u64(sound as u64);
    let shot_times: Vec<f32> = (0..RIFLE_SHOTS)
        .map(|_| rng.random_range(0.3..1.6))
        .collect();
    let seconds = match sound {
        Sound::Contact | Sound::Objective | Sound::Signal => 1.0,
        Sound::Rifles | Sound::Shells | Sound::Aircraft | Sound::Blast => 2.2,
    };
    let count = (seconds * SAMPLES_A_SECOND as f32) as usize;

    let mut samples = Vec::with_capacity(count);
    let mut signal = Signal::default();
    for index in 0..count {
        signal.time = index as f32 / SAMPLES_A_SECOND as f32;
        signal.filter(rng.random_range(-1.0..1.0));
        let level = match sound {
            Sound::Rifles => signal.rifles(&shot_times),
            Sound::Shells => signal.shells(),
            Sound::Aircraft => signal.aircraft(seconds),
            Sound::Blast => signal.blast(),
            Sound::Contact => signal.ping(),
            Sound::Objective => signal.chime(),
            Sound::Signal => signal.morse(),
        };
        // Clipping softly and fading out keep it free of clicks.
        let fade_out = ((seconds - signal.time) * 8.0).min(1.0);
        samples.push(level.tanh() * fade_out);
    }
    samples
}

/// What every sound is mixed from, at one moment.
#[derive(Default)]
struct Signal {
    /// In seconds.
    time: f32,
    /// White noise, lightly smoothed.
    hiss: f32,
    /// White noise, heavily smoothed.
    rumble: f32,
}

impl Signal {
    /// Feeds the next sample of white noise to both low-pass filters.
    fn filter(&mut self, noise: f32) {
        self.hiss += (noise - self.hiss) * 0.4;
        self.rumble += (noise - self.rumble) * 0.03;
    }

    /// An envelope that jumps to 1 at `start`, and then dies away.
    fn decay(&self, start: f32, rate: f32) -> f32 {
        if self.time < start {
            0.0
        } else {
            ((start - self.time) * rate).exp()
        }
    }

    fn tone(&self, hertz: f32) -> f32 {
        (self.time * hertz * TAU).sin()
    }

    fn rifles(&self, shot_times: &[f32]) -> f32 {
        let shots: f32 = shot_times.iter().map(|&at| self.decay(at, 38.0)).sum();
        0.6 * self.hiss * shots + 2.0 * self.rumble * self.decay(0.8, 4.0)
    }

    fn shells(&self) -> f32 {
        let bursts = 0.4 * self.decay(0.0, 7.0) + self.decay(0.75, 5.0) + self.decay(0.95, 4.0);
        4.0 * self.rumble * bursts
    }

    /// An engine that swells and fades, and drops in pitch as it passes.
    fn aircraft(&self, seconds: f32) -> f32 {
        let pitch = 96.0 - 7.0 * self.time;
        let engine = self.tone(pitch)
            + 0.6 * self.tone(2.0 * pitch)
            + 0.4 * self.tone(3.05 * pitch)
            + 4.0 * self.rumble;
        let swell = (self.time / seconds * TAU / 2.0).sin().powi(2);
        0.22 * engine * swell
    }

    fn blast(&self) -> f32 {
        (5.0 * self.rumble + 0.3 * self.tone(48.0)) * self.decay(0.0, 2.5)
    }

    fn ping(&self) -> f32 {
        0.12 * self.tone(880.0) * self.decay(0.0, 16.0)
    }

    /// Dash, dot, dash.
    fn morse(&self) -> f32 {
        let mut key = 0.0;
        for (start, end) in [(0.0, 0.2), (0.27, 0.34), (0.41, 0.61)] {
            let from_nearer_end: f32 = (self.time - start).min(end - self.time);
            key += (from_nearer_end * 120.0).clamp(0.0, 1.0);
        }
        0.09 * self.tone(700.0) * key
    }

    /// Three rising notes.
    fn chime(&self) -> f32 {
        let notes = self.tone(392.0) * self.decay(0.0, 6.0)
            + self.tone(523.3) * self.decay(0.14, 6.0)
            + self.tone(659.3) * self.decay(0.28, 5.0);
        0.16 * notes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_audible_and_in_range() {
        for sound in Sound::ALL {
            let peak = samples(sound).into_iter().map(f32::abs).fold(0.0, f32::max);
            assert!((0.05..=1.0).contains(&peak), "{sound:?}");
        }
    }
}
