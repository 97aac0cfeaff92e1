//! `fit tune`: rounds of games between nudged copies of the weights.

use std::{io::Write, path::PathBuf, time::Instant};

use rand::{Rng as _, SeedableRng, seq::IndexedRandom};

use super::{
    Common, Fallible, Trial,
    battles::rules_of,
    fitness::fitness,
    games::{Contestant, Fixture, Outcome, play_all},
    strategy::{Pair, Settings, Strategy},
    weight_list::{self, Weight},
};
use crate::{
    ai::{Conduct, Player, Weights},
    files::write_whole,
    model::{PerSide, Side},
    rng::Rng,
    scenario::file::Rules,
};

/// The weights that a round's line names, of those that have moved furthest.
const MOVERS_SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct TuneArgs {
    #[command(flatten)]
    common: Common,
    /// The result is the mean of the last third of them
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The mirrored pairs in a round. Each costs two games
    #[arg(long, value_name = "P", value_parser = clap::value_parser!(u16).range(1..))]
    pairs: u16,
    /// Both of a pair play one of these [default: they play each other]
    #[arg(long, value_name = "PLAYER,..", value_delimiter = ',')]
    against: Vec<Player>,
    /// The weights to tune [default: all]
    #[arg(long, value_name = "NAME,..", value_delimiter = ',')]
    only: Vec<String>,
    /// The most that a weight's logarithm moves in a round
    #[arg(long, value_name = "S", default_value_t = 0.25, value_parser = at_least(0.0))]
    step: f64,
    /// How far each of a pair is from the centre, in the logarithm of every weight
    #[arg(long, value_name = "S", default_value_t = 0.25, value_parser = at_least(0.0))]
    spread: f64,
    /// Each weight stays within this factor of where it began
    #[arg(long, value_name = "F", default_value_t = 4.0, value_parser = at_least(1.0))]
    factor: f64,
    /// What bad conduct costs. At 1, ten per cent too much of a fault is a tenth of a clear lead
    #[arg(long, value_name = "W", default_value_t = 1.0, value_parser = at_least(0.0))]
    conduct: f64,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

fn at_least(least: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    const MOST: f64 = 1000.0;
    move |text| match text.parse() {
        Ok(number) if (least..=MOST).contains(&number) => Ok(number),
        _ => Err(format!("give a number from {least} to {MOST}")),
    }
}

pub fn run(args: &TuneArgs, out: &mut impl Write) -> Fallible<()> {
    let trial = args.common.load()?;
    let space = Space::new(&trial, &args.only)?;
    let settings = Settings {
        rounds: args.rounds,
        spread: args.spread,
        step: args.step,
        limit: args.factor.ln(),
    };
    let mut strategy = Strategy::new(space.axes.len(), settings);
    let mut rng = Rng::seed_from_u64(trial.seed);
    for number in 1..=args.rounds {
        let began = Instant::now();
        let pairs: Vec<Pair> = (0..args.pairs).map(|_| strategy.pair(&mut rng)).collect();
        let round = Round::play(&trial, args, &space, &pairs, &mut rng)?;
        strategy.learn(&pairs, &round.gains);
        let best = strategy.best();
        let text = weight_list::text(&space.list_at(&best));
        write_whole(&args.output, text.as_bytes())
            .map_err(|error| format!("{}: {error}", args.output.display()))?;
        let seconds = began.elapsed().as_secs_f64();
        let movers = space.movers(&best);
        writeln!(out, "{number:>3}  {}  {seconds:.0} s  {movers}", round.text)?;
    }
    Ok(())
}

/// The weights as they began, and which of them each of the strategy's axes scales.
struct Space {
    rules: Rules,
    start: Vec<Weight>,
    axes: Vec<usize>,
}

impl Space {
    fn new(trial: &Trial, only: &[String]) -> Fallible<Self> {
        let rules = rules_of(&trial.battles)?;
        let start = weight_list::list(&trial.ours, rules)?;
        let is_known = |name: &String| start.iter().any(|weight| weight.name == *name);
        if let Some(name) = only.iter().find(|name| !is_known(name)) {
            return Err(format!("there is no weight named {name}").into());
        }
        let is_tuned = |&index: &usize| only.is_empty() || only.contains(&start[index].name);
        let axes = (0..start.len()).filter(is_tuned).collect();
        Ok(Self { rules, start, axes })
    }

    fn list_at(&self, point: &[f64]) -> Vec<Weight> {
        let mut list = self.start.clone();
        for (&index, logarithm) in self.axes.iter().zip(point) {
            list[index].value *= logarithm.exp();
        }
        list
    }

    fn weights_at(&self, point: &[f64]) -> Fallible<Weights> {
        weight_list::gather(&self.list_at(point), self.rules)
    }

    fn movers(&self, point: &[f64]) -> String {
        let mut moved: Vec<(&usize, &f64)> = self.axes.iter().zip(point).collect();
        moved.sort_by(|(_, one), (_, other)| other.abs().total_cmp(&one.abs()));
        let furthest = moved.into_iter().take(MOVERS_SHOWN);
        let words =
            furthest.map(|(&index, by)| format!("{} x{:.2}", self.start[index].name, by.exp()));
        words.collect::<Vec<_>>().join(", ")
    }
}

/// The two sets of weights of a pair.
struct Rivals {
    plus: Weights,
    minus: Weights,
}

/// How one game went for one of a pair.
struct Showing<'a> {
    pair: usize,
    /// 1 for the plus, and -1 for the minus.
    sign: f64,
    outcome: &'a Outcome,
}

struct Round {
    /// For each pair.
    gains: Vec<f64>,
    text: String,
}

impl Round {
    fn play(
        trial: &Trial,
        args: &TuneArgs,
        space: &Space,
        pairs: &[Pair],
        rng: &mut Rng,
    ) -> Fallible<Self> {
        let mut rivals = Vec::new();
        for pair in pairs {
            rivals.push(Rivals {
                plus: space.weights_at(&pair.plus)?,
                minus: space.weights_at(&pair.minus)?,
            });
        }
        // The scenarios and seats are taken in turn, so that every round costs about the same.
        let offset = rng.next_u64() as u16 as usize;
        let scenarios = trial.battles.len();
        let seat_of = |pair: usize| Side::BOTH[(offset + pair) / scenarios % 2];
        let mut fixtures = Vec::new();
        for (pair, rivals) in rivals.iter().enumerate() {
            let battles = &trial.battles[(offset + pair) % scenarios];
            let seed = rng.next_u64();
            let [plus, minus] = [&rivals.plus, &rivals.minus].map(|weights| Contestant {
                player: trial.level,
                weights,
            });
            let opponent = args.against.choose(rng).map(|&player| Contestant {
                player,
                weights: &trial.theirs,
            });
            let seat = seat_of(pair);
            fixtures.push(Fixture::new(
                battles,
                seed,
                seat,
                plus,
                opponent.unwrap_or(minus),
            ));
            fixtures.push(Fixture::new(
                battles,
                seed,
                seat,
                minus,
                opponent.unwrap_or(plus),
            ));
        }
        let outcomes = play_all(&fixtures, trial.threads)?;
        let showings = showings(&outcomes, seat_of, args.against.is_empty());
        Ok(Self::judge(&showings, pairs.len(), args))
    }

    fn judge(showings: &[Showing], pairs: usize, args: &TuneArgs) -> Self {
        let mut conduct = Conduct::default();
        for showing in showings {
            conduct.add(&showing.outcome.conduct);
        }
        let count = showings.len() as f64;
        let mut gains = vec![0.0; pairs];
        let mut mean = 0.0;
        for showing in showings {
            let fitness = fitness(showing.outcome, &conduct, args.conduct);
            gains[showing.pair] += showing.sign * fitness;
            mean += fitness / count;
        }
        let wins = showings.iter().filter(|it| it.outcome.has_won).count();
        let text = format!(
            "fitness {mean:+.3}  won {:.0}%  exposed {:.1}  lost {:.1}  idle {:.1}  hopeless {:.1}  \
             all_out {:.0}",
            100.0 * wins as f64 / count,
            conduct.exposed.percent(),
            conduct.lost.percent(),
            conduct.idle.percent(),
            conduct.hopeless.percent(),
            conduct.all_out.percent(),
        );
        Self { gains, text }
    }
}

/// A pair has two games: one with the plus in the pair's seat, and then one with the minus.
fn showings(
    outcomes: &[PerSide<Outcome>],
    seat_of: impl Fn(usize) -> Side,
    is_self_play: bool,
) -> Vec<Showing<'_>> {
    let mut showings = Vec::new();
    for (pair, games) in outcomes.chunks(2).enumerate() {
        let seat = seat_of(pair);
        for (game, sign) in games.iter().zip([1.0, -1.0]) {
            showings.push(Showing {
                pair,
                sign,
                outcome: &game[seat],
            });
            if is_self_play {
                showings.push(Showing {
                    pair,
                    sign: -sign,
                    outcome: &game[seat.enemy()],
                });
            }
        }
    }
    showings
}
