//! The colours of the board.

use crate::model::{Mode, Side, Supply};

/// sRGB with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

pub const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Colour([red, green, blue, 255])
}

impl Colour {
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity.clamp(0.0, 1.0)) as u8])
    }

    /// The same hue at its lightest, which tints paper without greying it.
    pub fn brightened(self) -> Self {
        let [red, green, blue, alpha] = self.0;
        let peak = red.max(green).max(blue);
        let gain = if peak > 100 { 255.0 / f32::from(peak) } else { 1.0 };
        let [red, green, blue] = [red, green, blue].map(|channel| (f32::from(channel) * gain) as u8);
        Self([red, green, blue, alpha])
    }

    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            (f32::from(self.0[channel]) * (1.0 - share) + f32::from(other.0[channel]) * share) as u8
        }))
    }
}

pub const WHITE: Colour = rgb(0xffffff);
pub const BLACK: Colour = rgb(0x000000);
pub const PAPER: Colour = rgb(0xf0e9cf);
pub const INK: Colour = rgb(0x2b2620);
pub const TAG: Colour = rgb(0x1f252c);
pub const GOLD: Colour = rgb(0xffc23d);
pub const MOVE: Colour = rgb(0x3467b4);
pub const MARCH: Colour = rgb(0xe08420);
pub const ATTACK: Colour = rgb(0xc9372f);
pub const FIRE: Colour = rgb(0x7e3fb0);
pub const WORK: Colour = rgb(0x17796f);
pub const AIR: Colour = rgb(0x2b87b8);
pub const GOOD: Colour = rgb(0x3d8f4c);
pub const GREY: Colour = rgb(0x626a75);

pub fn of_mode(mode: Mode) -> Colour {
    match mode {
        Mode::Normal => MOVE,
        Mode::Road => MARCH,
        Mode::Attack => ATTACK,
    }
}

pub fn of_supply(state: Supply) -> Colour {
    [GOOD, rgb(0xc79a12), rgb(0xdd6a1a), ATTACK][state as usize]
}

/// A side's counters differ from the other's in lightness as well as hue.
#[derive(Clone, Copy)]
pub struct Livery {
    pub card: Colour,
    pub ink: Colour,
    pub badge: Colour,
}

pub fn livery(side: Side) -> Livery {
    match side {
        Side::First => Livery { card: rgb(0xbcc886), ink: rgb(0x191d10), badge: rgb(0x3a6cb8) },
        Side::Second => Livery { card: rgb(0x4f5662), ink: rgb(0xf6f6f2), badge: rgb(0xbd3b35) },
    }
}
