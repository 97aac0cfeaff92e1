//! Directing a film: what the camera looks at, what is heard, and what its highlights are.

use std::ops::Range;

use super::{Entry, LONGEST_EFFECT, Sound, Timeline, Topic};
use crate::model::{Battle, Hex, reactive::Combat};

const MOST_HIGHLIGHTED_BATTLES: usize = 7;
/// A highlight starts this long before its event.
const HIGHLIGHT_LEAD_IN: f32 = 0.2;
/// What a bombardment or flak counts for, against a battle of the same size on the ground.
const FIRE_WEIGHT: f64 = 0.2;
/// What each loss, retreat or advance adds to a battle's importance, as a share.
const SEQUEL_WEIGHT: f64 = 0.25;

impl Timeline {
    /// Where the camera should turn as the film plays through a span: to a battle, or else to any
    /// news.
    pub fn camera_target(&self, span: Range<f32>) -> Option<Hex> {
        let news: Vec<&Entry> = self.begun_in(span).filter(|it| draws_camera(it)).collect();
        let battle = news.iter().find(|entry| entry.topic == Topic::Battle);
        battle.or(news.first())?.at
    }

    pub fn sounds(&self, span: Range<f32>) -> Vec<Sound> {
        let mut sounds: Vec<Sound> = self
            .begun_in(span)
            .filter_map(|entry| entry.sound)
            .collect();
        sounds.dedup();
        sounds
    }

    /// The spans of the greatest battles, of the objectives changing hands and of the turns in the
    /// story, in order.
    pub fn highlights(&self) -> Vec<Range<f32>> {
        let mut battles: Vec<&Entry> = self.log.iter().filter(|entry| entry.is_combat()).collect();
        battles.sort_by(|one, other| importance(other).total_cmp(&importance(one)));
        battles.truncate(MOST_HIGHLIGHTED_BATTLES);
        let has_story = self.log.iter().any(|entry| entry.topic == Topic::Story);
        let news = self
            .log
            .iter()
            .filter(|entry| is_great_news(entry, has_story));
        let mut spans: Vec<_> = battles
            .into_iter()
            .chain(news)
            .map(span_of_highlight)
            .collect();
        spans.sort_by(|one, other| one.start.total_cmp(&other.start));
        spans
    }

    fn begun_in(&self, span: Range<f32>) -> impl Iterator<Item = &Entry> {
        self.log
            .iter()
            .filter(move |entry| span.start < entry.cue && entry.cue <= span.end)
    }
}

/// Nobody is told that an event has blown a bridge, so in a turn with a story any blast counts.
fn is_great_news(entry: &Entry, has_story: bool) -> bool {
    entry.topic == Topic::Story
        || entry.sound == Some(Sound::Objective)
        || (has_story && entry.sound == Some(Sound::Blast))
}

fn span_of_highlight(entry: &Entry) -> Range<f32> {
    let end = match entry.card() {
        Some(card) => card.span.end,
        None => entry.cue + LONGEST_EFFECT,
    };
    entry.cue - HIGHLIGHT_LEAD_IN..end
}

fn draws_camera(entry: &Entry) -> bool {
    let is_news = entry.topic != Topic::Other || entry.sound.is_some();
    is_news && entry.at.is_some()
}

/// How much there is to see: the forces in a battle, and more for everything that came of it.
fn importance(entry: &Entry) -> f64 {
    let forces = match (&entry.battle, &entry.combat) {
        (Some(battle), _) => forces_in_battle(battle),
        (None, Some(combat)) => forces_in_combat(combat),
        (None, None) => 0.0,
    };
    forces * (1.0 + entry.sequel.len() as f64 * SEQUEL_WEIGHT)
}

fn forces_in_battle(battle: &Battle<String>) -> f64 {
    let lines = battle.breakdown.lines();
    let power: f64 = lines.map(|line| line.power.as_f64()).sum();
    if battle.kind.is_on_the_ground() {
        power
    } else {
        power * FIRE_WEIGHT
    }
}

fn forces_in_combat(combat: &Combat) -> f64 {
    let strengths = &combat.strengths;
    let shares = strengths.attack.iter().chain(&strengths.defence);
    shares.map(|share| f64::from(share.printed)).sum()
}
