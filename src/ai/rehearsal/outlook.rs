//! What many trials of one plan add up to.

use std::collections::{BTreeMap, BTreeSet};

use super::{Guess, Trial, trials};
use crate::{
    knowledge::SideView,
    model::{Change, Hex, Mode, Plan, Side, Supply, UnitId},
    progress::Progress,
    resolver::Event,
};

pub const TRIALS: usize = 200;

/// Every figure is a mean or a share over the trials.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlook {
    pub trials: usize,
    pub units: BTreeMap<UnitId, Prospect>,
    /// For each hex that is attacked, and each objective that is sought: that we stand in it at the end.
    pub takes: BTreeMap<Hex, f64>,
    pub jams: BTreeMap<Hex, f64>,
    /// In victory points.
    pub our_losses: f64,
    pub their_losses: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prospect {
    pub ends: BTreeMap<Hex, f64>,
    pub loss: f64,
    pub destroyed: f64,
    pub out_of_supply: f64,
}

impl Prospect {
    pub fn likeliest_end(&self) -> Option<(Hex, f64)> {
        self.ends
            .iter()
            .map(|(&hex, &share)| (hex, share))
            .max_by(|one, other| one.1.total_cmp(&other.1))
    }
}

impl Outlook {
    /// `view` is the one before the plan. The result is `None` if it was called off.
    pub fn of(view: &SideView, plan: &Plan, guess: &Guess, progress: &Progress) -> Option<Self> {
        let planned = view.with_plan(plan);
        let sought = hexes_sought(&planned);
        progress.expect(TRIALS);
        let each = trials(
            view,
            std::slice::from_ref(plan),
            std::slice::from_ref(guess),
            TRIALS,
            0,
            progress,
            |trial| Self::of_one(trial, &planned, &sought),
        );
        let mut sum = Self::default();
        each.into_iter()
            .flatten()
            .for_each(|one| sum.add(one, 1.0 / TRIALS as f64));
        (!progress.is_cancelled()).then_some(sum)
    }

    fn of_one(trial: &Trial, planned: &SideView, sought: &BTreeSet<Hex>) -> Self {
        let prospects = planned.on_map().map(|(before, _)| {
            let after = trial.after.unit(before.id);
            let prospect = Prospect {
                ends: after.at().map(|at| (at, 1.0)).into_iter().collect(),
                loss: f64::from(before.strength - after.strength),
                destroyed: after.at().is_none().into(),
                out_of_supply: (after.at().is_some() && after.supply != Supply::Supplied).into(),
            };
            (before.id, prospect)
        });
        let jams = trial.events.iter().filter_map(|(_, event)| match *event {
            Event::Unit(id, Change::HeldUp { towards, .. }) if id.side() == planned.side => {
                Some((towards, 1.0))
            }
            _ => None,
        });
        let is_ours = |hex| {
            trial.after.state.rosters[planned.side]
                .iter()
                .any(|unit| unit.at() == Some(hex))
        };
        let scored = |side: Side| {
            trial.after.situation().scoreboard.destroyed[side].as_f64()
                - trial.before.situation().scoreboard.destroyed[side].as_f64()
        };
        Self {
            trials: 1,
            units: prospects.collect(),
            takes: sought
                .iter()
                .map(|&hex| (hex, is_ours(hex).into()))
                .collect(),
            jams: jams.collect(),
            our_losses: scored(planned.side.enemy()),
            their_losses: scored(planned.side),
        }
    }

    fn add(&mut self, other: Self, weight: f64) {
        let merge = |sums: &mut BTreeMap<Hex, f64>, more: BTreeMap<Hex, f64>| {
            more.into_iter()
                .for_each(|(hex, share)| *sums.entry(hex).or_default() += share * weight)
        };
        for (id, one) in other.units {
            let sum = self.units.entry(id).or_default();
            merge(&mut sum.ends, one.ends);
            sum.loss += one.loss * weight;
            sum.destroyed += one.destroyed * weight;
            sum.out_of_supply += one.out_of_supply * weight;
        }
        merge(&mut self.takes, other.takes);
        merge(&mut self.jams, other.jams);
        self.trials += other.trials;
        self.our_losses += other.our_losses * weight;
        self.their_losses += other.their_losses * weight;
    }
}

fn hexes_sought(planned: &SideView) -> BTreeSet<Hex> {
    let objectives = planned
        .setup
        .objectives
        .iter()
        .zip(&planned.knowledge.scoreboard.holders);
    let lacked: Vec<Hex> = objectives
        .filter(|(_, holder)| **holder != Some(planned.side))
        .map(|(objective, _)| objective.at)
        .collect();
    let routes = planned
        .units
        .iter()
        .filter_map(|unit| unit.route())
        .flat_map(|route| {
            let is_stormed =
                |hex| route.mode == Mode::Attack && planned.knowledge.sees_enemy_at(hex);
            let goal = route.path.last().filter(|end| lacked.contains(end));
            route
                .path
                .iter()
                .find(|&&hex| is_stormed(hex))
                .into_iter()
                .chain(goal)
                .copied()
        });
    routes
        .chain(planned.units.iter().filter_map(|unit| unit.attack_target()))
        .collect()
}
