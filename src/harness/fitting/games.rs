//! Playing many games at once.

use std::{
    cell::Cell,
    panic,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use super::{Fallible, battles::Battles, fitness::scale_of};
use crate::{
    ai::{Conduct, Match, Player, Weights},
    game::Options,
    model::{PerSide, Side},
    progress::Progress,
};

#[derive(Clone, Copy)]
pub struct Contestant<'a> {
    pub player: Player,
    pub weights: &'a Weights,
}

/// A game to be played.
pub struct Fixture<'a> {
    pub battles: &'a Battles,
    /// It picks the scenario, the dice and the players' random numbers.
    pub seed: u64,
    pub seats: PerSide<Contestant<'a>>,
}

/// How a game went for one side.
pub struct Outcome {
    pub has_won: bool,
    pub lead: f64,
    /// The lead as a share of what was at stake. A sudden end counts as a clear lead for its winner.
    pub scaled_lead: f64,
    pub conduct: Conduct,
    pub decisions: u32,
    pub thinking_ms: f64,
}

impl<'a> Fixture<'a> {
    pub fn new(
        battles: &'a Battles,
        seed: u64,
        our_seat: Side,
        us: Contestant<'a>,
        them: Contestant<'a>,
    ) -> Self {
        Self {
            battles,
            seed,
            seats: PerSide::from_fn(|side| if side == our_seat { us } else { them }),
        }
    }

    fn play(&self) -> Fallible<PerSide<Outcome>> {
        let scenario = self.battles.scenario(self.seed)?;
        let decisions = PerSide::<Cell<u32>>::default();
        let played = Match::play(&scenario, Options::default(), self.seed, |view, rng| {
            let Contestant { player, weights } = self.seats[view.side];
            decisions[view.side].update(|count| count + 1);
            Some(player.think_with(view, weights, rng, &Progress::default()))
        });
        let played = played
            .map_err(|refused| format!("{}, seed {}: {refused}", self.battles.name, self.seed))?;
        let conduct = played.conduct();
        let verdict = played.game.position().situation().verdict.as_ref();
        let is_sudden = verdict.is_some_and(|verdict| verdict.sudden_end.is_some());
        let scale = scale_of(&scenario);
        Ok(PerSide::from_fn(|side| {
            let lead = match side {
                Side::First => played.lead(),
                Side::Second => -played.lead(),
            };
            let scaled_lead = match played.winner().filter(|_| is_sudden) {
                Some(winner) if winner == side => (lead / scale).max(0.0) + 1.0,
                Some(_) => (lead / scale).min(0.0) - 1.0,
                None => lead / scale,
            };
            Outcome {
                has_won: played.winner() == Some(side),
                lead,
                scaled_lead,
                conduct: conduct[side].clone(),
                decisions: decisions[side].get(),
                thinking_ms: played.planning[side].iter().sum(),
            }
        }))
    }
}

/// The outcomes are in the order of the fixtures.
///
/// Each thread is a rayon pool of its own. In a shared pool, a player that waits for its rehearsals
/// would start another game meanwhile, and be charged for the time.
pub fn play_all(fixtures: &[Fixture], threads: usize) -> Fallible<Vec<PerSide<Outcome>>> {
    let next = AtomicUsize::new(0);
    let play_while_any_are_left = || -> Fallible<Vec<_>> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
        let mut numbered = Vec::new();
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(fixture) = fixtures.get(number) else {
                return Ok(numbered);
            };
            numbered.push((number, pool.install(|| fixture.play())?));
        }
    };
    let mut numbered = Vec::new();
    thread::scope(|scope| -> Fallible<()> {
        let workers =
            (0..threads.min(fixtures.len())).map(|_| scope.spawn(play_while_any_are_left));
        for worker in workers.collect::<Vec<_>>() {
            match worker.join() {
                Ok(played) => numbered.extend(played?),
                Err(cause) => panic::resume_unwind(cause),
            }
        }
        Ok(())
    })?;
    numbered.sort_by_key(|&(number, _)| number);
    Ok(numbered.into_iter().map(|(_, outcome)| outcome).collect())
}
