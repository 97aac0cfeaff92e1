//! The Post phase of a game by letter: what to do with our letter, and the wait for the answer.

mod arrivals;

use crate::app::input::CONTROL;
use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, CentralPanel, Rect, ScrollArea, Ui, UiBuilder, vec2},
};
use egui_file_dialog::{DialogState, FileDialog};

use super::{
    context::{ScreenUi, UiContext},
    frame::FrameSet,
    host::{LetterSource, Post, PostRequest, Request},
    hud::LettersPanel,
    notices::Notice,
    states::Phase,
    theme::{self, muted},
    widgets::{Choice, ClickGuard, card, choices, letter_dialog, primary},
};

const WIDTH: f32 = 560.0;
/// The button that committed may have been pressed twice.
const SECONDS_GUARDED: f64 = 0.6;

#[derive(Resource)]
pub struct PostScreen {
    panel: LettersPanel,
    files: Option<Box<FileDialog>>,
    guard: ClickGuard,
}

#[derive(Clone, Copy)]
enum Button {
    CopyText,
    CopyPath,
    WriteAgain,
}

pub fn plugin(app: &mut App) {
    let is_open = in_state(Phase::Post).and_then(resource_exists::<Post>);
    app.add_plugins(arrivals::plugin)
        .add_systems(OnEnter(Phase::Post), open_screen)
        .add_systems(
            EguiPrimaryContextPass,
            show_post.run_if(is_open).in_set(FrameSet::DrawScreen),
        );
}

fn open_screen(post: Res<Post>, mut commands: Commands) {
    commands.insert_resource(PostScreen::new(&post));
}

fn show_post(mut screen_ui: ScreenUi, mut screen: ResMut<PostScreen>, post: Res<Post>) -> Result {
    screen_ui.draw(|ui, context| screen.show(ui, &post, context))
}

impl PostScreen {
    pub fn new(post: &Post) -> Self {
        Self {
            panel: LettersPanel::new(post),
            files: None,
            guard: ClickGuard::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, post: &Post, context: &mut UiContext) {
        self.panel.choose_folder(ui, context);
        self.choose_answer(ui, context);
        CentralPanel::default()
            .frame(theme::panel(theme::PANEL, 0, 0))
            .show(ui, |ui| {
                let window = ui.max_rect();
                let column = Rect::from_center_size(
                    window.center(),
                    vec2(WIDTH, (window.height() - 40.0).min(620.0)),
                );
                ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
                    ScrollArea::vertical().show(ui, |ui| self.contents(ui, post, context));
                });
            });
    }

    fn choose_answer(&mut self, ui: &Ui, context: &mut UiContext) {
        let Some(files) = &mut self.files else { return };
        if let Some(path) = files.update(ui.ctx()).picked() {
            context
                .requests
                .push(Request::OpenLetter(LetterSource::File(path.to_owned())));
        }
        if *files.state() != DialogState::Open {
            self.files = None;
        }
        context.keys.take_all();
    }

    fn contents(&mut self, ui: &mut Ui, post: &Post, context: &mut UiContext) {
        let opponent = post.setup.name_in_a_sentence(post.side.enemy());
        ui.label(muted(format!("{}  ·  {}", post.setup.name, moment(post))).size(13.5));
        let title = match (&post.file, &post.shared_folder) {
            (Some(Err(_)), _) => "Your letter is not written".to_owned(),
            (_, Some(_)) if !post.is_over => format!("Waiting for {opponent}"),
            _ => "Your letter is ready".to_owned(),
        };
        ui.add(egui::Label::new(theme::serif(title, 36.0)).truncate());
        card(ui, |ui| our_letter(ui, post, context));
        ui.add_space(4.0);
        self.way_on(ui, post, context);
        self.panel.show(ui, post, context);
        ui.add_space(10.0);
        let film = Choice::new(
            Request::Rewatch,
            "Watch the last film",
            "See the latest turn again",
        )
        .barred((!post.has_film).then_some("No turn has been played yet"));
        let leave = Choice::new(
            Request::Leave,
            "Leave the game",
            "It is saved, and the menu lists it under By letter",
        );
        context.requests.extend(choices(ui, 2, [film, leave]));
    }

    fn way_on(&mut self, ui: &mut Ui, post: &Post, context: &mut UiContext) {
        let is_ready = self.guard.has_passed(ui, SECONDS_GUARDED);
        if post.is_over {
            if primary(ui, context.keys, "To the debrief", is_ready) {
                context
                    .requests
                    .push(Request::Post(PostRequest::ToTheDebrief));
            }
            return;
        }
        if let Some(trouble) = &post.trouble {
            ui.colored_label(theme::GOLD, trouble);
        }
        if primary(ui, context.keys, "Open the answer…", is_ready) {
            self.files = Some(letter_dialog());
        }
        ui.label(muted(format!(
            "Or paste its text with {CONTROL}+V, or drop its file on this window (not on Wayland)."
        )));
    }
}

fn moment(post: &Post) -> String {
    if post.is_over {
        "The battle is over".to_owned()
    } else if post.is_deploying {
        "Deployment".to_owned()
    } else {
        format!("Turn {} of {}", post.turn, post.setup.calendar.turns)
    }
}

fn what_to_do(post: &Post) -> &'static str {
    match (post.shared_folder.is_some(), post.is_over) {
        (true, false) => {
            "Your letter is in the shared folder. Leave this open, and the game goes on when the answer comes."
        }
        (true, true) => {
            "Your last letter is in the shared folder, so that your opponent sees the end too."
        }
        (false, false) => {
            "Send this file to your opponent, by mail or chat. Or copy the letter as text, and paste it into a message."
        }
        (false, true) => "Send this last file to your opponent, who cannot see the end without it.",
    }
}

fn our_letter(ui: &mut Ui, post: &Post, context: &mut UiContext) {
    let path = match &post.file {
        Some(Ok(path)) => Some(path.display().to_string()),
        Some(Err(cause)) => {
            ui.colored_label(theme::BAD, cause);
            None
        }
        None => None,
    };
    if let Some(path) = &path {
        ui.label(what_to_do(post));
        ui.label(muted(path));
    }
    let buttons = [
        Choice::new(
            Button::CopyText,
            "Copy it as text",
            "For a chat. Your opponent pastes it into the game",
        )
        .barred(
            post.letter
                .is_none()
                .then_some("The game must be saved first"),
        ),
        Choice::new(
            Button::CopyPath,
            "Copy the file's path",
            "To attach it to a mail",
        )
        .barred(path.is_none().then_some("There is no file")),
        Choice::new(
            Button::WriteAgain,
            "Write it again",
            "If the file has been lost. It is the same letter",
        ),
    ];
    let (copied, news) = match choices(ui, 3, buttons) {
        Some(Button::CopyText) => (post.letter.clone(), "The letter is on the clipboard."),
        Some(Button::CopyPath) => (path, "The path is on the clipboard."),
        Some(Button::WriteAgain) => {
            return context
                .requests
                .push(Request::Post(PostRequest::WriteAgain));
        }
        None => return,
    };
    ui.ctx().copy_text(copied.unwrap_or_default());
    context.notices.push(Notice::Done(news.to_owned()));
}
