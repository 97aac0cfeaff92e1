//! `fit measure`: how one set of weights does against some opponents.

use std::io::Write;

use super::{
    Common, Fallible, Trial,
    battles::Battles,
    games::{Contestant, Fixture, Outcome, play_all},
};
use crate::{
    ai::{Conduct, Player},
    model::{PerSide, Side},
};

const HEADINGS: &str = "against  scenario       first  second  share     lead     se  \
                        exposed   lost   idle  hopeless  all_out  ms/decision";

#[derive(clap::Args)]
pub struct MeasureArgs {
    #[command(flatten)]
    common: Common,
    /// The opponents
    #[arg(long, value_name = "PLAYER,..", required = true, value_delimiter = ',')]
    against: Vec<Player>,
    /// The games for each opponent and SCENARIO, half from each seat
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
}

pub fn run(args: &MeasureArgs, out: &mut impl Write) -> Fallible<()> {
    let trial = args.common.load()?;
    writeln!(out, "{HEADINGS}")?;
    let mut total = Tally::default();
    for &opponent in &args.against {
        for battles in &trial.battles {
            let mut tally = Tally::default();
            for outcomes in play(&trial, battles, opponent, args.games.div_ceil(2))?
                .as_chunks()
                .0
            {
                let [first, second] = outcomes;
                let ours = PerSide([&first[Side::First], &second[Side::Second]]);
                tally.add(ours);
                total.add(ours);
            }
            writeln!(out, "{}", tally.row(opponent.name(), &battles.name))?;
        }
    }
    writeln!(out, "{}", total.row("all", "all"))?;
    let tools = total.conduct.tools.iter();
    let tools: Vec<String> = tools.map(|(tool, n)| format!("{tool} {n}")).collect();
    Ok(writeln!(out, "tools: {}", tools.join(", "))?)
}

/// Each seed is played from the first seat and then from the second.
fn play(
    trial: &Trial,
    battles: &Battles,
    opponent: Player,
    seeds: u32,
) -> Fallible<Vec<PerSide<Outcome>>> {
    let us = Contestant {
        player: trial.level,
        weights: &trial.ours,
    };
    let them = Contestant {
        player: opponent,
        weights: &trial.theirs,
    };
    let mut fixtures = Vec::new();
    for number in 0..seeds {
        // Two runs with neighbouring seeds share no game.
        let seed = trial.seed.rotate_left(32).wrapping_add(number.into());
        fixtures.extend(Side::BOTH.map(|seat| Fixture::new(battles, seed, seat, us, them)));
    }
    play_all(&fixtures, trial.threads)
}

#[derive(Default)]
struct Tally {
    wins: PerSide<u32>,
    /// For each seed, the mean of both seats. That takes the scenario's own bias out of the error.
    leads: Vec<f64>,
    conduct: Conduct,
    decisions: u32,
    thinking_ms: f64,
}

impl Tally {
    fn add(&mut self, by_seat: PerSide<&Outcome>) {
        let mut lead = 0.0;
        for seat in Side::BOTH {
            let outcome = by_seat[seat];
            self.wins[seat] += u32::from(outcome.has_won);
            self.conduct.add(&outcome.conduct);
            self.decisions += outcome.decisions;
            self.thinking_ms += outcome.thinking_ms;
            lead += outcome.lead / 2.0;
        }
        self.leads.push(lead);
    }

    fn row(&self, opponent: &str, scenario: &str) -> String {
        let seeds = self.leads.len() as f64;
        let [first, second] = self.wins.0.map(|wins| format!("{wins}/{seeds}"));
        let share = 50.0 * f64::from(self.wins.0.iter().sum::<u32>()) / seeds;
        let lead = self.leads.iter().sum::<f64>() / seeds;
        let squares: f64 = self.leads.iter().map(|one| (one - lead).powi(2)).sum();
        let error = (squares / (seeds - 1.0) / seeds).sqrt();
        let error = if error.is_finite() {
            format!("{error:.1}")
        } else {
            "-".to_owned()
        };
        format!(
            "{opponent:<8} {scenario:<12} {first:>7} {second:>7} {share:>5.0}% {lead:>+8.1} \
             {error:>6} {:>8.1} {:>6.1} {:>6.1} {:>9.1} {:>8.1}  {:>11.2}",
            self.conduct.exposed.percent(),
            self.conduct.lost.percent(),
            self.conduct.idle.percent(),
            self.conduct.hopeless.percent(),
            self.conduct.all_out.percent(),
            self.thinking_ms / f64::from(self.decisions.max(1)),
        )
    }
}
