//! The colours of the board.

use crate::model::{Look, Mode, RuleSet, Setup, Side, Supply};

/// sRGB with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

pub const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Colour([red, green, blue, 255])
}

impl Colour {
    pub fn alpha(self) -> u8 {
        self.0[3]
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        let alpha = f32::from(alpha) * opacity.clamp(0.0, 1.0);
        Self([red, green, blue, alpha as u8])
    }

    pub fn is_light(self) -> bool {
        let [red, green, blue, _] = self.0.map(u32::from);
        let luma = 3 * red + 6 * green + blue;
        luma > 1350
    }

    /// WCAG's ratio, from 1 for equal lightness to 21 for black and white.
    pub fn contrast(self, other: Self) -> f32 {
        let ratio = (self.luminance() + 0.05) / (other.luminance() + 0.05);
        ratio.max(ratio.recip())
    }

    fn luminance(self) -> f32 {
        let [red, green, blue, _] = self.0.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// The dark or the light print, whichever reads better on this colour.
    pub fn legible_ink(self) -> Self {
        if self.contrast(DARK_PRINT) > self.contrast(LIGHT_PRINT) {
            DARK_PRINT
        } else {
            LIGHT_PRINT
        }
    }

    /// This colour if a picture in it can be made out on `ground`, or else a legible ink.
    pub fn or_legible_on(self, ground: Self) -> Self {
        if self.contrast(ground) >= LEAST_PICTURE_CONTRAST {
            self
        } else {
            ground.legible_ink()
        }
    }

    /// The same hue at its lightest, which tints paper without greying it.
    pub fn brightened(self) -> Self {
        let [red, green, blue, alpha] = self.0;
        let peak = red.max(green).max(blue);
        // A very dark colour has no hue worth keeping, and is left alone.
        let gain = if peak > 100 {
            255.0 / f32::from(peak)
        } else {
            1.0
        };
        let [red, green, blue] =
            [red, green, blue].map(|channel| (f32::from(channel) * gain) as u8);
        Self([red, green, blue, alpha])
    }

    /// This colour with a share of another mixed in.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let own = f32::from(self.0[channel]) * (1.0 - share);
            let added = f32::from(other.0[channel]) * share;
            (own + added) as u8
        }))
    }
}

const LEAST_PICTURE_CONTRAST: f32 = 3.0;
const DARK_PRINT: Colour = rgb(0x1d1d14);
const LIGHT_PRINT: Colour = rgb(0xf6f4ea);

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
    match state {
        Supply::Supplied => GOOD,
        Supply::Extended => rgb(0xc79a12),
        Supply::Encircled => rgb(0xdd6a1a),
        Supply::Isolated => ATTACK,
    }
}

/// By default a side's counters differ from the other's in lightness as well as hue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SideColours {
    /// The background of a counter.
    pub card: Colour,
    /// The print on a counter.
    pub ink: Colour,
    /// The accent: behind a unit's symbol, and on whatever else the side holds.
    pub badge: Colour,
}

impl SideColours {
    /// With whatever colours a unit has of its own.
    pub(super) fn with(mut self, look: Look) -> Self {
        if let Some(card) = look.colour.map(opaque) {
            self.card = card;
            self.ink = card.legible_ink();
        }
        self.badge = look.accent.map_or(self.badge, opaque);
        self
    }
}

/// A side's colours: those that the scenario gives it, or else its rule set's.
pub fn livery(setup: &Setup, side: Side) -> SideColours {
    let (default_card, default_badge) = match (&setup.rules, side) {
        (RuleSet::Wego, Side::First) => (rgb(0xbcc886), rgb(0x3a6cb8)),
        (RuleSet::Wego, Side::Second) => (rgb(0x4f5662), rgb(0xbd3b35)),
        (RuleSet::Reactive(_), Side::First) => (rgb(0x284a86), rgb(0x3a6cb8)),
        (RuleSet::Reactive(_), Side::Second) => (rgb(0xc4bfb2), rgb(0xa8322c)),
    };
    let card = setup.sides[side].colour.map_or(default_card, opaque);
    let badge = setup.sides[side].accent.map_or(default_badge, opaque);
    let ink = if card.is_light() {
        DARK_PRINT
    } else {
        LIGHT_PRINT
    };
    SideColours { card, ink, badge }
}

pub(super) fn opaque([red, green, blue]: [u8; 3]) -> Colour {
    Colour([red, green, blue, 255])
}
