//! Looking one reply ahead: the fights that the enemy could build against a position.

use super::assessment::Assessment;
use crate::{
    ai::{skills::Skills, tasks::turns_left},
    knowledge::SideView,
    model::{Hex, Level, Side, Unit, Whereabouts},
};

/// What each fight counts for beside the better one before it.
const NEXT_FIGHT: f32 = 0.7;
/// The share of the enemy's gain that is held against a move.
const FEAR: f32 = 0.5;

pub struct Lookahead {
    /// With everyone fresh, as they will be by the time that it matters.
    view: SideView,
    side: Side,
    danger_now: f32,
}

impl Lookahead {
    pub fn new(view: &SideView, side: Side) -> Self {
        let mut view = view.clone();
        if turns_left(&view) > 1.0 {
            view.round = Default::default();
        }
        Self {
            danger_now: danger(&view, side),
            view,
            side,
        }
    }
}

/// The enemy's best fights, each counting for less than the one before, since they draw on the same units.
fn danger(view: &SideView, side: Side) -> f32 {
    let Some(board) = view
        .reactive_board()
        .filter(|board| !board.round.done[side.enemy()])
    else {
        return 0.0;
    };
    let mut gains: Vec<f32> =
        Assessment::of_side(view, &board, side.enemy(), Skills::of(Level::Normal))
            .assaults()
            .iter()
            .map(|assault| assault.gain.max(0.0))
            .collect();
    gains.sort_by(f32::total_cmp);
    gains
        .into_iter()
        .fold(0.0, |lesser, gain| gain + NEXT_FIGHT * lesser)
}

impl Assessment<'_> {
    /// What some moves would give the enemy, for a commander who looks ahead.
    pub fn added_danger(&self, moves: &[(&Unit, Hex)]) -> f32 {
        let is_near = |hex: Hex| self.presence[self.side.enemy()][hex] > 0.0;
        let matters = moves
            .iter()
            .any(|&(unit, to)| is_near(to) || unit.at().is_some_and(is_near));
        let Some(Lookahead {
            view,
            side,
            danger_now,
        }) = self.foresight.as_ref().filter(|_| matters)
        else {
            return 0.0;
        };
        let mut after = view.clone();
        for &(unit, to) in moves {
            after.units[unit.id.index()].whereabouts = Whereabouts::At(to);
        }
        FEAR * (danger(&after, *side) - danger_now)
    }
}
