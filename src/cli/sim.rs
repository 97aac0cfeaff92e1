//! `hexreel sim`: computer players against each other.

use std::{
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU32, Ordering},
    },
    thread,
};

use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

use super::{
    Outcome,
    args::Trials,
    output::{self, Sort},
    terminal,
};
use crate::{
    ai::{Bout, Whim, confidence},
    game::{Game, Options, Refused, fresh_seed},
    model::{PerSide, Side, Stage},
    scenario::Scenario,
};

#[derive(Default)]
struct Tally {
    wins: PerSide<usize>,
    leads: Vec<f64>,
    resolving: Vec<f64>,
    planning: PerSide<Vec<f64>>,
    last: Option<Game>,
}

pub fn run(trials: &Trials) -> Outcome {
    let scenario = Scenario::find(&trials.scenario)?;
    trials.output.as_deref().map_or(Ok(()), |path| output::check_replaceable(path, Sort::Save))?;
    let tally = play(&scenario, trials.luck.options_for(&scenario)?, trials)?;
    if let Some((game, path)) = tally.last.as_ref().zip(trials.output.as_ref()) {
        let kept = output::replace(path, &game.to_bytes()?, Sort::Save)?;
        if !kept.is_empty() {
            terminal::complain(kept.trim_start());
        }
    }
    let stage = &scenario.deployed.stage;
    Ok(if trials.json { format!("{}\n", tally.json(stage)) } else { tally.text(stage, trials) })
}

/// Each game has a thread to itself, outside the pool that its players think in, so that its timings are its own.
fn play(scenario: &Scenario, options: Options, trials: &Trials) -> Result<Tally, Refused> {
    let seed = Whim::seed_from_u64(trials.luck.seed.unwrap_or_else(fresh_seed)).next_u64();
    let (tally, next, bar) =
        (Mutex::new(Tally::default()), AtomicU32::new(0), terminal::progress_bar("games", trials.games.into()));
    let work = || {
        while let Ok(number) = next
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |number| (number < trials.games).then(|| number + 1))
        {
            let bout = Bout::play(scenario, options, seed.wrapping_add(number.into()), |view, whim| {
                Some(trials.players[view.side as usize].decide(view, whim))
            })?;
            tally.lock().unwrap_or_else(PoisonError::into_inner).add(bout, number + 1 == trials.games);
            bar.inc(1);
        }
        Ok(())
    };
    let played: Result<(), Refused> = thread::scope(|scope| {
        let others: Vec<_> = (1..rayon::current_num_threads()).map(|_| scope.spawn(work)).collect();
        work().and(
            others
                .into_iter()
                .try_for_each(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))),
        )
    });
    bar.finish_and_clear();
    let mut tally = tally.into_inner().unwrap_or_else(PoisonError::into_inner);
    [&mut tally.leads, &mut tally.resolving]
        .into_iter()
        .chain(&mut tally.planning.0)
        .for_each(|figures| figures.sort_by(f64::total_cmp));
    played.map(|()| tally)
}

impl Tally {
    fn add(&mut self, bout: Bout, is_last: bool) {
        bout.winner().into_iter().for_each(|side| self.wins[side] += 1);
        self.leads.push(bout.lead());
        self.resolving.extend(bout.resolving);
        Side::BOTH.into_iter().for_each(|side| self.planning[side].extend(&bout.planning[side]));
        self.last = is_last.then_some(bout.game).or(self.last.take());
    }

    fn draws(&self) -> usize {
        self.leads.len() - self.wins.0.iter().sum::<usize>()
    }

    fn json(&self, stage: &Stage) -> Value {
        let by_side = |figure: &dyn Fn(Side) -> Value| {
            Side::BOTH.into_iter().map(|side| (&stage.sides[side].key, figure(side))).collect::<Value>()
        };
        let timing = |sorted: &[f64]| json!({"median": sorted.get(sorted.len() / 2), "max": sorted.last()});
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

    fn text(&self, stage: &Stage, trials: &Trials) -> String {
        let games = self.leads.len();
        let row = |name: &str, wins: usize| {
            let [low, high] = confidence(wins, games).map(|share| share * 100.0);
            format!("{name:<36} {wins:>6} {:>5.0}%   {low:.0}–{high:.0}%\n", 100.0 * wins as f64 / games as f64)
        };
        let rows = Side::BOTH.map(|side| {
            row(&format!("{} ({})", stage.sides[side].name, trials.players[side as usize].name()), self.wins[side])
        });
        let median =
            format!("Median lead for {}: {:.1} points\n", stage.sides[Side::First].name, self.leads[games / 2]);
        format!("{:<36}  Games  Share   95% interval\n", "") + &rows.concat() + &row("Drawn", self.draws()) + &median
    }
}
