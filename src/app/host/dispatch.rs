//! Carrying out what the screens ask for.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    AskToSaveAndQuit, GameOpened, Host, LetterSource, NewGameChoices, OpenEditor, PostRequest,
    Request, autosave::NOT_SAVED, letters::session_for, library::Library, session::Session,
};
use crate::{
    app::{
        notices::{Notice, Notices},
        states::Screen,
    },
    english, folders,
    game::{Autosave, Game, Header, Options, fresh_seed},
    model::Side,
    ron_file::Source,
    scenario::Playable,
};

#[derive(SystemParam)]
pub(super) struct HostParams<'w> {
    host: ResMut<'w, Host>,
    library: ResMut<'w, Library>,
    notices: ResMut<'w, Notices>,
    next_screen: ResMut<'w, NextState<Screen>>,
    editor: Option<Res<'w, OpenEditor>>,
    ask_to_save: MessageWriter<'w, AskToSaveAndQuit>,
    game_opened: MessageWriter<'w, GameOpened>,
    exit: MessageWriter<'w, AppExit>,
}

pub(super) fn carry_out_requests(mut requests: MessageReader<Request>, mut params: HostParams) {
    for request in requests.read() {
        params.carry_out(request.clone());
    }
}

impl HostParams<'_> {
    fn carry_out(&mut self, request: Request) {
        let host = &mut *self.host;
        match (request, &mut host.session) {
            (Request::Start(source, new_game), None) => self.start(source, None, new_game),
            (Request::StartCampaign(source, file, new_game), None) => {
                self.start(source, file.as_deref(), new_game)
            }
            (Request::Watch(save), None) => match Game::from_bytes(&save) {
                Ok(game) => self.open(Session::watch(game)),
                Err(error) => self.notices.push(Notice::Failed(error.to_string())),
            },
            // The editor reads this one itself.
            (Request::Edit(..), _) => {}
            (Request::Load(path), _) => self.load(&path),
            (Request::Delete(path), _) => self.delete(&path),
            (Request::OpenLetter(source), _) => {
                if let Err(refusal) = self.open_letter(&source) {
                    self.notices.push(Notice::LetterRefused(refusal));
                }
            }
            (Request::ListSaves, _) => self.list_saves(),
            (Request::OpenDataFolder, _) => self.notices.push(open_the_data_folder()),
            (Request::Leave, _) => self.leave(),
            (Request::Quit, _) => self.quit(),
            (Request::SaveAs { name, replace }, Some(session)) => {
                self.notices
                    .push(session.save_as(&host.save_folder, &name, replace));
                self.list_saves();
            }
            (Request::Branch(turn), Some(session)) => match session.branch(turn) {
                Ok(game) => self.go_on_in(game),
                Err(failure) => self.notices.push(Notice::Failed(failure)),
            },
            (Request::NextBattle, Some(session)) => match session.next_battle() {
                Some(Ok(game)) => self.go_on_in(game),
                Some(Err(failure)) => self.notices.push(Notice::Failed(failure)),
                None => {}
            },
            (Request::Post(PostRequest::HandOver(level)), Some(session)) => {
                if let Some(game) = session.handed_over(level) {
                    self.go_on_in(game);
                }
            }
            (Request::Post(request), Some(session)) => session.at_the_post(request),
            (Request::WatchWithoutFog, Some(session)) => session.watch_without_fog(),
            (Request::LetComputerGo, Some(session)) => session.let_computer_go(),
            (Request::Sit(side), Some(session)) => session.sit(side),
            (Request::KeepPlacing(placing, replacements), Some(session)) => {
                session.keep_placing(placing, replacements)
            }
            (Request::Deploy(placing, replacements), Some(session)) => {
                session.deploy(placing, replacements)
            }
            (Request::KeepDraft(plan), Some(session)) => session.keep_draft(plan),
            (Request::Commit(plan), Some(session)) => session.commit(plan),
            (Request::Withdraw, Some(session)) => session.withdraw(),
            (Request::Play(go), Some(session)) => session.propose(go),
            (Request::TakeBack, Some(session)) => session.take_back(),
            (Request::Rewatch, Some(session)) => session.rewatch(),
            (Request::FinishFilm, Some(session)) => session.finish_film(),
            // A second click on a button whose screen has just gone.
            (Request::Start(..) | Request::StartCampaign(..) | Request::Watch(_), Some(_))
            | (_, None) => {}
        }
    }

    fn start(&mut self, source: Source, file: Option<&Path>, new_game: NewGameChoices) {
        let playable = match Playable::parse(source.clone(), file) {
            Ok(playable) => playable,
            Err(problems) => return self.notices.push(Notice::Failed(problems.to_string())),
        };
        let usual = NewGameChoices::usual(&playable.opening().deployed.setup);
        let options = changes(new_game, usual);
        if let Some(theirs) = new_game.by_letter {
            return match Game::by_letter(source, theirs.enemy(), fresh_seed(), options) {
                Ok(game) => self.go_on_in(game),
                Err(cause) => self
                    .notices
                    .push(Notice::Failed(english::capitalised(&cause.to_string()))),
            };
        }
        let mut game = Game::begin(&playable, fresh_seed(), options);
        for side in Side::BOTH {
            game.set_controller(side, new_game.controllers[side]);
        }
        let save_folder = &self.host.save_folder;
        let autosave = if self.editor.is_some() {
            Autosave::of_trial(save_folder)
        } else {
            Autosave::of(&game, None, save_folder)
        };
        self.open(Session::play(game, autosave));
    }

    /// The open game is saved first, since it may be the very one that is asked for.
    fn load(&mut self, path: &Path) {
        if !self.may_leave() {
            return;
        }
        match Game::load(&self.furthest_save(path)) {
            Ok(loaded) => {
                let autosave =
                    Autosave::of(&loaded.game, Some(loaded.origin), &self.host.save_folder);
                self.open(Session::play(loaded.game, autosave));
            }
            Err(error) => self.notices.push(Notice::Failed(error.to_string())),
        }
    }

    /// A game by letter is opened where it has got to, whichever of its saves is asked for.
    fn furthest_save(&mut self, path: &Path) -> PathBuf {
        if let Some(letters) = Header::read(path).ok().and_then(|header| header.letters)
            && let Some((furthest, count)) = self.host.save_folder.latest_of(letters.game)
            && count > letters.count
        {
            let text = "Letters have passed since that save, and a game by letter cannot go back. This is where it stands.";
            self.notices.push(Notice::Warning(text.to_owned()));
            return furthest;
        }
        path.to_owned()
    }

    fn open_letter(&mut self, source: &LetterSource) -> Result<(), String> {
        let envelope = source.read()?;
        if let Some(session) = &mut self.host.session
            && session.game_by_letter() == Some(envelope.game())
        {
            session.receive(&envelope, source);
        } else if self.editor.is_some() {
            return Err("Leave the editor first, and then open the letter.".to_owned());
        } else if self.may_leave() {
            let session = session_for(&envelope, source, &self.host.save_folder)?;
            self.open(session);
        }
        Ok(())
    }

    /// The open game keeps its own save.
    fn go_on_in(&mut self, game: Game) {
        if self.may_leave() {
            let autosave = Autosave::of(&game, None, &self.host.save_folder);
            let mut session = Session::play(game, autosave);
            session.save();
            self.open(session);
        }
    }

    fn open(&mut self, session: Session) {
        if self.host.session.replace(session).is_none() {
            self.next_screen.set(Screen::Game);
        }
        self.game_opened.write(GameOpened);
    }

    fn delete(&mut self, path: &Path) {
        if let Some(session) = &self.host.session
            && session.autosave_file() == Some(path)
        {
            let text = "That is the game in play. Leave it first, and then delete it.";
            return self.notices.push(Notice::Warning(text.to_owned()));
        }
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
        let editor = self.editor.as_ref();
        if !editor.is_some_and(|editor| editor.has_unsaved_work) {
            self.exit.write(AppExit::Success);
            return;
        }
        self.ask_to_save.write(AskToSaveAndQuit);
        if self.host.session.is_some() {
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

/// Only what the players have changed, so that a campaign's later battles keep the rest as their
/// authors have it.
fn changes(chosen: NewGameChoices, usual: NewGameChoices) -> Options {
    Options {
        dice: Some(chosen.dice).filter(|&dice| dice != usual.dice),
        losses: Some(chosen.losses).filter(|&losses| losses != usual.losses),
        approached: chosen
            .approached
            .filter(|_| chosen.approached != usual.approached),
        spare_rolls: chosen
            .spare_rolls
            .filter(|_| chosen.spare_rolls != usual.spare_rolls),
        initiative_every: chosen
            .initiative_every
            .filter(|_| chosen.initiative_every != usual.initiative_every),
    }
}

/// The notice names the folder, since there may be no file manager to show it.
fn open_the_data_folder() -> Notice {
    let folder = folders::data();
    let opened = std::fs::create_dir_all(&folder).and_then(|()| open::that_detached(&folder));
    let place = format!(
        "Your saves, scenarios and films are in {}",
        folder.display()
    );
    match opened {
        Ok(()) => Notice::Kept(place),
        Err(_) => Notice::Failed(format!(
            "{place}\nIt could not be opened in a file manager."
        )),
    }
}
