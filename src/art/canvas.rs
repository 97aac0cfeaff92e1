//! Painting with vector strokes on the CPU.

use std::ops::Range;

use tiny_skia::{
    FillRule, FilterQuality, LineCap, LineJoin, Mask, Paint, Path, Pixmap, PixmapPaint, PixmapRef,
    Stroke, Transform,
};

use super::{
    geometry::{Area, Point},
    palette::Colour,
    path::{PathBuilder, bounds_of, part_within},
    pixels::Pixel,
};

/// How many pixels beyond a shape its antialiasing may reach.
const SOFT_EDGE: f32 = 2.0;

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
    area: Area,
    stencil: Option<Mask>,
    /// The bounds of what has been filled, stroked or stamped since `take_painted_rows`.
    painted: Option<Area>,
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
            area,
            stencil: None,
            painted: None,
            scale,
        })
    }

    pub fn clear(&mut self, Colour([red, green, blue, alpha]): Colour) {
        self.pixmap
            .fill(tiny_skia::Color::from_rgba8(red, green, blue, alpha));
    }

    pub fn fill(&mut self, path: &Option<Path>, colour: Colour) {
        if let Some(path) = path {
            self.note_painted(bounds_of(path));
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
        let Some(path) = path else { return };
        let reach = self.area.grown(width / 2.0 + SOFT_EDGE / self.scale);
        if let Some(path) = &part_within(path, reach) {
            self.note_painted(bounds_of(path).grown(width / 2.0));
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
        self.note_painted(area);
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

    fn note_painted(&mut self, area: Area) {
        let earlier = self.painted.unwrap_or(area);
        self.painted = Some(Area {
            min: earlier.min.min(area.min),
            max: earlier.max.max(area.max),
        });
    }

    /// The parts of [`Self::pixels_mut`] that may have been painted since it was last asked.
    pub fn take_painted_rows(&mut self) -> impl Iterator<Item = Range<usize>> + use<> {
        let size = Point::new(self.pixmap.width() as f32, self.pixmap.height() as f32);
        let origin = Point::new(self.transform.tx, self.transform.ty);
        let in_pixels = |at: Point, margin: f32| {
            (at * self.scale + origin + margin)
                .clamp(Point::ZERO, size)
                .as_uvec2()
        };
        let [min, max] = match self.painted.take() {
            Some(area) => [
                in_pixels(area.min, -SOFT_EDGE),
                in_pixels(area.max, SOFT_EDGE + 1.0),
            ],
            None => Default::default(),
        };
        let width = self.pixmap.width();
        let offset = move |row: u32, column: u32| (row * width + column) as usize;
        (min.y..max.y).map(move |row| offset(row, min.x)..offset(row, max.x.max(min.x)))
    }

    /// Row by row.
    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        self.pixmap.data_mut().as_chunks_mut().0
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
