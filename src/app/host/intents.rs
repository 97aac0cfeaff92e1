//! Carrying out what the screens ask for.

use std::path::Path;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Host, autosave::NOT_SAVED, session::Session};
use crate::{
    app::{
        editor::Editor,
        seat::{Intent, Library, NewGameChoices, Notice, Notices},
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
        match (intent, &mut host.session) {
            (Intent::Start(source, new_game), None) => self.start(source, new_game),
            (Intent::Edit(source, path), None) => {
                self.commands.insert_resource(Editor::open(source, path));
                self.next_screen.set(Screen::Editor);
            }
            (Intent::Load(path), _) => self.load(&path),
            (Intent::Delete(path), _) => self.delete(&path),
            (Intent::ListSaves, _) => self.list_saves(),
            (Intent::Leave, _) => self.leave(),
            (Intent::Quit, _) => self.quit(),
            (Intent::SaveAs { name, replace }, Some(session)) => {
                self.notices
                    .push(session.save_as(&host.save_folder, &name, replace));
                self.list_saves();
            }
            (Intent::Branch(turn), Some(session)) => match session.branch(turn) {
                Ok(game) => self.branch(game),
                Err(failure) => self.notices.push(Notice::Failed(failure)),
            },
            (Intent::Survey, Some(session)) => session.survey(),
            (Intent::LetComputerGo, Some(session)) => session.let_computer_go(),
            (Intent::Sit(side), Some(session)) => session.sit(side),
            (Intent::KeepDraft(plan), Some(session)) => session.keep_draft(plan),
            (Intent::Commit(plan), Some(session)) => session.commit(plan),
            (Intent::Play(go), Some(session)) => session.propose(go),
            (Intent::TakeBack, Some(session)) => session.take_back(),
            (Intent::Rewatch, Some(session)) => session.rewatch(),
            (Intent::FinishFilm, Some(session)) => session.finish_film(),
            // A second click on a button whose screen has just gone.
            (Intent::Start(..) | Intent::Edit(..), Some(_)) | (_, None) => {}
        }
    }

    fn start(&mut self, source: Source, new_game: NewGameChoices) {
        let scenario = match Scenario::parse(source) {
            Ok(scenario) => scenario,
            Err(problems) => return self.notices.push(Notice::Failed(problems.to_string())),
        };
        let mut game = Game::new(
            &scenario,
            fresh_seed(),
            Options {
                dice: Some(new_game.dice),
                losses: Some(new_game.losses),
            },
        );
        for side in Side::BOTH {
            game.hand_to_computer(side, new_game.computers[side]);
        }
        let save_folder = &self.host.save_folder;
        let autosave = if self.editor.is_some() {
            Autosave::of_trial(save_folder)
        } else {
            Autosave::of(&game, None, save_folder)
        };
        self.open(Session::play(game, autosave));
    }

    /// The game in hand is saved first, since it may be the very one that is asked for.
    fn load(&mut self, path: &Path) {
        if !self.may_leave() {
            return;
        }
        match Game::load(path) {
            Ok(loaded) => {
                let autosave =
                    Autosave::of(&loaded.game, Some(loaded.origin), &self.host.save_folder);
                self.open(Session::play(loaded.game, autosave));
            }
            Err(error) => self.notices.push(Notice::Failed(error.to_string())),
        }
    }

    fn branch(&mut self, game: Game) {
        if self.may_leave() {
            let autosave = Autosave::of(&game, None, &self.host.save_folder);
            self.open(Session::play(game, autosave));
        }
    }

    fn open(&mut self, session: Session) {
        if self.host.session.replace(session).is_some() {
            self.commands.insert_resource(Tables::default());
        } else {
            self.next_screen.set(Screen::Game);
        }
    }

    fn delete(&mut self, path: &Path) {
        if let Err(error) = std::fs::remove_file(path) {
            self.notices.push(Notice::Failed(format!(
                "{} could not be deleted: {error}",
                path.display()
            )));
        }
        self.list_saves();
    }

    fn list_saves(&mut self) {
        self.library
            .list_saves(&self.host.save_folder, &mut self.notices);
    }

    /// A game that was started from the editor goes back to it.
    fn leave(&mut self) {
        if self.host.session.is_some() && self.may_leave() {
            self.next_screen.set(if self.editor.is_some() {
                Screen::Editor
            } else {
                Screen::Menu
            });
        }
    }

    /// Unsaved work in the editor is asked about first, even from a game that was started there.
    fn quit(&mut self) {
        if !self.may_leave() {
            return;
        }
        if self.editor.as_mut().is_none_or(|editor| editor.may_quit()) {
            self.exit.write(AppExit::Success);
        } else if self.host.session.is_some() {
            self.next_screen.set(Screen::Editor);
        }
    }

    fn may_leave(&mut self) -> bool {
        let Some(session) = &mut self.host.session else {
            return true;
        };
        match session.save_to_leave() {
            Ok(notice) => {
                self.notices
                    .retain(|notice| !notice.text().starts_with(NOT_SAVED));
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
