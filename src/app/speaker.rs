//! Plays the film's sounds. With no audio device, Bevy plays nothing and the game goes on.

use std::{num::NonZero, time::Duration};

use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source, Volume},
    prelude::*,
};
use bevy_egui::EguiPostUpdateSet;

use super::kit::Kit;
use crate::film::Sound;

/// More at once would only be a din, and with no device none of them ever ends.
const MOST_VOICES: usize = 6;

#[derive(Asset, TypePath)]
struct Clip(Vec<f32>);

struct Playing(std::vec::IntoIter<f32>);

impl Iterator for Playing {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0.next()
    }
}

impl Source for Playing {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        NonZero::<u16>::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(Sound::SAMPLES_A_SECOND).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

impl Decodable for Clip {
    type Decoder = Playing;

    fn decoder(&self) -> Playing {
        Playing(self.0.clone().into_iter())
    }
}

pub fn plugin(app: &mut App) {
    app.add_audio_source::<Clip>()
        .add_systems(PostUpdate, play_sounds.after(EguiPostUpdateSet::EndPass));
}

fn play_sounds(
    kit: Res<Kit>,
    voices: Query<(), With<AudioPlayer<Clip>>>,
    mut clips: ResMut<Assets<Clip>>,
    mut commands: Commands,
) {
    let volume = Volume::Linear((f32::from(kit.settings.volume) / 100.0).powi(2));
    for sound in kit
        .sounds
        .iter()
        .filter(|_| !kit.settings.muted)
        .take(MOST_VOICES.saturating_sub(voices.count()))
    {
        commands.spawn((
            AudioPlayer(clips.add(Clip(sound.samples()))),
            PlaybackSettings::DESPAWN.with_volume(volume),
        ));
    }
}
