//! `hexreel sim`: computer players against each other.

use std::{collections::BTreeMap, time::Instant};

use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

use super::{Outcome, args::Trials, check_replaceable, write_new_save};
use crate::{
    ai::Whim,
    game::{Game, Refused, fresh_seed},
    model::{PerSide, Side},
    scenario::Scenario,
};

/// Milliseconds for each turn of every game.
#[derive(Default)]
struct Timings(Vec<f64>);

impl Timings {
    fn summary(mut self) -> Value {
        self.0.sort_by(f64::total_cmp);
        json!({"median": self.0.get(self.0.len() / 2), "max": self.0.last()})
    }
}

#[derive(Default)]
struct Tally {
    wins: PerSide<u32>,
    resolving: Timings,
    planning: PerSide<Timings>,
}

pub fn run(trials: &Trials) -> Outcome {
    let scenario = Scenario::find(&trials.scenario)?;
    trials.output.as_deref().map_or(Ok(()), check_replaceable)?;
    let mut seeds = Whim::seed_from_u64(trials.luck.seed.unwrap_or_else(fresh_seed));
    let (mut tally, mut last) = (Tally::default(), None);
    for _ in 0..trials.games {
        let mut game = Game::new(&scenario, seeds.next_u64(), trials.luck.options_for(&scenario)?);
        play(&mut game, trials, PerSide::from_fn(|_| Whim::from_rng(&mut seeds)), &mut tally)?;
        last = Some(game);
    }
    if let Some((game, path)) = last.zip(trials.output.as_ref()) {
        write_new_save(&game, path)?;
    }

    let (sides, Tally { wins, resolving, planning }) = (&scenario.deployed.stage.sides, tally);
    let draws = trials.games - wins.0.iter().sum::<u32>();
    if trials.json {
        let keys = || sides.0.iter().map(|side| &side.key);
        let summary = json!({
            "games": trials.games,
            "wins": keys().zip(wins.0).collect::<Value>(),
            "draws": draws,
            "resolve_ms": resolving.summary(),
            "plan_ms": keys().zip(planning.0.map(Timings::summary)).collect::<Value>(),
        });
        return Ok(format!("{summary}\n"));
    }
    let row = |name: &str, games: u32| {
        format!("{name:<32} {games:>6} {:>5.0}%\n", 100.0 * f64::from(games) / f64::from(trials.games))
    };
    let rows = Side::BOTH
        .map(|side| row(&format!("{} ({})", sides[side].name, trials.players[side as usize].name()), wins[side]));
    Ok(rows.concat() + &row("Drawn", draws))
}

fn play(game: &mut Game, trials: &Trials, mut whims: PerSide<Whim>, tally: &mut Tally) -> Result<(), Refused> {
    // Keyed by turn, and by side for planning, since a turn may take many decisions.
    let mut spent: BTreeMap<(u16, Option<Side>), f64> = BTreeMap::new();
    while let Some(&side) = game.awaiting().first() {
        let (turn, began) = (game.position().situation().turn, Instant::now());
        let decision = trials.players[side as usize].decide(&game.view(side), &mut whims[side]);
        let planned = Instant::now();
        game.submit(side, decision)?;
        *spent.entry((turn, Some(side))).or_default() += (planned - began).as_secs_f64() * 1e3;
        *spent.entry((turn, None)).or_default() += planned.elapsed().as_secs_f64() * 1e3;
    }
    for ((_, side), milliseconds) in spent {
        side.map_or(&mut tally.resolving, |side| &mut tally.planning[side]).0.push(milliseconds);
    }
    if let Some((side, _)) = game.position().situation().verdict.as_ref().and_then(|verdict| verdict.winner) {
        tally.wins[side] += 1;
    }
    Ok(())
}
