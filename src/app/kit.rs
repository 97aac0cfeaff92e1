//! What every panel works with. Panels are plain functions of a `Ui` and a `Kit`, so tests drive them without Bevy.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPostUpdateSet,
    egui::{self, LayerId, Ui, UiBuilder},
};

use super::{
    board::{CounterBox, Easel, Minimap},
    idle::wake_within,
    job::{GLANCE, Job},
    keys::Keys,
    seat::{Intent, Notice, Notices},
    settings::Settings,
};
use crate::film::Sound;

#[derive(Resource, Default)]
pub struct Kit {
    pub keys: Keys,
    pub intents: Vec<Intent>,
    pub counters: CounterBox,
    /// What Bevy is to draw under the panels this frame, if anything.
    pub easel: Option<Easel>,
    pub settings: Settings,
    /// To be played now.
    pub sounds: Vec<Sound>,
    pub notices: Vec<Notice>,
    pub minimap: Minimap,
    /// The GIF being written, which ends with what to tell the player. It goes on after its film is left.
    pub export: Option<Job<Notice>>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Kit>()
        .add_systems(First, tidy)
        .add_systems(PostUpdate, send_intents.after(EguiPostUpdateSet::EndPass));
}

fn tidy(mut kit: ResMut<Kit>) {
    kit.easel = None;
    kit.sounds.clear();
    kit.counters.discard_unused();
}

fn send_intents(
    mut kit: ResMut<Kit>,
    mut intents: MessageWriter<Intent>,
    mut notices: ResMut<Notices>,
) {
    if let Some(exported) = Job::collect(&mut kit.export) {
        kit.notices
            .push(exported.unwrap_or_else(|failed| failed.notice("The GIF")));
    }
    if kit.export.is_some() || !kit.notices.is_empty() {
        wake_within(GLANCE);
    }
    for notice in kit.notices.drain(..) {
        notices.push(notice);
    }
    intents.write_batch(kit.intents.drain(..));
}

/// The whole window, for panels to divide.
pub fn root(contexts: &mut EguiContexts) -> Result<Ui> {
    let context: &egui::Context = contexts.ctx_mut()?;
    Ok(Ui::new(
        context.clone(),
        "root".into(),
        UiBuilder::new()
            .layer_id(LayerId::background())
            .max_rect(context.viewport_rect()),
    ))
}

/// Ignores a button for a moment after its screen appears, so that a double click cannot reach it.
#[derive(Default)]
pub struct Guard(Option<f64>);

impl Guard {
    pub fn has_passed(&mut self, ui: &Ui, seconds: f64) -> bool {
        let now = ui.input(|input| input.time);
        let has_passed = now - *self.0.get_or_insert(now) >= seconds;
        if !has_passed {
            ui.ctx().request_repaint();
        }
        has_passed
    }
}
