//! One slice of movement: propose, stop at contact, sort out traffic, commit.

use std::collections::BTreeSet;

use super::turn::{Proposal, WegoTurn};
use crate::{
    model::{Change, Delay, Halt, Kind, Mode, Step, UnitId, Whereabouts},
    resolver::dice::Purpose,
    rules::{Bid, clear_traffic},
};

pub fn work_out_delays(mut turn: WegoTurn) {
    for id in turn.ids_where(|unit| unit.route().is_some()) {
        let (setup, unit, status) = (turn.setup(), turn.unit(id), turn.status(id));
        let hq = unit.profile.hq.map(|hq| turn.unit(hq));
        let is_slow = hq.is_some_and(|hq| {
            !turn
                .unit_key(Purpose::Command, hq.id)
                .passes(hq.profile.efficiency)
        });
        let is_leaderless =
            status.out_of_range || hq.is_some_and(|hq| hq.whereabouts == Whereabouts::Eliminated);
        let delay = Delay {
            slow_hq: u16::from(is_slow) * setup.command_delay(),
            out_of_command: u16::from(is_leaderless) * setup.command_delay(),
            pinned: u16::from(status.pace.pinned) * setup.pinned_delay(),
            wait: unit.route().map_or(0, |route| route.wait),
        };
        turn.status_mut(id).pace.delay = delay;
        if delay.imposed() > delay.wait {
            turn.change(id, Change::Delayed(delay));
        }
    }
}

pub fn note_who_is_moving(mut turn: WegoTurn) {
    let slice = turn.stamp().slice();
    for id in turn.ids_where(|unit| unit.at().is_some()) {
        let mode = turn.unit(id).route().map(|route| route.mode);
        let status = turn.status_mut(id);
        status.moving = mode.is_some() && status.pace.is_under_way(slice);
        status.marching = mode == Some(Mode::Road);
    }
}

pub fn propose_steps(mut turn: WegoTurn) {
    let (slice, slices) = (turn.stamp().slice(), turn.setup().calendar.slices);
    let mut steps = Vec::new();
    for id in turn.ids_where(|unit| unit.route().is_some() && turn.status(unit.id).moving) {
        let unit = turn.unit(id);
        let Some((from, route)) = unit.at().zip(unit.route()) else {
            continue;
        };
        let Some(&to) = route.path.first() else {
            continue;
        };
        let is_wary = unit.kind() == Kind::Recon && route.mode != Mode::Attack;
        let Some(cost) = turn.step_cost(unit, route.mode, from, to) else {
            turn.halt(id, Halt::Blocked);
            continue;
        };
        if !turn.status_mut(id).pace.earn(cost, slice, slices) {
            continue;
        }
        if is_wary && turn.in_known_enemy_zoc(turn.unit(id), to) {
            turn.halt(id, Halt::Caution);
        } else {
            steps.push(Proposal {
                unit: id,
                from,
                to,
                cost,
                is_race: false,
            });
        }
    }
    turn.scratch.steps = steps;
}

pub fn stop_at_contact(mut turn: WegoTurn) {
    let steps = std::mem::take(&mut turn.scratch.steps);
    let wanted: BTreeSet<_> = steps
        .iter()
        .map(|step| (step.to, step.unit.side()))
        .collect();
    let enemy = |step: &Proposal| step.unit.side().enemy();
    let (stopped, free) = steps
        .into_iter()
        .map(|step| Proposal {
            is_race: turn.holder(step.to).is_none() && wanted.contains(&(step.to, enemy(&step))),
            ..step
        })
        .partition(|step| step.is_race || turn.holder(step.to) == Some(enemy(step)));
    turn.scratch.stopped = stopped;
    turn.scratch.steps = free;
}

pub fn sort_out_traffic(mut turn: WegoTurn) {
    let steps = std::mem::take(&mut turn.scratch.steps);
    let bid = |&Proposal { unit, from, to, .. }: &Proposal| {
        let (pace, size) = (turn.status(unit).pace, turn.unit(unit).profile.size);
        Bid {
            from,
            to,
            size,
            held_for: pace.held_for,
            allowance: pace.allowance,
            lot: turn.unit_key(Purpose::Traffic, unit).lot(),
        }
    };
    let bids: Vec<Bid> = steps.iter().map(bid).collect();
    for (step, goes) in steps
        .into_iter()
        .zip(clear_traffic(&bids, turn.setup().stacking, |hex| {
            turn.load(hex)
        }))
    {
        if goes {
            turn.scratch.steps.push(step);
        } else if turn.hold_up(step.unit) == 1 {
            turn.change(
                step.unit,
                Change::HeldUp {
                    at: step.from,
                    towards: step.to,
                },
            );
        }
    }
}

pub fn commit_steps(mut turn: WegoTurn) {
    for step in turn.scratch.steps.clone() {
        turn.pay(step.unit, step.cost);
        turn.step(step.unit, step.to, Step::Order);
    }
}

impl WegoTurn<'_, '_> {
    /// Makes a unit try its step again next slice, and returns how long it has now waited.
    pub fn hold_up(&mut self, id: UnitId) -> u16 {
        let pace = &mut self.status_mut(id).pace;
        pace.held_for += 1;
        pace.held_for
    }
}
