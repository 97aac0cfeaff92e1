//! A line that is dragged on the map, and the few hexes that describe it.

use bevy_egui::egui::{Event, Ui};

use crate::{
    app::board::Viewport,
    art::geometry::{PITCH, Point, clamp_to_grid, hex_at},
    model::{Hex, MOST_LINE_POINTS, Map},
};

/// A bend that is shallower than this is the hand's and not the player's.
const LEAST_BEND: f32 = 0.5 * PITCH;

/// Where the pointer has been since its button went down, on the board.
#[derive(Debug, Default)]
pub struct Stroke(Vec<Point>);

impl Stroke {
    /// Follows the pointer, and returns the hexes as the button is let go.
    ///
    /// It goes by the button and by every move, since a slow frame may hold most of a drag.
    pub fn follow(&mut self, ui: &Ui, viewport: &Viewport, map: &Map) -> Option<Vec<Hex>> {
        let is_on_map = viewport.response.is_pointer_button_down_on();
        let is_down = ui.input(|input| {
            let mut is_following = !self.0.is_empty();
            for event in &input.events {
                match *event {
                    Event::PointerButton { pos, pressed, .. }
                        if pressed && is_on_map && input.pointer.primary_pressed() =>
                    {
                        self.0 = vec![viewport.to_board(pos)];
                        is_following = true;
                    }
                    Event::PointerButton { pressed: false, .. } => is_following = false,
                    Event::PointerMoved(pos) if is_following => {
                        let in_view = viewport.response.rect.clamp(pos);
                        self.0.push(viewport.to_board(in_view));
                    }
                    _ => {}
                }
            }
            input.pointer.primary_down()
        });
        if is_down || self.0.is_empty() {
            return None;
        }
        let hexes = self.hexes(map);
        self.0.clear();
        Some(hexes)
    }

    /// Its ends and its bends. A winding one is straightened until a line may have so many.
    pub fn hexes(&self, map: &Map) -> Vec<Hex> {
        let mut least_bend = LEAST_BEND;
        let mut points = corners(&self.0, least_bend);
        while points.len() > MOST_LINE_POINTS {
            least_bend *= 1.5;
            points = corners(&points, least_bend);
        }
        let on_map = |point| clamp_to_grid(hex_at(point), &map.terrain);
        let mut hexes: Vec<Hex> = points.into_iter().map(on_map).collect();
        hexes.dedup();
        hexes
    }
}

/// The points that keep a line's shape (the Ramer-Douglas-Peucker algorithm).
fn corners(points: &[Point], least_bend: f32) -> Vec<Point> {
    let [first, .., last] = *points else {
        return points.to_vec();
    };
    let along = (last - first).normalize_or_zero();
    let bend = |index: &usize| {
        let reach = (points[*index] - first).dot(along);
        points[*index].distance(first + along * reach.clamp(0.0, first.distance(last)))
    };
    let deepest = (1..points.len() - 1).max_by(|one, other| bend(one).total_cmp(&bend(other)));
    let Some(index) = deepest.filter(|index| bend(index) > least_bend) else {
        return vec![first, last];
    };
    let mut kept = corners(&points[..=index], least_bend);
    kept.pop();
    kept.extend(corners(&points[index..], least_bend));
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unsteady_drag_keeps_only_its_ends_and_its_corner() {
        let wobble = |step: i32| if step % 2 == 0 { 0.0 } else { 9.0 };
        let east = (0..20).map(|step| Point::new(step as f32 * 20.0, wobble(step)));
        let south = (0..=20).map(|step| Point::new(400.0 - wobble(step), step as f32 * 20.0));
        let dragged: Vec<Point> = east.chain(south).collect();
        let kept = [Point::ZERO, Point::new(400.0, 0.0), Point::splat(400.0)];
        assert_eq!(corners(&dragged, LEAST_BEND), kept);
    }
}
