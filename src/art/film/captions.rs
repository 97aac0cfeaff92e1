//! The few words that float over the board when something happens.

use crate::{
    art::palette::{self, ATTACK, Colour, GOOD, GREY, MARCH, WORK},
    english::capitalised,
    model::{Change, Feature, Halt, Mission, Step, Supply},
};

pub struct Caption {
    pub text: &'static str,
    pub colour: Colour,
}

fn caption(text: &'static str, colour: Colour) -> Option<Caption> {
    Some(Caption { text, colour })
}

pub fn of_change(change: &Change) -> Option<Caption> {
    match *change {
        Change::Formed(_) => caption("Regroups", GREY),
        Change::OutOfFuel => caption("No fuel", MARCH),
        Change::Delayed(_) => caption("Delayed", MARCH),
        Change::Moved {
            why: Step::PullBack,
            ..
        } => caption("Pulls back", GREY),
        Change::HeldUp { .. } => caption("Traffic jam", MARCH),
        Change::Halted { why, .. } => of_halt(why),
        Change::Pinned => caption("Pinned", GREY),
        Change::Aborted { .. } => caption("Aborted", GREY),
        Change::Limbered(true) => caption("Limbers", GREY),
        Change::Limbered(false) => caption("Unlimbers", GREY),
        Change::DugIn => caption("Digs in", WORK),
        Change::Worked { roll, needed, .. } if roll < needed => caption("Work fails", GREY),
        Change::Supply(state) => caption(of_supply(state), palette::of_supply(state)),
        Change::Arrived { .. } => caption("Arrives", GOOD),
        Change::Dropped { .. } => caption("Drops", GOOD),
        Change::ArrivalPutOff { .. } => caption("Arrival blocked", MARCH),
        Change::CutOff(_) => caption("Supplies run out", ATTACK),
        Change::Ordered(_)
        | Change::Stance(_)
        | Change::Folded
        | Change::Moved { .. }
        | Change::Hit { .. }
        | Change::Eliminated { .. }
        | Change::Worked { .. }
        | Change::Pontoons(_)
        | Change::Readiness { .. }
        | Change::Blown(_)
        | Change::Called { .. }
        | Change::Available
        | Change::Released(_)
        | Change::Exited { .. }
        | Change::Withdrawn { .. }
        | Change::MarchKept(_)
        | Change::TrenchesLost
        | Change::Intent(_)
        | Change::Duty(_)
        | Change::Declined(_)
        | Change::Attached { .. }
        | Change::Replaced { .. } => None,
    }
}

fn of_halt(why: Halt) -> Option<Caption> {
    match why {
        Halt::Contact | Halt::Column => caption("Halts: contact", GREY),
        Halt::Caution => caption("Halts: enemy ahead", GREY),
        Halt::Blocked => caption("Halts: no crossing", GREY),
        Halt::Mines => caption("Mines!", ATTACK),
        Halt::NoEnemy | Halt::Friends | Halt::Pinned => caption("Called off", GREY),
        Halt::Disturbed => caption("Cannot refit", GREY),
        Halt::NoReplacements => caption("No replacements", GREY),
        _ => None,
    }
}

fn of_supply(state: Supply) -> &'static str {
    match state {
        Supply::Supplied => "In supply",
        Supply::Extended => "Supply extended",
        Supply::Encircled => "Encircled",
        Supply::Isolated => "Isolated",
    }
}

pub fn of_feature(feature: Feature, stands: bool) -> String {
    let name = capitalised(feature.name());
    match (feature, stands) {
        (Feature::Bridge(_), true) => format!("{name} repaired"),
        (Feature::Bridge(_), false) => format!("{name} blown"),
        (Feature::Pontoon(_), false) => format!("{name} gone"),
        (Feature::Mines(..) | Feature::Rubble(_), false) => format!("{name} cleared"),
        (Feature::DropZone(..), false) => format!("{name} overrun"),
        (_, false) => format!("{name} destroyed"),
        (_, true) => name,
    }
}

pub fn of_mission(mission: &Mission) -> String {
    let name = capitalised(mission.kind.name());
    if mission.cancelled {
        format!("{name} driven off")
    } else {
        name
    }
}
