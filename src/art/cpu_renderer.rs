//! Paints the board to pixels with no window, as the window would draw it.

use std::{collections::HashMap, sync::Arc};

use super::{
    COUNTER_PICTURE, FOG_SHADE, Face, Fog, Lettering, Light, MapArt, Mark, Marks, NameStyle,
    Picture, Veil,
    canvas::Canvas,
    geometry::{Area, Point},
    mark_style::{self, NAME_HALO, NAME_HALO_REACH, TagStyle},
    palette::{Colour, TAG},
    path::Text,
};
use crate::{fonts, model::Setup};

const FOG_OPACITY: f32 = 0.2;
/// In pixels.
const CAPTION_SIZE: f32 = 15.0;
/// A tag that is no further than this outside the picture, in board units, is moved into it.
const TAG_REACH: f32 = 60.0;

pub struct CpuRenderer {
    setup: Arc<Setup>,
    area: Area,
    /// Pixels to a board unit.
    scale: f32,
    map: Picture,
    counters: HashMap<Face, Picture>,
    veil: Option<Veil>,
    /// The fog often stays the same from one frame to the next.
    last_fogged: Option<FoggedMap>,
}

struct FoggedMap {
    fog: Fog,
    picture: Picture,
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
            last_fogged: None,
        }
    }

    /// With no `light` it is a clear day. The caption goes in its top left corner.
    pub fn print(
        &mut self,
        marks: &Marks,
        fog: Option<Fog>,
        light: Option<Light>,
        caption: &str,
    ) -> Picture {
        let Some(mut canvas) = Canvas::new(self.area, self.scale) else {
            return Picture::default();
        };
        match fog {
            Some(fog) => self.paint_fogged_map(&mut canvas, fog),
            None => canvas.copy(&self.map),
        }
        if let Some(tint) = light.and_then(Light::gloom) {
            canvas.fill_rounded_rect(self.area.grown(9.0), 1.0, tint);
        }
        let mut lettering = Lettering::default();
        for mark in &marks.0 {
            self.paint_mark(&mut canvas, &mut lettering, mark);
        }
        if !caption.is_empty() {
            self.paint_tag(&mut canvas, self.area.min, caption, CAPTION_SIZE, TAG);
        }
        canvas.finish()
    }

    fn paint_fogged_map(&mut self, canvas: &mut Canvas, fog: Fog) {
        if let Some(last) = &self.last_fogged
            && last.fog == fog
        {
            canvas.copy(&last.picture);
            return;
        }
        let sheet = Area::of_map(&self.setup.map);
        let veil = self.veil.get_or_insert_with(|| Veil::new(sheet, &fog));
        canvas.copy(&self.map);
        canvas.stamp(&veil.picture(&fog, premultiplied_fog), sheet, FOG_OPACITY);
        let picture = canvas.clone().finish();
        self.last_fogged = Some(FoggedMap { fog, picture });
    }

    fn paint_mark(&mut self, canvas: &mut Canvas, lettering: &mut Lettering, mark: &Mark) {
        match *mark {
            Mark::Line { ref points, .. } if points.len() < 2 => {}
            Mark::Line {
                ref points,
                width,
                colour,
                closed,
            } => {
                let width = mark_style::cpu_line_width(width, self.scale);
                if closed {
                    canvas.stroke_polygon(points, width, colour);
                } else {
                    canvas.stroke_line(points, width, colour);
                }
            }
            Mark::Fill { ref points, colour } => canvas.fill_polygon(points, colour),
            Mark::Disc { at, radius, colour } => canvas.fill_disc(at, radius, colour),
            Mark::Glow { at, radius, colour } => paint_glow(canvas, at, radius, colour),
            Mark::Counter {
                at,
                ref face,
                scale,
                opacity,
            } => {
                let area = Area::around(at, Point::splat(COUNTER_PICTURE * scale));
                canvas.stamp(self.counter_picture(face), area, opacity);
            }
            Mark::Tag {
                at,
                ref text,
                colour,
                minor,
            } => {
                let style = TagStyle::new(minor);
                if self.area.grown(TAG_REACH).contains(at) && style.is_shown_at(self.scale) {
                    self.paint_tag(canvas, at, text, style.font_size(), colour);
                }
            }
            Mark::Name {
                at,
                pivot,
                ref text,
                style,
            } => {
                let size = style.cpu_size(self.scale);
                let middle = style.middle(at, pivot, size);
                if lettering.try_reserve(middle, text, size) {
                    paint_name(canvas, middle, text, size, style);
                }
            }
        }
    }

    fn counter_picture(&mut self, face: &Face) -> &Picture {
        let pixels = mark_style::cpu_counter_pixels(self.scale);
        self.counters
            .entry(face.clone())
            .or_insert_with(|| face.paint(pixels))
    }

    /// The tag is moved as far as it must be to lie inside the picture.
    fn paint_tag(&self, canvas: &mut Canvas, at: Point, text: &str, pixels: f32, fill: Colour) {
        let size = pixels / self.scale;
        let text = Text::new(text, &fonts::STRONG, size);
        let to_baseline = Point::Y * size * 0.36;
        let text_width = text
            .path_at(at + to_baseline)
            .map_or(0.0, |path| path.bounds().width());
        let pill = mark_style::cpu_pill(text_width, size);

        let room = self.area.grown(-size / 3.0);
        let at = at.min(room.max - pill / 2.0).max(room.min + pill / 2.0);
        canvas.fill_rounded_rect(Area::around(at, pill), pill.y / 2.0, fill);
        canvas.fill(&text.path_at(at + to_baseline), mark_style::tag_ink(fill));
    }
}

fn premultiplied_fog(thickness: u8) -> [u8; 4] {
    FOG_SHADE
        .0
        .map(|channel| (u16::from(channel) * u16::from(thickness) / 255) as u8)
}

/// Faint discs, one inside another. The window draws a true gradient.
fn paint_glow(canvas: &mut Canvas, at: Point, radius: f32, colour: Colour) {
    for ring in 1..=8 {
        canvas.fill_disc(at, radius * ring as f32 / 8.0, colour.faded(0.13));
    }
}

fn paint_name(canvas: &mut Canvas, middle: Point, text: &str, size: f32, style: NameStyle) {
    let font = if style.is_italic() {
        &fonts::ITALIC
    } else {
        &fonts::SERIF
    };
    let letters = Text::new(text, font, size).path_at(middle + Point::Y * size * 0.28);
    if style.has_halo() {
        canvas.stroke(&letters, 2.0 * NAME_HALO_REACH / canvas.scale, NAME_HALO);
    }
    canvas.fill(&letters, style.cpu_ink());
    canvas.stroke(&letters, 0.3 / canvas.scale, style.cpu_ink());
}
