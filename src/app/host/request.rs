//! What the screens may ask of the host.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::{
    model::{
        Controller, Dice, PerSide, Plan, RuleSet, Setup, Side,
        reactive::{Losses, ReactiveDecision},
    },
    ron_file::Source,
};

#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Start(Source, NewGameChoices),
    /// Open the editor on a text and its file, or on a new map.
    Edit(Option<Source>, Option<PathBuf>),
    Branch(u16),
    /// Watch a finished game with the fog lifted.
    WatchWithoutFog,
    /// The last go has been shown, so the computer may make its next Reactive decision.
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

/// How the players want a new game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NewGameChoices {
    pub dice: Dice,
    pub losses: Losses,
    pub controllers: PerSide<Controller>,
}

impl NewGameChoices {
    /// As the scenario has it.
    pub fn usual(setup: &Setup) -> Self {
        let losses = match &setup.rules {
            RuleSet::Wego => Losses::default(),
            RuleSet::Reactive(rules) => rules.losses,
        };
        Self {
            dice: setup.dice,
            losses,
            controllers: PerSide::from_fn(|side| setup.usual_controller(side)),
        }
    }
}

/// The editor keeps this up while it is open, since the host may not know a screen.
#[derive(Resource)]
pub struct OpenEditor {
    pub has_unsaved_work: bool,
}

/// The player wants to quit, and the editor is to ask about its unsaved work first.
#[derive(Message)]
pub struct AskToSaveAndQuit;

/// Another game has been opened, perhaps with no change of screen.
#[derive(Message)]
pub struct GameOpened;
