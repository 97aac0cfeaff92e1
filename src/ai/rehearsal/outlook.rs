//! What many trials of one plan add up to.

use std::collections::{BTreeMap, BTreeSet};

use super::{Guess, Trial, trials};
use crate::{
    ai::lookups::objectives_to_take,
    knowledge::SideView,
    model::{Change, Hex, Mode, Plan, Side, Supply, Unit, UnitId, Whereabouts},
    progress::Progress,
    resolver::Event,
};

pub const TRIALS: usize = 200;

/// Every figure is a mean or a share over the trials.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlook {
    pub trials: usize,
    pub units: BTreeMap<UnitId, Prospect>,
    /// For each hex that is attacked or objective that is sought: that we stand in it at the end.
    pub takes: BTreeMap<Hex, f64>,
    /// For each hex: that one of our units is held up on its way into it.
    pub jams: BTreeMap<Hex, f64>,
    /// In victory points.
    pub our_losses: f64,
    pub their_losses: f64,
}

/// How the turn goes for one unit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prospect {
    /// For each hex: that the unit ends the turn in it.
    pub ends: BTreeMap<Hex, f64>,
    pub loss: f64,
    pub destroyed: f64,
    pub exited: f64,
    pub out_of_supply: f64,
}

impl Prospect {
    pub fn likeliest_end(&self) -> Option<(Hex, f64)> {
        self.ends
            .iter()
            .map(|(&hex, &share)| (hex, share))
            .max_by(|(_, one), (_, other)| one.total_cmp(other))
    }

    fn of_one(before: &Unit, after: &Unit) -> Self {
        let mut prospect = Self {
            loss: f64::from(before.strength.saturating_sub(after.strength)),
            ..Self::default()
        };
        match after.at() {
            Some(at) => {
                prospect.ends.insert(at, 1.0);
                prospect.out_of_supply = f64::from(after.supply != Supply::Supplied);
            }
            None if after.whereabouts == Whereabouts::Exited => prospect.exited = 1.0,
            None => prospect.destroyed = 1.0,
        }
        prospect
    }

    fn add(&mut self, other: Self, weight: f64) {
        add_shares(&mut self.ends, other.ends, weight);
        self.loss += other.loss * weight;
        self.destroyed += other.destroyed * weight;
        self.exited += other.exited * weight;
        self.out_of_supply += other.out_of_supply * weight;
    }
}

impl Outlook {
    /// `view` is the one before the plan. The result is `None` if it was called off.
    pub fn of(view: &SideView, plan: &Plan, guess: &Guess, progress: &Progress) -> Option<Self> {
        let planned = view.with_plan(plan);
        let sought = hexes_sought(&planned);
        let seed = 0;
        progress.expect(TRIALS);
        let outlooks = trials(
            view,
            std::slice::from_ref(plan),
            std::slice::from_ref(guess),
            TRIALS,
            seed,
            progress,
            |trial| Self::of_one(trial, &planned, &sought),
        );
        if progress.is_cancelled() {
            return None;
        }
        let mut mean = Self::default();
        for outlook in outlooks.into_iter().flatten() {
            mean.add(outlook, 1.0 / TRIALS as f64);
        }
        Some(mean)
    }

    fn of_one(trial: &Trial, planned: &SideView, sought: &BTreeSet<Hex>) -> Self {
        let side = planned.side;
        let mut outlook = Self {
            trials: 1,
            our_losses: points_for_losses(trial, side.enemy()),
            their_losses: points_for_losses(trial, side),
            ..Self::default()
        };
        for (unit, _) in planned.on_map() {
            let prospect = Prospect::of_one(unit, trial.unit_after(unit.id));
            outlook.units.insert(unit.id, prospect);
        }
        let ours = &trial.after.state.rosters[side];
        for &hex in sought {
            let is_taken = ours.iter().any(|unit| unit.at() == Some(hex));
            outlook.takes.insert(hex, f64::from(is_taken));
        }
        for (_, event) in trial.events.iter() {
            if let Event::Unit(id, Change::HeldUp { towards, .. }) = *event
                && id.side() == side
            {
                outlook.jams.insert(towards, 1.0);
            }
        }
        outlook
    }

    fn add(&mut self, other: Self, weight: f64) {
        for (id, prospect) in other.units {
            self.units.entry(id).or_default().add(prospect, weight);
        }
        add_shares(&mut self.takes, other.takes, weight);
        add_shares(&mut self.jams, other.jams, weight);
        self.trials += other.trials;
        self.our_losses += other.our_losses * weight;
        self.their_losses += other.their_losses * weight;
    }
}

fn add_shares(sums: &mut BTreeMap<Hex, f64>, shares: BTreeMap<Hex, f64>, weight: f64) {
    for (hex, share) in shares {
        *sums.entry(hex).or_default() += share * weight;
    }
}

/// What a side scored in a trial for the losses that it inflicted.
fn points_for_losses(trial: &Trial, scorer: Side) -> f64 {
    let before = trial.before.situation().scoreboard.destroyed[scorer];
    let after = trial.scoreboard_after().destroyed[scorer];
    after.as_f64() - before.as_f64()
}

/// The hexes that a plan attacks, and the objectives that it sends units to take.
fn hexes_sought(planned: &SideView) -> BTreeSet<Hex> {
    let mut sought = BTreeSet::new();
    for unit in &planned.units {
        if let Some(target) = unit.attack_target() {
            sought.insert(target);
        }
        let Some(route) = unit.route() else {
            continue;
        };
        let mut path = route.path.iter().copied();
        if route.mode == Mode::Attack
            && let Some(stormed) = path.find(|&hex| planned.knowledge.sees_enemy_at(hex))
        {
            sought.insert(stormed);
        }
        if let Some(&end) = route.path.last()
            && objectives_to_take(planned).any(|objective| objective == end)
        {
            sought.insert(end);
        }
    }
    sought
}
