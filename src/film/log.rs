//! The situation report: a film's notable moments in plain sentences, with their reasons.

use super::{
    Sound, Timeline, WIND_UP, narrate,
    timeline::step_of,
    why::{Why, question},
};
use crate::{
    english,
    knowledge::{News, Party, Report, SideView},
    model::{
        Battle, Change, Feature, Halt, Harm, Hex, Line, Stamp, Step, Supply, TurnPhase,
        reactive::{Combat, ReactiveEvent},
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    Battle,
    Setback,
    Enemy,
    #[default]
    Other,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub cue: f32,
    pub stamp: Stamp,
    pub topic: Topic,
    pub at: Option<Hex>,
    pub text: String,
    /// With everyone in it named as they were known then.
    pub battle: Option<Battle<String>>,
    pub combat: Option<Combat>,
    /// What came of a battle or combat, or the details of a line that sums up.
    pub sequel: Vec<String>,
    /// Everyone whom it is about.
    pub parties: Vec<Party>,
    /// The heading of `why`, for a setback.
    pub question: Option<String>,
    pub why: Why,
    pub sound: Option<Sound>,
}

impl Entry {
    pub fn is_combat(&self) -> bool {
        self.battle.is_some() || self.combat.is_some()
    }

    pub fn has_explanation(&self) -> bool {
        self.is_combat() || !self.sequel.is_empty() || self.why != Why::default()
    }

    /// When its result is known.
    pub fn outcome_cue(&self) -> f32 {
        self.cue
            + if self.topic == Topic::Battle {
                WIND_UP
            } else {
                0.0
            }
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
            Change::Hit { why, .. } => matches!(why, Harm::Mines | Harm::Isolation | Harm::Drop),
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
            matches!(
                news,
                News::Sighted
                    | News::Destroyed
                    | News::Moved {
                        why: Step::PullBack,
                        ..
                    }
            )
        }
        Report::Feature { feature, .. } => !matches!(feature, Feature::BlownBridge(_)),
        Report::Battle(_)
        | Report::Fired { .. }
        | Report::Mission(_)
        | Report::Objective { .. }
        | Report::Stores(_) => true,
        Report::Reactive(reactive_event) => !reactive_event.is_bookkeeping(),
        Report::Destroyed(_) | Report::TurnBegan(_) | Report::GameOver(_) => false,
    }
}

fn is_sequel(report: &Report) -> bool {
    let is_forced =
        step_of(report).is_some_and(|(.., why)| !matches!(why, Step::Order | Step::PullBack));
    is_forced
        || matches!(
            report,
            Report::Contact(_, _, News::Hit { .. } | News::Destroyed)
        )
        || matches!(
            report,
            Report::Unit(
                _,
                Change::Hit { .. }
                    | Change::Eliminated { .. }
                    | Change::Pinned
                    | Change::Aborted { .. }
            )
        )
        || matches!(
            report,
            Report::Unit(
                _,
                Change::Halted {
                    why: Halt::Fought,
                    ..
                }
            )
        )
}

/// Where a report happens, on the view just before it.
pub fn place_of(report: &Report, view: &SideView) -> Option<Hex> {
    match *report {
        Report::Unit(
            _,
            Change::Arrived { at, .. }
            | Change::Dropped { at, .. }
            | Change::ArrivalPutOff { at }
            | Change::Aborted { over: at },
        ) => Some(at),
        Report::Unit(_, Change::Moved { to, .. }) => Some(to),
        Report::Unit(_, Change::Formed(muster)) => Some(muster.at),
        Report::Unit(id, Change::Halted { at, .. }) => at.or(view.unit(id).fire_target()),
        Report::Unit(id, _) => view.unit(id).at().or(view.unit(id).fire_target()),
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

fn topic(report: &Report) -> Topic {
    match report {
        Report::Battle(_) | Report::Fired { .. } | Report::Reactive(ReactiveEvent::Fought(_)) => {
            Topic::Battle
        }
        Report::Reactive(ReactiveEvent::GoLost { .. }) => Topic::Setback,
        Report::Unit(_, Change::Supply(state)) if *state != Supply::Supplied => Topic::Setback,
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

/// Writes the log as the film is folded.
struct Scribe<'a> {
    view: SideView,
    entries: Vec<Entry>,
    latest_battle: Option<usize>,
    readiness: Option<usize>,
    /// The last line's change and the units that it is told of, so that a whole formation's delay is one line.
    shared: Option<(Stamp, &'a Change, Vec<String>)>,
}

pub fn write(timeline: &Timeline) -> Vec<Entry> {
    let mut scribe = Scribe {
        view: timeline.before.clone(),
        entries: Vec::new(),
        latest_battle: None,
        readiness: None,
        shared: None,
    };
    for (index, ((stamp, report), &cue)) in timeline.film.iter().zip(&timeline.cues).enumerate() {
        // A Reactive move is one line, written when its last step is taken.
        let marches = |report| step_of(report).is_some_and(|(.., why)| why == Step::Order);
        let ends_a_go = stamp.phase() == TurnPhase::Go
            && marches(report)
            && !timeline
                .film
                .get(index + 1)
                .is_some_and(|(_, next)| marches(next));
        scribe.note_sequel(*stamp, report);
        scribe.note_readiness(cue, *stamp, report);
        if !scribe.share_last_line(*stamp, report) && (is_notable(report) || ends_a_go) {
            scribe.write_line(cue, *stamp, report);
        }
        scribe.view.apply(report);
    }
    scribe.entries
}

impl<'a> Scribe<'a> {
    fn note_sequel(&mut self, stamp: Stamp, report: &Report) {
        if let Some(battle) = self
            .latest_battle
            .map(|index| &mut self.entries[index])
            .filter(|battle| battle.stamp == stamp && is_sequel(report))
        {
            battle.sequel.push(narrate::report(report, &self.view));
        }
    }

    /// Everyone's change of readiness goes under one line.
    fn note_readiness(&mut self, cue: f32, stamp: Stamp, report: &Report) {
        let Report::Unit(_, Change::Readiness { .. }) = report else {
            return;
        };
        let index = *self.readiness.get_or_insert_with(|| {
            self.entries.push(Entry {
                cue,
                stamp,
                ..Entry::default()
            });
            self.shared = None;
            self.entries.len() - 1
        });
        let entry = &mut self.entries[index];
        entry.sequel.push(narrate::report(report, &self.view));
        entry.text = format!(
            "Readiness changes for {}",
            english::count(entry.sequel.len(), "unit")
        );
    }

    /// A line is shared only by those for whom "why?" has the same answer.
    fn share_last_line(&mut self, stamp: Stamp, report: &Report) -> bool {
        let is_candidate = self
            .shared
            .as_ref()
            .is_some_and(|(when, ..)| *when == stamp)
            && is_notable(report);
        let why = is_candidate
            .then(|| Why::of(report, &self.view, &self.entries[..self.entries.len() - 1]));
        let (Some((when, told, names)), Report::Unit(id, change), Some(entry)) =
            (&mut self.shared, report, self.entries.last_mut())
        else {
            return false;
        };
        let is_alike = *when == stamp && change == *told && why.as_ref() == Some(&entry.why);
        if is_alike {
            entry.parties.push(Party::Unit(*id));
            names.push(self.view.unit(*id).name().to_owned());
            entry.text = format!(
                "Each of {} {}",
                english::short_list(names),
                narrate::change(change, &self.view.setup)
            );
            entry.question = question(change, "each");
        }
        is_alike
    }

    fn write_line(&mut self, cue: f32, stamp: Stamp, report: &'a Report) {
        let view = &self.view;
        let (text, at) = (narrate::report(report, view), place_of(report, view));
        let mut entry = Entry {
            cue,
            stamp,
            topic: topic(report),
            at,
            text,
            parties: parties(report),
            question: match report {
                Report::Unit(id, change) => question(change, view.unit(*id).name()),
                _ => None,
            },
            why: Why::of(report, view, &self.entries),
            sound: Sound::of(report),
            ..Entry::default()
        };
        self.shared = None;
        match report {
            Report::Battle(battle) => {
                let named = |line: &Line<_>| line.named(narrate::party(line, view));
                entry.battle = Some(battle.retold(|lines| lines.iter().map(named).collect()));
            }
            Report::Reactive(ReactiveEvent::Fought(combat)) => {
                entry.combat = Some(Combat::clone(combat))
            }
            Report::Unit(id, change) if stamp.phase() != TurnPhase::Go => {
                self.shared = Some((stamp, change, vec![view.unit(*id).name().to_owned()]))
            }
            Report::Contact(..)
                if self
                    .entries
                    .last()
                    .is_some_and(|last| last.stamp == stamp && last.text == entry.text) =>
            {
                return;
            }
            _ => {}
        }
        if entry.is_combat() {
            self.latest_battle = Some(self.entries.len());
        }
        self.entries.push(entry);
    }
}
