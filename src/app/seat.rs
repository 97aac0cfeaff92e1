//! All that passes between the host and the screens.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use bevy::prelude::*;

use crate::{
    english,
    film::BattleSummary,
    knowledge::{SideView, TurnFilm},
    model::{
        Dice, Level, PerSide, Plan, Setup, Side,
        reactive::{Losses, ReactiveDecision},
    },
    ron_file::{Problems, Source},
    scenario::Scenario,
};

/// What the player at the screen may know. It does not exist while the curtain is down.
#[derive(Resource, Clone)]
pub struct Seat {
    pub view: SideView,
    pub films: Films,
    pub draft: Plan,
    /// Whether the game goes on after the film.
    pub plays_on: bool,
    /// Whether the player then has a WEGO plan to write.
    pub plots_next: bool,
    /// Under the Reactive rules, what the last decision led to.
    pub news: Option<TurnFilm>,
    pub can_take_back: bool,
    /// The computer is to make the next Reactive decision.
    pub awaits_computer: bool,
    /// The game is over, so its films run on from the first, and a new game may branch from any turn.
    pub is_history: bool,
}

/// A seat's films: one for each turn played or, under the Reactive rules, begun. Each is unpacked when it is asked for.
#[derive(Clone)]
pub struct Films {
    pub latest_turn: u16,
    open: Arc<dyn Fn(u16) -> Result<TurnFilm, String> + Send + Sync>,
}

impl Films {
    pub fn new(
        latest_turn: u16,
        open: impl Fn(u16) -> Result<TurnFilm, String> + Send + Sync + 'static,
    ) -> Self {
        Self {
            latest_turn,
            open: Arc::new(open),
        }
    }

    pub fn open(&self, turn: u16) -> Result<TurnFilm, Notice> {
        (self.open)(turn)
            .map_err(|cause| Notice::Failed(format!("The film cannot be shown: {cause}")))
    }
}

/// What both players may see while they change places.
#[derive(Resource, Clone)]
pub struct Curtain {
    pub setup: Arc<Setup>,
    pub turn: u16,
    /// Who is to sit down; `None` lets a spectator choose.
    pub next: Option<Side>,
    pub has_film: bool,
    pub is_over: bool,
}

/// The whole truth, once the game is over.
#[derive(Resource)]
pub struct Aftermath {
    pub view: SideView,
    pub summary: BattleSummary,
    pub had_fog: bool,
}

/// How far the computer has got with the decision that is holding the game up.
#[derive(Resource)]
pub struct Thinking {
    pub setup: Arc<Setup>,
    pub side: Side,
    pub share: f32,
}

/// A scenario on offer, or why it cannot be played.
pub struct Listing {
    pub source: Source,
    /// The file of one that is not built in.
    pub path: Option<PathBuf>,
    pub scenario: Result<Scenario, Problems>,
    modified: Option<SystemTime>,
}

impl Listing {
    pub fn of_source(source: Source) -> Self {
        Self {
            scenario: Scenario::parse(source.clone()),
            source,
            path: None,
            modified: None,
        }
    }

    pub fn of_file(path: &Path) -> Self {
        let (modified, read) = (modified(path), Source::read(path));
        let source = read
            .clone()
            .unwrap_or_else(|_| Source::new(&path.display().to_string(), ""));
        Self {
            source,
            path: Some(path.to_owned()),
            scenario: read.and_then(Scenario::parse),
            modified,
        }
    }

    /// Reads its file again, if that has been saved since.
    pub fn refresh(&mut self) {
        if let Some(path) = self
            .path
            .as_ref()
            .filter(|path| modified(path) != self.modified)
        {
            *self = Self::of_file(path);
        }
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

/// How the players want a new game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NewGameChoices {
    pub dice: Dice,
    pub losses: Losses,
    pub computers: PerSide<Option<Level>>,
}

impl NewGameChoices {
    /// As the scenario has it.
    pub fn usual(setup: &Setup) -> Self {
        let losses = setup
            .rules
            .reactive()
            .map(|rules| rules.losses)
            .unwrap_or_default();
        Self {
            dice: setup.dice,
            losses,
            computers: PerSide::from_fn(|side| setup.usual_player(side)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct SaveEntry {
    pub path: PathBuf,
    pub name: String,
    /// Where the game stands, or why it cannot be loaded.
    pub summary: Result<SaveSummary, String>,
    pub is_running: bool,
}

#[derive(Clone, Debug)]
pub struct SaveSummary {
    pub progress: String,
    pub players: String,
}

/// How long ago a file was written: "just now", "3 hours ago".
pub fn age(modified: SystemTime) -> String {
    match modified.elapsed().unwrap_or_default().as_secs() as usize / 60 {
        0 => "just now".to_owned(),
        minutes @ ..120 => format!("{} ago", english::count(minutes, "minute")),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// What there is to start or load.
#[derive(Resource, Default)]
pub struct Library {
    pub scenarios: Vec<Listing>,
    /// Newest first.
    pub saves: Vec<SaveEntry>,
    pub folder: PathBuf,
}

impl Library {
    /// Whether saving under this name would replace a save.
    pub fn has_save_named(&self, name: &str) -> bool {
        self.saves.iter().any(|save| save.name == name.trim())
    }
}

/// Something to tell the player. All but the first kind stay until they are dismissed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Done(String),
    /// Good news that names a file.
    Kept(String),
    Warning(String),
    Failed(String),
    /// A failure that tells of the seated side's plan, and so goes when that side leaves the seat.
    Secret(String),
}

impl Notice {
    pub fn text(&self) -> &str {
        match self {
            Self::Done(text)
            | Self::Kept(text)
            | Self::Warning(text)
            | Self::Failed(text)
            | Self::Secret(text) => text,
        }
    }
}

/// The notices that are showing, oldest first. A new one never hides a failure that has not been read.
#[derive(Resource, Default, Deref)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn push(&mut self, notice: Notice) {
        self.0
            .retain(|shown| *shown != notice && !matches!(shown, Notice::Done(_)));
        self.0.push(notice);
    }

    pub fn extend(&mut self, notices: impl IntoIterator<Item = Notice>) {
        for notice in notices {
            self.push(notice);
        }
    }

    pub fn dismiss(&mut self, index: usize) {
        self.0.remove(index);
    }

    pub fn retain(&mut self, keeps: impl Fn(&Notice) -> bool) {
        self.0.retain(keeps);
    }
}

#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Start(Source, NewGameChoices),
    /// Open the editor on a text and its file, or on a new map.
    Edit(Option<Source>, Option<PathBuf>),
    Branch(u16),
    /// Watch a finished game with the fog lifted.
    Survey,
    /// The table is ready for the computer's next Reactive decision.
    LetComputerGo,
    Load(PathBuf),
    Delete(PathBuf),
    /// Look at the folder of saves again.
    ListSaves,
    SaveAs {
        name: String,
        replace: bool,
    },
    Sit(Side),
    KeepDraft(Plan),
    Commit(Plan),
    Play(ReactiveDecision),
    TakeBack,
    Rewatch,
    FinishFilm,
    Leave,
    Quit,
}
