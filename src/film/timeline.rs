//! A film threaded for showing: its reports with their cues, the counters' glides, and the game's clock.

use std::collections::BTreeMap;

use super::{
    Entry,
    cues::{Cues, HOP, STRIDE},
    log,
};
use crate::{
    art::{Intention, geometry::ease},
    knowledge::{Film, News, Party, Report, SideView, TurnFilm},
    model::{Change, Grid, Hex, Stamp, Step, TurnPhase},
};

/// A counter's travel from one hex to the next, which ends when the report of the step is shown.
pub struct Glide {
    pub who: Party,
    pub from: Hex,
    pub to: Hex,
    pub why: Step,
    pub report: usize,
    /// An ordered step runs on the game's clock, which stands still during battles. It is in slices.
    pub sets_off: Option<f32>,
}

pub struct Timeline {
    pub before: SideView,
    pub film: Film,
    /// When each report is shown, in seconds.
    pub cues: Vec<f32>,
    pub length: f32,
    pub log: Vec<Entry>,
    pub glides: Vec<Glide>,
    pub intentions: Vec<Intention>,
    /// Screen times with the slice that the game's clock shows then.
    knots: Vec<(f32, f32)>,
    /// What the side can see, from each of these times on.
    pub sights: Vec<(f32, Grid<bool>)>,
}

pub fn step_of(report: &Report) -> Option<(Party, Hex, Hex, Step)> {
    match *report {
        Report::Unit(id, Change::Moved { from, to, why }) => Some((Party::Unit(id), from, to, why)),
        Report::Contact(id, ref contact, News::Moved { from, why }) => {
            Some((Party::Contact(id), from, contact.at, why))
        }
        _ => None,
    }
}

impl Timeline {
    pub fn new(before: SideView, film: Film) -> Self {
        let setup = &before.setup;
        let cues = if !setup.rules.has_slices() {
            Cues::of_goes(&film)
        } else {
            Cues::of_turn(&film, setup.calendar.slices)
        };
        let (length, (log, glides, intentions, sights)) = (cues.length(), Default::default());
        let mut timeline = Self {
            before,
            film,
            cues: cues.times,
            length,
            log,
            glides,
            intentions,
            knots: cues.knots,
            sights,
        };
        timeline.plan_glides();
        timeline.record_sights();
        timeline.intentions = timeline.read_intentions();
        timeline.log = log::write(&timeline);
        timeline
    }

    /// One turn's film, out of an opening view and the films of every turn.
    pub fn of_turn(turn: TurnFilm) -> Self {
        Self::new(turn.before, turn.film)
    }

    fn plan_glides(&mut self) {
        let (setup, mut last_news) = (&self.before.setup, BTreeMap::new());
        let slices = f32::from(setup.calendar.slices);
        for (index, (stamp, report)) in self.film.iter().enumerate() {
            let slice = f32::from(stamp.slice());
            if let Some((who, from, to, why)) = step_of(report) {
                // A unit that has stood for long was waiting, and should not be seen to creep.
                let allowance = if let Party::Unit(id) = who {
                    self.before.unit(id).profile.movement.max(1)
                } else {
                    12
                };
                let earliest = slice - (3.0 * slices / f32::from(allowance)).max(1.0);
                let sets_off =
                    (why == Step::Order && stamp.phase() == TurnPhase::Movement).then(|| {
                        last_news
                            .get(&who)
                            .copied()
                            .unwrap_or(0.0_f32)
                            .max(earliest)
                            .min(slice - 1.0)
                    });
                self.glides.push(Glide {
                    who,
                    from,
                    to,
                    why,
                    report: index,
                    sets_off,
                });
            }
            match report {
                Report::Unit(id, _) => last_news.extend([(Party::Unit(*id), slice)]),
                Report::Contact(id, ..) => last_news.extend([(Party::Contact(*id), slice)]),
                Report::Battle(battle) => {
                    last_news.extend(battle.breakdown.lines().map(|line| (line.who, slice)))
                }
                _ => {}
            }
        }
    }

    fn record_sights(&mut self) {
        let mut view = self.before.clone();
        self.sights.push((f32::NEG_INFINITY, view.sight()));
        for (index, (_, report)) in self.film.iter().enumerate() {
            view.apply(report);
            if view.setup.fog && self.cues.get(index + 1) != Some(&self.cues[index]) {
                self.sights.push((self.cues[index], view.sight()));
            }
        }
        self.sights.dedup_by(|later, earlier| later.1 == earlier.1);
    }

    pub fn turn(&self) -> u16 {
        self.before.turn
    }

    /// The moments that stepping stops at: the end of each slice, and each line of the log.
    pub fn stops(&self) -> impl Iterator<Item = f32> {
        let slices =
            (1..=self.before.setup.calendar.slices).map(|slice| self.time_of_slice(slice.into()));
        slices
            .filter(|_| self.knots.len() > 1)
            .chain(self.log.iter().map(Entry::best_moment))
    }

    /// How many reports have been shown by a moment.
    pub fn shown(&self, time: f32) -> usize {
        self.cues.partition_point(|&cue| cue <= time)
    }

    pub fn view_at(&self, time: f32) -> SideView {
        let mut view = self.before.clone();
        self.film[..self.shown(time)]
            .iter()
            .for_each(|(_, report)| view.apply(report));
        view
    }

    /// The game's clock at a moment, in slices.
    pub fn slice_at(&self, time: f32) -> f32 {
        let next = self.knots.partition_point(|&(knot, _)| knot <= time).max(1);
        let (start, from) = self.knots[next - 1];
        self.knots.get(next).map_or(from, |&(end, to)| {
            from + (to - from) * (time - start) / (end - start)
        })
    }

    /// The first moment at which the game's clock shows a slice.
    pub fn time_of_slice(&self, slice: f32) -> f32 {
        let next = self
            .knots
            .partition_point(|&(_, knot)| knot < slice)
            .clamp(1, self.knots.len());
        let (start, from) = self.knots[next - 1];
        self.knots
            .get(next)
            .filter(|&&(_, to)| to > from)
            .map_or(start, |&(end, to)| {
                start + (end - start) * (slice - from) / (to - from)
            })
    }

    pub fn clock_at(&self, time: f32) -> String {
        let calendar = &self.before.setup.calendar;
        let minutes =
            self.slice_at(time) / f32::from(calendar.slices) * calendar.turn_minutes() as f32;
        calendar
            .time(self.turn(), 0)
            .saturating_add(jiff::SignedDuration::from_mins(minutes.round() as i64))
            .strftime("%H:%M")
            .to_string()
    }

    pub fn stamp_at(&self, time: f32) -> Stamp {
        let opening = if !self.before.setup.rules.has_slices() {
            TurnPhase::Go
        } else {
            TurnPhase::Prepare
        };
        let shown = self.film[..self.shown(time)]
            .last()
            .map_or(Stamp(opening, 0), |&(stamp, _)| stamp);
        let slice = self.slice_at(time);
        if slice > f32::from(shown.slice()) {
            Stamp(TurnPhase::Movement, slice.ceil() as u16)
        } else {
            shown
        }
    }

    /// How far along a glide is at a moment, from 0 to 1.
    pub fn progress(&self, glide: &Glide, time: f32) -> f32 {
        let (stamp, cue) = (self.film[glide.report].0, self.cues[glide.report]);
        let progress = match glide.sets_off {
            _ if time >= cue => 1.0,
            Some(start) => (self.slice_at(time) - start) / (f32::from(stamp.slice()) - start),
            None if glide.why == Step::Order => 1.0 - (cue - time) / STRIDE,
            None => ease(1.0 - (cue - time) / HOP),
        };
        progress.clamp(0.0, 1.0)
    }
}
