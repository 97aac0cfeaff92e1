//! The computer's WEGO plan: drafted under several doctrines, and chosen sector by sector in rehearsal.

mod assaults;
mod assessment;
mod engineers;
mod expectations;
mod judge;
mod manoeuvre;
mod staff;
mod stances;
mod support;

use rand::Rng as _;
use rayon::prelude::*;

use self::{assessment::Assessment, staff::Staff};
use super::{
    rehearsal::{self, Guess},
    skills::Skills,
    tasks::best,
};
use crate::rng::Rng;
use crate::{
    knowledge::SideView,
    model::{Level, Order, Plan, Route, UnitId},
    planning::Router,
    progress::Progress,
};

/// How the units on one task go about it. Each number is 1 for a steady commander.
#[derive(Clone, Copy, Debug)]
struct Doctrine {
    /// What ground is worth in blood.
    greed: f32,
    /// What time is worth.
    drive: f32,
    /// What a place of danger costs.
    caution: f32,
    /// Whether its troops fight whatever bars their way.
    storms: bool,
}

const DOCTRINES: [Doctrine; 6] = [
    Doctrine {
        greed: 1.0,
        drive: 1.0,
        caution: 1.0,
        storms: false,
    },
    Doctrine {
        greed: 2.2,
        drive: 1.6,
        caution: 0.4,
        storms: true,
    },
    Doctrine {
        greed: 0.3,
        drive: 0.5,
        caution: 1.8,
        storms: false,
    },
    Doctrine {
        greed: 2.0,
        drive: 0.6,
        caution: 1.0,
        storms: false,
    },
    Doctrine {
        greed: 0.5,
        drive: 2.0,
        caution: 0.6,
        storms: false,
    },
    Doctrine {
        greed: 1.0,
        drive: 1.0,
        caution: 1.0,
        storms: true,
    },
];
const GUESSES: [Guess; 3] = [Guess::Advances, Guess::Holds, Guess::Strikes];

pub fn plan(view: &SideView, skills: Skills, rng: &mut Rng, progress: &Progress) -> Plan {
    let everyone: Vec<UnitId> = view.units.iter().map(|unit| unit.id).collect();
    choose(
        &Assessment::new(view, &everyone, true, skills),
        rng,
        progress,
    )
}

/// A draft with the orders of some units written afresh, around those of the rest.
pub fn staff_plan(
    view: &SideView,
    draft: &Plan,
    units: &[UnitId],
    rng: &mut Rng,
    progress: &Progress,
) -> Plan {
    let (planned, mut plan) = (view.with_plan(draft), draft.clone());
    let mut written = choose(
        &Assessment::new(&planned, units, false, Skills::of(Level::Hard)),
        rng,
        progress,
    );
    plan.orders.append(&mut written.orders);
    plan.stances.append(&mut written.stances);
    plan
}

fn choose(situation: &Assessment, rng: &mut Rng, progress: &Progress) -> Plan {
    let Skills {
        doctrines,
        rehearsals: rounds,
        ..
    } = situation.skills;
    let throughout =
        |doctrine: &Doctrine| Staff::draft(situation, vec![*doctrine; situation.tasks.len()]);
    if rounds == 0 {
        return throughout(&DOCTRINES[0]);
    }
    progress.expect(rounds);
    let plans: Vec<Plan> = DOCTRINES[..doctrines].par_iter().map(throughout).collect();
    let verdicts = rehearsal::trials(
        situation.view,
        &plans,
        &GUESSES,
        rounds,
        rng.next_u64(),
        progress,
        |trial| situation.judge(trial),
    );
    let chosen = (0..situation.tasks.len()).map(|task| {
        let totals = verdicts
            .iter()
            .map(|trials| trials.iter().map(|sectors| sectors[task]).sum::<f32>());
        // The steady doctrine comes last, and so wins a tie.
        best(totals.zip(DOCTRINES).rev()).map_or(DOCTRINES[0], |(_, doctrine)| doctrine)
    });
    Staff::draft(situation, chosen.collect())
}

/// The side's set moves, until its script runs out.
pub fn scripted(view: &SideView) -> Option<Plan> {
    let (script, router) = (&view.setup.sides[view.side].script, Router::new(view));
    let orders = script
        .iter()
        .filter(|step| step.turn == view.turn)
        .filter_map(|step| {
            let unit = view.unit_by_key(&step.unit)?;
            let path = router.route(unit, step.mode, unit.at()?, step.to)?;
            let order = Order::Move(Route {
                path,
                mode: step.mode,
                wait: step.wait,
                ..Route::default()
            });
            view.check_order(unit, &order)
                .is_ok()
                .then_some((unit.id, order))
        });
    script
        .iter()
        .any(|step| step.turn >= view.turn)
        .then(|| Plan {
            orders: orders.collect(),
            ..Plan::default()
        })
}
