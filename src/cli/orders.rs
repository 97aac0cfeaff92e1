//! `hexreel order` and `hexreel advise`: decisions as order files.

use std::{io, path::Path};

use rand::SeedableRng;

use super::{Outcome, find_side, load, show};
use crate::{
    ai::Player,
    files::Lock,
    game::{Fault, Header, read_decision, write_decision},
    model::Level,
    rng::Rng,
    ron_file::{Problems, Source},
};

pub fn order(save: &Path, side: &str, file: &Path) -> Outcome {
    // Standard input may take long, so it is read before others are locked out. A wrong save is refused before both.
    Header::read(save)?;
    let source = read_order_file(file);
    let lock = Lock::acquire(save).map_err(|error| Fault::Write(error).of(save))?;
    let mut game = load(save)?;
    let side = find_side(&game, side)?;
    game.check_awaited(side)?;
    game.submit(side, read_decision(source?, &game.view(side))?)?;
    lock.write(&game.to_bytes()?)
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

pub fn advise(save: &Path, side: &str, level: Option<Level>) -> Outcome {
    let game = load(save)?;
    let side = find_side(&game, side)?;
    game.check_awaited(side)?;
    let level = level.or(game.slot(side).computer).unwrap_or(Level::Normal);
    let view = game.view(side);
    let decision =
        Player::from(level).decide(&view, &mut Rng::seed_from_u64(game.computer_seed(side)));
    Ok(write_decision(&decision, &view))
}
