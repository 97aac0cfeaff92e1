//! What the film asks of a single report: whether it matters, where it happens, and whom it is
//! about.

use super::HexStep;
use crate::{
    knowledge::{News, Party, Report, SideView},
    model::{Change, Feature, Halt, Harm, Hex, Step, Supply, Unit, reactive::ReactiveEvent},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    Battle,
    Setback,
    Enemy,
    #[default]
    Other,
}

impl Topic {
    pub(super) fn of(report: &Report) -> Self {
        match report {
            Report::Battle(_)
            | Report::Fired { .. }
            | Report::Reactive(ReactiveEvent::Fought(_)) => Self::Battle,
            Report::Reactive(ReactiveEvent::GoLost { .. }) => Self::Setback,
            Report::Unit(_, change) if is_setback(change) => Self::Setback,
            Report::Contact(..) => Self::Enemy,
            _ => Self::Other,
        }
    }
}

fn is_setback(change: &Change) -> bool {
    match change {
        Change::Supply(state) => *state != Supply::Supplied,
        Change::Halted { .. }
        | Change::HeldUp { .. }
        | Change::Delayed(_)
        | Change::Hit { .. }
        | Change::Eliminated { .. } => true,
        _ => false,
    }
}

/// Whether a report deserves a line, and a moment, of its own.
pub fn is_notable(report: &Report) -> bool {
    match report {
        Report::Unit(_, change) => is_notable_change(change),
        Report::Contact(_, _, News::Moved { why, .. }) => *why == Step::PullBack,
        Report::Contact(_, _, news) => matches!(news, News::Sighted | News::Destroyed),
        Report::Feature { feature, .. } => !matches!(feature, Feature::BlownBridge(_)),
        Report::Battle(_)
        | Report::Fired { .. }
        | Report::Mission(_)
        | Report::Objective { .. }
        | Report::Stores(_) => true,
        Report::Reactive(event) => !event.is_bookkeeping(),
        Report::Destroyed(_) | Report::TurnBegan(_) | Report::GameOver(_) => false,
    }
}

fn is_notable_change(change: &Change) -> bool {
    match change {
        Change::Moved { why, .. } => *why == Step::PullBack,
        Change::Hit { why, .. } => matches!(why, Harm::Mines | Harm::Isolation | Harm::Drop),
        Change::Halted { why, .. } => !matches!(why, Halt::Eliminated | Halt::Fought),
        Change::Ordered(_)
        | Change::Stance(_)
        | Change::Folded
        | Change::Readiness { .. }
        | Change::Pontoons(_)
        | Change::Pinned => false,
        _ => true,
    }
}

/// Whether a report is of a kind that comes of a battle.
pub fn is_sequel(report: &Report) -> bool {
    if let Some(step) = HexStep::of(report) {
        return !matches!(step.why, Step::Order | Step::PullBack);
    }
    match report {
        Report::Contact(_, _, news) => matches!(news, News::Hit { .. } | News::Destroyed),
        Report::Unit(_, Change::Halted { why, .. }) => *why == Halt::Fought,
        Report::Unit(_, change) => matches!(
            change,
            Change::Hit { .. }
                | Change::Eliminated { .. }
                | Change::Pinned
                | Change::Aborted { .. }
        ),
        _ => false,
    }
}

/// Where a report happens, on the view just before it.
pub fn place_of(report: &Report, view: &SideView) -> Option<Hex> {
    match *report {
        Report::Unit(id, ref change) => place_of_change(change, view.unit(id)),
        Report::Contact(_, ref contact, _) => Some(contact.at),
        Report::Battle(ref battle) => Some(battle.at),
        Report::Fired { at, .. } => Some(at),
        Report::Feature { feature, .. } => Some(feature.hexes()[0]),
        Report::Mission(mission) => Some(mission.at),
        Report::Objective { index, .. } => Some(view.setup.objectives[index].at),
        Report::Reactive(ReactiveEvent::Fought(ref combat)) => Some(combat.at()),
        Report::Reactive(ReactiveEvent::Built { at, .. } | ReactiveEvent::Lapsed { at, .. }) => {
            Some(at)
        }
        Report::Reactive(ReactiveEvent::Closed(arrival)) => view.unit(arrival.unit).at(),
        Report::Reactive(_)
        | Report::Stores(_)
        | Report::Destroyed(_)
        | Report::TurnBegan(_)
        | Report::GameOver(_) => None,
    }
}

/// A unit that is off the map, like an air unit, is placed at its target.
fn place_of_change(change: &Change, unit: &Unit) -> Option<Hex> {
    match *change {
        Change::Arrived { at, .. } | Change::Dropped { at, .. } | Change::ArrivalPutOff { at } => {
            Some(at)
        }
        Change::Aborted { over } => Some(over),
        Change::Moved { to, .. } => Some(to),
        Change::Formed(muster) => Some(muster.at),
        Change::Halted { at, .. } => at.or(unit.fire_target()),
        _ => unit.at().or(unit.fire_target()),
    }
}

/// Everyone whom a report is about.
pub fn parties(report: &Report) -> Vec<Party> {
    match report {
        Report::Unit(id, _) => vec![Party::Unit(*id)],
        Report::Contact(id, ..) => vec![Party::Contact(*id)],
        Report::Battle(battle) => battle
            .breakdown
            .lines()
            .map(|line| line.who)
            .filter(|&who| who != Party::Unknown)
            .collect(),
        Report::Reactive(ReactiveEvent::Fought(combat)) => combat
            .strengths
            .attack
            .iter()
            .chain(&combat.strengths.defence)
            .map(|share| Party::Unit(share.unit))
            .collect(),
        _ => Vec::new(),
    }
}
