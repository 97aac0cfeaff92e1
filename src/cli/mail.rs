//! `hexreel send`, `receive`, `resign` and `hand-over`: a game by letter.

use std::{
    error::Error,
    io,
    path::{Path, PathBuf},
};

use super::{
    CommandResult,
    games::load,
    output::{self, FileKind},
    show,
};
use crate::{
    files::{Lock, back_up},
    game::{
        Fault, Game, Header, Waiting,
        mail::{Envelope, LetterFault, MOST_WORDS, Received},
    },
    model::{Decision, Level, Side},
};

#[derive(clap::Args)]
pub struct SendArgs {
    /// A saved game by letter
    pub save: PathBuf,
    /// A few words for your opponent
    #[arg(long, value_name = "TEXT")]
    pub words: Option<String>,
    /// The letter to write
    #[arg(short, long, value_name = "LETTER")]
    pub output: PathBuf,
}

#[derive(clap::Args)]
pub struct ReceiveArgs {
    /// Your save of the game, which a first letter makes
    pub save: PathBuf,
    /// The letter, or - for standard input
    pub letter: PathBuf,
}

#[derive(clap::Args)]
pub struct HandOverArgs {
    /// A saved game by letter
    pub save: PathBuf,
    /// How well the computer plays
    #[arg(long, ignore_case = true, default_value = "normal")]
    pub level: Level,
}

/// A game by letter, with its save locked.
struct Opened<'a> {
    game: Game,
    side: Side,
    path: &'a Path,
    lock: Lock,
}

impl<'a> Opened<'a> {
    fn of(path: &'a Path) -> Result<Self, Box<dyn Error>> {
        Header::read(path)?;
        let lock = Lock::acquire(path).map_err(|error| Fault::Write(error).of(path))?;
        let game = load(path)?;
        let Some(mail) = game.mail() else {
            return Err(format!(
                "{} is not a game by letter; `hexreel new --mail` starts one",
                path.display()
            )
            .into());
        };
        Ok(Self {
            side: mail.side(),
            game,
            path,
            lock,
        })
    }

    /// Returns `news`, and then where the game stands.
    fn save(&self, news: &str) -> CommandResult {
        self.game
            .save_to(&self.lock)
            .map_err(|error| Fault::Write(error).of(self.path))?;
        Ok(report(news, &self.game))
    }
}

fn report(news: &str, game: &Game) -> String {
    format!("{news} {}\n", show::status(game))
}

/// What a game by letter is waiting for.
pub fn status(game: &Game) -> Option<String> {
    let letters = game.letters_line()?;
    let opponent = &game.setup().sides[letters.side.enemy()].key;
    match letters.waiting {
        Waiting::ToBeSent => Some(format!(
            "a letter to {opponent} is owed, and `hexreel send` writes it"
        )),
        Waiting::ForTheirLetter => Some(format!("waiting for a letter from {opponent}")),
        Waiting::ForOurPlan | Waiting::ForNothing => None,
    }
}

/// The secret that the letter depends on has been in the save since the commit.
pub fn send(args: &SendArgs) -> CommandResult {
    let mut opened = Opened::of(&args.save)?;
    let is_latest = opened.game.mail().is_some_and(|mail| !mail.is_our_move());
    if let Some(words) = &args.words {
        if words.chars().count() > MOST_WORDS {
            return Err(
                format!("a letter carries at most {MOST_WORDS} characters of words").into(),
            );
        }
        if !is_latest {
            return Err(
                "no letter is owed, so there is none to carry the words; commit your orders first"
                    .into(),
            );
        }
        opened.game.set_words(words);
    }
    let letter = opened
        .game
        .letter()
        .ok_or("there is no letter yet; commit your orders first, with `hexreel order`")?;
    output::replace(&args.output, letter.text.as_bytes(), FileKind::Letter)?;
    opened.game.set_letter_written(true);
    let path = args.output.display();
    let news = if is_latest {
        format!("Wrote {path}. Send it to your opponent.")
    } else {
        format!("Wrote your last letter again, which has been answered, to {path}.")
    };
    // The save would only note the letter's words and that it is written, so a failure there does no harm.
    Ok(opened
        .save(&news)
        .unwrap_or_else(|_| report(&news, &opened.game)))
}

pub fn receive(args: &ReceiveArgs) -> CommandResult {
    let is_piped = args.letter == Path::new("-");
    let refusal = |fault: LetterFault| {
        format!(
            "{}: {fault}",
            if is_piped {
                Path::new("standard input")
            } else {
                &args.letter
            }
            .display()
        )
    };
    let envelope = if is_piped {
        Envelope::from_reader(io::stdin())
    } else {
        Envelope::read(&args.letter)
    };
    let envelope = envelope.map_err(refusal)?;
    if !output::has_content(&args.save) {
        let (game, received) = Game::from_letter(&envelope).map_err(refusal)?;
        output::replace(&args.save, &game.to_bytes()?, FileKind::Save)?;
        return Ok(report(&news(received, &game), &game) + &words(&game));
    }
    let mut opened = Opened::of(&args.save)?;
    let heard_before = words(&opened.game);
    let received = opened.game.receive(&envelope).map_err(refusal)?;
    let (news, heard) = (news(received, &opened.game), words(&opened.game));
    if received == Received::Again && heard == heard_before {
        return Ok(report(&news, &opened.game) + &heard);
    }
    Ok(opened.save(&news)? + &heard)
}

fn news(received: Received, game: &Game) -> String {
    let name = &game.setup().name;
    let side = game.mail().map(|mail| &game.setup().sides[mail.side()].key);
    let side = side.cloned().unwrap_or_default();
    match received {
        Received::Invitation { is_built_in: true } => {
            format!("Started the built-in {name}, in which you play {side}.")
        }
        Received::Invitation { is_built_in: false } => {
            format!("Started {name}, from the sender's own file. You play {side}.")
        }
        Received::News => "Read the letter.".to_owned(),
        Received::Again => "That letter has been read already.".to_owned(),
    }
}

fn words(game: &Game) -> String {
    match game.mail().map(|mail| mail.heard()) {
        Some(heard) if !heard.is_empty() => format!("Your opponent writes: {heard}\n"),
        _ => String::new(),
    }
}

pub fn resign(save: &Path) -> CommandResult {
    let mut opened = Opened::of(save)?;
    opened.game.submit(opened.side, Decision::Resign)?;
    opened.save("Resigned.")
}

pub fn hand_over(args: &HandOverArgs) -> CommandResult {
    let mut opened = Opened::of(&args.save)?;
    if !opened.game.hand_to_the_computer(args.level) {
        return Err("the game is over".into());
    }
    let backup = back_up(&args.save).map_err(|error| Fault::Write(error).of(&args.save))?;
    opened.save(&format!(
        "The computer now plays the other side. The game by letter is kept in {}.",
        backup.display()
    ))
}
