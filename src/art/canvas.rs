//! Painting with vector strokes on the CPU.

use tiny_skia::{
    FillRule, FilterQuality, LineCap, LineJoin, Mask, Paint, Path, Pixmap, PixmapPaint, PixmapRef,
    Stroke, Transform,
};

use super::{
    geometry::{Area, Point},
    palette::Colour,
    path::PathBuilder,
};

/// RGBA pixels with premultiplied alpha.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
}

/// A picture being painted, in board units. Paths come as options, because an empty one is `None`.
#[derive(Clone)]
pub struct Canvas {
    pixmap: Pixmap,
    transform: Transform,
    stencil: Option<Mask>,
    /// Pixels to a board unit.
    pub scale: f32,
}

impl Canvas {
    /// A clear canvas that shows an area of the board, or `None` if that is less than a pixel.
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
                &solid_paint(colour),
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
                &solid_paint(colour),
                &stroke,
                self.transform,
                self.stencil.as_ref(),
            );
        }
    }

    pub fn fill_polygon(&mut self, points: &[Point], colour: Colour) {
        self.fill(&PathBuilder::default().polygon(points).finish(), colour);
    }

    pub fn fill_disc(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.fill(
            &PathBuilder::default().disc(centre, radius).finish(),
            colour,
        );
    }

    pub fn fill_rounded_rect(&mut self, area: Area, radius: f32, colour: Colour) {
        let path = PathBuilder::default().rounded_rect(area, radius).finish();
        self.fill(&path, colour);
    }

    pub fn stroke_line(&mut self, points: &[Point], width: f32, colour: Colour) {
        self.stroke(&PathBuilder::default().line(points).finish(), width, colour);
    }

    pub fn stroke_polygon(&mut self, points: &[Point], width: f32, colour: Colour) {
        let path = PathBuilder::default().polygon(points).finish();
        self.stroke(&path, width, colour);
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
        let Some(path) = path else {
            return;
        };
        let Some(mut stencil) = Mask::new(self.pixmap.width(), self.pixmap.height()) else {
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

fn solid_paint(Colour([red, green, blue, alpha]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
