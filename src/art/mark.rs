//! Marks: the few shapes that everything on the board is made of, in board units and back to front.

use std::collections::BTreeSet;

use super::{
    Face,
    geometry::{Area, Point, borders, corners, dashes, flowing, length, stretch},
    palette::{Colour, WHITE},
};
use crate::model::Hex;

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Line {
        points: Vec<Point>,
        width: f32,
        colour: Colour,
        closed: bool,
    },
    /// A polygon whose middle sees all its corners. It has hard edges, so that neighbours meet without a seam.
    Fill { points: Vec<Point>, colour: Colour },
    Disc {
        at: Point,
        radius: f32,
        colour: Colour,
    },
    /// A disc that fades out towards its rim.
    Glow {
        at: Point,
        radius: f32,
        colour: Colour,
    },
    Counter {
        at: Point,
        face: Face,
        scale: f32,
        opacity: f32,
    },
    /// Text on a pill, of one size at any zoom. A minor one is left out when the map is far off.
    Tag {
        at: Point,
        text: String,
        colour: Colour,
        minor: bool,
    },
    Name {
        at: Point,
        /// Its nearest point to its place, which stays put when it is drawn larger to be read from far off.
        pivot: Point,
        text: String,
        style: NameStyle,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameStyle {
    Town,
    City,
    Sea,
}

impl NameStyle {
    pub fn size(self) -> f32 {
        [17.0, 20.0, 23.0][self as usize]
    }

    /// The middle of a name whose letters are of another `size` than this style's.
    pub fn middle(self, at: Point, pivot: Point, size: f32) -> Point {
        pivot + (at - pivot) * size / self.size()
    }
}

/// The names that have been drawn. From far off they would run into each other, and then the first keeps its place.
#[derive(Default)]
pub struct Lettering(Vec<Area>);

impl Lettering {
    /// `size` is that of the letters, in board units.
    pub fn admits(&mut self, at: Point, text: &str, size: f32) -> bool {
        let label = Area::around(
            at,
            Point::new(0.46 * text.chars().count() as f32, 0.9) * size,
        );
        let is_clear = self.0.iter().all(|other| other.overlap(label) == 0.0);
        self.0.extend(is_clear.then_some(label));
        is_clear
    }
}

#[derive(Clone, Copy)]
pub struct ArrowStyle {
    pub colour: Colour,
    pub width: f32,
    /// The length of a dash and of a gap.
    pub dash: Option<(f32, f32)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks(pub Vec<Mark>);

impl Marks {
    pub fn push(&mut self, mark: Mark) {
        self.0.push(mark);
    }

    pub fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    pub fn line(&mut self, points: Vec<Point>, width: f32, colour: Colour) {
        self.push(Mark::Line {
            points,
            width,
            colour,
            closed: false,
        });
    }

    pub fn outline(&mut self, points: Vec<Point>, width: f32, colour: Colour) {
        self.push(Mark::Line {
            points,
            width,
            colour,
            closed: true,
        });
    }

    pub fn polygon(&mut self, points: Vec<Point>, fill: Colour, edge_width: f32, edge: Colour) {
        self.push(Mark::Fill {
            points: points.clone(),
            colour: fill,
        });
        self.outline(points, edge_width, edge);
    }

    pub fn disc(&mut self, at: Point, radius: f32, colour: Colour) {
        self.push(Mark::Disc { at, radius, colour });
    }

    pub fn tag(&mut self, at: Point, text: impl Into<String>, colour: Colour) {
        self.push(Mark::Tag {
            at,
            text: text.into(),
            colour,
            minor: false,
        });
    }

    pub fn minor_tag(&mut self, at: Point, text: impl Into<String>, colour: Colour) {
        self.push(Mark::Tag {
            at,
            text: text.into(),
            colour,
            minor: true,
        });
    }

    pub fn dashed(&mut self, points: &[Point], width: f32, colour: Colour, dash: (f32, f32)) {
        dashes(points, dash)
            .into_iter()
            .for_each(|dash| self.line(dash, width, colour));
    }

    /// Tints a set of hexes, and draws its border.
    pub fn region(&mut self, hexes: impl IntoIterator<Item = Hex>, colour: Colour, tint: f32) {
        let hexes: BTreeSet<Hex> = hexes.into_iter().collect();
        if tint > 0.0 {
            self.0.extend(hexes.iter().map(|&hex| Mark::Fill {
                points: corners(hex),
                colour: colour.brightened().faded(tint),
            }));
        }
        for border in borders(hexes.iter().copied(), |hex| hexes.contains(&hex)) {
            self.outline(border, 2.0, colour.faded(0.85));
        }
    }

    /// An arrow that curves through some points, less a length at its start and one at its end.
    pub fn arrow(
        &mut self,
        through: Vec<Point>,
        (start, end): (f32, f32),
        ArrowStyle {
            colour,
            width,
            dash,
        }: ArrowStyle,
    ) {
        let curve = flowing(through);
        let (total, head) = (length(&curve) - end, 7.0 + width * 1.7);
        let neck = stretch(&curve, (total - head).max(0.0), total);
        let (Some(&base), Some(&tip)) = (neck.first(), neck.last()) else {
            return;
        };
        let (shaft, casing) = (
            stretch(&curve, start, total - head + 1.0),
            WHITE.faded(0.4 * f32::from(colour.0[3]) / 255.0),
        );
        self.line(shaft.clone(), width + 2.4, casing);
        let wing = (tip - base).normalize_or_zero().perp() * head * 0.56;
        self.polygon(vec![tip, base + wing, base - wing], colour, 1.2, casing);
        match dash {
            Some(dash) => self.dashed(&shaft, width, colour, dash),
            None => self.line(shaft, width, colour),
        }
    }
}

/// A star with `points` tips, the first at the top.
pub fn star(at: Point, points: usize, outer: f32, inner: f32) -> Vec<Point> {
    let corner = |index: usize| {
        let radius = if index.is_multiple_of(2) {
            outer
        } else {
            inner
        };
        at + Point::from_angle(index as f32 * std::f32::consts::PI / points as f32)
            .rotate(Point::NEG_Y)
            * radius
    };
    (0..points * 2).map(corner).collect()
}
