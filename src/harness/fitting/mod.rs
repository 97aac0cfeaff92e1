//! The `fit` command: it measures a set of the computer's weights, or tunes them by self-play.

mod battles;
mod fitness;
mod games;
mod measure;
mod strategy;
mod tune;
mod weight_list;

use std::{
    error::Error,
    io::{self, Write},
    num::NonZeroUsize,
    path::PathBuf,
    process::ExitCode,
    thread,
};

use clap::Parser;

use self::battles::Battles;
use crate::ai::{Player, Weights};

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// Measures and tunes the computer's weights.
#[derive(Parser)]
#[command(name = "fit")]
enum Command {
    /// Plays each seed from both seats, and prints the results and our side's conduct
    Measure(measure::MeasureArgs),
    /// Searches for better weights, and rewrites the output after every round
    Tune(tune::TuneArgs),
}

/// What both commands take.
#[derive(clap::Args)]
struct Common {
    /// Built-in ids, files, folders of files, or wego or reactive for a new map with each seed
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// Our weights for the scenarios' rule set [default: those that ship]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The opponents' weights [default: those that ship]
    #[arg(long, value_name = "FILE")]
    their_weights: Option<PathBuf>,
    /// Our player
    #[arg(long, value_name = "PLAYER", default_value = "normal")]
    level: Player,
    /// The same seed gives the same results, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

/// The common arguments, with their files read.
struct Trial {
    battles: Vec<Battles>,
    ours: Weights,
    theirs: Weights,
    level: Player,
    seed: u64,
    threads: usize,
}

impl Common {
    fn load(&self) -> Fallible<Trial> {
        let battles = self.scenarios.iter().map(|name| Battles::find(name));
        let battles: Vec<Battles> = battles.collect::<Fallible<_>>()?;
        let read = |file: &Option<PathBuf>| match file {
            Some(path) => weight_list::read(path, battles::rules_of(&battles)?),
            None => Ok(Weights::standard().clone()),
        };
        let threads = self.threads.or(thread::available_parallelism().ok());
        Ok(Trial {
            ours: read(&self.weights)?,
            theirs: read(&self.their_weights)?,
            battles,
            level: self.level,
            seed: self.seed,
            threads: threads.map_or(1, NonZeroUsize::get),
        })
    }
}

/// Runs the command with this process's arguments.
pub fn fit() -> ExitCode {
    match run(&Command::parse(), &mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: &Command, out: &mut impl Write) -> Fallible<()> {
    match command {
        Command::Measure(args) => measure::run(args, out),
        Command::Tune(args) => tune::run(args, out),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::file::Rules;

    fn output(words: &str) -> Fallible<String> {
        let command = Command::try_parse_from(words.split(' '))?;
        let mut out = Vec::new();
        run(&command, &mut out)?;
        Ok(String::from_utf8(out)?)
    }

    #[test]
    fn a_measurement_is_the_same_on_any_number_of_threads() {
        let without_times = |threads: usize| {
            let words = "fit measure crossroads --level rush --against random --games 4 --threads";
            let text = output(&format!("{words} {threads}")).unwrap();
            let lines = text.lines().filter_map(|line| line.rsplit_once("  "));
            let lines = lines.map(|(results, _time)| results.trim_end().to_owned());
            lines.collect::<Vec<_>>()
        };
        let one = without_times(1);
        assert!(one[1].contains("crossroads"), "{one:?}");
        assert_eq!(one, without_times(3));
    }

    #[test]
    fn tuning_prints_a_line_a_round_and_writes_weights_that_can_be_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tuned.ron");
        let words = "fit tune tutorial --level rush --rounds 2 --pairs 1 -o";
        let text = output(&format!("{words} {}", path.display())).unwrap();
        assert_eq!(text.lines().count(), 2);
        assert!(weight_list::read(&path, Rules::Wego).is_ok());
    }

    #[test]
    fn mixed_rule_sets_and_unknown_weights_are_refused() {
        let refusal = |words| {
            let words = format!("fit tune {words} --rounds 1 --pairs 1 -o unwritten.ron");
            output(&words).unwrap_err().to_string()
        };
        assert!(refusal("wego reactive").contains("one rule set"));
        assert!(refusal("wego --only nonesuch").contains("nonesuch"));
    }
}
