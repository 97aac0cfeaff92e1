//! The host: the only part of the window that holds the game. It seats one side at a time and carries out intents.

mod balance;
mod sitting;
#[cfg(test)]
mod tests;

use std::{
    fs,
    time::{Duration, SystemTime},
};

use bevy::{prelude::*, window::RequestRedraw};

pub use self::balance::Balance;
use self::sitting::Sitting;
use super::{
    editor::Editor,
    idle::{LONGEST_SLEEP, sleeping_for},
    seat::{Aftermath, Curtain, Intent, Library, Listing, Notice, SaveEntry, Seat, Thinking},
    states::{Phase, Screen},
    table::Tables,
};
use crate::{
    cli::Opening,
    folders,
    game::{Game, Options, Shelf, Shelved, fresh_seed},
    model::Side,
    scenario::{BUILT_IN, Scenario},
    view::narrate,
};

/// How long a half-plotted plan may go unsaved.
const DRAFT_DELAY: Duration = Duration::from_secs(2);

#[derive(Resource)]
pub struct Arrival(pub Option<Opening>);

#[derive(Resource)]
struct Host {
    shelf: Shelf,
    sitting: Option<Sitting>,
    unsaved_since: Option<Duration>,
    /// The last autosave failed, and the player has not yet been stopped from leaving because of it.
    is_at_risk: bool,
    /// The last Reactive go has been shown, so the computer may make its own.
    table_is_ready: bool,
}

pub fn plugin(app: &mut App) {
    app.add_message::<Intent>()
        .insert_resource(Host {
            shelf: Shelf::of_user(),
            sitting: None,
            unsaved_since: None,
            is_at_risk: false,
            table_is_ready: false,
        })
        .init_resource::<Library>()
        .add_systems(OnEnter(Screen::Menu), (honour_the_command_line, stock_the_library).chain())
        .add_systems(OnEnter(Phase::Handover), lower_the_curtain)
        .add_systems(OnEnter(Phase::Resolution), submit_the_decision)
        .add_systems(OnEnter(Phase::Debrief), lift_the_fog)
        .add_systems(OnExit(Screen::Game), clear_the_table)
        .add_systems(Update, (carry_out_intents, let_the_computer_think).chain())
        .add_systems(Last, save_the_draft);
}

impl Host {
    fn autosave(&mut self, commands: &mut Commands) -> bool {
        self.unsaved_since = None;
        let failure = self.sitting.as_ref().and_then(|sitting| sitting.autosave(&self.shelf).err());
        if let Some(error) = &failure {
            commands.insert_resource(Notice::Failed(format!("The game could not be saved. You can play on.\n{error}")));
        }
        self.is_at_risk = failure.is_some();
        failure.is_none()
    }

    fn entries(&self) -> Vec<SaveEntry> {
        let entry = |Shelved { path, name, modified, header }| {
            let is_running = header.as_ref().is_ok_and(|header| !header.over);
            let summary = header.map_err(|error| format!("This file {}", error.fault)).map(|header| {
                let progress = if header.over {
                    "finished".to_owned()
                } else {
                    format!("turn {} of {}", header.turn, header.turns)
                };
                format!("{}, {progress}{}", header.scenario, modified.map(age).unwrap_or_default())
            });
            SaveEntry { path, name, summary, is_running }
        };
        self.shelf.list().into_iter().map(entry).collect()
    }
}

fn age(modified: SystemTime) -> String {
    match modified.elapsed().unwrap_or_default().as_secs() as usize / 60 {
        0 => ", saved just now".to_owned(),
        minutes @ ..120 => format!(", saved {} ago", narrate::count(minutes, "minute")),
        minutes @ ..2880 => format!(", saved {} hours ago", minutes / 60),
        minutes => format!(", saved {} days ago", minutes / 1440),
    }
}

fn stock_the_library(host: Res<Host>, mut library: ResMut<Library>) {
    (library.saves, library.folder) = (host.entries(), host.shelf.folder.clone());
    // A game that the command line has opened should not wait for scenarios that it does not need.
    if host.sitting.is_none() {
        let files = fs::read_dir(folders::scenarios()).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> = files
            .filter(|path| path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron")))
            .collect();
        files.sort();
        let built_in = BUILT_IN.iter().map(|built_in| Listing::of_source(built_in.source()));
        library.scenarios = built_in.chain(files.iter().map(|path| Listing::of_file(path))).collect();
    }
}

/// The computer plans while a player plots, and its decision goes in once nobody else's is wanted first.
fn let_the_computer_think(
    mut host: ResMut<Host>,
    now: Option<Res<State<Phase>>>,
    mut phase: ResMut<NextState<Phase>>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut commands: Commands,
) {
    let Host { sitting: Some(sitting), table_is_ready, .. } = &mut *host else { return };
    let is_wanted = now.is_some_and(|now| *now == Phase::Waiting || (*now == Phase::Goes && *table_is_ready));
    match sitting.think() {
        Some(thinking) if is_wanted => {
            commands.insert_resource(thinking);
            redraw.write(RequestRedraw);
        }
        None if is_wanted && sitting.take_up_computers_decision() => {
            *table_is_ready = false;
            phase.set(Phase::Resolution);
            redraw.write(RequestRedraw);
        }
        _ => {}
    }
}

fn honour_the_command_line(
    mut arrival: ResMut<Arrival>,
    mut host: ResMut<Host>,
    mut screen: ResMut<NextState<Screen>>,
    mut intents: MessageWriter<Intent>,
) {
    host.sitting = match arrival.0.take() {
        Some(Opening::Play(game, origin)) => Some(Sitting::play(game, origin, &host.shelf)),
        Some(Opening::Watch(game)) => Some(Sitting::watch(game)),
        Some(Opening::Edit(source, path)) => {
            intents.write(Intent::Edit(source, path));
            return;
        }
        Some(Opening::Menu) | None => return,
    };
    screen.set(Screen::Game);
}

fn lower_the_curtain(mut host: ResMut<Host>, mut phase: ResMut<NextState<Phase>>, mut commands: Commands) {
    commands.remove_resource::<Seat>();
    if let Some(seat) = host.sitting.as_ref().and_then(Sitting::open_seat) {
        commands.insert_resource(seat);
        return phase.set(Phase::Goes);
    }
    commands.remove_resource::<Curtain>();
    let Some(sitting) = &mut host.sitting else { return };
    match (sitting.vacate(), sitting.lone_player().and_then(|side| sitting.seat(side))) {
        (_, Some((seat, first))) => {
            commands.insert_resource(seat);
            phase.set(first);
        }
        (Some(curtain), _) => commands.insert_resource(curtain),
        (None, _) => phase.set(if sitting.waits_for_computer() { Phase::Waiting } else { Phase::Debrief }),
    }
}

fn submit_the_decision(
    mut host: ResMut<Host>,
    time: Res<Time<Real>>,
    mut phase: ResMut<NextState<Phase>>,
    mut commands: Commands,
) {
    let Some(sitting) = &mut host.sitting else { return };
    let (open_seat, otherwise) = match sitting.submit() {
        Ok(seat) => (seat, Phase::Handover),
        Err(refused) => {
            commands.insert_resource(Notice::Failed(format!("That was refused.\n{refused}")));
            (sitting.open_seat(), Phase::Plotting)
        }
    };
    phase.set(if open_seat.is_some() { Phase::Goes } else { otherwise });
    match open_seat {
        // Goes come too fast for each to be written out.
        Some(seat) => {
            commands.insert_resource(seat);
            host.unsaved_since.get_or_insert(time.elapsed());
        }
        None => {
            host.autosave(&mut commands);
        }
    }
}

fn lift_the_fog(host: Res<Host>, mut commands: Commands) {
    if let Some(aftermath) = host.sitting.as_ref().and_then(Sitting::aftermath) {
        commands.insert_resource(aftermath);
    }
}

fn clear_the_table(mut host: ResMut<Host>, mut commands: Commands) {
    host.sitting = None;
    host.table_is_ready = false;
    commands.remove_resource::<Thinking>();
    commands.remove_resource::<Seat>();
    commands.remove_resource::<Curtain>();
    commands.remove_resource::<Aftermath>();
}

fn carry_out_intents(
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
                    opened = Some((game, None));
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
                Ok(game) => opened = Some((game, Some(path))),
                Err(error) => commands.insert_resource(Notice::Failed(error.to_string())),
            },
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
                host.unsaved_since.get_or_insert(time.elapsed());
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
                host.unsaved_since.get_or_insert(time.elapsed());
            }
            (Intent::Rewatch, Some(_)) => {
                host.table_is_ready = false;
                phase.set(Phase::Replay);
            }
            (Intent::FinishFilm, Some(sitting)) => {
                phase.set(sitting.finish_film());
                host.unsaved_since.get_or_insert(time.elapsed());
            }
            (intent @ (Intent::Leave | Intent::Quit), _) => {
                if (host.unsaved_since.is_some() || host.is_at_risk) && !host.autosave(&mut commands) {
                    let warning = "The game could not be saved, so leaving would lose it. Leave again to go anyway.";
                    commands.insert_resource(Notice::Failed(warning.to_owned()));
                    host.is_at_risk = false;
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
        if let Some((game, origin)) = opened {
            host.sitting = Some(Sitting::play(game, origin, &host.shelf));
            screen.set(Screen::Game);
        }
    }
}

fn save_the_draft(
    mut host: ResMut<Host>,
    windows: Query<(), With<Window>>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let is_closing = windows.is_empty();
    let is_due = host.unsaved_since.is_some_and(|since| is_closing || time.elapsed() - since >= DRAFT_DELAY);
    if is_due || (is_closing && host.is_at_risk) {
        host.autosave(&mut commands);
    }
    commands.insert_resource(sleeping_for(if host.unsaved_since.is_some() { DRAFT_DELAY } else { LONGEST_SLEEP }));
}

impl Library {
    /// Whether saving under this name would replace a save.
    pub fn has_save_named(&self, name: &str) -> bool {
        self.saves.iter().any(|save| save.name == folders::safe_stem(name))
    }
}
