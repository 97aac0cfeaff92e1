//! The board. Bevy draws the painted map and the fog; egui draws the marks over them and takes the pointer.

mod brush;
mod lens;
mod minimap;
mod print;
mod tiles;
mod tooltip;
mod veil;

use std::sync::Arc;

use bevy::{
    asset::AssetEventSystems,
    camera::{CameraUpdateSystems, visibility::VisibilitySystems},
    core_pipeline::tonemapping::Tonemapping,
    prelude::*,
    transform::TransformSystems,
};
use bevy_egui::{EguiPostUpdateSet, egui};

use self::brush::paint;
pub use self::{
    brush::CounterBox,
    lens::{Lens, Viewport},
    minimap::Minimap,
    tooltip::{Fan, describe, tooltip},
};
use super::{kit::Kit, theme};
use crate::{
    art::{
        Fog, Lettering, Marks,
        geometry::{Area, Point},
        gloom,
        palette::Colour,
    },
    model::Setup,
};

/// What is under the panels this frame.
pub struct Easel {
    setup: Arc<Setup>,
    fog: Option<Fog>,
    /// Night or storm.
    gloom: Option<Colour>,
    /// The part of the board that the whole window covers.
    window: Area,
    /// The part that no panel covers.
    view: Area,
    pixels_per_unit: f32,
}

pub fn plugin(app: &mut App) {
    let [red, green, blue, _] = theme::DEEP.to_array();
    let draw = (
        aim_camera,
        tiles::order_tiles,
        tiles::lay_tiles,
        veil::draw_fog,
        print::crop_to_the_view,
    )
        .chain();
    app.insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
        .init_resource::<tiles::Atlas>()
        .add_plugins(print::plugin)
        .add_systems(Startup, spawn_camera)
        // In the same frame as the marks, or the map would lag behind its counters.
        .add_systems(
            PostUpdate,
            draw.after(EguiPostUpdateSet::EndPass)
                .before(TransformSystems::Propagate)
                .before(CameraUpdateSystems)
                .before(AssetEventSystems)
                .before(VisibilitySystems::CalculateBounds)
                .before(VisibilitySystems::VisibilityPropagate),
        );
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
}

/// Bevy's y axis points up, and the board's down.
fn placed(at: Point, depth: f32) -> Transform {
    Transform::from_xyz(at.x, -at.y, depth)
}

fn aim_camera(
    kit: Res<Kit>,
    window: Single<&Window>,
    mut camera: Single<&mut Transform, With<Camera2d>>,
) {
    if let Some(easel) = &kit.easel {
        let scale = window.scale_factor() / easel.pixels_per_unit;
        **camera = placed(easel.window.centre(), 0.0).with_scale(Vec3::new(scale, scale, 1.0));
    }
}

impl Kit {
    /// Shows a map through a viewport, with marks on it. A turn gives it that turn's light.
    pub fn show_board(
        &mut self,
        viewport: &Viewport,
        setup: &Arc<Setup>,
        fog: Option<Fog>,
        turn: Option<u16>,
        marks: &Marks,
    ) {
        let (painter, sheet) = (
            &viewport.painter,
            viewport.rect_of(Area::of_map(&setup.map)),
        );
        let gloom = turn.and_then(|turn| gloom(&setup.calendar, turn));

        painter.rect_stroke(sheet, 0.0, (2.0, theme::BUTTON), egui::StrokeKind::Outside);
        let mut lettering = Lettering::default();
        marks
            .0
            .iter()
            .for_each(|mark| paint(viewport, &mut self.counters, &mut lettering, mark));
        let on_board = |rect: egui::Rect| Area {
            min: viewport.to_board(rect.min),
            max: viewport.to_board(rect.max),
        };
        self.easel = Some(Easel {
            setup: setup.clone(),
            fog,
            gloom,
            window: on_board(painter.ctx().viewport_rect()),
            view: on_board(viewport.response.rect.expand(1.0)),
            pixels_per_unit: viewport.zoom * painter.pixels_per_point(),
        });
    }
}

#[cfg(test)]
impl Easel {
    /// Where a point of the board is in the window, at one pixel to a point.
    pub fn on_screen(&self, at: Point) -> Point {
        (at - self.window.min) * self.pixels_per_unit
    }
}
