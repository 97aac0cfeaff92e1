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
    imagine::is_believed,
    outlook::{Outlook, Prospect, TRIALS},
};
use crate::{
    knowledge::{Film, SideView},
    model::{Plan, Stamped},
    progress::Progress,
    resolver::{Event, Position, Resolver},
};

/// One imagined turn.
pub struct Trial<'a> {
    pub before: &'a Position,
    pub after: Position,
    pub events: Stamped<Event>,
}

/// Plays every plan against each guess in turn, `rounds` times in all and on all cores, and gives each plan's
/// trials as `judge` sees them. All plans meet the same enemies and the same dice. Cancelling leaves rounds out.
pub fn trials<T: Send>(
    view: &SideView,
    plans: &[Plan],
    guesses: &[Guess],
    rounds: usize,
    seed: u64,
    progress: &Progress,
    judge: impl Fn(&Trial) -> T + Sync,
) -> Vec<Vec<T>> {
    let played = (0..rounds)
        .into_par_iter()
        .filter(|_| !progress.is_cancelled())
        .map(|round| {
            let world = ImaginedWorld::imagined(view, Some(seed.wrapping_add(round as u64)));
            let theirs = guesses[round % guesses.len()].plan(&world);
            let verdicts = plans.iter().map(|ours| {
                let (after, events) = Resolver::with(|resolver| {
                    resolver.try_out(&world.position, world.plans(ours, &theirs))
                });
                judge(&Trial {
                    before: &world.position,
                    after,
                    events,
                })
            });
            let verdicts: Vec<T> = verdicts.collect();
            progress.step();
            verdicts
        });
    let mut by_plan: Vec<Vec<T>> = plans.iter().map(|_| Vec::new()).collect();
    for round in played.collect::<Vec<_>>() {
        by_plan
            .iter_mut()
            .zip(round)
            .for_each(|(verdicts, verdict)| verdicts.push(verdict));
    }
    by_plan
}

/// The film of a plan against the likeliest enemy.
pub fn film(view: &SideView, plan: &Plan, guess: &Guess) -> Film {
    let world = ImaginedWorld::imagined(view, None);
    let (_, mut event_log) = Resolver::with(|resolver| {
        resolver.resolve(&world.position, world.plans(plan, &guess.plan(&world)))
    });
    std::mem::take(&mut event_log.films[view.side])
}
