//! What the screens may ask of the host.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::{
    model::{
        Controller, Dice, Level, PerSide, Placing, Plan, Replacements, RuleSet, Setup, Side,
        reactive::{Approached, Losses, ReactiveDecision},
    },
    ron_file::Source,
};

#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Start(Source, NewGameChoices),
    /// With the file that the campaign is from, unless it is built in.
    StartCampaign(Source, Option<PathBuf>, NewGameChoices),
    NextBattle,
    OpenLetter(LetterSource),
    Post(PostRequest),
    /// Open the editor on a text and its file, or on a new map.
    Edit(Option<Source>, Option<PathBuf>),
    /// Watch a game that is in no file. It is given as a save would hold it.
    Watch(Vec<u8>),
    Branch(u16),
    /// Watch a finished game with the fog lifted.
    WatchWithoutFog,
    /// The last go has been shown, so the computer may make its next Reactive decision.
    LetComputerGo,
    Load(PathBuf),
    Delete(PathBuf),
    /// Look at the folder of saves again.
    ListSaves,
    /// Show the folder of saves, scenarios and films in the file manager.
    OpenDataFolder,
    SaveAs {
        name: String,
        replace: bool,
    },
    Sit(Side),
    KeepPlacing(Placing, Replacements),
    Deploy(Placing, Replacements),
    KeepDraft(Plan),
    Commit(Plan),
    /// Take back the commit that has just been made.
    Withdraw,
    Play(ReactiveDecision),
    TakeBack,
    Rewatch,
    FinishFilm,
    Leave,
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LetterSource {
    File(PathBuf),
    Pasted(String),
}

/// What a player may ask in a game by letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PostRequest {
    /// For the letter that is being plotted or, once it is committed, for that letter.
    Words(String),
    ShareFolder(Option<PathBuf>),
    WriteAgain,
    Resign,
    HandOver(Level),
    /// Go on from the last letter of a game that is over.
    ToTheDebrief,
}

/// How the players want a new game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NewGameChoices {
    pub dice: Dice,
    pub losses: Losses,
    pub controllers: PerSide<Controller>,
    /// The side that is played at another PC.
    pub by_letter: Option<Side>,
    /// This and the next two are switches in the Reactive tables. `None` leaves the scenario's.
    pub approached: Option<Approached>,
    pub spare_rolls: Option<bool>,
    pub initiative_every: Option<u16>,
}

impl NewGameChoices {
    /// As the scenario has it.
    pub fn usual(setup: &Setup) -> Self {
        let common = Self {
            dice: setup.dice,
            controllers: PerSide::from_fn(|side| setup.usual_controller(side)),
            ..Self::default()
        };
        match &setup.rules {
            RuleSet::Wego => common,
            RuleSet::Reactive(rules) => Self {
                losses: rules.losses,
                approached: Some(rules.tables.approached),
                spare_rolls: Some(rules.tables.spare_rolls),
                initiative_every: Some(rules.tables.initiative_every),
                ..common
            },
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
