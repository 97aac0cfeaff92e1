//! The Reactive rules, as two schedules: one that opens a turn, and one that plays a decision.
//!
//! Rulebook: "The turn" in docs/rules-reactive.md.

mod aftermath;
mod arrivals;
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
    /// It does not use up the go, as when Building is declared before any move.
    is_free: bool,
}

pub struct Schedules {
    /// Once a turn, up to its first go.
    begin_turn: Schedule,
    /// Once for each decision, up to the next one that someone must make.
    decision: Schedule,
}

impl Default for Schedules {
    fn default() -> Self {
        Self {
            begin_turn: chain((
                turns::roll_for_initiative,
                turns::rest_cavalry,
                turns::note_debts,
                turns::offer_first_go,
            )),
            decision: chain((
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
        self.begin_turn.run(world);
    }

    pub fn play(&mut self, world: &mut World, decision: ReactiveDecision) {
        world.resource_mut::<Recorder>().stamp = Stamp(TurnPhase::Go, 0);
        world.insert_resource(CurrentDecision {
            decision,
            is_free: false,
        });
        self.decision.run(world);
    }
}

impl Battlefield<'_, '_> {
    pub fn reactive_board(&self) -> Board<'_> {
        let situation = self.situation();
        let rosters = PerSide::from_fn(|side| self.roster(side).collect());
        Board::new(
            self.setup(),
            &situation.features,
            &situation.round,
            situation.conditions(self.setup()),
            rosters,
        )
        .expect("these schedules run only under the Reactive rules")
    }

    fn record(&mut self, reactive_event: ReactiveEvent) {
        self.emit(Event::Reactive(reactive_event));
    }
}
