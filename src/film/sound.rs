//! The film's sounds, made from noise and sine waves.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    knowledge::{News, Report},
    model::{BattleKind, Change, Feature, MissionKind, Role, reactive::ReactiveEvent},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Rifles,
    Shells,
    Aircraft,
    Blast,
    Contact,
    Objective,
}

impl Sound {
    pub const SAMPLES_A_SECOND: u32 = 22_050;

    pub fn of(report: &Report) -> Option<Self> {
        Some(match report {
            Report::Battle(battle)
                if battle.kind == BattleKind::AntiAir
                    || battle
                        .breakdown
                        .attack
                        .iter()
                        .all(|line| line.role == Role::Aircraft) =>
            {
                Self::Aircraft
            }
            Report::Battle(battle) if battle.kind.is_on_the_ground() => Self::Rifles,
            Report::Reactive(ReactiveEvent::Fought(combat)) if !combat.attack.is_bombardment() => {
                Self::Rifles
            }
            Report::Battle(_)
            | Report::Fired { .. }
            | Report::Reactive(ReactiveEvent::Fought(_)) => Self::Shells,
            Report::Mission(mission) if mission.kind != MissionKind::Raid => Self::Aircraft,
            Report::Unit(_, Change::Dropped { .. }) => Self::Aircraft,
            Report::Feature {
                feature: Feature::Bridge(_) | Feature::Fort(..) | Feature::Depot(..),
                stands: false,
            } => Self::Blast,
            Report::Contact(_, _, News::Sighted) => Self::Contact,
            Report::Objective { .. } => Self::Objective,
            _ => return None,
        })
    }

    /// One channel, from −1 to 1.
    #[cfg_attr(not(feature = "sound"), allow(dead_code))]
    pub fn samples(self) -> Vec<f32> {
        let (mut lot, mut hiss, mut rumble) =
            (Xoshiro256PlusPlus::seed_from_u64(self as u64), 0.0, 0.0);
        let shots: Vec<f32> = (0..16).map(|_| lot.random_range(0.3..1.6)).collect();
        let seconds = if matches!(self, Self::Contact | Self::Objective) {
            1.0
        } else {
            2.2
        };
        let sample = |index: u32| {
            let time = index as f32 / Self::SAMPLES_A_SECOND as f32;
            let fading = |start: f32, rate: f32| {
                if time < start {
                    0.0
                } else {
                    ((start - time) * rate).exp()
                }
            };
            let tone = |pitch: f32| (time * pitch * TAU).sin();
            let noise: f32 = lot.random_range(-1.0..1.0);
            (hiss, rumble) = (
                hiss + (noise - hiss) * 0.4,
                rumble + (noise - rumble) * 0.03,
            );
            let level: f32 = match self {
                Self::Rifles => {
                    0.6 * hiss * shots.iter().map(|&shot| fading(shot, 38.0)).sum::<f32>()
                        + 2.0 * rumble * fading(0.8, 4.0)
                }
                Self::Shells => {
                    4.0 * rumble * (0.4 * fading(0.0, 7.0) + fading(0.75, 5.0) + fading(0.95, 4.0))
                }
                Self::Aircraft => {
                    let pitch = 96.0 - 7.0 * time;
                    0.22 * (tone(pitch)
                        + 0.6 * tone(2.0 * pitch)
                        + 0.4 * tone(3.05 * pitch)
                        + 4.0 * rumble)
                        * (time / seconds * TAU / 2.0).sin().powi(2)
                }
                Self::Blast => (5.0 * rumble + 0.3 * tone(48.0)) * fading(0.0, 2.5),
                Self::Contact => 0.12 * tone(880.0) * fading(0.0, 16.0),
                Self::Objective => {
                    0.16 * (tone(392.0) * fading(0.0, 6.0)
                        + tone(523.3) * fading(0.14, 6.0)
                        + tone(659.3) * fading(0.28, 5.0))
                }
            };
            level.tanh() * ((seconds - time) * 8.0).min(1.0)
        };
        (0..(seconds * Self::SAMPLES_A_SECOND as f32) as u32)
            .map(sample)
            .collect()
    }
}
