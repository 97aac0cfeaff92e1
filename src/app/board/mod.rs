//! The board. The painted map and the fog go to the renderer as tiles. egui draws the marks over
//! them, and takes the pointer.

mod brush;
mod camera;
mod fog;
mod hex_tooltip;
mod minimap;
mod rubber_band;
mod scrolling;
mod stack_spread;
mod tile_places;
mod tiles;
mod tooltip;
mod viewport;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui;

use self::{
    brush::{CounterBox, draw_hex_numbers, draw_name, draw_tag, paint},
    minimap::Minimap,
};
use super::{frame::FrameSet, settings::Settings, theme};
use crate::{
    art::{Fog, GroundTint, Lens, Light, Marks, geometry::Area, palette::Colour},
    model::Setup,
};

pub use self::{
    brush::load_picture,
    camera::MapCamera,
    hex_tooltip::describe_hex,
    rubber_band::RubberBand,
    stack_spread::StackSpread,
    tooltip::{describe, describe_contact, describe_formation, tooltip},
    viewport::Viewport,
};

/// What a screen draws the board with.
#[derive(Resource, Default)]
pub struct BoardPainter {
    pub counters: CounterBox,
    pub minimap: Minimap,
    /// What the renderer is to draw under the panels in this frame, if anything.
    pub frame: Option<BoardFrame>,
    hides_grid: bool,
    shows_hex_numbers: bool,
}

/// Which map is under the panels in this frame, and how it is seen.
pub struct BoardFrame {
    setup: Arc<Setup>,
    fog: Option<Fog>,
    ground: Option<GroundTint>,
    /// The tint of night or storm.
    gloom: Option<Colour>,
    /// The part of the board that the whole window covers.
    window: Area,
    /// The part that no panel covers.
    view: Area,
    pixels_per_unit: f32,
    /// The view and the scale that the camera is flying to, if it is.
    destination: Option<(Area, f32)>,
    has_grid: bool,
    is_far: bool,
}

pub fn plugin(app: &mut App) {
    let draw = (
        tiles::show_painted_tiles,
        tiles::request_tiles,
        fog::draw_fog,
        tile_places::list_tiles_in_view,
    )
        .chain();
    app.init_resource::<BoardPainter>()
        .init_resource::<tiles::Tiles>()
        .add_systems(First, forget_the_last_frame.in_set(FrameSet::Begin))
        .add_systems(PostUpdate, draw.in_set(FrameSet::Present));
}

fn forget_the_last_frame(mut board: ResMut<BoardPainter>, settings: Res<Settings>) {
    board.hides_grid = !settings.grid;
    board.shows_hex_numbers = settings.hex_numbers;
    board.frame = None;
    board.counters.discard_unused();
}

impl BoardPainter {
    /// Shows a map through a viewport, with marks on it. With no `light` it is a clear day.
    pub fn show(
        &mut self,
        viewport: &Viewport,
        setup: &Arc<Setup>,
        fog: Option<Fog>,
        light: Option<Light>,
        marks: &Marks,
    ) {
        let painter = &viewport.painter;
        let sheet = viewport.rect_of(Area::of_map(&setup.map));
        painter.rect_stroke(sheet, 0.0, (2.0, theme::BUTTON), egui::StrokeKind::Outside);
        if self.shows_hex_numbers {
            draw_hex_numbers(viewport, &setup.map);
        }
        for mark in &marks.0 {
            paint(viewport, &mut self.counters, mark);
        }
        let labels = marks.labels(viewport.area_of(viewport.response.rect), viewport.zoom);
        for name in labels.names {
            draw_name(viewport, &mut self.counters, name);
        }
        for tag in labels.tags {
            draw_tag(viewport, tag);
        }
        let density = painter.pixels_per_point();
        self.frame = Some(BoardFrame {
            setup: setup.clone(),
            fog,
            gloom: light.and_then(Light::gloom),
            window: viewport.area_of(painter.ctx().viewport_rect()),
            view: viewport.area_of(viewport.response.rect.expand(1.0)),
            pixels_per_unit: viewport.zoom * density,
            ground: marks.tint().cloned(),
            destination: viewport
                .destination
                .map(|(area, zoom)| (area, zoom * density)),
            has_grid: !self.hides_grid,
            is_far: Lens::is_far(viewport.zoom),
        });
    }
}

#[cfg(test)]
impl BoardFrame {
    /// Where a point of the board is in the window, at one pixel to a point.
    pub fn on_screen(&self, at: Vec2) -> Vec2 {
        (at - self.window.min) * self.pixels_per_unit
    }
}
