//! The Reactive rules, as two schedules: one that opens a turn, and one that plays a decision.

mod aftermath;
mod combat;
mod moves;
mod turns;

use bevy_ecs::prelude::*;

use super::{
    Event,
    battlefield::{Battlefield, Recorder},
    world::chain,
};
use crate::{
    model::{
        PerSide, Stamp, TurnPhase,
        reactive::{ReactiveDecision, ReactiveEvent},
    },
    rules::reactive::Board,
};

/// The legal decision being played.
#[derive(Resource)]
struct CurrentDecision {
    decision: ReactiveDecision,
    /// A declaration of Building between goes costs none.
    is_free: bool,
}

pub struct Schedules {
    /// Once a turn, up to its first go.
    dawn: Schedule,
    /// Once for each decision, up to the next one that someone must make.
    go: Schedule,
}

impl Default for Schedules {
    fn default() -> Self {
        Self {
            dawn: chain((
                turns::roll_for_initiative,
                turns::rest_cavalry,
                turns::note_debts,
                turns::offer_first_go,
            )),
            go: chain((
                moves::move_unit,
                moves::declare,
                combat::fight,
                aftermath::take_answer,
                aftermath::settle_what_needs_no_choice,
                turns::offer_next_go,
                turns::end_turn,
            )),
        }
    }
}

impl Schedules {
    pub fn begin_turn(&mut self, world: &mut World) {
        world.resource_mut::<Recorder>().stamp = Stamp(TurnPhase::Go, 0);
        self.dawn.run(world);
    }

    pub fn play(&mut self, world: &mut World, go: ReactiveDecision) {
        world.resource_mut::<Recorder>().stamp = Stamp(TurnPhase::Go, 0);
        world.insert_resource(CurrentDecision {
            decision: go,
            is_free: false,
        });
        self.go.run(world);
    }
}

impl Battlefield<'_, '_> {
    fn reactive_board(&self) -> Board<'_> {
        let (situation, rosters) = (
            self.situation(),
            PerSide::from_fn(|side| self.roster(side).collect()),
        );
        Board::new(
            self.setup(),
            &situation.features,
            &situation.round,
            situation.turn,
            rosters,
        )
        .expect("these schedules run only under the Reactive rules")
    }

    fn record(&mut self, reactive_event: ReactiveEvent) {
        self.emit(Event::Reactive(reactive_event));
    }
}
