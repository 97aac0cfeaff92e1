//! The choices that follow a fight: losses, retreats and the advance.

use std::collections::BTreeSet;

use super::{
    choices::{Choices, Go},
    group::Group,
    judge::Judge,
};
use crate::{
    model::{Hex, UnitId, reactive::ReactiveDecision},
    rules::reactive::{Ask, Question},
};

/// With more units than this to choose losses from, the cheapest are given up without a thought.
const MOST_UNITS_COMPARED: usize = 6;
/// The answer that the rules suggest is given only if no other has been scored.
const PRIORITY_OF_THE_SUGGESTION: f32 = f32::MIN;

impl Judge<'_> {
    pub fn answers(&mut self, question: Question) -> Choices {
        let mut answers = vec![(PRIORITY_OF_THE_SUGGESTION, question.suggestion)];
        match question.ask {
            Ask::Losses { among, .. } => answers.extend(self.losses(&among)),
            Ask::Retreat { options, .. } => {
                for (unit, to) in options {
                    let gain = self.gain_by_step(unit, to);
                    answers.push((gain, ReactiveDecision::Retreat { unit, to }));
                }
            }
            Ask::Advance { options, .. } => {
                answers.push((0.0, ReactiveDecision::Stay));
                for (unit, to) in options {
                    let gain = self.gain_by_step(unit, to);
                    answers.push((gain, ReactiveDecision::Advance { unit, to }));
                }
            }
        }
        let answers = answers.into_iter();
        answers
            .map(|(gain, answer)| (gain, Go::Other(answer)))
            .collect()
    }

    /// Every legal way to pay, with its gain.
    fn losses(&mut self, among: &BTreeSet<UnitId>) -> Vec<(f32, ReactiveDecision)> {
        let mut answers = Vec::new();
        if among.len() > MOST_UNITS_COMPARED {
            return answers;
        }
        for chosen in 1..1_u32 << among.len() {
            let numbered = among.iter().enumerate();
            let lost = numbered.filter(|(index, _)| chosen & (1 << index) != 0);
            let lost: BTreeSet<UnitId> = lost.map(|(_, &id)| id).collect();
            let group = self.field.armies[self.side].group_of(lost.iter().copied());
            let answer = ReactiveDecision::Lose(lost);
            if self.setting.board.check(&answer).is_ok() {
                let gain = self.trial(|judge| {
                    judge.field.eliminate(judge.side, group);
                    judge.gain_after_retreats(group)
                });
                answers.push((gain, answer));
            }
        }
        answers
    }

    fn gain_by_step(&mut self, unit: UnitId, to: Hex) -> f32 {
        let Some(slot) = self.field.armies[self.side].slot_of(unit) else {
            return PRIORITY_OF_THE_SUGGESTION;
        };
        self.trial(|judge| {
            judge
                .field
                .shift(judge.side, slot, judge.field.ground.cell(to));
            judge.gain_after_retreats(Group::of(slot))
        })
    }

    /// With our other beaten units gone back too.
    fn gain_after_retreats(&mut self, settled: Group) -> f32 {
        if let Some(aftermath) = &self.setting.board.round.aftermath {
            let army = &self.field.armies[self.side];
            let beaten = army.group_of(aftermath.retreating.iter().copied());
            self.field.retreat(self.side, beaten - settled);
        }
        self.gain()
    }
}
