//! `hexreel play`, `open`, `watch` and `edit`: the commands that open the window.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use clap::ValueEnum;

use super::{CommandResult, args::GameOptions, games};
use crate::{
    game::{
        Fault, Game, Header,
        mail::{EXTENSION, Envelope, LetterFault},
    },
    launch::{Desktop, Opening},
    model::{Controller, Level},
    ron_file::Source,
};

#[derive(clap::Args, Default)]
pub struct PlayArgs {
    /// A save, a letter, or a scenario or a campaign: its file, or the id of a built-in one
    #[arg(value_name = "SCENARIO-OR-SAVE")]
    pub game: PathBuf,
    #[command(flatten)]
    pub options: GameOptions,
    /// Let the computer play a side, like red=normal; may be given twice
    #[arg(long, value_name = "ID=LEVEL", value_parser = parse_computer_side)]
    pub computer: Vec<ComputerSide>,
    /// In a new game, play this side by letter
    #[arg(long, value_name = "SIDE", conflicts_with = "computer")]
    pub mail: Option<String>,
}

#[derive(Clone)]
pub struct ComputerSide {
    id: String,
    level: Level,
}

fn parse_computer_side(text: &str) -> Result<ComputerSide, &'static str> {
    let (id, level) = text.rsplit_once('=').unwrap_or((text, "normal"));
    let level = Level::from_str(level, true).map_err(|_| "the level is easy, normal or hard")?;
    Ok(ComputerSide {
        id: id.to_owned(),
        level,
    })
}

/// Returns when the window has closed, with nothing to print.
pub fn open(opening: Opening, desktop: Desktop) -> CommandResult {
    (desktop.open_window)(opening)?;
    Ok(String::new())
}

pub fn double_clicked(file: Option<PathBuf>) -> Result<Opening, Box<dyn Error>> {
    let Some(game) = file else {
        return Ok(Opening::Menu);
    };
    let is_ron = game
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    if game.is_file() && !(is_ron || is_save(&game) || is_letter(&game)) {
        return Err(format!(
            "{} is not a Hexreel save, letter or scenario",
            game.display()
        )
        .into());
    }
    play(&PlayArgs {
        game,
        ..PlayArgs::default()
    })
}

pub fn play(args: &PlayArgs) -> Result<Opening, Box<dyn Error>> {
    if is_letter(&args.game) {
        if args.options.any_given() || args.mail.is_some() || !args.computer.is_empty() {
            return Err("a letter takes no flags".into());
        }
        Envelope::read(&args.game).map_err(|fault| format!("{}: {fault}", args.game.display()))?;
        return Ok(Opening::Letter(args.game.clone()));
    }
    let mut origin = None;
    let mut game = if is_save(&args.game) {
        if args.options.any_given() {
            return Err("a saved game keeps its own seed, dice and losses".into());
        }
        if args.mail.is_some() {
            return Err("--mail is only for a new game".into());
        }
        let loaded = Game::load(&args.game)?;
        origin = Some(Box::new(loaded.origin));
        loaded.game
    } else {
        games::start(&args.game, &args.options, args.mail.as_deref())?
    };
    if game.mail().is_some() && !args.computer.is_empty() {
        return Err(
            "this game is by letter; `hexreel hand-over` gives the other side to the computer"
                .into(),
        );
    }
    for computer in &args.computer {
        let side = games::find_side(&game, &computer.id)?;
        game.set_controller(side, Controller::Computer(computer.level));
    }
    Ok(Opening::Play(game, origin))
}

/// A damaged one counts, so that reading it says what is wrong.
fn is_letter(path: &Path) -> bool {
    let is_named_so = path
        .extension()
        .is_some_and(|extension| extension == EXTENSION);
    path.is_file()
        && !is_save(path)
        && (is_named_so
            || !matches!(
                Envelope::read(path),
                Err(LetterFault::NotALetter | LetterFault::TooLarge | LetterFault::Unreadable(_))
            ))
}

/// A damaged save counts, so that loading it says what is wrong. A file that cannot be read does
/// not, since it may be the name of a built-in scenario.
fn is_save(path: &Path) -> bool {
    match Header::read(path) {
        Ok(_) => true,
        Err(error) => !matches!(error.fault, Fault::NotASave | Fault::Read(_)),
    }
}

pub fn watch(save: &Path) -> Result<Opening, Box<dyn Error>> {
    let game = games::load(save)?;
    if game.latest_turn() == 0 {
        return Err("no turn of this game has been played yet, so there is no film".into());
    }
    Ok(Opening::Watch(game))
}

pub fn edit(scenario: Option<PathBuf>) -> Result<Opening, Box<dyn Error>> {
    let Some(path) = scenario else {
        return Ok(Opening::Edit(None, None));
    };
    let source = Source::find(&path)?;
    // A built-in scenario has no file to be saved to.
    let file = path.is_file().then_some(path);
    Ok(Opening::Edit(Some(source), file))
}
