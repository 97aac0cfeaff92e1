//! Draws marks with egui, and keeps counters as textures at the size that they are shown.

use std::collections::HashMap;

use bevy_egui::egui::{
    self, Color32, ColorImage, Mesh, Pos2, Rect, Response, Sense, Shape, TextureHandle,
    TextureOptions, Ui,
    emath::GuiRounding,
    text::{LayoutJob, TextFormat},
    vec2,
};

use super::Viewport;
use crate::{
    app::theme::{self, colour},
    art::{
        COUNTER, COUNTER_PICTURE, Face, Lettering, MINOR_TAG_ZOOM, Mark, NameStyle,
        geometry::{Point, circle},
        palette::{self, Colour},
    },
};

#[derive(Default)]
pub struct CounterBox {
    textures: HashMap<(Face, u32), TextureHandle>,
    last_frame: HashMap<(Face, u32), TextureHandle>,
}

impl CounterBox {
    pub fn discard_unused(&mut self) {
        self.last_frame = std::mem::take(&mut self.textures);
    }

    /// `size` is the picture's side in points; `scale` shrinks it without painting it again.
    fn draw(
        &mut self,
        painter: &egui::Painter,
        face: &Face,
        at: Pos2,
        size: f32,
        scale: f32,
        opacity: f32,
    ) {
        let density = painter.pixels_per_point();
        // In steps, so that zooming does not repaint every counter in every frame.
        let pixels = ((size * density / 3.0).round() as u32 * 3).clamp(9, 600);
        let side = egui::Vec2::splat(pixels as f32 / density * scale);
        let rect = Rect::from_min_size((at - side / 2.0).round_to_pixels(density), side);
        // Far out there are hundreds in view, and each texture would be a draw call.
        if let Some(block) = face.block(pixels) {
            let card = rect
                .scale_from_center(COUNTER / COUNTER_PICTURE)
                .round_to_pixels(density);
            let mut mesh = Mesh::default();
            mesh.add_colored_rect(
                card,
                colour(block.mixed(palette::BLACK, 0.7).faded(opacity)),
            );
            mesh.add_colored_rect(card.shrink(1.0 / density), colour(block.faded(opacity)));
            painter.add(mesh);
            return;
        }
        let texture = self
            .textures
            .entry((face.clone(), pixels))
            .or_insert_with_key(|key| {
                self.last_frame.remove(key).unwrap_or_else(|| {
                    let picture = face.paint(pixels);
                    let image = ColorImage::from_rgba_premultiplied(
                        [picture.width as usize, picture.height as usize],
                        &picture.pixels,
                    );
                    painter
                        .ctx()
                        .load_texture("counter", image, TextureOptions::LINEAR)
                })
            });
        painter.image(
            texture.id(),
            rect,
            Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)),
            colour(palette::WHITE.faded(opacity)),
        );
    }

    /// A counter in a panel.
    pub fn show(&mut self, ui: &mut Ui, face: &Face, size: f32) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(size, size), Sense::click());
        if ui.is_rect_visible(rect) {
            self.draw(ui.painter(), face, rect.center(), size * 1.14, 1.0, 1.0);
        }
        response
    }
}

pub(super) fn paint(
    viewport: &Viewport,
    counters: &mut CounterBox,
    lettering: &mut Lettering,
    mark: &Mark,
) {
    let (painter, zoom) = (&viewport.painter, viewport.zoom);
    let on_screen = |points: &[Point]| {
        points
            .iter()
            .map(|&point| viewport.to_screen(point))
            .collect::<Vec<_>>()
    };
    let is_near = |at: &Point| {
        viewport
            .response
            .rect
            .expand(200.0)
            .contains(viewport.to_screen(*at))
    };
    match mark {
        Mark::Line {
            points,
            width,
            colour: ink,
            closed,
        } if points.len() > 1 => {
            let shape = if *closed {
                Shape::closed_line
            } else {
                Shape::line
            };
            painter.add(shape(
                on_screen(points),
                egui::Stroke::new(width * zoom.max(0.5), colour(*ink)),
            ));
        }
        Mark::Fill {
            points,
            colour: ink,
        } if points.first().is_some_and(is_near) => {
            let middle = points.iter().sum::<Point>() / points.len() as f32;
            painter.add(fan(
                viewport.to_screen(middle),
                *ink,
                on_screen(points),
                *ink,
            ));
        }
        Mark::Disc {
            at,
            radius,
            colour: ink,
        } => {
            painter.circle_filled(viewport.to_screen(*at), radius * zoom, colour(*ink));
        }
        Mark::Glow {
            at,
            radius,
            colour: ink,
        } => {
            painter.add(fan(
                viewport.to_screen(*at),
                *ink,
                on_screen(&circle(*at, *radius)),
                ink.faded(0.0),
            ));
        }
        Mark::Counter {
            at,
            face,
            scale,
            opacity,
        } if is_near(at) => {
            counters.draw(
                painter,
                face,
                viewport.to_screen(*at),
                COUNTER_PICTURE * zoom,
                *scale,
                *opacity,
            );
        }
        Mark::Tag {
            at,
            text,
            colour: fill,
            minor,
        } if is_near(at) && (!minor || zoom >= MINOR_TAG_ZOOM) => {
            tag(viewport, *at, text, *fill, *minor)
        }
        Mark::Name {
            at,
            pivot,
            text,
            style,
        } if is_near(at) => name(viewport, lettering, *at, *pivot, text, *style),
        _ => {}
    }
}

fn fan(middle: Pos2, inner: Colour, rim: Vec<Pos2>, outer: Colour) -> Mesh {
    let (mut mesh, corners) = (Mesh::default(), rim.len() as u32);
    rim.into_iter()
        .for_each(|corner| mesh.colored_vertex(corner, colour(outer)));
    mesh.colored_vertex(middle, colour(inner));
    (0..corners).for_each(|corner| mesh.add_triangle(corners, corner, (corner + 1) % corners));
    mesh
}

fn tag(viewport: &Viewport, at: Point, text: &str, fill: Colour, minor: bool) {
    let painter = &viewport.painter;
    let ink = colour(palette::WHITE.faded(f32::from(fill.0[3]) / 160.0));
    let galley = painter.layout_no_wrap(
        text.to_owned(),
        theme::font("strong", if minor { 10.5 } else { 12.0 }),
        ink,
    );
    let pill = Rect::from_center_size(
        viewport.to_screen(at),
        galley.size()
            + if minor {
                vec2(10.0, 3.0)
            } else {
                vec2(14.0, 5.0)
            },
    );
    // A tag for something in view is kept in view.
    let view = viewport.response.rect;
    let pill = if view.intersects(pill.expand(30.0)) && !minor {
        pill.translate(
            (view.min - pill.min).max(egui::Vec2::ZERO)
                + (view.max - pill.max).min(egui::Vec2::ZERO),
        )
    } else {
        pill
    };
    painter.rect_filled(pill, 10.0, colour(fill));
    painter.galley(pill.center() - galley.size() / 2.0, galley, ink);
}

fn name(
    viewport: &Viewport,
    lettering: &mut Lettering,
    at: Point,
    pivot: Point,
    text: &str,
    style: NameStyle,
) {
    let (painter, size) = (
        &viewport.painter,
        (style.size() * viewport.zoom).clamp(13.5, 34.0).round(),
    );
    let at = style.middle(at, pivot, size / viewport.zoom);
    if !lettering.admits(at, text, size / viewport.zoom) {
        return;
    }
    let format = if style == NameStyle::Sea {
        TextFormat {
            extra_letter_spacing: size * 0.16,
            ..TextFormat::simple(
                theme::font("italic", size),
                Color32::from_rgb(0x35, 0x62, 0x80),
            )
        }
    } else {
        TextFormat::simple(
            theme::font("serif", size),
            colour(palette::BLACK.mixed(palette::INK, 0.5)),
        )
    };
    let galley = painter.layout_job(LayoutJob::single_section(text.to_owned(), format));
    let corner = viewport.to_screen(at) - galley.size() / 2.0;
    if style != NameStyle::Sea {
        for offset in circle(Point::ZERO, 1.7).into_iter().step_by(8) {
            painter.galley_with_override_text_color(
                corner + vec2(offset.x, offset.y),
                galley.clone(),
                colour(palette::PAPER),
            );
        }
    }
    painter.galley(corner, galley, Color32::BLACK);
}
