//! Panning and zooming.

use bevy_egui::egui::{self, PointerButton, Pos2, Ui};

use super::{
    Viewport,
    scrolling::{Scroll, Scrolling},
    viewport::{LARGEST_FIT, SMALLEST_FIT, point},
};
use crate::{
    app::input::{Action, Keys},
    art::{
        Lens,
        geometry::{Area, Point, RADIUS, centre, hex_at},
    },
    model::{Bounds, Hex, Map},
};

const CLOSEST_ZOOM: f32 = 2.6;
/// Any map can be seen from this far off, even if it fits sooner.
const FURTHEST_ZOOM: f32 = 0.62;
/// A large map is first seen from no further off than this.
const FURTHEST_FIRST_ZOOM: f32 = 0.8;
const ZOOM_IN_STEP: f32 = 1.25;
const ZOOM_OUT_STEP: f32 = 0.8;
/// In points a second.
const KEY_PAN_SPEED: f32 = 700.0;
/// A goal counts as in view once it is within this share of the way from the middle to the edge.
const WELL_IN_VIEW: f32 = 0.6;
/// The share of the remaining way that a glide would cover in a second, at its present speed.
const GLIDE_RATE: f32 = 9.0;
/// A glide that moves less than this in a frame has arrived.
const SMALLEST_GLIDE: f32 = 0.2;
/// The map's edge may come this many points into the view, so that no hex is stuck under a toolbar.
const EDGE_MARGIN: f32 = 44.0;
/// The room, in points, around an area that is framed: clear of the toolbars and of the hint.
const FRAME_MARGIN: Point = Point::new(16.0, 52.0);
/// A hex that is this many points inside the view needs no move to show it.
const IN_PLAIN_VIEW: f32 = 56.0;
/// A flight ends no closer than this.
const CLOSEST_SHOT: f32 = 1.15;
/// A map that is all in view at this zoom can be read as it is, and nothing flies over it.
const LEGIBLE_ZOOM: f32 = 0.7;
/// As `GLIDE_RATE`, for a flight.
const FLIGHT_RATE: f32 = 4.5;
/// A flight has arrived when the view's edges are within this many points of where they will be.
const ARRIVED: f32 = 1.5;

/// Where a player is looking.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MapCamera {
    /// `None` until the size of the view is known.
    pose: Option<Pose>,
    /// A point to bring into view.
    goal: Option<Point>,
    /// That goal has yet to be compared with the view.
    is_goal_new: bool,
    /// The minimap has moved the view since the last frame.
    has_jumped: bool,
    /// An area to move and zoom to.
    flight: Option<Area>,
    /// The size of the window, and the middle of the view in it, in the last frame.
    last_layout: Option<(egui::Vec2, Pos2)>,
    /// An area to fit into the next frame.
    to_frame: Option<Area>,
    scrolling: Scrolling,
    /// Dragging draws, so only the middle button pans.
    pub leaves_drags: bool,
    /// The player has moved the view in this frame.
    pub was_pulled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pose {
    middle: Point,
    zoom: f32,
}

impl Pose {
    fn of(viewport: &Viewport) -> Self {
        Self {
            middle: viewport.middle,
            zoom: viewport.zoom,
        }
    }
}

impl MapCamera {
    /// Glides until the hex is well inside the view, unless it is in plain view already.
    pub fn show(&mut self, hex: Hex) {
        self.goal = Some(centre(hex));
        self.is_goal_new = true;
        self.flight = None;
    }

    /// Moves and zooms until the hexes fill the view.
    pub fn fly_to(&mut self, bounds: Bounds) {
        self.flight = Some(Area::of_bounds(bounds));
        self.goal = None;
    }

    /// Shows a hex, and closes in on it if single units cannot be seen from here.
    pub fn look_closely_at(&mut self, hex: Hex) {
        if self.pose.is_some_and(|pose| Lens::is_far(pose.zoom)) {
            self.fly_to(Bounds::at(hex));
        } else {
            self.show(hex);
        }
    }

    /// Jumps to the area, and draws back as far as it takes to show all of it.
    pub fn frame(&mut self, area: Area) {
        self.to_frame = Some(area);
        self.goal = None;
    }

    /// The hex in the middle of the view, which may be off the map.
    pub fn middle(&self) -> Option<Hex> {
        self.pose.map(|pose| hex_at(pose.middle))
    }

    pub fn jump_to(&mut self, middle: Point) {
        if let Some(pose) = &mut self.pose {
            pose.middle = middle;
        }
        self.has_jumped = true;
    }

    /// Takes the rest of `ui` for the board. The first look is at `home`, unless the whole map fits
    /// at full size.
    pub fn steer(
        &mut self,
        ui: &mut Ui,
        map: &Map,
        home: Option<Hex>,
        keys: &mut Keys,
    ) -> Viewport {
        let mut viewport = Viewport::fitted(ui, map);
        let sheet = Area::of_map(map);
        let furthest_zoom = viewport.zoom.min(FURTHEST_ZOOM);
        let is_window_as_it_was = self.stay_put_under_the_panels(ui, &viewport);
        let last_pose = self
            .pose
            .filter(|_| is_window_as_it_was && !self.has_jumped);
        if let Some(area) = self.to_frame.take() {
            let closest = first_pose(&viewport, sheet, home).zoom;
            self.pose = Some(framing(&viewport, area, closest));
        }
        let shows_whole_map = keys.take(Action::WholeMap);
        if !shows_whole_map {
            let pose = self
                .pose
                .unwrap_or_else(|| first_pose(&viewport, sheet, home));
            viewport.middle = pose.middle;
            viewport.zoom = pose.zoom;
        }
        // An area that was framed may have taken more room than the whole map does.
        let zoom_before = viewport.zoom;
        let mut scroll = ui.input(|input| self.scrolling.read(input, keys.scrolling_pans));
        if !viewport.response.hovered() {
            scroll = Scroll::NONE;
        }
        zoom(&mut viewport, furthest_zoom.min(zoom_before), scroll, keys);
        let seconds = ui.input(|input| input.unstable_dt.min(0.2));
        let pan = self.pan(&viewport, keys, seconds.min(0.1)) + scroll.pan;
        viewport.middle += pan / viewport.zoom;
        self.was_pulled = std::mem::take(&mut self.has_jumped)
            || pan != Point::ZERO
            || viewport.zoom != zoom_before
            || shows_whole_map;
        self.drop_needless_moves(&viewport, sheet);
        self.fly(&mut viewport, sheet, furthest_zoom, seconds);
        let before_glide = viewport.middle;
        viewport.middle += self.way_to_goal(&viewport) * (seconds * GLIDE_RATE).min(1.0);
        if last_pose != Some(Pose::of(&viewport)) && self.flight.is_none() {
            viewport.middle = self.on_the_sheet(&viewport, sheet);
        }
        if viewport.middle.distance(before_glide) < SMALLEST_GLIDE {
            self.goal = None;
        }
        if self.goal.is_some() || self.flight.is_some() || self.was_pulled {
            ui.ctx().request_repaint();
        }
        self.pose = Some(Pose::of(&viewport));
        viewport
    }

    /// A panel that opens or closes covers more or less of the map, and does not move it. Returns
    /// whether the window has kept its size.
    fn stay_put_under_the_panels(&mut self, ui: &Ui, viewport: &Viewport) -> bool {
        let window = ui.ctx().viewport_rect().size();
        let middle = viewport.response.rect.center();
        let last = self.last_layout.replace((window, middle));
        let Some((_, last_middle)) = last.filter(|&(last_window, _)| last_window == window) else {
            return false;
        };
        if let Some(pose) = &mut self.pose {
            pose.middle += point(middle - last_middle) / pose.zoom;
        }
        true
    }

    /// A map that moves under the pointer makes the next click miss.
    fn drop_needless_moves(&mut self, viewport: &Viewport, sheet: Area) {
        let view = viewport.area_of(viewport.response.rect);
        let shows_all = [sheet.min, sheet.max]
            .iter()
            .all(|&corner| view.grown(RADIUS).contains(corner));
        let plain_view = view.grown(-IN_PLAIN_VIEW / viewport.zoom);
        let is_in_plain_view = self
            .goal
            .is_some_and(|goal| shows_all || plain_view.contains(goal));
        if self.was_pulled || (std::mem::take(&mut self.is_goal_new) && is_in_plain_view) {
            self.goal = None;
        }
        if self.was_pulled || (shows_all && viewport.zoom >= LEGIBLE_ZOOM) {
            self.flight = None;
        }
    }

    fn fly(&mut self, viewport: &mut Viewport, sheet: Area, furthest_zoom: f32, seconds: f32) {
        let Some(area) = self.flight else { return };
        let mut end = framing(viewport, area, CLOSEST_SHOT);
        end.zoom = end.zoom.max(furthest_zoom);
        let size = point(viewport.response.rect.size());
        let slack = ((sheet.size() - size / end.zoom) / 2.0).max(Point::ZERO);
        end.middle = end
            .middle
            .clamp(sheet.centre() - slack, sheet.centre() + slack);
        // The view's edges move evenly, so that what it closes in on never leaves it.
        let left = (-seconds * FLIGHT_RATE).exp();
        let width = size.x / end.zoom * (1.0 - left) + size.x / viewport.zoom * left;
        viewport.middle = end.middle.lerp(viewport.middle, left);
        viewport.zoom = size.x / width;
        let to_go = viewport.middle.distance(end.middle) + (width - size.x / end.zoom).abs() / 2.0;
        if to_go * end.zoom < ARRIVED {
            viewport.middle = end.middle;
            viewport.zoom = end.zoom;
            self.flight = None;
        } else {
            viewport.destination = Some((Area::around(end.middle, size / end.zoom), end.zoom));
        }
    }

    /// How far the player moves the view in this frame, in points.
    fn pan(&self, viewport: &Viewport, keys: &Keys, seconds: f32) -> Point {
        let by_keys = Point::new(keys.pan.x, -keys.pan.y) * KEY_PAN_SPEED * seconds;
        if self.leaves_drags && !viewport.response.dragged_by(PointerButton::Middle) {
            return by_keys;
        }
        by_keys - point(viewport.response.drag_delta())
    }

    fn way_to_goal(&self, viewport: &Viewport) -> Point {
        let Some(goal) = self.goal else {
            return Point::ZERO;
        };
        let reach = viewport.half_size() * WELL_IN_VIEW;
        goal - goal.clamp(viewport.middle - reach, viewport.middle + reach)
    }

    /// The nearest middle to the view's that does not take it off the sheet.
    fn on_the_sheet(&self, viewport: &Viewport, sheet: Area) -> Point {
        let overhang = sheet.size() / 2.0 - viewport.half_size();
        let margin = if self.pose.is_some() {
            EDGE_MARGIN / viewport.zoom
        } else {
            0.0
        };
        let slack = (overhang + margin).max(Point::ZERO);
        viewport
            .middle
            .clamp(sheet.centre() - slack, sheet.centre() + slack)
    }
}

/// `fitted` shows the whole map.
fn first_pose(fitted: &Viewport, sheet: Area, home: Option<Hex>) -> Pose {
    match home {
        Some(home) if fitted.zoom < 1.0 => {
            let filling = (point(fitted.response.rect.size()) / sheet.size()).max_element();
            Pose {
                middle: centre(home),
                zoom: filling.clamp(FURTHEST_FIRST_ZOOM, LARGEST_FIT),
            }
        }
        _ => Pose::of(fitted),
    }
}

fn framing(viewport: &Viewport, area: Area, closest_zoom: f32) -> Pose {
    let room = point(viewport.response.rect.size()) - FRAME_MARGIN * 2.0;
    let fit = (room / area.size()).min_element();
    Pose {
        middle: area.centre(),
        zoom: fit.min(closest_zoom).max(SMALLEST_FIT),
    }
}

/// The keys zoom on the middle of the view, and the wheel on the pointer.
fn zoom(viewport: &mut Viewport, furthest_zoom: f32, scroll: Scroll, keys: &mut Keys) {
    let zooms_in = keys.take(Action::ZoomIn);
    let zooms_out = keys.take(Action::ZoomOut);
    let middle = viewport.response.rect.center();
    let pointer = viewport.response.hover_pos();
    let mut zoom_on = |pivot: Pos2, factor: f32| {
        let fixed = viewport.to_board(pivot);
        viewport.zoom = (viewport.zoom * factor).clamp(furthest_zoom, CLOSEST_ZOOM);
        viewport.middle += fixed - viewport.to_board(pivot);
    };
    match pointer {
        _ if zooms_in => zoom_on(middle, ZOOM_IN_STEP),
        _ if zooms_out => zoom_on(middle, ZOOM_OUT_STEP),
        Some(pointer) => zoom_on(pointer, scroll.zoom_factor),
        None => zoom_on(middle, 1.0),
    }
}
