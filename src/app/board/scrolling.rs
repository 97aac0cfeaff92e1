//! What the wheel or the trackpad asks of the map.

use bevy_egui::egui::{Event, InputState, MouseWheelUnit};

use super::viewport::point;
use crate::art::geometry::Point;

const ZOOM_PER_SCROLLED_POINT: f32 = 0.0022;

/// egui spreads a notch of the wheel over several frames, so this remembers what scrolled last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scrolling {
    is_by_trackpad: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scroll {
    /// How far the view moves, in points.
    pub pan: Point,
    pub zoom_factor: f32,
}

impl Scroll {
    pub const NONE: Self = Self {
        pan: Point::ZERO,
        zoom_factor: 1.0,
    };
}

impl Scrolling {
    /// A wheel zooms and two fingers pan. egui takes a pinch, or either with Control, for a zoom.
    pub fn read(&mut self, input: &InputState, always_pans: bool) -> Scroll {
        for event in &input.events {
            if let Event::MouseWheel { unit, .. } = event {
                self.is_by_trackpad = *unit == MouseWheelUnit::Point;
            }
        }
        let way = point(input.smooth_scroll_delta);
        if self.is_by_trackpad || always_pans {
            return Scroll {
                pan: -way,
                zoom_factor: input.zoom_delta(),
            };
        }
        // Shift is held for waypoints, and makes egui turn the wheel sideways.
        let way = if input.modifiers.shift {
            Point::new(0.0, way.x + way.y)
        } else {
            way
        };
        Scroll {
            pan: Point::new(-way.x, 0.0),
            zoom_factor: (way.y * ZOOM_PER_SCROLLED_POINT).exp() * input.zoom_delta(),
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Context, Modifiers, RawInput, TouchPhase, vec2};

    use super::*;

    fn wheel(unit: MouseWheelUnit, modifiers: Modifiers) -> Vec<Event> {
        let wheel = Event::MouseWheel {
            unit,
            delta: vec2(0.0, 4.0),
            modifiers,
            phase: TouchPhase::Move,
        };
        vec![Event::ModifiersChanged(modifiers), wheel]
    }

    /// Whether the events pan, and whether they zoom in.
    fn effects(events: Vec<Event>, always_pans: bool) -> [bool; 2] {
        let mut scroll = Scroll::NONE;
        let input = RawInput {
            events,
            ..RawInput::default()
        };
        let mut output = Context::default().run_ui(input, |ui| {
            scroll = ui.input(|input| Scrolling::default().read(input, always_pans));
        });
        output.textures_delta.clear();
        [scroll.pan != Point::ZERO, scroll.zoom_factor > 1.0]
    }

    const PANS: [bool; 2] = [true, false];
    const ZOOMS: [bool; 2] = [false, true];

    #[test]
    fn a_wheel_zooms_with_or_without_shift_unless_it_is_set_to_pan() {
        for modifiers in [Modifiers::NONE, Modifiers::SHIFT] {
            assert_eq!(
                effects(wheel(MouseWheelUnit::Line, modifiers), false),
                ZOOMS
            );
        }
        assert_eq!(
            effects(wheel(MouseWheelUnit::Line, Modifiers::NONE), true),
            PANS
        );
        assert_eq!(
            effects(wheel(MouseWheelUnit::Line, Modifiers::COMMAND), true),
            ZOOMS
        );
    }

    #[test]
    fn two_fingers_pan_and_a_pinch_zooms() {
        assert_eq!(
            effects(wheel(MouseWheelUnit::Point, Modifiers::NONE), false),
            PANS
        );
        assert_eq!(
            effects(wheel(MouseWheelUnit::Point, Modifiers::COMMAND), false),
            ZOOMS
        );
        assert_eq!(effects(vec![Event::Zoom(1.1)], false), ZOOMS);
    }
}
