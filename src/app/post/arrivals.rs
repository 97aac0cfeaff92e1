//! A letter that is dropped on the window or pasted into it, at the menu or in any game.

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Event, Ui},
};

use crate::app::{
    context::{ScreenUi, UiContext},
    frame::FrameSet,
    host::{LetterSource, Request, holds_a_letter},
    states::Screen,
};

/// In characters. An input method may give a few at once.
const LONGEST_KEYSTROKE: usize = 8;

pub fn plugin(app: &mut App) {
    let takes_letters = || in_state(Screen::Menu).or_else(in_state(Screen::Game));
    app.add_systems(
        Update,
        open_dropped_files
            .run_if(takes_letters())
            .in_set(FrameSet::ReadInput),
    )
    .add_systems(
        EguiPrimaryContextPass,
        open_pasted_text
            .run_if(takes_letters())
            .in_set(FrameSet::DrawOverlay),
    );
}

fn open_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut requests: MessageWriter<Request>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            requests.write(Request::OpenLetter(LetterSource::File(path_buf.clone())));
            redraw.write(RequestRedraw);
        }
    }
}

fn open_pasted_text(mut screen_ui: ScreenUi) -> Result {
    screen_ui.draw(|ui, context| take_pasted_letter(ui, context))
}

/// A letter is taken even from a field that has the keyboard, where it could be of no use.
fn take_pasted_letter(ui: &Ui, context: &mut UiContext) {
    let is_typing = ui.ctx().text_edit_focused();
    ui.input_mut(|input| {
        input.events.retain(|event| {
            // bevy_egui gives what is pasted as if it had all been typed at once.
            let Event::Text(text) = event else {
                return true;
            };
            let is_for_us =
                holds_a_letter(text) || (!is_typing && text.chars().count() > LONGEST_KEYSTROKE);
            if is_for_us {
                context
                    .requests
                    .push(Request::OpenLetter(LetterSource::Pasted(text.clone())));
            }
            !is_for_us
        })
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_dropped_on_the_window_is_opened_as_a_letter() {
        let mut app = App::new();
        app.add_message::<FileDragAndDrop>()
            .add_message::<Request>()
            .add_message::<RequestRedraw>()
            .add_systems(Update, open_dropped_files);
        app.world_mut().write_message(FileDragAndDrop::DroppedFile {
            window: Entity::PLACEHOLDER,
            path_buf: "a.hexletter".into(),
        });
        app.update();
        let requests: Vec<Request> = app
            .world_mut()
            .resource_mut::<Messages<Request>>()
            .drain()
            .collect();
        assert_eq!(
            requests,
            [Request::OpenLetter(LetterSource::File(
                "a.hexletter".into()
            ))]
        );
    }
}
