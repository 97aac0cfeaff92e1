//! When each report of a film is shown. That depends on the side's own film alone, so a battle that the side did not
//! see makes no pause. Times are in seconds at 1x.

use std::mem::discriminant;

use super::{log::is_notable, timeline::step_of};
use crate::{
    knowledge::{Film, Report},
    model::{Change, Step, TurnPhase, reactive::ReactiveEvent},
};

const MARCH_TIME: f32 = 14.0;
const QUIET_MARCH_TIME: f32 = 2.0;
pub const WIND_UP: f32 = 0.9;
pub const AFTERMATH: f32 = 1.7;
pub const NOTE: f32 = 1.5;
/// A retreat or an advance.
pub const HOP: f32 = 0.55;
/// One hex of a Reactive move.
pub const STRIDE: f32 = 0.11;

#[derive(Default)]
pub struct Cues {
    pub times: Vec<f32>,
    /// Screen times, with the slice that the game's clock shows then.
    pub knots: Vec<(f32, f32)>,
    now: f32,
    /// What is on the screen should be left alone until then.
    busy_until: f32,
}

impl Cues {
    fn starting_at(now: f32) -> Self {
        Self {
            now,
            knots: vec![(0.0, 0.0)],
            ..Self::default()
        }
    }

    pub fn length(&self) -> f32 {
        self.now.max(self.busy_until) + NOTE + 0.1
    }

    fn wait(&mut self) {
        self.now = self.now.max(self.busy_until);
    }

    fn hold(&mut self, seconds: f32) {
        self.busy_until = self.busy_until.max(self.now + seconds);
    }

    fn cue(&mut self) {
        self.times.push(self.now);
    }

    fn cue_battle(&mut self) {
        self.wait();
        self.now += 0.1;
        self.cue();
        self.now += WIND_UP;
        self.hold(AFTERMATH);
    }

    /// A WEGO turn: everyone marches at once, and the clock stops for battles.
    pub fn of_turn(film: &Film, slices: u16) -> Self {
        let is_march = |report| step_of(report).is_some_and(|(.., why)| why == Step::Order);
        let last_march = film
            .iter()
            .rfind(|(_, report)| is_march(report))
            .map_or(0, |(stamp, _)| stamp.slice());
        let (mut cues, mut slice, mut last_hop, mut last_note) =
            (Self::starting_at(0.6), 0, None, None);
        for (stamp, report) in film {
            if stamp.slice() > slice {
                cues.wait();
                cues.knots.push((cues.now, slice.into()));
                let pace = if slice < last_march {
                    MARCH_TIME
                } else {
                    QUIET_MARCH_TIME
                };
                cues.now += f32::from(stamp.slice() - slice) / f32::from(slices) * pace;
                (slice, last_hop) = (stamp.slice(), None);
                cues.knots.push((cues.now, slice.into()));
            }
            match (report, step_of(report)) {
                (Report::Battle(_) | Report::Fired { .. }, _) => {
                    cues.cue_battle();
                    last_hop = None;
                    continue;
                }
                (_, Some((.., why))) if why != Step::Order && last_hop != Some(why) => {
                    (cues.now, last_hop) = (cues.now + HOP + 0.3, Some(why));
                    cues.hold(0.4);
                }
                // Outside the battles and the march, news of one kind is shown together, and each kind in turn.
                _ if matches!(stamp.phase(), TurnPhase::Prepare | TurnPhase::Upkeep)
                    && is_notable(report) =>
                {
                    let change = if let Report::Unit(_, change) = report {
                        Some(discriminant(change))
                    } else {
                        None
                    };
                    let kind = Some((discriminant(report), change));
                    if kind != last_note && !matches!(report, Report::Contact(..)) {
                        cues.wait();
                        last_note = kind;
                    }
                    cues.hold(NOTE);
                }
                _ => {}
            }
            cues.cue();
        }
        cues
    }

    /// Reactive goes: one thing after another.
    pub fn of_goes(film: &Film) -> Self {
        let mut cues = Self::starting_at(0.01);
        for (_, report) in film {
            match report {
                Report::Reactive(ReactiveEvent::Fought(_)) => {
                    cues.cue_battle();
                    continue;
                }
                Report::Unit(
                    _,
                    Change::Moved {
                        why: Step::Order, ..
                    },
                ) => {
                    cues.now += STRIDE;
                    cues.hold(0.45);
                }
                Report::Unit(_, Change::Moved { .. }) => {
                    cues.now += HOP;
                    cues.hold(0.3);
                }
                Report::Reactive(ReactiveEvent::Activated(_)) => cues.wait(),
                _ if is_notable(report) => cues.hold(0.7),
                _ => {}
            }
            cues.cue();
        }
        cues
    }
}
