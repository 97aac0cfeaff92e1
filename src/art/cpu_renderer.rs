//! Prints the board to pixels with no window, as the window would draw it.

use std::{collections::HashMap, sync::Arc};

use super::{
    COUNTER_PICTURE, FOG_SHADE, Face, Fog, Lettering, MapArt, Mark, Marks, NameStyle, Picture,
    Veil,
    canvas::{Canvas, Figure},
    geometry::{Area, Point},
    gloom,
    palette::{Colour, INK, PAPER, TAG, WHITE, rgb},
};
use crate::{fonts, model::Setup};

/// Minor tags would bury the counters from further off than this.
pub const MINOR_TAG_ZOOM: f32 = 0.5;

pub struct CpuRenderer {
    setup: Arc<Setup>,
    area: Area,
    scale: f32,
    map: Picture,
    counters: HashMap<Face, Picture>,
    veil: Option<Veil>,
    /// The map under the last fog, which often stays the same from one frame to the next.
    veiled: Option<(Fog, Picture)>,
}

impl CpuRenderer {
    /// For pictures of an area of the board whose longer side is `pixels`.
    pub fn new(setup: &Arc<Setup>, area: Area, pixels: u32) -> Self {
        let scale = pixels as f32 / area.size().max_element();
        let map = MapArt::new(setup.clone()).paint(area, scale);
        Self {
            setup: setup.clone(),
            area,
            scale,
            map,
            counters: HashMap::new(),
            veil: None,
            veiled: None,
        }
    }

    /// A turn gives the picture that turn's light. The caption goes in its top left corner.
    pub fn print(
        &mut self,
        marks: &Marks,
        fog: Option<Fog>,
        turn: Option<u16>,
        caption: &str,
    ) -> Picture {
        let Some(mut canvas) = Canvas::new(self.area, self.scale) else {
            return Picture::default();
        };
        match fog {
            Some(fog) => self.lay_fog(&mut canvas, fog),
            None => canvas.copy(&self.map),
        }
        if let Some(tint) = turn.and_then(|turn| gloom(&self.setup.calendar, turn)) {
            canvas.fill(
                &Figure::default().card(self.area.grown(9.0), 1.0).finish(),
                tint,
            );
        }
        let mut lettering = Lettering::default();
        marks
            .0
            .iter()
            .for_each(|mark| self.paint(&mut canvas, &mut lettering, mark));
        if !caption.is_empty() {
            self.tag(&mut canvas, self.area.min, caption, 15.0, TAG);
        }
        canvas.finish()
    }

    fn lay_fog(&mut self, canvas: &mut Canvas, fog: Fog) {
        if let Some((_, picture)) = self.veiled.as_ref().filter(|(shown, _)| *shown == fog) {
            return canvas.copy(picture);
        }
        let sheet = Area::of_map(&self.setup.map);
        let premultiplied = |level: u8| {
            FOG_SHADE
                .0
                .map(|channel| (u16::from(channel) * u16::from(level) / 255) as u8)
        };
        let veil = self
            .veil
            .get_or_insert_with(|| Veil::new(sheet, &fog))
            .picture(&fog, premultiplied);
        canvas.copy(&self.map);
        canvas.stamp(&veil, sheet, 0.2);
        self.veiled = Some((fog, canvas.clone().finish()));
    }

    fn paint(&mut self, canvas: &mut Canvas, lettering: &mut Lettering, mark: &Mark) {
        let mut figure = Figure::default();
        match mark {
            Mark::Line {
                points,
                width,
                colour,
                closed,
            } if points.len() > 1 => {
                let line = if *closed {
                    figure.polygon(points)
                } else {
                    figure.line(points)
                }
                .finish();
                canvas.stroke(&line, width * (0.5 / self.scale).max(1.0), *colour);
            }
            Mark::Fill { points, colour } => canvas.fill(&figure.polygon(points).finish(), *colour),
            Mark::Disc { at, radius, colour } => {
                canvas.fill(&figure.disc(*at, *radius).finish(), *colour)
            }
            Mark::Glow { at, radius, colour } => {
                for ring in 1..=8 {
                    canvas.fill(
                        &figure.disc(*at, radius * ring as f32 / 8.0).finish(),
                        colour.faded(0.13),
                    );
                }
            }
            Mark::Counter {
                at,
                face,
                scale,
                opacity,
            } => {
                let pixels = (COUNTER_PICTURE * self.scale * 1.5).clamp(9.0, 600.0) as u32;
                let picture = self
                    .counters
                    .entry(face.clone())
                    .or_insert_with(|| face.paint(pixels));
                canvas.stamp(
                    picture,
                    Area::around(*at, Point::splat(COUNTER_PICTURE * scale)),
                    *opacity,
                );
            }
            Mark::Tag {
                at,
                text,
                colour,
                minor,
            } if self.area.grown(60.0).contains(*at)
                && (!minor || self.scale >= MINOR_TAG_ZOOM) =>
            {
                self.tag(canvas, *at, text, if *minor { 10.5 } else { 12.0 }, *colour);
            }
            Mark::Name {
                at,
                pivot,
                text,
                style,
            } => {
                let size = style.size().max(13.0 / self.scale);
                let at = style.middle(*at, *pivot, size);
                if !lettering.admits(at, text, size) {
                    return;
                }
                let (font, ink) = if *style == NameStyle::Sea {
                    (&fonts::ITALIC, rgb(0x356280))
                } else {
                    (&fonts::SERIF, INK)
                };
                let letters = figure
                    .text(
                        text,
                        font,
                        size,
                        f32::MAX,
                        at + Point::Y * size * 0.28,
                        Point::X,
                    )
                    .finish();
                if *style != NameStyle::Sea {
                    canvas.stroke(&letters, 3.4 / self.scale, PAPER);
                }
                canvas.fill(&letters, ink);
                canvas.stroke(&letters, 0.3 / self.scale, ink);
            }
            Mark::Line { .. } | Mark::Tag { .. } => {}
        }
    }

    /// `size` is in pixels. The tag is moved as far as it must be to lie inside the picture.
    fn tag(&self, canvas: &mut Canvas, at: Point, text: &str, size: f32, fill: Colour) {
        let (size, mut figure) = (size / self.scale, Figure::default());
        let letters = |figure: &mut Figure, at: Point| {
            figure
                .text(
                    text,
                    &fonts::STRONG,
                    size,
                    f32::MAX,
                    at + Point::Y * size * 0.36,
                    Point::X,
                )
                .finish()
        };
        let pill = Point::new(
            letters(&mut figure, at).map_or(0.0, |path| path.bounds().width()) + size * 1.2,
            size * 1.65,
        );
        let room = self.area.grown(-size / 3.0);
        let at = at.min(room.max - pill / 2.0).max(room.min + pill / 2.0);
        canvas.fill(
            &figure.card(Area::around(at, pill), pill.y / 2.0).finish(),
            fill,
        );
        canvas.fill(
            &letters(&mut figure, at),
            WHITE.faded(f32::from(fill.0[3]) / 160.0),
        );
    }
}
