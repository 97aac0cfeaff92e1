//! Trying a plan out on a world imagined from one side's view.
//!
//! Nothing here is given the truth or the game's seed, so it can give neither away.

mod guess;
mod imagine;
mod outlook;

use rayon::prelude::*;

use self::imagine::ImaginedWorld;
pub use self::{
    guess::Guess,
    outlook::{Outlook, Prospect, TRIALS},
};
use crate::{
    knowledge::{Film, SideView},
    model::{Hex, Plan, Scoreboard, Side, Stamped, Unit, UnitId},
    progress::Progress,
    resolver::{Event, Position, Resolver},
};

/// One imagined turn.
pub struct Trial<'a> {
    before: &'a Position,
    after: Position,
    events: Stamped<Event>,
}

impl<'a> Trial<'a> {
    fn play(world: &'a ImaginedWorld, ours: &Plan, theirs: &Plan) -> Self {
        let before = &world.position;
        let plans = world.plans(ours, theirs);
        let (after, events) = Resolver::with(|resolver| resolver.try_out(before, plans));
        Self {
            before,
            after,
            events,
        }
    }

    pub fn roster_before(&self, side: Side) -> &[Unit] {
        &self.before.state.rosters[side]
    }

    pub fn unit_after(&self, id: UnitId) -> &Unit {
        self.after.unit(id)
    }

    pub fn occupier_after(&self, hex: Hex) -> Option<Side> {
        let mut units = self.after.units();
        units.find(|unit| unit.at() == Some(hex)).map(Unit::side)
    }

    pub fn scoreboard_after(&self) -> &Scoreboard {
        &self.after.situation().scoreboard
    }
}

/// Plays every plan against each guess in turn, `rounds` times in all and on all cores, and gives
/// each plan's trials as `judge` sees them. All plans meet the same enemies and the same dice.
/// Cancelling leaves rounds out.
pub fn trials<T: Send>(
    view: &SideView,
    plans: &[Plan],
    guesses: &[Guess],
    rounds: usize,
    seed: u64,
    progress: &Progress,
    judge: impl Fn(&Trial) -> T + Sync,
) -> Vec<Vec<T>> {
    let by_round: Vec<Vec<T>> = (0..rounds)
        .into_par_iter()
        .filter_map(|round| {
            if progress.is_cancelled() {
                return None;
            }
            let world = ImaginedWorld::imagined(view, Some(seed.wrapping_add(round as u64)));
            let results = play_round(&world, plans, &guesses[round % guesses.len()], &judge);
            progress.step();
            Some(results)
        })
        .collect();
    let mut by_plan: Vec<Vec<T>> = plans.iter().map(|_| Vec::new()).collect();
    for round in by_round {
        for (plan, result) in round.into_iter().enumerate() {
            by_plan[plan].push(result);
        }
    }
    by_plan
}

fn play_round<T>(
    world: &ImaginedWorld,
    plans: &[Plan],
    guess: &Guess,
    judge: impl Fn(&Trial) -> T,
) -> Vec<T> {
    let theirs = guess.plan(world);
    plans
        .iter()
        .map(|ours| judge(&Trial::play(world, ours, &theirs)))
        .collect()
}

/// Plays a game on in one imagined world, beginning with `plan`. After each turn `next_plan` is shown
/// what the side would know, and ends the play by giving none.
pub fn play_on(
    view: &SideView,
    plan: &Plan,
    guess: &Guess,
    seed: u64,
    mut next_plan: impl FnMut(&SideView) -> Option<Plan>,
) {
    let mut world = ImaginedWorld::imagined(view, Some(seed));
    let mut next = Some(plan.clone());
    while let Some(plan) = next
        && world.position.situation().verdict.is_none()
    {
        let plans = world.plans(&plan, &guess.plan(&world));
        (world.position, _) = Resolver::with(|resolver| resolver.resolve(&world.position, plans));
        next = next_plan(&world.position.view(view.side));
    }
}

/// The film of a plan against the likeliest enemy.
pub fn film(view: &SideView, plan: &Plan, guess: &Guess) -> Film {
    let world = ImaginedWorld::imagined(view, None);
    let plans = world.plans(plan, &guess.plan(&world));
    let (_, mut event_log) = Resolver::with(|resolver| resolver.resolve(&world.position, plans));
    std::mem::take(&mut event_log.films[view.side])
}
