//! The computer's Reactive go: the best fight that it can build, or else the best place for a unit
//! to stand.

mod assaults;
mod assessment;
mod departures;
mod deployment;
mod fights;
mod lookahead;
mod options;

use self::assessment::Assessment;
use super::{
    ranking::{first_legal, sort_highest_first},
    skills::Skills,
};
use crate::{knowledge::SideView, model::reactive::ReactiveDecision, rules::reactive::Board};

pub fn go(view: &SideView, board: &Board, skills: Skills) -> ReactiveDecision {
    let assessment = Assessment::new(view, board, skills);
    let mut options = match board.question() {
        Some(question) => assessment.answers(question),
        None => assessment.options(),
    };
    sort_highest_first(&mut options);
    first_legal(board, options.into_iter().map(|(_, decision)| decision))
}

mod weights;
pub use self::weights::ReactiveWeights;
