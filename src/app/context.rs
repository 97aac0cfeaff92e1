//! The services that a panel works with. Panels are plain functions of a `Ui` and a [`UiContext`],
//! so tests drive them without Bevy.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts,
    egui::{LayerId, Ui, UiBuilder},
};

use super::{
    background::{GLANCE, Job, SettlingFrames, wake_within},
    board::BoardPainter,
    frame::FrameSet,
    host::Request,
    input::Keys,
    notices::{Notice, Notices},
    settings::Settings,
};
use crate::film::Sound;

/// It only borrows. Each service owns its own resource, and none of them knows of this.
pub struct UiContext<'a> {
    pub keys: &'a mut Keys,
    pub settings: &'a mut Settings,
    pub board: &'a mut BoardPainter,
    pub notices: &'a mut Notices,
    /// For the host to carry out in the next frame.
    pub requests: &'a mut Vec<Request>,
    /// To be played now.
    pub sounds: &'a mut Vec<Sound>,
    /// The GIF being written, which ends with what to tell the player.
    pub export: &'a mut Option<Job<Notice>>,
}

#[derive(Message)]
#[cfg_attr(not(sound), expect(dead_code, reason = "only the speaker reads it"))]
pub struct PlaySound(pub Sound);

/// It goes on after its film is left.
#[derive(Resource, Default)]
struct Export(Option<Job<Notice>>);

/// What a screen's system takes in order to draw.
#[derive(SystemParam)]
pub struct ScreenUi<'w, 's> {
    egui: EguiContexts<'w, 's>,
    keys: ResMut<'w, Keys>,
    settings: ResMut<'w, Settings>,
    board: ResMut<'w, BoardPainter>,
    notices: ResMut<'w, Notices>,
    export: ResMut<'w, Export>,
    frames: ResMut<'w, SettlingFrames>,
    requests: MessageWriter<'w, Request>,
    sounds: MessageWriter<'w, PlaySound>,
}

impl ScreenUi<'_, '_> {
    /// Gives a screen the whole window, for its panels to divide.
    pub fn draw<R>(&mut self, screen: impl FnOnce(&mut Ui, &mut UiContext) -> R) -> Result<R> {
        let egui = self.egui.ctx_mut()?;
        let whole_window = UiBuilder::new()
            .layer_id(LayerId::background())
            .max_rect(egui.viewport_rect());
        let mut ui = Ui::new(egui.clone(), "root".into(), whole_window);
        let mut requests = Vec::new();
        let mut sounds = Vec::new();
        let mut context = UiContext {
            keys: &mut self.keys,
            settings: &mut self.settings,
            board: &mut self.board,
            notices: &mut self.notices,
            requests: &mut requests,
            sounds: &mut sounds,
            export: &mut self.export.0,
        };
        let result = screen(&mut ui, &mut context);
        if !requests.is_empty() {
            self.frames.restart();
        }
        self.requests.write_batch(requests);
        self.sounds.write_batch(sounds.into_iter().map(PlaySound));
        Ok(result)
    }

    pub fn notify(&mut self, notice: Notice) {
        self.notices.push(notice);
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Export>()
        .add_message::<PlaySound>()
        .add_systems(Update, finish_the_export.in_set(FrameSet::Update));
}

fn finish_the_export(mut export: ResMut<Export>, mut notices: ResMut<Notices>) {
    match Job::collect(&mut export.0) {
        Some(Ok(notice)) => notices.push(notice),
        Some(Err(failed)) => notices.push(Notice::of_failed_job("The GIF", &failed)),
        None if export.0.is_some() => wake_within(GLANCE),
        None => {}
    }
}
