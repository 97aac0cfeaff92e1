//! The computer's Reactive go: the best fight that it can build, or else the best place for a unit to stand.

mod assaults;
mod assessment;
mod deployment;
mod fights;
mod lookahead;

use self::{assessment::Assessment, lookahead::Lookahead};
use super::skills::Skills;
use crate::{
    knowledge::SideView,
    model::reactive::ReactiveDecision,
    rules::reactive::{Ask, Board, Question},
};

pub fn go(view: &SideView, board: &Board, skills: Skills) -> ReactiveDecision {
    let mut field = Assessment::new(view, board, skills);
    field.foresight = skills.is_veteran.then(|| Lookahead::new(view, field.side));
    let mut options = match board.question() {
        Some(question) => answers(&field, question),
        None => field.options(),
    };
    options.sort_by(|one, other| other.0.total_cmp(&one.0));
    let legal = options
        .into_iter()
        .filter(|(_, go)| board.check(go).is_ok());
    { legal }
        .next()
        .map_or_else(|| board.least_go(), |(_, go)| go)
}

fn answers(field: &Assessment, question: Question) -> Vec<(f32, ReactiveDecision)> {
    let board = field.board;
    match question.ask {
        Ask::Losses { .. } => vec![(0.0, question.suggestion)],
        Ask::Retreat { options, .. } => options
            .into_iter()
            .map(|(unit, to)| {
                (
                    field.merit(board.unit(unit), to)
                        - field.added_danger(&[(board.unit(unit), to)]),
                    ReactiveDecision::Retreat { unit, to },
                )
            })
            .collect(),
        Ask::Advance { options, .. } => {
            let advances = options.into_iter().map(|(id, to)| {
                (
                    field.gain_by_moving(board.unit(id), to)
                        - field.added_danger(&[(board.unit(id), to)]),
                    ReactiveDecision::Advance { unit: id, to },
                )
            });
            advances.chain([(0.0, ReactiveDecision::Stay)]).collect()
        }
    }
}
