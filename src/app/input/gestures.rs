//! What bevy_egui leaves out or gets wrong about the mouse and the trackpad.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiInput, PrimaryEguiContext,
    egui::{Event, MouseWheelUnit, PointerButton},
};

pub(super) fn translate_gestures(
    egui: Single<(&mut EguiInput, &mut EguiContext), With<PrimaryEguiContext>>,
    window: Single<&Window>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut exits: MessageReader<CursorLeft>,
    mut control_click: Local<ControlClick>,
) {
    let (mut input, mut context) = egui.into_inner();
    let density = context.get_mut().pixels_per_point();
    for event in &mut input.events {
        scroll_in_points(event, density);
        if cfg!(target_os = "macos") {
            control_click.translate(event);
        }
    }
    // Or the last hex would keep its tooltip. A drag goes on outside the window.
    let has_left = exits.read().count() > 0 && window.cursor_position().is_none();
    if has_left && buttons.get_pressed().len() == 0 {
        input.events.push(Event::PointerGone);
    }
}

/// winit gives a trackpad's way in pixels.
fn scroll_in_points(event: &mut Event, pixels_per_point: f32) {
    if let Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta,
        ..
    } = event
    {
        *delta /= pixels_per_point;
    }
}

/// On a Mac, a click with Control held is a right click.
#[derive(Default)]
pub(super) struct ControlClick {
    /// The button is let go as the one that it went down as, whatever is held by then.
    is_under_way: bool,
}

impl ControlClick {
    fn translate(&mut self, event: &mut Event) {
        let Event::PointerButton {
            button: button @ PointerButton::Primary,
            pressed,
            modifiers,
            ..
        } = event
        else {
            return;
        };
        if *pressed {
            self.is_under_way = modifiers.ctrl;
        }
        if self.is_under_way {
            *button = PointerButton::Secondary;
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Modifiers, Pos2, TouchPhase, vec2};

    use super::*;

    fn button(button: PointerButton, pressed: bool, modifiers: Modifiers) -> Event {
        Event::PointerButton {
            pos: Pos2::ZERO,
            button,
            pressed,
            modifiers,
        }
    }

    #[test]
    fn a_click_that_begins_with_control_is_a_right_click_to_its_end() {
        let steps = [
            (true, Modifiers::CTRL, PointerButton::Secondary),
            (false, Modifiers::NONE, PointerButton::Secondary),
            (true, Modifiers::MAC_CMD, PointerButton::Primary),
            (false, Modifiers::CTRL, PointerButton::Primary),
        ];
        let mut control_click = ControlClick::default();
        for (pressed, modifiers, meant) in steps {
            let mut event = button(PointerButton::Primary, pressed, modifiers);
            control_click.translate(&mut event);
            assert_eq!(event, button(meant, pressed, modifiers));
        }
    }

    #[test]
    fn a_dense_screen_scrolls_no_faster() {
        let wheel = |unit, down| Event::MouseWheel {
            unit,
            delta: vec2(0.0, down),
            modifiers: Modifiers::NONE,
            phase: TouchPhase::Move,
        };
        for (unit, down) in [(MouseWheelUnit::Point, 15.0), (MouseWheelUnit::Line, 30.0)] {
            let mut event = wheel(unit, 30.0);
            scroll_in_points(&mut event, 2.0);
            assert_eq!(event, wheel(unit, down));
        }
    }
}
