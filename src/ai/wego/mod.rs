//! The computer's WEGO plan: drafted under several doctrines, and chosen task by task in rehearsal.

mod assaults;
mod assessment;
mod battles;
mod doctrine;
mod engineers;
mod exits;
mod expectations;
mod intensities;
mod judge;
mod manoeuvre;
mod marches;
mod merit;
mod power;
mod refits;
mod script;
mod staff;
mod stances;
mod support;
mod teamwork;
mod threats;

use rand::Rng as _;
use rayon::prelude::*;

use self::{
    assessment::{Assessment, Command},
    doctrine::Doctrine,
    script::scripted_plan,
    staff::Staff,
};
use super::{
    ranking::best,
    rehearsal::{self, Guess},
    skills::Skills,
};
use crate::{
    knowledge::SideView,
    model::{Level, Plan, UnitId},
    progress::Progress,
    rng::Rng,
};

const GUESSES: [Guess; 3] = [Guess::Advances, Guess::Holds, Guess::Strikes];

/// A plan for the whole army: from the side's script until that runs out, and then its own.
pub fn plan(view: &SideView, skills: Skills, rng: &mut Rng, progress: &Progress) -> Plan {
    if let Some(plan) = scripted_plan(view) {
        return plan;
    }
    let assessment = Assessment::new(view, Command::WholeArmy, skills);
    best_plan(&assessment, rng, progress)
}

/// A draft with the orders of some units written afresh, around those of the rest.
pub fn staff_plan(
    view: &SideView,
    draft: &Plan,
    units: &[UnitId],
    rng: &mut Rng,
    progress: &Progress,
) -> Plan {
    let planned = view.with_plan(draft);
    let assessment = Assessment::new(&planned, Command::Only(units), Skills::of(Level::Hard));
    let written = best_plan(&assessment, rng, progress);
    let mut plan = draft.clone();
    plan.orders.extend(written.orders);
    plan.stances.extend(written.stances);
    plan
}

fn best_plan(assessment: &Assessment, rng: &mut Rng, progress: &Progress) -> Plan {
    let skills = assessment.skills;
    if skills.rehearsals == 0 {
        return draft_under(assessment, Doctrine::STEADY);
    }
    progress.expect(skills.rehearsals);
    let drafts: Vec<Plan> = Doctrine::ALL[..skills.doctrines]
        .par_iter()
        .map(|&doctrine| draft_under(assessment, doctrine))
        .collect();
    let scores = rehearsal::trials(
        assessment.view,
        &drafts,
        &GUESSES,
        skills.rehearsals,
        rng.next_u64(),
        progress,
        |trial| assessment.judge(trial),
    );
    let doctrines = (0..assessment.tasks.len()).map(|task| best_doctrine(&scores, task));
    Staff::draft(assessment, doctrines.collect())
}

/// A plan with one doctrine for every task.
fn draft_under(assessment: &Assessment, doctrine: Doctrine) -> Plan {
    Staff::draft(assessment, vec![doctrine; assessment.tasks.len()])
}

/// `scores` are by doctrine, then by trial, and then by task.
fn best_doctrine(scores: &[Vec<Vec<f32>>], task: usize) -> Doctrine {
    let totals = scores
        .iter()
        .map(|trials| trials.iter().map(|by_task| by_task[task]).sum::<f32>());
    // Reversed, the steady doctrine comes last, and so wins a tie.
    match best(totals.zip(Doctrine::ALL).rev()) {
        Some((_, doctrine)) => doctrine,
        None => Doctrine::STEADY,
    }
}
