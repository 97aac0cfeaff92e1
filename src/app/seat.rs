//! All that passes between the host and the screens.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use crate::{
    model::{
        Dice, PerSide, Plan, Side, Stage,
        reactive::{Go, Losses},
    },
    scenario::Scenario,
    view::{Film, SideView},
};

/// What the player at the screen may know. It does not exist while the curtain is down.
#[derive(Resource, Clone)]
pub struct Seat {
    pub view: SideView,
    pub opening: SideView,
    /// One for each turn played or, under the Reactive rules, begun.
    pub films: Vec<Film>,
    pub draft: Plan,
    /// Whether there is more to decide after the film.
    pub plays_on: bool,
    /// Under the Reactive rules, the view before the last decision and the reports since.
    pub news: Option<(SideView, Film)>,
    pub can_take_back: bool,
}

impl Seat {
    /// The view as a turn began, and that turn's film.
    pub fn film(&self, turn: u16) -> (SideView, Film) {
        let (mut before, index) = (self.opening.clone(), usize::from(turn).saturating_sub(1));
        self.films.iter().take(index).for_each(|film| before.fold(film));
        (before, self.films.get(index).cloned().unwrap_or_default())
    }
}

/// What both players may see while they change places.
#[derive(Resource, Clone)]
pub struct Curtain {
    pub stage: Arc<Stage>,
    pub turn: u16,
    /// Who is to sit down; `None` lets a spectator choose.
    pub next: Option<Side>,
    pub has_film: bool,
    pub is_over: bool,
}

/// Both sides' last views, once the game is over.
#[derive(Resource)]
pub struct Aftermath(pub PerSide<SideView>);

#[derive(Clone, Debug)]
pub struct SaveEntry {
    pub path: PathBuf,
    pub name: String,
    /// Where the game stands, or why it cannot be loaded.
    pub summary: Result<String, String>,
    pub is_running: bool,
}

/// What there is to start or load.
#[derive(Resource, Default)]
pub struct Library {
    pub scenarios: Vec<Scenario>,
    /// Newest first.
    pub saves: Vec<SaveEntry>,
    pub folder: PathBuf,
}

/// Word from the host. A failure stays until it is dismissed.
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Done(String),
    Failed(String),
}

#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Start { scenario: usize, dice: Dice, losses: Losses },
    Load(PathBuf),
    SaveAs { name: String, replace: bool },
    Sit(Side),
    KeepDraft(Plan),
    Commit(Plan),
    Play(Go),
    TakeBack,
    Rewatch,
    FinishFilm,
    Leave,
    Quit,
}
