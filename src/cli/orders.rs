//! `hexreel order` and `hexreel advise`: decisions as order files.

use std::{
    io,
    path::{Path, PathBuf},
};

use rand::SeedableRng;

use super::{
    CommandResult,
    games::{find_side, load},
    show,
};
use crate::{
    ai::{Player, staff},
    files::Lock,
    game::{Fault, Header, read_decision, write_decision},
    knowledge::SideView,
    model::{Decision, Level, Plan},
    rng::Rng,
    ron_file::{Problems, Source},
};

#[derive(clap::Args)]
pub struct OrderArgs {
    /// A saved game
    pub save: PathBuf,
    /// The side that decides
    #[arg(long, value_name = "ID")]
    pub side: String,
    /// The order file, or - for standard input
    pub file: PathBuf,
}

#[derive(clap::Args)]
pub struct AdviseArgs {
    /// A saved game
    pub save: PathBuf,
    /// The side that decides
    #[arg(long, value_name = "ID")]
    pub side: String,
    /// How well the computer plays [default: the level that plays the side, or normal]
    #[arg(long, ignore_case = true)]
    pub level: Option<Level>,
}

pub fn order(args: &OrderArgs) -> CommandResult {
    let save = args.save.as_path();
    // Standard input may take long, so it is read before others are locked out. A wrong save is
    // refused before both.
    Header::read(save)?;
    let source = read_order_file(&args.file);
    let lock = Lock::acquire(save).map_err(|error| Fault::Write(error).of(save))?;
    let mut game = load(save)?;
    let side = find_side(&game, &args.side)?;
    game.check_awaited(side)?;
    let view = game.view(side);
    let mut decision = read_decision(source?, &view)?;
    if let Decision::Plan(plan) = &mut decision {
        *plan = staff::draft(&view, plan).plan;
    }
    game.submit(side, decision)?;
    game.save_to(&lock)
        .map_err(|error| Fault::Write(error).of(save))?;
    Ok(format!("Committed. {}\n", show::status(&game)))
}

fn read_order_file(file: &Path) -> Result<Source, Problems> {
    if file == Path::new("-") {
        Source::from_reader("standard input", io::stdin())
    } else {
        Source::read(file)
    }
}

pub fn advise(args: &AdviseArgs) -> CommandResult {
    let game = load(&args.save)?;
    let side = find_side(&game, &args.side)?;
    game.check_awaited(side)?;
    let level = args.level.or(game.slot(side).controller.level());
    let player = Player::from(level.unwrap_or(Level::Normal));
    let view = game.view(side);
    let mut rng = Rng::seed_from_u64(game.computer_seed(side));
    let mut decision = player.decide(&view, &mut rng);
    if let Decision::Plan(plan) = &mut decision {
        keep_plain_orders(plan, &view);
    }
    Ok(write_decision(&decision, &view))
}

/// Advice is for one turn, and earlier versions must be able to read it.
fn keep_plain_orders(plan: &mut Plan, view: &SideView) {
    plan.intents.clear();
    plan.duties.clear();
    plan.declined.clear();
    plan.attach.clear();
    // A road march may have relied on the fuel of a new Hq.
    view.drop_refused_orders(plan);
}
