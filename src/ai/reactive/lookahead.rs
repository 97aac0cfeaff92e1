//! Looking one reply ahead: the fights that the enemy could build against a position.

use super::assessment::Assessment;
use crate::{
    ai::{lookups::is_last_turn, skills::Skills},
    knowledge::SideView,
    model::{Hex, Level, Side, Unit, Whereabouts, reactive::ReactiveTurn},
};

/// What each fight counts for beside the better one before it, since they draw on the same units.
const NEXT_FIGHT: f32 = 0.7;
/// The share of the enemy's gain that is held against a move.
const FEAR: f32 = 0.5;

pub struct Lookahead {
    /// With everyone fresh, as they will be by the time that it matters.
    view: SideView,
    danger_now: f32,
}

impl Lookahead {
    pub fn new(view: &SideView, side: Side) -> Self {
        let mut view = view.clone();
        if !is_last_turn(&view) {
            view.round = ReactiveTurn {
                limits: view.round.limits,
                ..ReactiveTurn::default()
            };
        }
        Self {
            danger_now: danger(&view, side),
            view,
        }
    }
}

impl Assessment<'_> {
    /// What some moves would give the enemy, for a commander who looks ahead.
    pub fn added_danger(&self, moves: &[(&Unit, Hex)]) -> f32 {
        let Some(lookahead) = &self.lookahead else {
            return 0.0;
        };
        let concerns_the_enemy = moves.iter().any(|&(unit, to)| {
            self.is_enemy_near(to) || unit.at().is_some_and(|at| self.is_enemy_near(at))
        });
        if !concerns_the_enemy {
            return 0.0;
        }
        let mut after = lookahead.view.clone();
        for &(unit, to) in moves {
            after.units[unit.id.index()].whereabouts = Whereabouts::At(to);
        }
        FEAR * (danger(&after, self.side) - lookahead.danger_now)
    }
}

/// What the enemy's best fights against a side add up to.
fn danger(view: &SideView, side: Side) -> f32 {
    let Some(board) = view.reactive_board() else {
        return 0.0;
    };
    if board.round.done[side.enemy()] {
        return 0.0;
    }
    let enemy = Assessment::for_fights(view, &board, side.enemy(), Skills::of(Level::Normal));
    let mut gains: Vec<f32> = enemy
        .assaults()
        .iter()
        .map(|assault| assault.gain.max(0.0))
        .collect();
    gains.sort_by(f32::total_cmp);
    let mut danger = 0.0;
    for gain in gains {
        danger = gain + NEXT_FIGHT * danger;
    }
    danger
}
