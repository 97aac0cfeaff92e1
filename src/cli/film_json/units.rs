//! The JSON of what happens to one unit.

use serde_json::{Value, json};

use crate::{
    cli::json::{duty_name, intent_json, merged},
    model::{Change, MissionKind, Order, Release, UnitId, Work},
};

pub fn change<'a>(id: UnitId, change: &Change, key: impl Fn(UnitId) -> &'a str) -> Value {
    // Fields keep their order, so this puts the kind first and the unit second.
    merged(json!({"kind": null, "unit": key(id)}), fields(change, key))
}

fn fields<'a>(change: &Change, key: impl Fn(UnitId) -> &'a str) -> Value {
    match *change {
        Change::Ordered(ref given) => {
            json!({"kind": "ordered", "order": given.as_ref().map(order)})
        }
        Change::Stance(stance) => json!({"kind": "stance", "stance": stance}),
        Change::Folded => json!({"kind": "regrouped"}),
        Change::Formed(muster) => {
            json!({"kind": "formed", "at": muster.at, "strength": muster.strength})
        }
        Change::OutOfFuel => json!({"kind": "out_of_fuel"}),
        Change::Delayed(delay) => json!({
            "kind": "delayed",
            "slices": delay.slices(),
            "slow_hq": delay.slow_hq,
            "out_of_command": delay.out_of_command,
            "pinned": delay.pinned,
        }),
        Change::Moved { from, to, why } => {
            json!({"kind": "moved", "from": from, "to": to, "why": why})
        }
        Change::HeldUp { at, towards } => json!({"kind": "held_up", "at": at, "to": towards}),
        Change::Halted { at, why } => json!({"kind": "halted", "at": at, "why": why}),
        Change::Pinned => json!({"kind": "pinned"}),
        Change::Aborted { over } => json!({"kind": "aborted", "at": over}),
        Change::Hit {
            strength,
            lost,
            why,
        } => json!({"kind": "loss", "lost": lost, "strength": strength, "why": why}),
        Change::Eliminated { at, why } => json!({"kind": "eliminated", "at": at, "why": why}),
        Change::Limbered(limbered) => json!({"kind": "limbered", "limbered": limbered}),
        Change::Blown(until) => json!({"kind": "blown", "until": until}),
        Change::DugIn => json!({"kind": "dug_in"}),
        Change::Worked { work, roll, needed } => {
            json!({"kind": "work", "work": work_name(work), "roll": roll, "done": roll >= needed})
        }
        Change::Pontoons(sides) => {
            json!({"kind": "pontoons", "sides": sides.iter().collect::<Vec<_>>()})
        }
        Change::Readiness {
            readiness,
            battles,
            marching,
            rest,
        } => json!({
            "kind": "readiness",
            "readiness": readiness,
            "battles": battles,
            "marching": marching,
            "rest": rest,
        }),
        Change::Supply(state) => json!({"kind": "supply", "supply": state.name()}),
        Change::Arrived { at, due_at } => json!({"kind": "arrived", "at": at, "due_at": due_at}),
        Change::Dropped {
            at,
            due_at,
            readiness,
            ..
        } => json!({
            "kind": "arrived",
            "at": at,
            "due_at": due_at,
            "by": "air",
            "readiness": readiness,
        }),
        Change::ArrivalPutOff { at } => json!({"kind": "arrival_put_off", "at": at}),
        Change::Called { turn } => json!({"kind": "called", "turn": turn}),
        Change::Available => json!({"kind": "available"}),
        Change::Released(by) => json!({"kind": "released", "why": release_name(by)}),
        Change::Exited { at } => json!({"kind": "exited", "at": at}),
        Change::Withdrawn { at } => json!({"kind": "withdrawn", "at": at}),
        Change::MarchKept(ref route) => json!({"kind": "march_kept", "path": route.path}),
        Change::TrenchesLost => json!({"kind": "trenches_lost"}),
        Change::CutOff(turns) => json!({"kind": "cut_off", "turns": turns}),
        Change::Replaced { strength, gained } => {
            json!({"kind": "replaced", "gained": gained, "strength": strength})
        }
        Change::Intent(ref intent) => {
            json!({"kind": "intent", "intent": intent.as_ref().map(intent_json)})
        }
        Change::Duty(duty) => json!({"kind": "duty", "duty": duty.map(duty_name)}),
        Change::Declined(declined) => json!({"kind": "declined", "at": declined.target}),
        Change::Attached { to } => json!({"kind": "attached", "hq": key(to)}),
    }
}

fn order(order: &Order) -> &'static str {
    match *order {
        Order::Move(_) => "move",
        Order::Attack { .. } => "attack",
        Order::Fire { .. } => "fire",
        Order::Mission { kind, .. } => mission_name(kind),
        Order::DigIn => "dig_in",
        Order::Work(work) => work_name(work),
        Order::Exit => "exit",
        Order::Refit => "refit",
    }
}

fn release_name(by: Release) -> &'static str {
    match by {
        Release::Orders => "event",
        Release::Attacked => "attacked",
    }
}

pub fn mission_name(kind: MissionKind) -> &'static str {
    match kind {
        MissionKind::Recon => "recon",
        MissionKind::Interdict => "interdict",
        MissionKind::CounterAir => "counter_air",
        MissionKind::Raid => "raid",
    }
}

fn work_name(work: Work) -> &'static str {
    match work {
        Work::Breach(_) => "breach",
        Work::Clear(_) => "clear",
        Work::Demolish(_) => "demolish",
        Work::Repair(_) => "repair",
        Work::Pontoon(_) => "pontoon",
    }
}
