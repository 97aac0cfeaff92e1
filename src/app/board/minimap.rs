//! The whole map in small, with the forces as dots and the view as a frame.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Align2, Painter, Pos2, Rect, Sense, TextureHandle, TextureId, Ui, vec2,
};

use super::{
    MapCamera, Viewport,
    brush::WHOLE_PICTURE,
    load_picture,
    viewport::{point, vector},
};
use crate::{
    app::{
        background::{GLANCE, Job, wake_within},
        theme,
    },
    art::{
        MapArt, Picture,
        geometry::{Area, Point, centre},
        palette,
    },
    knowledge::SideView,
    model::{Hex, Setup, Side},
};

const LARGEST_SIZE: Point = Point::new(176.0, 132.0);
/// Any sharper, and the painter would add scenery that is only noise at this size.
const SHARPEST_SCALE: f32 = 0.19;
const MOSTLY_IN_VIEW: f32 = 0.55;

#[derive(Default)]
pub struct Minimap {
    painted: Option<PaintedMap>,
}

struct PaintedMap {
    setup: Arc<Setup>,
    painting: Option<Job<Picture>>,
    texture: Option<TextureHandle>,
}

/// The minimap's place on the screen.
struct Inset {
    painter: Painter,
    rect: Rect,
    sheet: Area,
    scale: f32,
}

impl Minimap {
    /// It is left out while most of the map is in view. A click or a drag on it moves the view.
    pub fn show(&mut self, ui: &Ui, viewport: &Viewport, view: &SideView, camera: &mut MapCamera) {
        let window = viewport.response.rect;
        let sheet = Area::of_map(&view.setup.map);
        let share_in_view =
            viewport.area_of(window).overlap(sheet) / sheet.size().element_product();
        if share_in_view > MOSTLY_IN_VIEW {
            return;
        }
        let scale = (LARGEST_SIZE / sheet.size()).min_element();
        let texture = self.texture(ui, &view.setup, scale);
        let contents = |ui: &mut Ui| {
            let size = vector(sheet.size() * scale);
            let (response, painter) = ui.allocate_painter(size, Sense::click_and_drag());
            let inset = Inset {
                painter,
                rect: response.rect,
                sheet,
                scale,
            };
            inset.draw(texture, view, viewport.area_of(window));
            if let Some(pointer) = response.interact_pointer_pos() {
                camera.jump_to(sheet.min + point(pointer - inset.rect.min) / scale);
                ui.ctx().request_repaint();
            }
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Minimap")
            });
        };
        let frame = theme::panel(theme::PANEL, 3, 3).corner_radius(5.0);
        egui::Area::new("minimap".into())
            .pivot(Align2::RIGHT_TOP)
            .fixed_pos(window.right_top() + vec2(-7.0, 50.0))
            .fade_in(false)
            .show(ui.ctx(), |ui| frame.show(ui, contents));
    }

    /// `None` until it has been painted.
    fn texture(&mut self, ui: &Ui, setup: &Arc<Setup>, scale: f32) -> Option<TextureId> {
        self.painted
            .take_if(|painted| !Arc::ptr_eq(&painted.setup, setup));
        let painted = self.painted.get_or_insert_with(|| {
            let map = setup.clone();
            let paint = move |_: &_| {
                let art = MapArt::new(map);
                art.paint(art.sheet(), (scale * 2.0).min(SHARPEST_SCALE))
            };
            PaintedMap {
                setup: setup.clone(),
                painting: Some(Job::start(paint)),
                texture: None,
            }
        });
        if let Some(Ok(picture)) = Job::collect(&mut painted.painting) {
            painted.texture = Some(load_picture(ui.ctx(), &picture));
        }
        if painted.painting.is_some() {
            wake_within(GLANCE);
        }
        painted.texture.as_ref().map(TextureHandle::id)
    }
}

impl Inset {
    fn to_screen(&self, at: Point) -> Pos2 {
        self.rect.min + vector((at - self.sheet.min) * self.scale)
    }

    fn draw(&self, map: Option<TextureId>, view: &SideView, seen: Area) {
        if let Some(map) = map {
            self.painter
                .image(map, self.rect, WHOLE_PICTURE, egui::Color32::WHITE);
        }
        for unit in view.units.iter().chain(&view.opponents) {
            if let Some(at) = unit.at() {
                self.dot(view, at, unit.side());
            }
        }
        for (_, contact) in view.knowledge.live_contacts() {
            self.dot(view, contact.at, view.side.enemy());
        }
        let seen = Rect::from_min_max(self.to_screen(seen.min), self.to_screen(seen.max));
        self.painter.rect_stroke(
            seen.intersect(self.rect),
            1.0,
            (1.5, theme::DEEP),
            egui::StrokeKind::Inside,
        );
    }

    /// Ours are square and theirs round, so that the sides can be told apart without colour.
    fn dot(&self, view: &SideView, at: Hex, side: Side) {
        let size = egui::Vec2::splat((56.0 * self.scale).max(3.0));
        let dot = Rect::from_center_size(self.to_screen(centre(at)), size);
        let corner_radius = if side == view.side { 0.0 } else { 9.0 };
        let colour = theme::colour(palette::livery(&view.setup, side).badge);
        self.painter.rect_filled(dot, corner_radius, colour);
    }
}
