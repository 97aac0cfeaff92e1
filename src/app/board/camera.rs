//! Panning and zooming, and the way between the screen and the board.

use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, Response, Sense, Ui};

use crate::{
    app::{
        input::{Action, Keys},
        theme,
    },
    art::geometry::{Area, Point, centre, hex_at},
    model::{Hex, Map},
};

const CLOSEST: f32 = 2.6;
/// How far off a map can be seen from, even if it fits sooner.
const FURTHEST: f32 = 0.62;
const KEY_PAN_SPEED: f32 = 700.0;

/// Where a player is looking.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MapCamera {
    /// The middle of the view and the zoom, once the size of the view is known.
    pose: Option<(Point, f32)>,
    /// A point to bring into view.
    goal: Option<Point>,
    /// Dragging draws, so only the middle button pans.
    pub leaves_drags: bool,
    /// The player has moved the view in this frame.
    pub was_pulled: bool,
}

/// The board's place on the screen this frame. All pointer input on the map comes from its response, since egui
/// would otherwise let clicks through docked panels.
pub struct Viewport {
    pub response: Response,
    pub painter: Painter,
    pub zoom: f32,
    middle: Point,
}

fn point(vector: egui::Vec2) -> Point {
    Point::new(vector.x, vector.y)
}

impl Viewport {
    /// The rest of `ui`, showing the whole map.
    pub fn fitted(ui: &mut Ui, map: &Map) -> Self {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let sheet = Area::of_map(map);
        let zoom = (point(response.rect.size()) / sheet.grown(8.0).size())
            .min_element()
            .clamp(0.005, 1.25);
        Self {
            response,
            painter,
            zoom,
            middle: sheet.centre(),
        }
    }

    pub fn to_screen(&self, at: Point) -> Pos2 {
        self.response.rect.center() + egui::Vec2::from(((at - self.middle) * self.zoom).to_array())
    }

    pub fn to_board(&self, at: Pos2) -> Point {
        self.middle + point(at - self.response.rect.center()) / self.zoom
    }

    pub fn rect_of(&self, area: Area) -> Rect {
        Rect::from_min_max(self.to_screen(area.min), self.to_screen(area.max))
    }

    pub fn pointer(&self) -> Option<Point> {
        let pointer = self
            .response
            .hover_pos()
            .or(self.response.interact_pointer_pos());
        pointer
            .filter(|_| !self.response.dragged())
            .map(|at| self.to_board(at))
    }

    /// A line at the foot of the map.
    pub fn caption(&self, text: String, ink: Color32) {
        let view = self.response.rect;
        let galley = self.painter.layout(
            text,
            egui::FontId::proportional(13.0),
            ink,
            view.width() - 50.0,
        );
        let rect = Align2::CENTER_BOTTOM
            .anchor_size(view.center_bottom() - egui::vec2(0.0, 14.0), galley.size());
        self.painter
            .rect_filled(rect.expand2(egui::vec2(12.0, 6.0)), 7.0, theme::PANEL);
        self.painter.galley(rect.min, galley, ink);
    }

    pub fn hovered_hex(&self, map: &Map) -> Option<Hex> {
        self.pointer().map(hex_at).filter(|&hex| map.contains(hex))
    }
}

impl MapCamera {
    /// Glides until the hex is well inside the view.
    pub fn show(&mut self, hex: Hex) {
        self.goal = Some(centre(hex));
    }

    pub fn jump_to(&mut self, middle: Point) {
        (self.pose, self.goal) = (self.pose.map(|(_, zoom)| (middle, zoom)), None);
        self.was_pulled = true;
    }

    /// Takes the rest of `ui` for the board. The first look is at `home`, unless the whole map fits at full size.
    pub fn steer(
        &mut self,
        ui: &mut Ui,
        map: &Map,
        home: Option<Hex>,
        keys: &mut Keys,
    ) -> Viewport {
        let mut viewport = Viewport::fitted(ui, map);
        let (sheet, whole) = (Area::of_map(map), (viewport.middle, viewport.zoom));
        let filling = (point(viewport.response.rect.size()) / sheet.size())
            .max_element()
            .clamp(0.8, 1.25);
        let first = home
            .filter(|_| whole.1 < 1.0)
            .map_or(whole, |home| (centre(home), filling));
        (viewport.middle, viewport.zoom) = if keys.take(Action::WholeMap) {
            whole
        } else {
            self.pose.unwrap_or(first)
        };

        let (seconds, wheel) = ui.input(|input| {
            (
                input.stable_dt.min(0.1),
                (input.smooth_scroll_delta.y * 0.0022).exp() * input.zoom_delta(),
            )
        });
        let (rect, pointer) = (viewport.response.rect, viewport.response.hover_pos());
        let (pivot, factor) = match (keys.take(Action::ZoomIn), keys.take(Action::ZoomOut)) {
            (true, _) => (rect.center(), 1.25),
            (_, true) => (rect.center(), 0.8),
            _ => pointer.map_or((rect.center(), 1.0), |pointer| (pointer, wheel)),
        };
        let fixed = viewport.to_board(pivot);
        viewport.zoom = (viewport.zoom * factor).clamp(whole.1.min(FURTHEST), CLOSEST);
        viewport.middle += fixed - viewport.to_board(pivot);

        let is_pulled =
            !self.leaves_drags || viewport.response.dragged_by(egui::PointerButton::Middle);
        let panned = Point::new(keys.pan.x, -keys.pan.y) * KEY_PAN_SPEED * seconds
            - point(viewport.response.drag_delta()) * f32::from(is_pulled);
        viewport.middle += panned / viewport.zoom;
        self.was_pulled = panned != Point::ZERO;
        let half = point(rect.size()) / viewport.zoom / 2.0;
        let comfort = half * 0.6;
        let beyond = self.goal.map_or(Point::ZERO, |goal| {
            goal - goal.clamp(viewport.middle - comfort, viewport.middle + comfort)
        });
        let before = viewport.middle;
        viewport.middle += beyond * (seconds * 9.0).min(1.0);

        // The edge of the sheet may come a little way in, so that no hex is stuck under a toolbar.
        let overhang = sheet.size() / 2.0 - half;
        let margin = if self.pose.is_some() {
            44.0 / viewport.zoom
        } else {
            0.0
        };
        let slack = (overhang + margin).max(Point::ZERO);
        viewport.middle = viewport
            .middle
            .clamp(sheet.centre() - slack, sheet.centre() + slack);
        if panned != Point::ZERO || viewport.middle.distance(before) < 0.2 {
            self.goal = None;
        }
        if self.goal.is_some() || panned != Point::ZERO {
            ui.ctx().request_repaint();
        }
        self.pose = Some((viewport.middle, viewport.zoom));
        viewport
    }
}
