//! Filters the events that egui is about to get, and keeps a click where it was made.
//!
//! egui looks for the widget under the pointer once a frame, at the last place it heard of. A click
//! followed by a move in one frame would be lost, or land on another hex, so the move waits for the
//! next frame.

use super::gestures::translate_gestures;
use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::{
    EguiInput, PrimaryEguiContext,
    egui::{Event, Modifiers},
};

use crate::app::frame::FrameSet;

pub(super) fn plugin(app: &mut App) {
    let filters = (
        drop_unchanged_modifiers,
        translate_gestures,
        hold_back_moves,
    )
        .chain();
    app.add_systems(PreUpdate, filters.in_set(FrameSet::FilterUiEvents));
}

/// bevy_egui reports the modifier keys every frame, and egui answers any event by asking for
/// another frame, so the window would never sleep.
fn drop_unchanged_modifiers(mut inputs: Query<&mut EguiInput>, mut last: Local<Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(|event| match event {
            Event::ModifiersChanged(now) => {
                let has_changed = *now != *last;
                *last = *now;
                has_changed
            }
            _ => true,
        });
    }
}

fn hold_back_moves(
    mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>,
    mut backlog: Local<Backlog>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    input.events = backlog.next_frame(std::mem::take(&mut input.events));
    if !backlog.0.is_empty() {
        redraw.write(RequestRedraw);
    }
}

/// The events that egui has not been given yet.
#[derive(Default)]
struct Backlog(Vec<Event>);

impl Backlog {
    /// The events in their order, up to the first move that follows a press or a release.
    fn next_frame(&mut self, fresh: Vec<Event>) -> Vec<Event> {
        self.0.extend(fresh);
        let cut = self.first_move_after_a_button().unwrap_or(self.0.len());
        let mut due: Vec<Event> = self.0.drain(..cut).collect();
        // These come last in their frame but hold for all of it: a click must not lose its Shift.
        due.extend(
            self.0
                .extract_if(.., |event| matches!(event, Event::ModifiersChanged(_))),
        );
        due
    }

    fn first_move_after_a_button(&self) -> Option<usize> {
        let button = self.0.iter().position(is_button)?;
        Some(button + self.0[button..].iter().position(is_move)?)
    }
}

fn is_button(event: &Event) -> bool {
    matches!(event, Event::PointerButton { .. })
}

fn is_move(event: &Event) -> bool {
    matches!(event, Event::PointerMoved(_) | Event::PointerGone)
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Context, Modifiers, PointerButton, Pos2, RawInput, Rect, Sense, pos2};

    use super::{Backlog, Event};

    fn click(pos: Pos2) -> [Event; 3] {
        let [press, release] = [true, false].map(|pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        [Event::PointerMoved(pos), press, release]
    }

    #[test]
    fn clicks_heard_of_in_one_frame_each_land_where_they_were_made() {
        let first = pos2(20.0, 20.0);
        let second = pos2(150.0, 80.0);
        let burst = [click(first), click(second)]
            .into_iter()
            .flatten()
            .chain([Event::PointerGone])
            .collect();
        let egui_context = Context::default();
        let mut backlog = Backlog::default();
        let mut landed = Vec::new();
        for fresh in [vec![], burst, vec![], vec![]] {
            let input = RawInput {
                events: backlog.next_frame(fresh),
                ..RawInput::default()
            };
            let mut output = egui_context.run_ui(input, |ui| {
                let board = ui.allocate_rect(
                    Rect::from_min_max(Pos2::ZERO, pos2(200.0, 100.0)),
                    Sense::click_and_drag(),
                );
                if board.clicked() {
                    landed.extend(board.hover_pos());
                }
            });
            output.textures_delta.clear();
        }
        assert_eq!(landed, [first, second]);
        assert!(backlog.0.is_empty());
    }

    #[test]
    fn a_click_keeps_the_shift_that_was_pressed_with_it() {
        let shift = Event::ModifiersChanged(Modifiers::SHIFT);
        let leaving = Event::PointerMoved(Pos2::ZERO);
        let events = click(pos2(5.0, 5.0))
            .into_iter()
            .chain([leaving.clone(), shift.clone()])
            .collect();
        let mut backlog = Backlog::default();
        assert_eq!(backlog.next_frame(events).last(), Some(&shift));
        assert_eq!(backlog.next_frame(vec![]), [leaving]);
    }

    #[test]
    fn a_frame_with_no_move_after_a_button_is_not_held_up() {
        let events: Vec<_> = [Event::PointerMoved(Pos2::ZERO)]
            .into_iter()
            .chain(click(pos2(5.0, 5.0)))
            .collect();
        assert_eq!(Backlog::default().next_frame(events.clone()), events);
    }
}
