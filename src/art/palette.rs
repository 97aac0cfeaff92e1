//! The colours of the board.

use crate::model::{Mode, Setup, Side, Supply};

/// sRGB with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

pub const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Colour([red, green, blue, 255])
}

impl Colour {
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([
            red,
            green,
            blue,
            (f32::from(alpha) * opacity.clamp(0.0, 1.0)) as u8,
        ])
    }

    pub fn is_light(self) -> bool {
        let [red, green, blue, _] = self.0.map(u32::from);
        3 * red + 6 * green + blue > 1350
    }

    /// The same hue at its lightest, which tints paper without greying it.
    pub fn brightened(self) -> Self {
        let [red, green, blue, alpha] = self.0;
        let peak = red.max(green).max(blue);
        let gain = if peak > 100 {
            255.0 / f32::from(peak)
        } else {
            1.0
        };
        let [red, green, blue] =
            [red, green, blue].map(|channel| (f32::from(channel) * gain) as u8);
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

/// A side's colours. By default its counters differ from the other's in lightness as well as hue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Livery {
    pub card: Colour,
    pub ink: Colour,
    pub badge: Colour,
}

pub fn livery(setup: &Setup, side: Side) -> Livery {
    let (card, badge) = match (setup.rules.reactive(), side) {
        (None, Side::First) => (0xbcc886, 0x3a6cb8),
        (None, Side::Second) => (0x4f5662, 0xbd3b35),
        (Some(_), Side::First) => (0x284a86, 0x3a6cb8),
        (Some(_), Side::Second) => (0xc4bfb2, 0xa8322c),
    };
    let chosen = |choice: Option<[u8; 3]>, usual| {
        choice.map_or(rgb(usual), |[red, green, blue]| {
            Colour([red, green, blue, 255])
        })
    };
    let card = chosen(setup.sides[side].colour, card);
    Livery {
        card,
        ink: if card.is_light() {
            rgb(0x1d1d14)
        } else {
            rgb(0xf6f4ea)
        },
        badge: chosen(setup.sides[side].accent, badge),
    }
}
