//! When each report of a film is shown.
//!
//! That depends on the side's own film alone, so a battle that the side did not see makes no pause.

use std::mem::discriminant;

use super::{
    Message,
    clock::GameClock,
    reports::is_notable,
    steps::{HexStep, is_ordered_step},
};
use crate::{
    knowledge::{Film, Report, SideView},
    model::{Change, Step, TurnPhase, reactive::ReactiveEvent},
};

/// From the start of a battle to its result.
pub const RESULT_DELAY: f32 = 0.9;
/// How long a battle's result stays on the screen.
pub const RESULT_TIME: f32 = 1.7;
/// Nothing stays on the screen for longer than a battle does.
pub const LONGEST_EFFECT: f32 = RESULT_DELAY + RESULT_TIME;
/// How long any other news stays on the screen.
pub const NOTE_TIME: f32 = 1.5;
/// For news that is only a line of the report.
const LINE_TIME: f32 = 0.5;
/// A retreat or an advance.
pub const FORCED_STEP_TIME: f32 = 0.55;
/// One hex of a Reactive move.
pub const REACTIVE_STEP_TIME: f32 = 0.11;

/// What a whole turn's slices take while anyone has yet to march, and once nobody has.
const MARCH_TIME: f32 = 14.0;
const QUIET_MARCH_TIME: f32 = 2.0;

const WEGO_LEAD_IN: f32 = 0.6;
const WEGO_PAUSE_BEFORE_FORCED_STEP: f32 = 0.3;
const WEGO_HOLD_AFTER_FORCED_STEP: f32 = 0.4;

const REACTIVE_LEAD_IN: f32 = 0.01;
const REACTIVE_HOLD_AFTER_STEP: f32 = 0.45;
const REACTIVE_HOLD_AFTER_FORCED_STEP: f32 = 0.3;
const REACTIVE_HOLD_AFTER_NEWS: f32 = 0.7;

const PAUSE_BEFORE_BATTLE: f32 = 0.1;
/// After the last note has faded.
const LEAD_OUT: f32 = 0.1;

pub struct Cues {
    /// One for each report.
    pub times: Vec<f32>,
    pub clock: GameClock,
    now: f32,
    /// What is on the screen should be left alone until then.
    busy_until: f32,
}

impl Cues {
    /// A WEGO turn: everyone marches at once, and the clock stops for battles.
    pub fn of_turn(film: &Film, before: &SideView) -> Self {
        let slices = before.setup.calendar.slices;
        let last_march = last_slice_with_a_march(film);
        let mut cues = Self::starting_at(WEGO_LEAD_IN);
        let mut slice = 0;
        let mut last_forced_step = None;
        let mut last_news: Option<&Report> = None;
        for (stamp, report) in film {
            if stamp.slice() > slice {
                cues.run_clock(slice, stamp.slice(), slices, last_march);
                slice = stamp.slice();
                last_forced_step = None;
            }
            if matches!(report, Report::Battle(_) | Report::Fired { .. }) {
                cues.cue_battle();
                last_forced_step = None;
                continue;
            }
            if let Some(message) = Message::of(report, &before.setup) {
                cues.cue_card(&message);
                continue;
            }
            let is_calm_phase = matches!(stamp.phase(), TurnPhase::Prepare | TurnPhase::Upkeep);
            if let Some(step) = HexStep::of(report)
                && step.why != Step::Order
                && last_forced_step != Some(step.why)
            {
                // All who retreat move together, and then all who advance.
                cues.now += FORCED_STEP_TIME;
                cues.now += WEGO_PAUSE_BEFORE_FORCED_STEP;
                cues.hold(WEGO_HOLD_AFTER_FORCED_STEP);
                last_forced_step = Some(step.why);
            } else if is_calm_phase && is_notable(report, before) {
                // News of one kind is shown together, and each kind in turn.
                let is_new_kind = last_news.is_none_or(|last| !is_same_kind(last, report));
                if is_new_kind && !matches!(report, Report::Contact(..)) {
                    cues.wait();
                    last_news = Some(report);
                }
                cues.hold(time_for_news(stamp.phase(), report));
            }
            cues.cue();
        }
        cues
    }

    /// Reactive goes: one thing after another.
    pub fn of_goes(film: &Film, before: &SideView) -> Self {
        let mut cues = Self::starting_at(REACTIVE_LEAD_IN);
        for (_, report) in film {
            if let Some(message) = Message::of(report, &before.setup) {
                cues.cue_card(&message);
                continue;
            }
            match report {
                Report::Reactive(ReactiveEvent::Fought(_)) => {
                    cues.cue_battle();
                    continue;
                }
                Report::Unit(_, Change::Moved { why, .. }) if *why == Step::Order => {
                    cues.now += REACTIVE_STEP_TIME;
                    cues.hold(REACTIVE_HOLD_AFTER_STEP);
                }
                Report::Unit(_, Change::Moved { .. }) => {
                    cues.now += FORCED_STEP_TIME;
                    cues.hold(REACTIVE_HOLD_AFTER_FORCED_STEP);
                }
                Report::Reactive(ReactiveEvent::Activated(_)) => cues.wait(),
                Report::Reactive(ReactiveEvent::Shaken { .. }) => {
                    cues.wait();
                    cues.hold(NOTE_TIME);
                }
                _ if is_notable(report, before) => cues.hold(REACTIVE_HOLD_AFTER_NEWS),
                _ => {}
            }
            cues.cue();
        }
        cues
    }

    pub fn length(&self) -> f32 {
        self.now.max(self.busy_until) + NOTE_TIME + LEAD_OUT
    }

    fn starting_at(now: f32) -> Self {
        Self {
            times: Vec::new(),
            clock: GameClock::new(),
            now,
            busy_until: 0.0,
        }
    }

    /// Lets what is on the screen finish.
    fn wait(&mut self) {
        self.now = self.now.max(self.busy_until);
    }

    fn hold(&mut self, seconds: f32) {
        self.busy_until = self.busy_until.max(self.now + seconds);
    }

    /// Shows the next report now.
    fn cue(&mut self) {
        self.times.push(self.now);
    }

    fn cue_battle(&mut self) {
        self.wait();
        self.now += PAUSE_BEFORE_BATTLE;
        self.cue();
        self.now += RESULT_DELAY;
        self.hold(RESULT_TIME);
    }

    /// Nothing else happens while a card is read.
    fn cue_card(&mut self, message: &Message) {
        self.wait();
        self.cue();
        self.now += message.reading_time();
    }

    /// Runs the game's clock from one of a turn's `slices` to a later one.
    fn run_clock(&mut self, from: u16, to: u16, slices: u16, last_march: u16) {
        let turn_time = if from < last_march {
            MARCH_TIME
        } else {
            QUIET_MARCH_TIME
        };
        self.wait();
        self.clock.add_keyframe(self.now, from);
        self.now += f32::from(to - from) / f32::from(slices) * turn_time;
        self.clock.add_keyframe(self.now, to);
    }
}

fn last_slice_with_a_march(film: &Film) -> u16 {
    film.iter()
        .rfind(|(_, report)| is_ordered_step(report))
        .map_or(0, |(stamp, _)| stamp.slice())
}

fn time_for_news(phase: TurnPhase, report: &Report) -> f32 {
    match report {
        Report::Weather { .. } | Report::Unit(_, Change::Called { .. } | Change::Available) => {
            LINE_TIME
        }
        Report::Unit(_, Change::Intent(_) | Change::Attached { .. }) => LINE_TIME,
        Report::Stores(_) if phase == TurnPhase::Upkeep => LINE_TIME,
        _ => NOTE_TIME,
    }
}

fn is_same_kind(one: &Report, other: &Report) -> bool {
    match (one, other) {
        (Report::Unit(_, one), Report::Unit(_, other)) => discriminant(one) == discriminant(other),
        _ => discriminant(one) == discriminant(other),
    }
}
