//! Paints the board to pixels with no window, as the window would draw it.

use std::{collections::HashMap, sync::Arc};

use super::{
    COUNTER_PICTURE, FOG_SHADE, Face, Fog, Light, MapArt, Mark, Marks, Picture, Veil,
    canvas::Canvas,
    decals::{Decals, Likeness},
    front::GroundTint,
    geometry::{Area, Point},
    labels::TagLabel,
    lettering::paint_name,
    mark_style::{self, LEADER_WIDTH, TagStyle},
    palette::{Colour, TAG},
    path::Text,
    pixels::over,
};
use crate::{fonts, model::Setup};

const FOG_OPACITY: f32 = 0.16;
/// In pixels.
const CAPTION_SIZE: f32 = 15.0;

#[derive(Clone)]
pub struct CpuRenderer {
    setup: Arc<Setup>,
    area: Area,
    /// Pixels to a board unit.
    scale: f32,
    map: Arc<Picture>,
    counters: HashMap<(Face, u32), Picture>,
    veil: Option<Veil>,
    /// The fog and the ground held often stay the same from one frame to the next.
    last_shaded: Option<ShadedMap>,
    /// Only for the frames of a film.
    decals: Option<Decals>,
}

#[derive(Clone)]
struct ShadedMap {
    fog: Option<Fog>,
    tint: Option<GroundTint>,
    gloom: Option<Colour>,
    picture: Picture,
}

impl CpuRenderer {
    /// For pictures of an area of the board whose longer side is `pixels`.
    pub fn new(setup: &Arc<Setup>, area: Area, pixels: u32) -> Self {
        // A very thin map still has a pixel across it.
        let scale =
            (pixels as f32 / area.size().max_element()).max(1.0 / area.size().min_element());
        let map = MapArt::new(setup.clone()).paint(area, scale);
        Self::over(map, setup, area, scale)
    }

    /// For pictures over one that is given, of `area` at `scale`.
    pub(super) fn over(map: Picture, setup: &Arc<Setup>, area: Area, scale: f32) -> Self {
        Self {
            setup: setup.clone(),
            area,
            scale,
            map: Arc::new(map),
            counters: HashMap::new(),
            veil: None,
            last_shaded: None,
            decals: None,
        }
    }

    /// For many pictures that are much alike.
    pub fn for_a_film(self) -> Self {
        Self {
            decals: Canvas::new(self.area, self.scale).map(Decals::new),
            ..self
        }
    }

    /// Pixels to a board unit.
    pub fn scale(&self) -> f32 {
        self.scale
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
        canvas.copy(self.shaded_map(fog, marks.tint(), light.and_then(Light::gloom)));
        let mut decals = self.decals.take();
        let mut lay = |likeness, paint: &mut dyn FnMut(&mut Canvas)| match &mut decals {
            Some(decals) => decals.lay(&mut canvas, likeness, paint),
            None => paint(&mut canvas),
        };
        for mark in &marks.0 {
            if let Some(likeness) = Likeness::of_mark(mark) {
                lay(likeness, &mut |canvas| self.paint_mark(canvas, mark));
            }
        }
        let labels = marks.labels(self.area, self.scale);
        for name in labels.names {
            lay(Likeness::of_name(name), &mut |canvas| {
                paint_name(canvas, name.text, name.style, name.size, name.area.centre())
            });
        }
        for tag in labels.tags {
            let size = tag.style.font_size();
            lay(Likeness::of_tag(tag), &mut |canvas| {
                paint_tag(canvas, tag, size)
            });
        }
        if let Some(decals) = &mut decals {
            decals.discard_unused();
        }
        self.decals = decals;
        if !caption.is_empty() {
            self.paint_caption(&mut canvas, caption);
        }
        canvas.finish()
    }

    fn shaded_map(
        &mut self,
        fog: Option<Fog>,
        tint: Option<&GroundTint>,
        gloom: Option<Colour>,
    ) -> &Picture {
        if fog.is_none() && tint.is_none() && gloom.is_none() {
            return &self.map;
        }
        self.last_shaded
            .take_if(|last| last.fog != fog || last.tint.as_ref() != tint || last.gloom != gloom);
        let shaded = self.last_shaded.get_or_insert_with(|| {
            let map = &self.setup.map;
            let veil = self.veil.get_or_insert_with(|| Veil::new(map));
            let darkness = gloom.map(premultiplied).unwrap_or_default();
            let shade = veil.picture(fog.as_ref(), tint, |thickness, ground| {
                over(darkness, premultiplied_shade(thickness, ground))
            });
            let mut picture = Picture::clone(&self.map);
            picture.cover_with(self.area, &shade, Area::of_map(map));
            ShadedMap {
                fog,
                tint: tint.cloned(),
                gloom,
                picture,
            }
        });
        &shaded.picture
    }

    fn paint_mark(&mut self, canvas: &mut Canvas, mark: &Mark) {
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
                canvas.stamp(self.counter_picture(face, scale), area, opacity);
            }
            Mark::Tag { .. } | Mark::Name { .. } | Mark::Tint(_) => {}
        }
    }

    fn counter_picture(&mut self, face: &Face, scale: f32) -> &Picture {
        let pixels = mark_style::cpu_counter_pixels(self.scale * scale.max(1.0));
        self.counters
            .entry((face.clone(), pixels))
            .or_insert_with(|| face.paint(pixels))
    }

    fn paint_caption(&self, canvas: &mut Canvas, text: &str) {
        let style = TagStyle::Major;
        let size = style.pill(text) * CAPTION_SIZE / style.font_size() / self.scale;
        let middle = self.area.min + size / 2.0 + size.y / 4.0;
        let tag = TagLabel {
            area: Area::around(middle, size),
            text,
            colour: TAG,
            style,
            leader: None,
        };
        paint_tag(canvas, tag, CAPTION_SIZE);
    }
}

/// The letters are `pixels` high.
fn paint_tag(canvas: &mut Canvas, tag: TagLabel, pixels: f32) {
    let middle = tag.area.centre();
    if let Some(home) = tag.leader {
        canvas.stroke_line(&[home, middle], LEADER_WIDTH / canvas.scale, tag.colour);
    }
    let size = pixels / canvas.scale;
    let letters =
        Text::new(tag.text, &fonts::STRONG, size).path_at(middle + Point::Y * size * 0.36);
    canvas.fill_rounded_rect(tag.area, tag.area.size().y / 2.0, tag.colour);
    canvas.fill(&letters, mark_style::tag_ink(tag.colour));
}

fn premultiplied(Colour([red, green, blue, alpha]): Colour) -> [u8; 4] {
    [red, green, blue, 255].map(|channel| (u16::from(channel) * u16::from(alpha) / 255) as u8)
}

/// Fog of some thickness, over the tint of the ground held.
fn premultiplied_shade(thickness: f32, ground: Colour) -> [u8; 4] {
    let fog = FOG_OPACITY * thickness;
    let tint = f32::from(ground.alpha()) / 255.0 * (1.0 - fog);
    let channel =
        |index: usize| f32::from(FOG_SHADE.0[index]) * fog + f32::from(ground.0[index]) * tint;
    [channel(0), channel(1), channel(2), (fog + tint) * 255.0].map(|value| value as u8)
}

/// Faint discs, one inside another. The window draws a true gradient.
fn paint_glow(canvas: &mut Canvas, at: Point, radius: f32, colour: Colour) {
    for ring in 1..=8 {
        canvas.fill_disc(at, radius * ring as f32 / 8.0, colour.faded(0.13));
    }
}
