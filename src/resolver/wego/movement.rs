//! Delays, and the slices of movement as they are played on the truth.
//!
//! The slice itself is [`crate::rules::play_slice`], which the forecast plays too.
//!
//! Rulebook: "Movement" in docs/rules-wego.md.

use super::turn::WegoTurn;
use crate::{
    model::{
        Change, Delay, Ground, Halt, Hex, Mode, Order, Points, Setup, Side, Step, Unit, UnitId,
        Whereabouts,
    },
    resolver::dice::Purpose,
    rules::{Leg, Pace, Proposal, SliceWorld, play_slice},
};

pub fn list_units_on_the_move(mut turn: WegoTurn) {
    turn.scratch.on_the_move = turn.ids_where(is_on_the_move);
}

fn is_on_the_move(unit: &Unit) -> bool {
    matches!(unit.order, Some(Order::Move(_) | Order::Exit))
}

pub fn work_out_delays(mut turn: WegoTurn) {
    for id in turn.ids_where(|unit| unit.route().is_some()) {
        let delay = delay_of(&turn, id);
        turn.status_mut(id).pace.delay = delay;
        if delay.imposed() > delay.wait {
            turn.change(id, Change::Delayed(delay));
        }
    }
}

fn delay_of(turn: &WegoTurn, id: UnitId) -> Delay {
    let setup = turn.setup();
    let unit = turn.unit(id);
    let status = turn.status(id);
    let mut delay = Delay {
        wait: unit.route().map_or(0, |route| route.wait),
        ..Delay::default()
    };
    if let Some(hq) = unit.profile.hq {
        let hq = turn.unit(hq);
        let command_roll = turn.unit_key(Purpose::Command, hq.id);
        if !command_roll.passes(hq.profile.efficiency) {
            delay.slow_hq = setup.command_delay();
        }
        if status.out_of_range || hq.whereabouts == Whereabouts::Eliminated {
            delay.out_of_command = setup.command_delay();
        }
    }
    if status.pace.pinned {
        delay.pinned = setup.pinned_delay();
    }
    delay
}

pub fn note_who_is_moving(mut turn: WegoTurn) {
    let slice = turn.stamp().slice();
    let mut on_the_move = std::mem::take(&mut turn.scratch.on_the_move);
    on_the_move.retain(|&id| {
        let unit = turn.unit(id);
        let stays_listed = is_on_the_move(unit);
        if unit.at().is_some() {
            let mode = unit.route().map(|route| route.mode);
            let status = turn.status_mut(id);
            status.moving = mode.is_some() && status.pace.is_under_way(slice);
            status.marching = mode == Some(Mode::Road);
        }
        stays_listed
    });
    turn.scratch.on_the_move = on_the_move;
}

pub fn take_steps(mut turn: WegoTurn) {
    let slice = turn.stamp().slice();
    let mut movers = turn.scratch.on_the_move.clone();
    movers.retain(|&id| turn.status(id).moving);
    turn.scratch.steps = play_slice(&mut TrueWorld(&mut turn), &movers, slice);
}

/// Whoever has come through the slice's battles with its order to exit leaves the map.
pub fn take_exits(mut turn: WegoTurn) {
    if turn
        .setup()
        .sides
        .0
        .iter()
        .all(|side| side.exits.is_empty())
    {
        return;
    }
    let mut leaving = turn.scratch.on_the_move.clone();
    leaving.retain(|&id| matches!(turn.unit(id).order, Some(Order::Exit)));
    for id in turn.in_film_order(&leaving) {
        turn.exit(id);
    }
}

struct TrueWorld<'a, 'w, 's>(&'a mut WegoTurn<'w, 's>);

impl SliceWorld for TrueWorld<'_, '_, '_> {
    fn setup(&self) -> &Setup {
        self.0.setup()
    }

    fn unit(&self, id: UnitId) -> &Unit {
        self.0.unit(id)
    }

    fn ground(&self) -> Ground<'_> {
        self.0.ground()
    }

    fn pace_mut(&mut self, id: UnitId) -> &mut Pace {
        &mut self.0.status_mut(id).pace
    }

    fn next_leg(&self, id: UnitId) -> Option<Leg> {
        let unit = self.0.unit(id);
        Leg::along(unit.route()?, 0, unit.at()?)
    }

    fn cost_of(&self, unit: &Unit, leg: Leg) -> Option<u32> {
        self.0.step_cost(unit, leg.mode, leg.from, leg.to)
    }

    fn in_known_enemy_zoc(&self, side: Side, hex: Hex) -> bool {
        self.0.in_known_enemy_zoc(side, hex)
    }

    fn holder(&self, hex: Hex) -> Option<Side> {
        self.0.holder(hex)
    }

    fn load(&self, hex: Hex) -> Points {
        self.0.load(hex)
    }

    fn tie_break(&self, id: UnitId) -> u64 {
        self.0.unit_key(Purpose::Traffic, id).lot()
    }

    fn halt(&mut self, id: UnitId, why: Halt) {
        self.0.halt(id, why);
    }

    /// One jam is one event, however long it lasts.
    fn give_way(&mut self, step: Proposal, held_for: u16) {
        if held_for == 1 {
            let held_up = Change::HeldUp {
                at: step.from,
                towards: step.to,
            };
            self.0.change(step.unit, held_up);
        }
    }

    fn take_step(&mut self, step: Proposal) {
        self.0.step(step.unit, step.to, Step::Order);
    }
}
