//! Choosing how boldly each task is to be pressed, by trying each way with the real rules.

use rand::Rng as _;
use rayon::prelude::*;

use super::judge::Judge;
use crate::{
    ai::{
        ranking::best,
        rehearsal::{self, Guess},
        staff::{Assignment, Staff},
    },
    model::{Boldness, Plan},
    progress::Progress,
    rng::Rng,
};

const GUESSES: [Guess; 3] = [Guess::Advances, Guess::Holds, Guess::Strikes];

/// `boldness` is the general's first thought, which a task keeps unless another does better.
pub fn rehearsed(
    assignment: &Assignment,
    boldness: &[Boldness],
    rng: &mut Rng,
    progress: &Progress,
) -> Vec<Boldness> {
    let survey = assignment.survey;
    let rehearsals = survey.skills.rehearsals;
    progress.expect(rehearsals);
    let drafts: Vec<Plan> = Boldness::ALL
        .par_iter()
        .map(|&all| Staff::draft(assignment, &vec![all; boldness.len()]).plan)
        .collect();
    let judge = Judge::new(assignment);
    let seed = rng.next_u64();
    let scores = rehearsal::trials(
        assignment.view,
        &drafts,
        &GUESSES,
        rehearsals,
        seed,
        progress,
        |trial| judge.scores(trial),
    );
    let chosen = boldness.iter().enumerate().map(|(task, &first_thought)| {
        let means = Boldness::ALL
            .into_iter()
            .zip(&scores)
            .map(|(boldness, trials)| {
                let mean =
                    trials.iter().map(|by_task| by_task[task]).sum::<f32>() / rehearsals as f32;
                let preference =
                    survey.weights.first_thought * f32::from(boldness == first_thought);
                (mean + preference, boldness)
            });
        best(means).map_or(first_thought, |(_, boldness)| boldness)
    });
    chosen.collect()
}
