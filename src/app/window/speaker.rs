//! Plays the film's sounds. With no audio device, Bevy plays nothing and the game goes on.

use std::{num::NonZero, time::Duration};

use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source, Volume},
    prelude::*,
};

use crate::{
    app::{context::PlaySound, frame::FrameSet, settings::Settings},
    audio,
    film::Sound,
};

/// More at once would only be a din, and with no device none of them ever ends.
const MOST_VOICES: usize = 6;

#[derive(Asset, TypePath)]
struct Clip(Sound);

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
        const { NonZero::new(audio::SAMPLES_A_SECOND).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

impl Decodable for Clip {
    type Decoder = Playing;

    fn decoder(&self) -> Playing {
        Playing(audio::samples(self.0).into_iter())
    }
}

/// Every sound. Its samples are made as it is played, which is quick, and spares the start.
#[derive(Resource)]
pub struct Clips(Vec<(Sound, Handle<Clip>)>);

impl FromWorld for Clips {
    fn from_world(world: &mut World) -> Self {
        let mut clips = world.resource_mut::<Assets<Clip>>();
        let made = Sound::ALL.map(|sound| (sound, clips.add(Clip(sound))));
        Self(made.into())
    }
}

pub fn plugin(app: &mut App) {
    let play = play_sounds.run_if(resource_exists::<Clips>);
    app.add_audio_source::<Clip>()
        .add_systems(PostUpdate, play.in_set(FrameSet::Present));
}

fn play_sounds(
    mut sounds: MessageReader<PlaySound>,
    settings: Res<Settings>,
    clips: Res<Clips>,
    voices: Query<(), With<AudioPlayer<Clip>>>,
    mut commands: Commands,
) {
    let free_voices = if settings.muted {
        0
    } else {
        MOST_VOICES.saturating_sub(voices.count())
    };
    let volume = Volume::Linear((f32::from(settings.volume) / 100.0).powi(2));
    for PlaySound(wanted) in sounds.read().take(free_voices) {
        if let Some((_, clip)) = clips.0.iter().find(|(sound, _)| sound == wanted) {
            commands.spawn((
                AudioPlayer(clip.clone()),
                PlaybackSettings::DESPAWN.with_volume(volume),
            ));
        }
    }
    sounds.clear();
}
