//! Directing a film: what the camera looks at, what is heard, and what a cut of its highlights keeps.

use std::ops::Range;

use super::{Entry, Sound, Timeline, Topic};
use crate::{
    art::LONGEST_EFFECT,
    model::{Hex, Line},
};

const HIGHLIGHTS: usize = 7;

impl Entry {
    /// How much there is to see: the forces in a battle, and more if it cost anyone a unit or an objective.
    fn drama(&self) -> f64 {
        let power = |line: &Line<String>| line.power.as_f64();
        let battle = self.battle.iter().map(|battle| {
            battle.breakdown.lines().map(power).sum::<f64>()
                * if battle.kind.is_on_the_ground() {
                    1.0
                } else {
                    0.2
                }
        });
        let combat = self
            .combat
            .iter()
            .flat_map(|combat| {
                combat
                    .strengths
                    .attack
                    .iter()
                    .chain(&combat.strengths.defence)
            })
            .map(|share| f64::from(share.printed));
        battle.chain(combat).sum::<f64>() * (1.0 + self.sequel.len() as f64 / 4.0)
    }
}

impl Timeline {
    fn begun_in(&self, span: Range<f32>) -> impl Iterator<Item = &Entry> {
        self.log
            .iter()
            .filter(move |entry| span.start < entry.cue && entry.cue <= span.end)
    }

    /// Where the camera should turn as the film plays through a span: to a battle, or else to any news.
    pub fn camera_target(&self, span: Range<f32>) -> Option<Hex> {
        let is_news = |entry: &&Entry| entry.topic != Topic::Other || entry.sound.is_some();
        self.begun_in(span)
            .filter(is_news)
            .filter_map(|entry| Some((entry.topic != Topic::Battle, entry.at?)))
            .min_by_key(|&(is_minor, _)| is_minor)
            .map(|(_, hex)| hex)
    }

    pub fn sounds(&self, span: Range<f32>) -> Vec<Sound> {
        let mut sounds: Vec<Sound> = self
            .begun_in(span)
            .filter_map(|entry| entry.sound)
            .collect();
        sounds.dedup();
        sounds
    }

    /// The spans of the greatest battles, and of the objectives changing hands, in order.
    pub fn highlights(&self) -> Vec<Range<f32>> {
        let mut battles: Vec<&Entry> = self.log.iter().filter(|entry| entry.is_combat()).collect();
        battles.sort_by(|one, other| other.drama().total_cmp(&one.drama()));
        let captures = self
            .log
            .iter()
            .filter(|entry| entry.sound == Some(Sound::Objective));
        let mut spans: Vec<_> = battles
            .into_iter()
            .take(HIGHLIGHTS)
            .chain(captures)
            .map(|entry| entry.cue - 0.2..entry.cue + LONGEST_EFFECT)
            .collect();
        spans.sort_by(|one, other| one.start.total_cmp(&other.start));
        spans
    }
}
