//! Choosing among candidates.

use crate::{model::reactive::ReactiveDecision, rules::reactive::Board};

/// The thing with the highest score. Of equals, the last wins.
pub fn best<T>(scored: impl IntoIterator<Item = (f32, T)>) -> Option<(f32, T)> {
    scored
        .into_iter()
        .max_by(|(one, _), (other, _)| one.total_cmp(other))
}

/// The same, if its score is above `least`.
pub fn best_above<T>(least: f32, scored: impl IntoIterator<Item = (f32, T)>) -> Option<(f32, T)> {
    best(scored).filter(|(score, _)| *score > least)
}

/// Equals keep their order.
pub fn sort_highest_first<T>(scored: &mut [(f32, T)]) {
    scored.sort_by(|(one, _), (other, _)| other.total_cmp(one));
}

/// The first that the Reactive rules allow, or else the least that they do.
pub fn first_legal(
    board: &Board,
    candidates: impl IntoIterator<Item = ReactiveDecision>,
) -> ReactiveDecision {
    for decision in candidates {
        if board.check(&decision).is_ok() {
            return decision;
        }
    }
    board.least_go()
}
