//! Draws marks with egui, and keeps counters as textures at the size that they are shown.
//!
//! The sizes and colours are in `art::mark_style`, beside those of the CPU renderer.

use std::collections::HashMap;

use bevy_egui::egui::{
    self, Color32, ColorImage, Mesh, Painter, Pos2, Rect, Response, Sense, Shape, Stroke,
    TextureHandle, TextureOptions, Ui,
    emath::GuiRounding,
    text::{LayoutJob, TextFormat},
    vec2,
};

use super::Viewport;
use crate::{
    app::theme,
    art::{
        COUNTER, COUNTER_PICTURE, Face, Mark, NameLabel, NameStyle, Picture, TagLabel,
        geometry::{Point, centre, circle, thinned},
        mark_style::{self, LEADER_WIDTH},
        name_picture,
        palette::{Colour, INK, WHITE},
    },
    model::Map,
};

/// Marks that are further than this outside the view, in points, are not drawn.
const CULLING_MARGIN: f32 = 200.0;
pub(super) const WHOLE_PICTURE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
/// A line leaves out the corners that are nearer than this to where it would run without them, in points.
const SMALLEST_BEND: f32 = 0.25;
/// The extra space between the letters of a name with no halo, as a share of their size.
const SEA_LETTER_SPACING: f32 = 0.16;
const LEAST_NUMBERED_ZOOM: f32 = 0.6;

/// The textures of the counters and names that were drawn in this frame or the last.
#[derive(Default)]
pub struct CounterBox {
    this_frame: HashMap<TextureKey, TextureHandle>,
    last_frame: HashMap<TextureKey, TextureHandle>,
}

#[derive(PartialEq, Eq, Hash)]
enum TextureKey {
    Counter {
        face: Face,
        pixels: u32,
    },
    Name {
        text: String,
        style: NameStyle,
        pixels: u32,
    },
}

impl TextureKey {
    fn paint(&self) -> Picture {
        match self {
            Self::Counter { face, pixels } => face.paint(*pixels),
            Self::Name {
                text,
                style,
                pixels,
            } => for_linear_light(name_picture(text, *style, *pixels as f32)),
        }
    }
}

impl CounterBox {
    pub fn discard_unused(&mut self) {
        self.last_frame = std::mem::take(&mut self.this_frame);
    }

    /// A counter in a panel.
    pub fn show(&mut self, ui: &mut Ui, face: &Face, size: f32) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(size, size), Sense::click());
        if ui.is_rect_visible(rect) {
            self.draw(ui.painter(), face, rect.center(), size * 1.14, 1.0, 1.0);
        }
        response
    }

    /// A counter over a part of a panel that something else has taken.
    pub fn paint_in(&mut self, ui: &Ui, face: &Face, rect: Rect) {
        self.draw(
            ui.painter(),
            face,
            rect.center(),
            rect.height() * 1.14,
            1.0,
            1.0,
        );
    }

    /// `size` is the picture's side in points; `scale` shrinks it without painting it again.
    fn draw(
        &mut self,
        painter: &Painter,
        face: &Face,
        at: Pos2,
        size: f32,
        scale: f32,
        opacity: f32,
    ) {
        let density = painter.pixels_per_point();
        let pixels = mark_style::window_counter_pixels(size * density);
        let side = egui::Vec2::splat(pixels as f32 / density * scale);
        let rect = Rect::from_min_size((at - side / 2.0).round_to_pixels(density), side);
        // Far out there are hundreds in view, and each texture would be a draw call.
        if let Some(colour) = face.block_colour(pixels) {
            painter.add(block_mesh(rect, colour, opacity, density));
            return;
        }
        let face = face.clone();
        let texture = self.texture(painter.ctx(), TextureKey::Counter { face, pixels });
        painter.image(
            texture.id(),
            rect,
            WHOLE_PICTURE,
            theme::colour(WHITE.faded(opacity)),
        );
    }

    fn texture(&mut self, context: &egui::Context, key: TextureKey) -> &TextureHandle {
        self.this_frame.entry(key).or_insert_with_key(|key| {
            let kept = self.last_frame.remove(key);
            kept.unwrap_or_else(|| load_picture(context, &key.paint()))
        })
    }
}

pub fn load_picture(context: &egui::Context, picture: &Picture) -> TextureHandle {
    let size = [picture.width as usize, picture.height as usize];
    context.load_texture(
        "picture",
        ColorImage::from_rgba_premultiplied(size, &picture.pixels),
        TextureOptions::LINEAR,
    )
}

/// Multiplies its alpha in as [`theme::colour`] does. A pale rim would otherwise end in a dark one.
fn for_linear_light(mut picture: Picture) -> Picture {
    for pixel in picture.pixels.as_chunks_mut().0 {
        if let [red, green, blue, alpha @ 1..=254] = *pixel {
            let plain =
                Color32::from_rgba_premultiplied(red, green, blue, alpha).to_srgba_unmultiplied();
            *pixel = theme::colour(Colour(plain)).to_array();
        }
    }
    picture
}

/// A plain square with an edge of one pixel, in place of a counter's picture.
fn block_mesh(picture: Rect, colour: Colour, opacity: f32, density: f32) -> Mesh {
    let card = picture
        .scale_from_center(COUNTER / COUNTER_PICTURE)
        .round_to_pixels(density);
    let edge = theme::colour(mark_style::counter_edge(colour).faded(opacity));
    let fill = theme::colour(colour.faded(opacity));
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(card, edge);
    mesh.add_colored_rect(card.shrink(1.0 / density), fill);
    mesh
}

pub(super) fn paint(viewport: &Viewport, counters: &mut CounterBox, mark: &Mark) {
    if !is_worth_drawing(viewport, mark) {
        return;
    }
    let painter = &viewport.painter;
    let zoom = viewport.zoom;
    match *mark {
        Mark::Line {
            ref points,
            width,
            colour,
            closed,
        } => {
            let points = on_screen(viewport, &thinned(points, SMALLEST_BEND / zoom));
            let width = mark_style::window_line_width(width, zoom);
            let stroke = Stroke::new(width, theme::colour(colour));
            if closed {
                painter.add(Shape::closed_line(points, stroke));
            } else {
                painter.add(Shape::line(points, stroke));
            }
        }
        Mark::Fill { ref points, colour } => {
            let middle = points.iter().sum::<Point>() / points.len() as f32;
            draw_fan(viewport, middle, colour, points, colour);
        }
        Mark::Disc { at, radius, colour } => {
            painter.circle_filled(viewport.to_screen(at), radius * zoom, theme::colour(colour));
        }
        Mark::Glow { at, radius, colour } => {
            let rim = thinned(&circle(at, radius), 2.0 * SMALLEST_BEND / zoom);
            draw_fan(viewport, at, colour, &rim, colour.faded(0.0));
        }
        Mark::Counter {
            at,
            ref face,
            scale,
            opacity,
        } => {
            let at = viewport.to_screen(at);
            let size = COUNTER_PICTURE * zoom * scale.max(1.0);
            counters.draw(painter, face, at, size, scale.min(1.0), opacity);
        }
        Mark::Tag { .. } | Mark::Name { .. } | Mark::Tint(_) => {}
    }
}

fn is_worth_drawing(viewport: &Viewport, mark: &Mark) -> bool {
    match mark {
        Mark::Line { points, .. } => {
            let ends = points.iter().map(|&point| viewport.to_screen(point));
            let bounds = ends.fold(Rect::NOTHING, |bounds, end| {
                bounds.union(Rect::from_pos(end))
            });
            points.len() > 1
                && bounds.intersects(viewport.response.rect.expand(CULLING_MARGIN / 4.0))
        }
        Mark::Fill { points, .. } => points.first().is_some_and(|&at| is_near(viewport, at)),
        Mark::Disc { at, .. } | Mark::Glow { at, .. } | Mark::Counter { at, .. } => {
            is_near(viewport, *at)
        }
        Mark::Tag { .. } | Mark::Name { .. } | Mark::Tint(_) => false,
    }
}

fn is_near(viewport: &Viewport, at: Point) -> bool {
    let surroundings = viewport.response.rect.expand(CULLING_MARGIN);
    surroundings.contains(viewport.to_screen(at))
}

fn on_screen(viewport: &Viewport, points: &[Point]) -> Vec<Pos2> {
    points
        .iter()
        .map(|&point| viewport.to_screen(point))
        .collect()
}

/// A fan of triangles, which shades from an `inner` colour at its middle to an `outer` at its rim.
fn draw_fan(viewport: &Viewport, middle: Point, inner: Colour, rim: &[Point], outer: Colour) {
    let mut mesh = Mesh::default();
    let outer = theme::colour(outer);
    for &corner in rim {
        mesh.colored_vertex(viewport.to_screen(corner), outer);
    }
    mesh.colored_vertex(viewport.to_screen(middle), theme::colour(inner));
    let corners = rim.len() as u32;
    let middle_vertex = corners;
    for corner in 0..corners {
        mesh.add_triangle(middle_vertex, corner, (corner + 1) % corners);
    }
    viewport.painter.add(mesh);
}

pub(super) fn draw_tag(viewport: &Viewport, tag: TagLabel) {
    let painter = &viewport.painter;
    let fill = theme::colour(tag.colour);
    let ink = theme::colour(mark_style::tag_ink(tag.colour));
    let pill = viewport.rect_of(tag.area);
    if let Some(home) = tag.leader {
        let home = viewport.to_screen(home);
        painter.line_segment([home, pill.clamp(home)], (LEADER_WIDTH, fill));
        painter.circle_filled(home, 1.5 * LEADER_WIDTH, fill);
    }
    let font = theme::font("strong", tag.style.font_size());
    let galley = painter.layout_no_wrap(tag.text.to_owned(), font, ink);
    painter.rect_filled(pill, 10.0, fill);
    painter.galley(pill.center() - galley.size() / 2.0, galley, ink);
}

/// Each hex's column and row, at its top. From far off they could not be read.
pub(super) fn draw_hex_numbers(viewport: &Viewport, map: &Map) {
    if viewport.zoom < LEAST_NUMBERED_ZOOM {
        return;
    }
    let font = egui::FontId::proportional((9.0 * viewport.zoom).clamp(8.0, 13.0).round());
    let ink = theme::colour(INK.faded(0.6));
    for hex in viewport
        .area_of(viewport.response.rect)
        .hexes()
        .filter(|&hex| map.contains(hex))
    {
        let at = viewport.to_screen(centre(hex) - Point::Y * 29.0);
        let number = format!("{},{}", hex.column, hex.row);
        viewport
            .painter
            .text(at, egui::Align2::CENTER_CENTER, number, font.clone(), ink);
    }
}

pub(super) fn draw_name(viewport: &Viewport, counters: &mut CounterBox, name: NameLabel) {
    let NameLabel { text, style, .. } = name;
    let painter = &viewport.painter;
    let size = (name.size * viewport.zoom).round();
    let middle = viewport.to_screen(name.area.centre());
    if style.has_halo() {
        // egui cannot stroke letters, so this one is a picture.
        let density = painter.pixels_per_point();
        let key = TextureKey::Name {
            text: text.to_owned(),
            style,
            pixels: (size * density).round() as u32,
        };
        let texture = counters.texture(painter.ctx(), key);
        let extent = texture.size_vec2() / density;
        let rect = Rect::from_min_size((middle - extent / 2.0).round_to_pixels(density), extent);
        painter.image(texture.id(), rect, WHOLE_PICTURE, Color32::WHITE);
        return;
    }

    let format = TextFormat {
        extra_letter_spacing: size * SEA_LETTER_SPACING,
        ..TextFormat::simple(theme::font("italic", size), theme::colour(style.ink()))
    };
    let galley = painter.layout_job(LayoutJob::single_section(text.to_owned(), format));
    painter.galley(middle - galley.size() / 2.0, galley, Color32::BLACK);
}
