//! The WEGO turn, as schedules that read like the rulebook.
//!
//! Rulebook: "The turn" in docs/rules-wego.md.

mod ambush;
mod arrivals;
mod battle_queue;
mod combat;
mod contact_battles;
mod fates;
mod flak;
mod movement;
mod pontoons;
mod prepare;
mod refits;
mod retreat;
mod scouts;
mod set_piece;
mod supply;
mod turn;
mod upkeep;
mod works;

use bevy_ecs::prelude::*;

use self::turn::{TurnScratch, TurnStatus, WegoTurn};
use super::{
    battlefield::{BattleSetup, Recorder},
    unit_index::UnitIndex,
    world::chain,
};
use crate::model::{PerSide, Plan, Stamp, TurnPhase};

pub struct Schedules {
    /// Once, before the first turn.
    set_up: Schedule,
    /// Once, before any battle.
    prepare: Schedule,
    /// Fights one set-piece battle a run, until none is left.
    battle: Schedule,
    /// Once for each slice.
    slice: Schedule,
    /// Once, at the end.
    upkeep: Schedule,
}

impl Default for Schedules {
    fn default() -> Self {
        Self {
            set_up: chain((
                arrivals::bring_on_reinforcements,
                arrivals::make_assets_available,
                supply::trace_for_the_first_turn,
                look,
            )),
            prepare: chain((
                prepare::take_orders,
                prepare::lift_pontoons,
                prepare::note_postures,
                prepare::place_missions,
                look,
                scouts::list_scouts,
                scouts::pull_back_for_free,
                look,
                set_piece::list_battles,
            )),
            battle: chain((
                set_piece::call_off_impossible_attacks,
                set_piece::fight_highest_odds,
                look,
                (
                    set_piece::settle_attacks_on_empty_hexes,
                    movement::work_out_delays,
                    movement::list_units_on_the_move,
                )
                    .chain()
                    .run_if(no_battle_left),
            )),
            slice: chain((
                movement::note_who_is_moving,
                scouts::pull_back_at_a_price,
                movement::take_steps,
                look.run_if(makes_reports),
                contact_battles::fight_battles,
                movement::take_exits,
                look.run_if(makes_reports),
            )),
            upkeep: chain((
                works::carry_out_works,
                upkeep::capture,
                upkeep::play_story,
                look,
                upkeep::tire_and_rest,
                refits::hand_out_replacements,
                arrivals::bring_on_reinforcements,
                arrivals::make_assets_available,
                supply::trace_for_the_next_turn,
                look,
                upkeep::judge_victory,
            )),
        }
    }
}

impl Schedules {
    pub fn open(&mut self, world: &mut World) {
        begin(world, PerSide::default());
        self.set_up.run(world);
    }

    pub fn play_turn(&mut self, world: &mut World, plans: PerSide<Plan>) {
        begin(world, plans);
        let slices = world.resource::<BattleSetup>().0.calendar.slices;
        run_at(Stamp(TurnPhase::Prepare, 0), &mut self.prepare, world);
        while !world.resource::<TurnScratch>().no_battle_left {
            run_at(Stamp(TurnPhase::SetPiece, 0), &mut self.battle, world);
        }
        for slice in 1..=slices {
            run_at(Stamp(TurnPhase::Movement, slice), &mut self.slice, world);
        }
        run_at(Stamp(TurnPhase::Upkeep, slices), &mut self.upkeep, world);
    }
}

/// Gives every unit a fresh status, and the turn a fresh scratch.
fn begin(world: &mut World, plans: PerSide<Plan>) {
    let entities = &world.resource::<UnitIndex>().entities;
    let statuses = PerSide::from_fn(|side| vec![TurnStatus::default(); entities[side].len()]);
    let units = statuses.0.iter().map(Vec::len).sum();
    world.resource_mut::<Recorder>().make_room_for(units);
    world.insert_resource(TurnScratch {
        plans,
        statuses,
        ..TurnScratch::default()
    });
}

fn run_at(stamp: Stamp, schedule: &mut Schedule, world: &mut World) {
    world.resource_mut::<Recorder>().stamp = stamp;
    schedule.run(world);
}

fn look(mut turn: WegoTurn) {
    turn.look();
}

/// A look would find this out for itself, but only after fetching the whole battlefield.
fn makes_reports(recorder: Res<Recorder>) -> bool {
    !recorder.skips_reports
}

fn no_battle_left(scratch: Res<TurnScratch>) -> bool {
    scratch.no_battle_left
}
