//! The chance that each intent succeeds, from playing the next few turns in rehearsal.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{draft, formations::formations};
use crate::{
    ai::{
        lookups::turns_left,
        rehearsal::{Guess, play_on},
    },
    knowledge::SideView,
    model::{Plan, UnitId},
    progress::Progress,
};

const REHEARSALS: usize = 12;
const MOST_TURNS: u16 = 8;
/// A rehearsal ends early once every intent has stayed done for this many turns.
const TURNS_TO_BE_SURE: u16 = 2;
const GUESSES: [Guess; 3] = [Guess::Holds, Guess::Advances, Guess::Strikes];

/// How an intent came out in rehearsal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospects {
    /// The share of the rehearsals that ended with the intent done.
    pub chance: f64,
    /// The most turns that a rehearsal was played on for.
    pub turns: u16,
    /// The median of the turns that it took, in those rehearsals.
    pub turns_needed: Option<u16>,
}

/// For each Hq whose intent is done, the turns that that took.
type Successes = BTreeMap<UnitId, u16>;

/// For each Hq that has an intent. It takes up to a few seconds, and is `None` if called off.
pub fn prospects(
    view: &SideView,
    own: &Plan,
    progress: &Progress,
) -> Option<BTreeMap<UnitId, Prospects>> {
    let work = draft(view, own);
    if work.reports.is_empty() {
        return Some(BTreeMap::new());
    }
    let turns = MOST_TURNS.min(turns_left(view) as u16);
    progress.expect(REHEARSALS);
    let rehearsals: Vec<Successes> = (0..REHEARSALS)
        .into_par_iter()
        .map(|round| rehearse(view, &work.plan, turns, round, progress))
        .collect();
    let of_formation = |hq: &UnitId| {
        let mut needed: Vec<u16> = rehearsals
            .iter()
            .filter_map(|it| it.get(hq).copied())
            .collect();
        needed.sort();
        Prospects {
            chance: needed.len() as f64 / REHEARSALS as f64,
            turns,
            turns_needed: needed.get(needed.len() / 2).copied(),
        }
    };
    let hqs = work.reports.keys();
    (!progress.is_cancelled()).then(|| hqs.map(|hq| (*hq, of_formation(hq))).collect())
}

fn rehearse(
    view: &SideView,
    plan: &Plan,
    turns: u16,
    round: usize,
    progress: &Progress,
) -> Successes {
    let mut successes = Successes::new();
    let mut played = 0;
    let guess = &GUESSES[round % GUESSES.len()];
    play_on(view, plan, guess, round as u64, |later| {
        played += 1;
        let mut is_settled = true;
        for formation in formations(later) {
            if formation.is_done(later) {
                let since = *successes.entry(formation.hq).or_insert(played);
                is_settled &= played >= since + TURNS_TO_BE_SURE;
            } else {
                successes.remove(&formation.hq);
                is_settled = false;
            }
        }
        let goes_on = played < turns && !is_settled && !progress.is_cancelled();
        goes_on.then(|| draft(later, &Plan::default()).plan)
    });
    progress.step();
    successes
}
