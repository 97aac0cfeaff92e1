//! The situation report: a film's notable moments in plain sentences, with their reasons.

use super::{
    Reel,
    reel::{WIND_UP, step_of},
};
use crate::{
    model::{Battle, Change, Feature, Halt, Harm, Hex, Line, Stamp, Step},
    view::{News, Report, SideView, narrate},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Battle,
    Setback,
    Enemy,
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub cue: f32,
    pub stamp: Stamp,
    pub topic: Topic,
    pub at: Option<Hex>,
    pub text: String,
    /// With everyone in it named as they were known then.
    pub battle: Option<Battle<String>>,
    /// What came of a battle.
    pub sequel: Vec<String>,
}

impl Entry {
    /// When its result is known.
    pub fn outcome_cue(&self) -> f32 {
        self.cue + if self.topic == Topic::Battle { WIND_UP } else { 0.0 }
    }

    /// The moment that shows it best in a still.
    pub fn best_moment(&self) -> f32 {
        self.outcome_cue() + 0.2
    }
}

/// Whether a report deserves a line, and a moment, of its own.
pub fn is_notable(report: &Report) -> bool {
    match report {
        Report::Unit(_, change) => match change {
            Change::Moved { why, .. } => *why == Step::PullBack,
            Change::Hit { why, .. } => matches!(why, Harm::Mines | Harm::Isolation),
            Change::Halted { why, .. } => !matches!(why, Halt::Eliminated | Halt::Fought),
            Change::Ordered(_)
            | Change::Stance(_)
            | Change::Folded
            | Change::Readiness { .. }
            | Change::Pontoons(_) => false,
            Change::Pinned => false,
            _ => true,
        },
        Report::Contact(_, _, news) => {
            matches!(news, News::Sighted | News::Destroyed | News::Moved { why: Step::PullBack, .. })
        }
        Report::Feature { feature, .. } => !matches!(feature, Feature::BlownBridge(_)),
        Report::Battle(_)
        | Report::Fired { .. }
        | Report::Mission(_)
        | Report::Objective { .. }
        | Report::Stores(_) => true,
        Report::Destroyed(_) | Report::TurnBegan(_) | Report::GameOver(_) => false,
    }
}

fn is_sequel(report: &Report) -> bool {
    let is_forced = step_of(report).is_some_and(|(.., why)| !matches!(why, Step::Order | Step::PullBack));
    is_forced
        || matches!(report, Report::Contact(_, _, News::Hit { .. } | News::Destroyed))
        || matches!(
            report,
            Report::Unit(_, Change::Hit { .. } | Change::Eliminated { .. } | Change::Pinned | Change::Aborted { .. })
        )
        || matches!(report, Report::Unit(_, Change::Halted { why: Halt::Fought, .. }))
}

/// Where a report happens, on the view just before it.
pub fn place_of(report: &Report, view: &SideView) -> Option<Hex> {
    match *report {
        Report::Unit(_, Change::Arrived { at, .. } | Change::ArrivalPutOff { at } | Change::Aborted { over: at }) => {
            Some(at)
        }
        Report::Unit(_, Change::Moved { to, .. }) => Some(to),
        Report::Unit(_, Change::Formed(muster)) => Some(muster.at),
        Report::Unit(id, Change::Halted { at, .. }) => at.or(view.unit(id).fire_target()),
        Report::Unit(id, _) => view.unit(id).at().or(view.unit(id).fire_target()),
        Report::Contact(_, ref contact, _) => Some(contact.at),
        Report::Battle(ref battle) => Some(battle.at),
        Report::Fired { at, .. } => Some(at),
        Report::Feature { feature, .. } => Some(feature.hexes()[0]),
        Report::Mission(mission) => Some(mission.at),
        Report::Objective { index, .. } => Some(view.stage.objectives[index].at),
        Report::Stores(_) | Report::Destroyed(_) | Report::TurnBegan(_) | Report::GameOver(_) => None,
    }
}

fn topic(report: &Report) -> Topic {
    match report {
        Report::Battle(_) | Report::Fired { .. } => Topic::Battle,
        Report::Contact(..) => Topic::Enemy,
        Report::Unit(
            _,
            Change::Halted { .. }
            | Change::HeldUp { .. }
            | Change::Delayed(_)
            | Change::Hit { .. }
            | Change::Eliminated { .. },
        ) => Topic::Setback,
        _ => Topic::Other,
    }
}

pub(super) fn write(reel: &Reel) -> Vec<Entry> {
    let (mut view, mut entries, mut latest_battle) = (reel.before.clone(), Vec::<Entry>::new(), None::<usize>);
    // The last line's change and the units that it is told of, so that a whole formation's delay is one line.
    let mut shared: Option<(Stamp, &Change, Vec<String>)> = None;
    for ((stamp, report), &cue) in reel.film.iter().zip(&reel.cues) {
        let text = || narrate::report(report, &view);
        if let Some(battle) = latest_battle.filter(|&index| entries[index].stamp == *stamp && is_sequel(report)) {
            entries[battle].sequel.push(text());
        }
        let is_repeat = |entries: &[Entry]| {
            entries.last().is_some_and(|last| last.stamp == *stamp && last.battle.is_none() && last.text == text())
        };
        let alike = shared
            .as_mut()
            .filter(|(when, told, _)| when == stamp && matches!(report, Report::Unit(_, change) if change == *told));
        if let (Some((_, change, names)), Report::Unit(id, _), Some(entry)) = (alike, report, entries.last_mut()) {
            names.push(view.unit(*id).name().to_owned());
            entry.text = format!("Each of {} {}", narrate::short_list(names), narrate::change(change, &view.stage));
        } else if is_notable(report) && !is_repeat(&entries) {
            shared = if let Report::Unit(id, change) = report {
                Some((*stamp, change, vec![view.unit(*id).name().to_owned()]))
            } else {
                None
            };
            let battle = if let Report::Battle(battle) = report {
                latest_battle = Some(entries.len());
                let named = |line: &Line<_>| Line {
                    who: narrate::party(line, &view),
                    role: line.role,
                    from: line.from,
                    power: line.power,
                    modifiers: line.modifiers.clone(),
                };
                Some(battle.retold(|lines| lines.iter().map(named).collect()))
            } else {
                None
            };
            entries.push(Entry {
                cue,
                stamp: *stamp,
                topic: topic(report),
                at: place_of(report, &view),
                text: text(),
                battle,
                sequel: Vec::new(),
            });
        }
        view.apply(report);
    }
    entries
}
