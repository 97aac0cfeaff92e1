//! `hexreel sim`: computer players against each other.

use std::{
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU32, Ordering},
    },
    thread,
};

use rand::{Rng as _, SeedableRng};
use serde_json::{Value, json};

use super::{
    Outcome,
    args::Trials,
    output::{self, Sort},
    terminal,
};
use crate::{
    ai::{Match, confidence},
    game::{Game, Options, Refused, fresh_seed},
    model::{PerSide, Setup, Side},
    rng::Rng,
    scenario::Scenario,
};

#[derive(Default)]
struct Results {
    wins: PerSide<usize>,
    leads: Vec<f64>,
    resolving: Vec<f64>,
    planning: PerSide<Vec<f64>>,
    last: Option<Game>,
}

pub fn run(trials: &Trials) -> Outcome {
    let scenario = Scenario::find(&trials.scenario)?;
    trials
        .output
        .as_deref()
        .map_or(Ok(()), |path| output::check_replaceable(path, Sort::Save))?;
    let results = play(&scenario, trials.luck.options_for(&scenario)?, trials)?;
    if let Some((game, path)) = results.last.as_ref().zip(trials.output.as_ref()) {
        let kept = output::replace(path, &game.to_bytes()?, Sort::Save)?;
        if !kept.is_empty() {
            terminal::complain(kept.trim_start());
        }
    }
    let setup = &scenario.deployed.setup;
    Ok(if trials.json {
        format!("{}\n", results.json(setup))
    } else {
        results.text(setup, trials)
    })
}

/// Each game has a thread to itself, outside the pool that its players think in, so that its timings are its own.
fn play(scenario: &Scenario, options: Options, trials: &Trials) -> Result<Results, Refused> {
    let seed = Rng::seed_from_u64(trials.luck.seed.unwrap_or_else(fresh_seed)).next_u64();
    let (results, next, bar) = (
        Mutex::new(Results::default()),
        AtomicU32::new(0),
        terminal::progress_bar("games", trials.games.into()),
    );
    let work = || {
        while let Ok(number) = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |number| {
            (number < trials.games).then(|| number + 1)
        }) {
            let played = Match::play(
                scenario,
                options,
                seed.wrapping_add(number.into()),
                |view, rng| Some(trials.players[view.side as usize].decide(view, rng)),
            )?;
            results
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .add(played, number + 1 == trials.games);
            bar.inc(1);
        }
        Ok(())
    };
    let played: Result<(), Refused> = thread::scope(|scope| {
        let others: Vec<_> = (1..rayon::current_num_threads())
            .map(|_| scope.spawn(work))
            .collect();
        work().and(others.into_iter().try_for_each(|other| {
            other
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        }))
    });
    bar.finish_and_clear();
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    [&mut results.leads, &mut results.resolving]
        .into_iter()
        .chain(&mut results.planning.0)
        .for_each(|figures| figures.sort_by(f64::total_cmp));
    played.map(|()| results)
}

impl Results {
    fn add(&mut self, played: Match, is_last: bool) {
        played
            .winner()
            .into_iter()
            .for_each(|side| self.wins[side] += 1);
        self.leads.push(played.lead());
        self.resolving.extend(played.resolving);
        Side::BOTH
            .into_iter()
            .for_each(|side| self.planning[side].extend(&played.planning[side]));
        self.last = is_last.then_some(played.game).or(self.last.take());
    }

    fn draws(&self) -> usize {
        self.leads.len() - self.wins.0.iter().sum::<usize>()
    }

    fn json(&self, setup: &Setup) -> Value {
        let by_side = |figure: &dyn Fn(Side) -> Value| {
            Side::BOTH
                .into_iter()
                .map(|side| (&setup.sides[side].key, figure(side)))
                .collect::<Value>()
        };
        let timing =
            |sorted: &[f64]| json!({"median": sorted.get(sorted.len() / 2), "max": sorted.last()});
        json!({
            "games": self.leads.len(),
            "wins": by_side(&|side| json!(self.wins[side])),
            "draws": self.draws(),
            "confidence": by_side(&|side| json!(confidence(self.wins[side], self.leads.len()))),
            "leads": self.leads,
            "resolve_ms": timing(&self.resolving),
            "plan_ms": by_side(&|side| timing(&self.planning[side])),
        })
    }

    fn text(&self, setup: &Setup, trials: &Trials) -> String {
        let games = self.leads.len();
        let row = |name: &str, wins: usize| {
            let [low, high] = confidence(wins, games).map(|share| share * 100.0);
            format!(
                "{name:<36} {wins:>6} {:>5.0}%   {low:.0}–{high:.0}%\n",
                100.0 * wins as f64 / games as f64
            )
        };
        let rows = Side::BOTH.map(|side| {
            row(
                &format!(
                    "{} ({})",
                    setup.sides[side].name,
                    trials.players[side as usize].name()
                ),
                self.wins[side],
            )
        });
        let median = format!(
            "Median lead for {}: {:.1} points\n",
            setup.sides[Side::First].name,
            self.leads[games / 2]
        );
        format!("{:<36}  Games  Share   95% interval\n", "")
            + &rows.concat()
            + &row("Drawn", self.draws())
            + &median
    }
}
