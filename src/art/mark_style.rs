//! The sizes, colours and zoom limits of marks, for both of their renderers.
//!
//! The window draws marks with egui, in `app::board`. GIFs and map files are painted by the
//! `CpuRenderer`. Where the two differ, both values are here, named `window` and `cpu`.
//!
//! Zoom is the screen's points, or a picture's pixels, to a board unit.

use super::{
    COUNTER_PICTURE,
    geometry::Point,
    palette::{BLACK, Colour, INK, PAPER, WHITE, rgb},
    path::Text,
};
use crate::fonts;

/// Lines get no thinner than they are at this zoom.
const THINNEST_LINE_ZOOM: f32 = 0.5;

/// The width of a line, in points.
pub fn window_line_width(width: f32, zoom: f32) -> f32 {
    width * zoom.max(THINNEST_LINE_ZOOM)
}

/// The same width, in board units.
pub fn cpu_line_width(width: f32, zoom: f32) -> f32 {
    width * (THINNEST_LINE_ZOOM / zoom).max(1.0)
}

/// The dark edge of a counter whose card is of this colour.
pub fn counter_edge(card: Colour) -> Colour {
    card.mixed(BLACK, 0.7)
}

const FEWEST_COUNTER_PIXELS: u32 = 9;
const MOST_COUNTER_PIXELS: u32 = 600;

/// The side of the picture to paint for a counter that is shown `shown_pixels` wide. It goes up in
/// steps, so that zooming does not repaint every counter in every frame.
pub fn window_counter_pixels(shown_pixels: f32) -> u32 {
    const STEP: u32 = 3;
    let steps = (shown_pixels / STEP as f32).round() as u32;
    (steps * STEP).clamp(FEWEST_COUNTER_PIXELS, MOST_COUNTER_PIXELS)
}

/// The side of the picture to paint for a counter. It is larger than shown, since it is resampled.
pub fn cpu_counter_pixels(zoom: f32) -> u32 {
    const OVERSAMPLING: f32 = 1.5;
    let pixels = (COUNTER_PICTURE * zoom * OVERSAMPLING) as u32;
    pixels.clamp(FEWEST_COUNTER_PIXELS, MOST_COUNTER_PIXELS)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TagStyle {
    Major,
    Minor,
}

impl TagStyle {
    /// Minor tags would bury the counters from further off than this.
    const LEAST_MINOR_ZOOM: f32 = 0.5;

    pub fn new(is_minor: bool) -> Self {
        if is_minor { Self::Minor } else { Self::Major }
    }

    pub fn is_shown_at(self, zoom: f32) -> bool {
        match self {
            Self::Major => true,
            Self::Minor => zoom >= Self::LEAST_MINOR_ZOOM,
        }
    }

    /// The size of the letters in points or pixels, at any zoom.
    pub fn font_size(self) -> f32 {
        match self {
            Self::Major => 12.0,
            Self::Minor => 10.5,
        }
    }

    /// The size of the pill around a line of text, in points or pixels.
    pub fn pill(self, text: &str) -> Point {
        let width = Text::new(text, &fonts::STRONG, self.font_size()).width();
        match self {
            Self::Major => Point::new(width + 14.0, 19.0),
            Self::Minor => Point::new(width + 10.0, 15.0),
        }
    }
}

/// Of the line from a tag back to its place, in points or pixels.
pub const LEADER_WIDTH: f32 = 1.5;

/// The colour of a tag's text, which stays solid until its pill has faded by over a third.
pub fn tag_ink(pill: Colour) -> Colour {
    WHITE.faded(f32::from(pill.alpha()) / 160.0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameStyle {
    Town,
    City,
    Sea,
}

/// The pale rim that keeps a name legible over scenery.
pub const NAME_HALO: Colour = PAPER;
/// How far it reaches beyond the letters, in points or pixels.
pub const NAME_HALO_REACH: f32 = 1.7;

const SEA_INK: Colour = rgb(0x356280);

impl NameStyle {
    /// In points or pixels.
    pub const SMALLEST: f32 = 12.0;

    /// The size of the letters at zoom 1.
    pub fn size(self) -> f32 {
        match self {
            Self::Town => 17.0,
            Self::City => 20.0,
            Self::Sea => 23.0,
        }
    }

    /// The size of the letters in whole points or pixels. It has a floor, and grows slowly close up.
    pub fn size_at(self, zoom: f32) -> f32 {
        let magnified = if zoom > 1.0 { zoom.powf(0.75) } else { zoom };
        (self.size() * magnified).max(Self::SMALLEST + 1.0).round()
    }

    /// Roughly what a name covers, if its letters are of this size.
    pub fn extent(self, name: &str, size: f32) -> Point {
        let letter_width = match self {
            Self::Town | Self::City => 0.44,
            Self::Sea => 0.55,
        };
        Point::new(letter_width * name.chars().count() as f32, 0.8) * size
    }

    pub fn is_italic(self) -> bool {
        self == Self::Sea
    }

    pub fn has_halo(self) -> bool {
        self != Self::Sea
    }

    pub fn ink(self) -> Colour {
        match self {
            Self::Town | Self::City => BLACK.mixed(INK, 0.5),
            Self::Sea => SEA_INK,
        }
    }

    /// The middle of a name whose letters are of another `size` than this style's.
    pub fn middle(self, at: Point, pivot: Point, size: f32) -> Point {
        pivot + (at - pivot) * size / self.size()
    }
}
