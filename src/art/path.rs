//! Vector paths for a canvas, made of lines, simple shapes and text.

use std::borrow::Cow;

use tiny_skia::{Path, PathSegment};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::geometry::{Area, Point};
use crate::fonts::FontFile;

/// Collects shapes, to be painted in one go.
#[derive(Default)]
pub struct PathBuilder(tiny_skia::PathBuilder);

impl PathBuilder {
    pub fn line(&mut self, points: &[Point]) -> &mut Self {
        if let [first, rest @ ..] = points {
            self.0.move_to(first.x, first.y);
            for point in rest {
                self.0.line_to(point.x, point.y);
            }
        }
        self
    }

    pub fn polygon(&mut self, points: &[Point]) -> &mut Self {
        self.line(points);
        self.0.close();
        self
    }

    pub fn disc(&mut self, centre: Point, radius: f32) -> &mut Self {
        self.0.push_circle(centre.x, centre.y, radius);
        self
    }

    pub fn rounded_rect(&mut self, area: Area, radius: f32) -> &mut Self {
        let min = area.min + radius;
        let max = area.max - radius;
        let arc_centres = [max, Point::new(min.x, max.y), min, Point::new(max.x, min.y)];
        let mut points = Vec::with_capacity(4 * 7);
        for (quarter, centre) in arc_centres.into_iter().enumerate() {
            for step in 0..7 {
                let degrees = quarter as f32 * 90.0 + step as f32 * 15.0;
                points.push(centre + Point::from_angle(degrees.to_radians()) * radius);
            }
        }
        self.polygon(&points)
    }

    /// Adds the outlines of a text's letters, centred on the middle of its baseline.
    pub fn text(&mut self, text: Text, middle: Point) -> &mut Self {
        let Ok(face) = Face::parse(text.font.bytes, 0) else {
            return self;
        };
        let glyphs: Vec<GlyphId> = text
            .string
            .chars()
            .map(|letter| face.glyph_index(letter).unwrap_or_default())
            .collect();
        let width: f32 = glyphs.iter().map(|&glyph| advance(&face, glyph)).sum();
        let y_scale = text.size / f32::from(face.units_per_em());
        let x_scale = match text.greatest_width {
            Some(room) => y_scale.min(room / width.max(1.0)),
            None => y_scale,
        };
        let along = text.heading * x_scale;
        let mut outliner = GlyphOutliner {
            path: &mut self.0,
            origin: middle - along * width / 2.0,
            along,
            up: -text.heading.perp() * y_scale,
        };
        for glyph in glyphs {
            face.outline_glyph(glyph, &mut outliner);
            outliner.origin += along * advance(&face, glyph);
        }
        self
    }

    /// Takes the path, which is `None` if nothing was added.
    pub fn finish(&mut self) -> Option<Path> {
        std::mem::take(&mut self.0).finish()
    }
}

/// One line of text, and how it is set.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    string: &'a str,
    font: &'a FontFile,
    size: f32,
    greatest_width: Option<f32>,
    heading: Point,
}

impl<'a> Text<'a> {
    pub fn new(string: &'a str, font: &'a FontFile, size: f32) -> Self {
        Self {
            string,
            font,
            size,
            greatest_width: None,
            heading: Point::X,
        }
    }

    /// Narrows the letters if the text would be wider than this.
    pub fn squeezed_to(self, width: f32) -> Self {
        Self {
            greatest_width: Some(width),
            ..self
        }
    }

    pub fn running_up(self) -> Self {
        self.heading(Point::NEG_Y)
    }

    pub fn heading(self, heading: Point) -> Self {
        Self { heading, ..self }
    }

    /// Before any squeezing.
    pub fn width(self) -> f32 {
        let Ok(face) = Face::parse(self.font.bytes, 0) else {
            return 0.0;
        };
        let glyphs = self.string.chars().map(|letter| face.glyph_index(letter));
        let width: f32 = glyphs
            .map(|glyph| advance(&face, glyph.unwrap_or_default()))
            .sum();
        width * self.size / f32::from(face.units_per_em())
    }

    /// The outlines of its letters, centred on the middle of its baseline.
    pub fn path_at(self, middle: Point) -> Option<Path> {
        PathBuilder::default().text(self, middle).finish()
    }
}

/// From a glyph to the next, in the font's units.
fn advance(face: &Face, glyph: GlyphId) -> f32 {
    f32::from(face.glyph_hor_advance(glyph).unwrap_or_default())
}

/// Adds a glyph's outline to a path, turning the font's units into the board's.
struct GlyphOutliner<'a> {
    path: &'a mut tiny_skia::PathBuilder,
    origin: Point,
    along: Point,
    up: Point,
}

impl GlyphOutliner<'_> {
    fn place(&self, x: f32, y: f32) -> Point {
        self.origin + self.along * x + self.up * y
    }
}

impl OutlineBuilder for GlyphOutliner<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let via = self.place(x1, y1);
        let to = self.place(x, y);
        self.path.quad_to(via.x, via.y, to.x, to.y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let first = self.place(x1, y1);
        let second = self.place(x2, y2);
        let to = self.place(x, y);
        self.path
            .cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

pub fn bounds_of(path: &Path) -> Area {
    let bounds = path.bounds();
    Area {
        min: Point::new(bounds.left(), bounds.top()),
        max: Point::new(bounds.right(), bounds.bottom()),
    }
}

/// A path without the segments that lie clear of an area, or `None` if they all do. A tile would
/// otherwise work out the outline of every road on the map. It is for strokes with round ends.
pub fn part_within(path: &Path, area: Area) -> Option<Cow<'_, Path>> {
    let bounds = bounds_of(path);
    if area.contains(bounds.min) && area.contains(bounds.max) {
        return Some(Cow::Borrowed(path));
    }
    let mut part = tiny_skia::PathBuilder::new();
    let mut segments = path.segments();
    segments.set_auto_close(true);
    let mut from = tiny_skia::Point::zero();
    let mut is_joined = false;
    for segment in segments {
        let points = match segment {
            PathSegment::MoveTo(to) => {
                from = to;
                is_joined = false;
                continue;
            }
            PathSegment::Close => continue,
            PathSegment::LineTo(to) => [from, to, to, to],
            PathSegment::QuadTo(bend, to) => [from, bend, bend, to],
            PathSegment::CubicTo(first, second, to) => [from, first, second, to],
        };
        let is_near = may_touch(points.map(|point| Point::new(point.x, point.y)), area);
        if is_near && !is_joined {
            part.move_to(from.x, from.y);
        }
        let [_, first, second, to] = points;
        match segment {
            _ if !is_near => {}
            PathSegment::QuadTo(..) => part.quad_to(first.x, first.y, to.x, to.y),
            PathSegment::CubicTo(..) => {
                part.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y)
            }
            _ => part.line_to(to.x, to.y),
        }
        from = to;
        is_joined = is_near;
    }
    part.finish().map(Cow::Owned)
}

/// A curve keeps within the box around its control points.
fn may_touch(points: [Point; 4], area: Area) -> bool {
    let min = points.into_iter().fold(Point::INFINITY, Point::min);
    let max = points.into_iter().fold(Point::NEG_INFINITY, Point::max);
    min.cmple(area.max).all() && max.cmpge(area.min).all()
}
