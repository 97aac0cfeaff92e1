//! Painting with vector strokes on the CPU.

use tiny_skia::{
    FillRule, FilterQuality, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, Pixmap,
    PixmapPaint, PixmapRef, Stroke, Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use super::{
    geometry::{Area, Point},
    palette::Colour,
};
use crate::fonts::FontFile;

/// RGBA pixels with premultiplied alpha.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
}

#[derive(Clone)]
pub struct Canvas {
    pixmap: Pixmap,
    transform: Transform,
    stencil: Option<Mask>,
    /// Pixels to a board unit.
    pub scale: f32,
}

/// Lines or polygons, to be painted in one go.
#[derive(Default)]
pub struct Figure(PathBuilder);

impl Figure {
    pub fn line(&mut self, points: &[Point]) -> &mut Self {
        for (index, point) in points.iter().enumerate() {
            if index == 0 {
                self.0.move_to(point.x, point.y)
            } else {
                self.0.line_to(point.x, point.y)
            }
        }
        self
    }

    pub fn polygon(&mut self, points: &[Point]) -> &mut Self {
        self.line(points).0.close();
        self
    }

    pub fn disc(&mut self, centre: Point, radius: f32) -> &mut Self {
        self.0.push_circle(centre.x, centre.y, radius);
        self
    }

    /// A rectangle with rounded corners.
    pub fn card(&mut self, area: Area, radius: f32) -> &mut Self {
        let Area { min, max } = area.grown(-radius);
        let centres = [max, Point::new(min.x, max.y), min, Point::new(max.x, min.y)];
        let arcs = centres
            .into_iter()
            .enumerate()
            .flat_map(|(quarter, centre)| {
                (0..=6).map(move |step| {
                    centre
                        + Point::from_angle(
                            (quarter as f32 * 90.0 + step as f32 * 15.0).to_radians(),
                        ) * radius
                })
            });
        self.polygon(&arcs.collect::<Vec<_>>())
    }

    /// Text centred on the middle of its baseline, squeezed if it is wider than `room`, and running along `heading`.
    pub fn text(
        &mut self,
        text: &str,
        font: &FontFile,
        size: f32,
        room: f32,
        middle: Point,
        heading: Point,
    ) -> &mut Self {
        let Ok(face) = Face::parse(font.bytes, 0) else {
            return self;
        };
        let glyphs: Vec<_> = text
            .chars()
            .map(|letter| face.glyph_index(letter).unwrap_or_default())
            .collect();
        let advance = |glyph| f32::from(face.glyph_hor_advance(glyph).unwrap_or_default());
        let (width, up) = (
            glyphs.iter().map(|&glyph| advance(glyph)).sum::<f32>(),
            size / f32::from(face.units_per_em()),
        );
        let along = heading * up.min(room / width.max(1.0));
        let mut pen = Pen {
            path: &mut self.0,
            origin: middle - along * width / 2.0,
            along,
            up: -heading.perp() * up,
        };
        for glyph in glyphs {
            face.outline_glyph(glyph, &mut pen);
            pen.origin += along * advance(glyph);
        }
        self
    }

    pub fn finish(&mut self) -> Option<Path> {
        std::mem::take(&mut self.0).finish()
    }
}

struct Pen<'a> {
    path: &'a mut PathBuilder,
    origin: Point,
    along: Point,
    up: Point,
}

impl Pen<'_> {
    fn place(&self, x: f32, y: f32) -> Point {
        self.origin + self.along * x + self.up * y
    }
}

impl OutlineBuilder for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (via, to) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(via.x, via.y, to.x, to.y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, to) = (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path
            .cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

impl Canvas {
    /// A clear canvas that shows an area of the board, or `None` if that would be less than a pixel.
    pub fn new(area: Area, scale: f32) -> Option<Self> {
        let size = (area.size() * scale).round();
        let transform =
            Transform::from_translate(-area.min.x, -area.min.y).post_scale(scale, scale);
        Some(Self {
            pixmap: Pixmap::new(size.x as u32, size.y as u32)?,
            transform,
            stencil: None,
            scale,
        })
    }

    pub fn clear(&mut self, Colour([red, green, blue, alpha]): Colour) {
        self.pixmap
            .fill(tiny_skia::Color::from_rgba8(red, green, blue, alpha));
    }

    pub fn fill(&mut self, path: &Option<Path>, colour: Colour) {
        if let Some(path) = path {
            self.pixmap.fill_path(
                path,
                &paint(colour),
                FillRule::Winding,
                self.transform,
                self.stencil.as_ref(),
            );
        }
    }

    pub fn stroke(&mut self, path: &Option<Path>, width: f32, colour: Colour) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path {
            self.pixmap.stroke_path(
                path,
                &paint(colour),
                &stroke,
                self.transform,
                self.stencil.as_ref(),
            );
        }
    }

    /// Lays a picture over an area of the board.
    pub fn stamp(&mut self, picture: &Picture, area: Area, opacity: f32) {
        let Some(pixels) = PixmapRef::from_bytes(&picture.pixels, picture.width, picture.height)
        else {
            return;
        };
        let stretch = area.size() / Point::new(picture.width as f32, picture.height as f32);
        let placed = Transform::from_row(stretch.x, 0.0, 0.0, stretch.y, area.min.x, area.min.y)
            .post_concat(self.transform);
        let paint = PixmapPaint {
            opacity,
            quality: FilterQuality::Bilinear,
            ..PixmapPaint::default()
        };
        self.pixmap.draw_pixmap(0, 0, pixels, &paint, placed, None);
    }

    /// Starts from a picture of the canvas's own size.
    pub fn copy(&mut self, picture: &Picture) {
        if picture.pixels.len() == self.pixmap.data().len() {
            self.pixmap.data_mut().copy_from_slice(&picture.pixels);
        }
    }

    /// Paints only inside a shape.
    pub fn within(&mut self, path: &Option<Path>, paint: impl FnOnce(&mut Self)) {
        let Some((path, mut stencil)) = path
            .as_ref()
            .zip(Mask::new(self.pixmap.width(), self.pixmap.height()))
        else {
            return;
        };
        stencil.fill_path(path, FillRule::Winding, true, self.transform);
        self.stencil = Some(stencil);
        paint(self);
        self.stencil = None;
    }

    pub fn finish(self) -> Picture {
        Picture {
            width: self.pixmap.width(),
            height: self.pixmap.height(),
            pixels: self.pixmap.take(),
        }
    }
}

fn paint(Colour([red, green, blue, alpha]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
