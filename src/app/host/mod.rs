//! The host: the only part of the window that holds the game. It seats one side at a time and carries out intents.

mod autosave;
mod balance;
mod intents;
mod library;
mod sitting;
#[cfg(test)]
mod tests;

use bevy::{prelude::*, window::RequestRedraw};

pub use self::balance::Balance;
use self::{autosave::Keeping, sitting::Sitting};
use super::{
    seat::{Aftermath, Curtain, Intent, Library, Notice, Seat, Thinking},
    states::{Phase, Screen},
};
use crate::{cli::Opening, game::Shelf};

#[derive(Resource)]
pub struct Arrival(pub Option<Opening>);

#[derive(Resource)]
struct Host {
    shelf: Shelf,
    sitting: Option<Sitting>,
    keeping: Keeping,
    /// The last Reactive go has been shown, so the computer may make its own.
    table_is_ready: bool,
}

pub fn plugin(app: &mut App) {
    app.add_message::<Intent>()
        .insert_resource(Host {
            shelf: Shelf::of_user(),
            sitting: None,
            keeping: Keeping::Saved,
            table_is_ready: false,
        })
        .init_resource::<Library>()
        .add_systems(OnEnter(Screen::Menu), (honour_the_command_line, library::stock_the_library).chain())
        .add_systems(OnEnter(Phase::Handover), lower_the_curtain)
        .add_systems(OnEnter(Phase::Resolution), submit_the_decision)
        .add_systems(OnEnter(Phase::Debrief), lift_the_fog)
        .add_systems(OnExit(Screen::Game), clear_the_table)
        .add_systems(Update, (intents::carry_out_intents, let_the_computer_think).chain())
        .add_systems(PostUpdate, autosave::save_when_due);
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
    let is_in = |phase| now.as_ref().is_some_and(|now| **now == phase);
    let is_wanted = is_in(Phase::Waiting) || (is_in(Phase::Goes) && *table_is_ready);
    match sitting.think() {
        Some(thinking) if is_wanted => {
            commands.insert_resource(thinking);
            // A go is quickly chosen. The wait for a plan has a bar, which wakes the window itself.
            redraw.write_batch(is_in(Phase::Goes).then_some(RequestRedraw));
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
            (sitting.open_seat(), if sitting.is_seated() { Phase::Plotting } else { Phase::Handover })
        }
    };
    let next = open_seat.as_ref().map_or(otherwise, |seat| if seat.plays_on { Phase::Goes } else { Phase::Replay });
    phase.set(next);
    open_seat.into_iter().for_each(|seat| commands.insert_resource(seat));
    // Goes come too fast for each to be written out.
    if next == Phase::Goes { host.note_change(&time) } else { host.autosave(&mut commands) }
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
