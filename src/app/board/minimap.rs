//! The whole map in small, with the forces as dots and the view as a frame.

use std::sync::Arc;

use bevy_egui::egui::{self, Align2, ColorImage, Pos2, Rect, Sense, TextureHandle, Ui, vec2};

use super::{MapCamera, Viewport};
use crate::{
    app::theme,
    art::{
        MapArt,
        geometry::{Area, Point, centre},
        palette,
    },
    knowledge::SideView,
    model::Setup,
};

const ROOM: Point = Point::new(176.0, 132.0);

/// The picture of the map that was last shown.
#[derive(Default)]
pub struct Minimap(Option<(Arc<Setup>, TextureHandle)>);

impl Minimap {
    /// It is left out while the whole map is in view. A click or a drag on it moves the view.
    pub fn show(&mut self, ui: &Ui, viewport: &Viewport, view: &SideView, camera: &mut MapCamera) {
        let (setup, window) = (&view.setup, viewport.response.rect);
        let sheet = Area::of_map(&setup.map);
        if window.expand(60.0).contains_rect(viewport.rect_of(sheet)) {
            return;
        }
        let scale = (ROOM / sheet.size()).min_element();
        self.0.take_if(|(painted, _)| !Arc::ptr_eq(painted, setup));
        let (_, texture) = self.0.get_or_insert_with(|| {
            let picture = MapArt::new(setup.clone()).paint(sheet, (scale * 2.0).min(0.19));
            let image = ColorImage::from_rgba_premultiplied(
                [picture.width as usize, picture.height as usize],
                &picture.pixels,
            );
            (
                setup.clone(),
                ui.ctx()
                    .load_texture("minimap", image, egui::TextureOptions::LINEAR),
            )
        });
        let corner = egui::Area::new("minimap".into())
            .pivot(Align2::RIGHT_TOP)
            .fixed_pos(window.right_top() + vec2(-7.0, 50.0));
        corner.fade_in(false).show(ui.ctx(), |ui| {
            theme::panel(theme::PANEL, 3, 3)
                .corner_radius(5.0)
                .show(ui, |ui| {
                    let (response, painter) = ui.allocate_painter(
                        (sheet.size() * scale).to_array().into(),
                        Sense::click_and_drag(),
                    );
                    let place = |at: Point| {
                        response.rect.min + egui::Vec2::from(((at - sheet.min) * scale).to_array())
                    };
                    painter.image(
                        texture.id(),
                        response.rect,
                        Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)),
                        egui::Color32::WHITE,
                    );
                    let units = view
                        .units
                        .iter()
                        .chain(&view.opponents)
                        .filter_map(|unit| Some((unit.at()?, unit.side())));
                    for (hex, side) in units.chain(
                        view.knowledge
                            .live_contacts()
                            .map(|(_, contact)| (contact.at, view.side.enemy())),
                    ) {
                        let dot = Rect::from_center_size(
                            place(centre(hex)),
                            egui::Vec2::splat((56.0 * scale).max(3.0)),
                        );
                        // Round against square, so that the sides tell apart without colour.
                        painter.rect_filled(
                            dot,
                            if side == view.side { 0.0 } else { 9.0 },
                            theme::colour(palette::livery(setup, side).badge),
                        );
                    }
                    let seen = Rect::from_min_max(
                        place(viewport.to_board(window.min)),
                        place(viewport.to_board(window.max)),
                    );
                    painter.rect_stroke(
                        seen.intersect(response.rect),
                        1.0,
                        (1.5, theme::DEEP),
                        egui::StrokeKind::Inside,
                    );
                    if let Some(offset) = response
                        .interact_pointer_pos()
                        .map(|pointer| pointer - response.rect.min)
                    {
                        camera.jump_to(sheet.min + Point::new(offset.x, offset.y) / scale);
                        ui.ctx().request_repaint();
                    }
                    response.widget_info(|| {
                        egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Minimap")
                    });
                })
        });
    }
}
