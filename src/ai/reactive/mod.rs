//! The computer's Reactive go: the best fight that it can build, or else the best place for a unit to stand.

mod assaults;
mod deployment;
mod field;
mod fights;
mod foresight;

use self::{field::Field, foresight::Foresight};
use super::skills::Skills;
use crate::{
    knowledge::SideView,
    model::reactive::Go,
    rules::reactive::{Ask, Contest, Question},
};

pub fn go(view: &SideView, contest: &Contest, skills: Skills) -> Go {
    let mut field = Field::new(view, contest, skills);
    field.foresight = skills.is_veteran.then(|| Foresight::new(view, field.side));
    let mut options = match contest.question() {
        Some(question) => answers(&field, question),
        None => field.options(),
    };
    options.sort_by(|one, other| other.0.total_cmp(&one.0));
    let legal = options.into_iter().filter(|(_, go)| contest.check(go).is_ok());
    { legal }.next().map_or_else(|| contest.least_go(), |(_, go)| go)
}

fn answers(field: &Field, question: Question) -> Vec<(f32, Go)> {
    let contest = field.contest;
    match question.ask {
        Ask::Losses { .. } => vec![(0.0, question.suggestion)],
        Ask::Retreat { options, .. } => options
            .into_iter()
            .map(|(unit, to)| {
                (
                    field.merit(contest.unit(unit), to) - field.added_danger(&[(contest.unit(unit), to)]),
                    Go::Retreat { unit, to },
                )
            })
            .collect(),
        Ask::Advance { options, .. } => {
            let advances = options.into_iter().map(|(id, to)| {
                (
                    field.gain_by_moving(contest.unit(id), to) - field.added_danger(&[(contest.unit(id), to)]),
                    Go::Advance { unit: id, to },
                )
            });
            advances.chain([(0.0, Go::Stay)]).collect()
        }
    }
}
