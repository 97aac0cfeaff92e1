//! Carrying out what the screens ask for.

use bevy::prelude::*;

use super::{Host, sitting::Sitting};
use crate::{
    app::{
        editor::Editor,
        seat::{Intent, Library, Notice},
        states::{Phase, Screen},
        table::Tables,
    },
    game::{Game, Options, fresh_seed},
    model::Side,
    scenario::Scenario,
};

pub(super) fn carry_out_intents(
    mut intents: MessageReader<Intent>,
    mut host: ResMut<Host>,
    mut library: ResMut<Library>,
    mut screen: ResMut<NextState<Screen>>,
    mut phase: ResMut<NextState<Phase>>,
    mut exit: MessageWriter<AppExit>,
    editor: Option<Res<Editor>>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let host = &mut *host;
    for intent in intents.read().cloned() {
        let mut opened = None;
        match (intent, &mut host.sitting) {
            (Intent::Start(source, setup), None) => match Scenario::parse(source) {
                Ok(scenario) => {
                    let mut game = Game::new(
                        &scenario,
                        fresh_seed(),
                        Options { dice: Some(setup.dice), losses: Some(setup.losses) },
                    );
                    Side::BOTH.into_iter().for_each(|side| game.hand_to_computer(side, setup.computers[side]));
                    opened = Some(if editor.is_some() {
                        Sitting::trial(game, &host.shelf)
                    } else {
                        Sitting::play(game, None, &host.shelf)
                    });
                }
                Err(problems) => commands.insert_resource(Notice::Failed(problems.to_string())),
            },
            (Intent::Edit(source, path), None) => {
                commands.insert_resource(Editor::open(source, path));
                screen.set(Screen::Editor);
            }
            (Intent::Branch(turn), Some(sitting)) => match sitting.branch(turn) {
                Ok(game) => {
                    host.sitting = Some(Sitting::play(game, None, &host.shelf));
                    commands.insert_resource(Tables::default());
                    phase.set(Phase::Handover);
                }
                Err(failure) => commands.insert_resource(Notice::Failed(failure)),
            },
            (Intent::Survey, Some(sitting)) => {
                if let Some(seat) = sitting.survey() {
                    commands.insert_resource(seat);
                    phase.set(Phase::Replay);
                }
            }
            (Intent::LetComputerGo, Some(_)) => host.table_is_ready = true,
            (Intent::Load(path), None) => match Game::load(&path) {
                Ok(game) => opened = Some(Sitting::play(game, Some(path), &host.shelf)),
                Err(error) => commands.insert_resource(Notice::Failed(error.to_string())),
            },
            (Intent::Delete(path), None) => {
                if let Err(error) = std::fs::remove_file(&path) {
                    commands
                        .insert_resource(Notice::Failed(format!("{} could not be deleted: {error}", path.display())));
                }
                library.saves = host.entries();
            }
            (Intent::SaveAs { name, replace }, Some(sitting)) => {
                commands.insert_resource(sitting.save_as(&host.shelf, &name, replace));
                library.saves = host.entries();
            }
            (Intent::Sit(side), Some(sitting)) => {
                if let Some((seat, first)) = sitting.seat(side) {
                    commands.insert_resource(seat);
                    phase.set(first);
                }
            }
            (Intent::KeepDraft(plan), Some(sitting)) => {
                sitting.keep_draft(plan);
                host.note_change(&time);
            }
            (Intent::Commit(plan), Some(sitting)) => {
                sitting.keep_draft(plan);
                phase.set(Phase::Resolution);
            }
            (Intent::Play(go), Some(sitting)) => {
                sitting.propose(go);
                phase.set(Phase::Resolution);
            }
            (Intent::TakeBack, Some(sitting)) => {
                host.table_is_ready = false;
                sitting.take_back().into_iter().for_each(|seat| commands.insert_resource(seat));
                host.note_change(&time);
            }
            (Intent::Rewatch, Some(_)) => {
                host.table_is_ready = false;
                phase.set(Phase::Replay);
            }
            (Intent::FinishFilm, Some(sitting)) => {
                phase.set(sitting.finish_film());
                host.note_change(&time);
            }
            (intent @ (Intent::Leave | Intent::Quit), _) => {
                if !host.may_leave(&mut commands) {
                    continue;
                }
                if intent == Intent::Quit {
                    exit.write(AppExit::Success);
                } else {
                    // A game that was started from the editor goes back to it.
                    screen.set(if editor.is_some() { Screen::Editor } else { Screen::Menu });
                }
            }
            _ => {}
        }
        if opened.is_some() {
            host.sitting = opened;
            screen.set(Screen::Game);
        }
    }
}
