//! Carrying out what the screens ask for.

use std::path::Path;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Host, autosave::NOT_SAVED, sitting::Sitting};
use crate::{
    app::{
        editor::Editor,
        seat::{Intent, Library, Notice, Notices, Setup},
        states::Screen,
        table::Tables,
    },
    game::{Autosave, Game, Options, fresh_seed},
    model::Side,
    ron_file::Source,
    scenario::Scenario,
};

#[derive(SystemParam)]
pub(super) struct Context<'w, 's> {
    host: ResMut<'w, Host>,
    library: ResMut<'w, Library>,
    notices: ResMut<'w, Notices>,
    next_screen: ResMut<'w, NextState<Screen>>,
    editor: Option<ResMut<'w, Editor>>,
    exit: MessageWriter<'w, AppExit>,
    commands: Commands<'w, 's>,
}

pub(super) fn carry_out_intents(mut intents: MessageReader<Intent>, mut context: Context) {
    for intent in intents.read() {
        context.carry_out(intent.clone());
    }
}

impl Context<'_, '_> {
    fn carry_out(&mut self, intent: Intent) {
        let host = &mut *self.host;
        match (intent, &mut host.sitting) {
            (Intent::Start(source, setup), None) => self.start(source, setup),
            (Intent::Edit(source, path), None) => {
                self.commands.insert_resource(Editor::open(source, path));
                self.next_screen.set(Screen::Editor);
            }
            (Intent::Load(path), _) => self.load(&path),
            (Intent::Delete(path), _) => self.delete(&path),
            (Intent::ListSaves, _) => self.list_saves(),
            (Intent::Leave, _) => self.leave(),
            (Intent::Quit, _) => self.quit(),
            (Intent::SaveAs { name, replace }, Some(sitting)) => {
                self.notices.push(sitting.save_as(&host.shelf, &name, replace));
                self.list_saves();
            }
            (Intent::Branch(turn), Some(sitting)) => match sitting.branch(turn) {
                Ok(game) => self.branch(game),
                Err(failure) => self.notices.push(Notice::Failed(failure)),
            },
            (Intent::Survey, Some(sitting)) => sitting.survey(),
            (Intent::LetComputerGo, Some(sitting)) => sitting.let_computer_go(),
            (Intent::Sit(side), Some(sitting)) => sitting.sit(side),
            (Intent::KeepDraft(plan), Some(sitting)) => sitting.keep_draft(plan),
            (Intent::Commit(plan), Some(sitting)) => sitting.commit(plan),
            (Intent::Play(go), Some(sitting)) => sitting.propose(go),
            (Intent::TakeBack, Some(sitting)) => sitting.take_back(),
            (Intent::Rewatch, Some(sitting)) => sitting.rewatch(),
            (Intent::FinishFilm, Some(sitting)) => sitting.finish_film(),
            // A second click on a button whose screen has just gone.
            (Intent::Start(..) | Intent::Edit(..), Some(_)) | (_, None) => {}
        }
    }

    fn start(&mut self, source: Source, setup: Setup) {
        let scenario = match Scenario::parse(source) {
            Ok(scenario) => scenario,
            Err(problems) => return self.notices.push(Notice::Failed(problems.to_string())),
        };
        let mut game =
            Game::new(&scenario, fresh_seed(), Options { dice: Some(setup.dice), losses: Some(setup.losses) });
        for side in Side::BOTH {
            game.hand_to_computer(side, setup.computers[side]);
        }
        let shelf = &self.host.shelf;
        let autosave = if self.editor.is_some() { Autosave::of_trial(shelf) } else { Autosave::of(&game, None, shelf) };
        self.open(Sitting::play(game, autosave));
    }

    /// The game in hand is saved first, since it may be the very one that is asked for.
    fn load(&mut self, path: &Path) {
        if !self.may_leave() {
            return;
        }
        match Game::load(path) {
            Ok(loaded) => {
                let autosave = Autosave::of(&loaded.game, Some(loaded.origin), &self.host.shelf);
                self.open(Sitting::play(loaded.game, autosave));
            }
            Err(error) => self.notices.push(Notice::Failed(error.to_string())),
        }
    }

    fn branch(&mut self, game: Game) {
        if self.may_leave() {
            let autosave = Autosave::of(&game, None, &self.host.shelf);
            self.open(Sitting::play(game, autosave));
        }
    }

    fn open(&mut self, sitting: Sitting) {
        if self.host.sitting.replace(sitting).is_some() {
            self.commands.insert_resource(Tables::default());
        } else {
            self.next_screen.set(Screen::Game);
        }
    }

    fn delete(&mut self, path: &Path) {
        if let Err(error) = std::fs::remove_file(path) {
            self.notices.push(Notice::Failed(format!("{} could not be deleted: {error}", path.display())));
        }
        self.list_saves();
    }

    fn list_saves(&mut self) {
        self.library.list_saves(&self.host.shelf, &mut self.notices);
    }

    /// A game that was started from the editor goes back to it.
    fn leave(&mut self) {
        if self.host.sitting.is_some() && self.may_leave() {
            self.next_screen.set(if self.editor.is_some() { Screen::Editor } else { Screen::Menu });
        }
    }

    /// Unsaved work in the editor is asked about first, even from a game that was started there.
    fn quit(&mut self) {
        if !self.may_leave() {
            return;
        }
        if self.editor.as_mut().is_none_or(|editor| editor.may_quit()) {
            self.exit.write(AppExit::Success);
        } else if self.host.sitting.is_some() {
            self.next_screen.set(Screen::Editor);
        }
    }

    fn may_leave(&mut self) -> bool {
        let Some(sitting) = &mut self.host.sitting else { return true };
        match sitting.save_to_leave() {
            Ok(notice) => {
                self.notices.retain(|notice| !notice.text().starts_with(NOT_SAVED));
                self.notices.extend(notice);
                true
            }
            Err(notice) => {
                self.notices.push(notice);
                false
            }
        }
    }
}
