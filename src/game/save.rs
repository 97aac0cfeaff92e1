//! Saved games: a line of header, then the game, both JSON. Loading never runs the resolver.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Desk, Game, TurnRecord};
use crate::{
    files,
    model::{PerSide, Stage},
    rules::{Position, State},
};

const FORMAT: u32 = 1;
const LONGEST_HEADER: u64 = 64 << 10;
const LONGEST_TITLE: usize = 200;
const LARGEST_GAME: u64 = 2 << 30;
/// How every save begins.
const OPENING: &[u8] = b"{\"hexreel_save\"";

/// Read before all else, since a newer format may change everything after it.
#[derive(Deserialize)]
struct Version {
    hexreel_save: u32,
}

/// Enough to list a save without loading it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    hexreel_save: u32,
    pub scenario: String,
    pub turn: u16,
    pub turns: u16,
    pub over: bool,
    bytes: u64,
    crc32: u32,
}

#[derive(Serialize, Deserialize)]
struct Body<'a> {
    stage: Arc<Stage>,
    opening: Cow<'a, State>,
    state: Cow<'a, State>,
    desks: Cow<'a, PerSide<Desk>>,
    history: Cow<'a, [TurnRecord]>,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct SaveError {
    pub path: PathBuf,
    pub fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("cannot be read: {0}")]
    Read(io::Error),
    #[error("cannot be written: {0}")]
    Write(io::Error),
    #[error("is not a saved game")]
    NotASave,
    #[error("was saved in format {0}, and this version reads up to {FORMAT}; update Hexreel")]
    Newer(u32),
    #[error("is larger than the limit of {} GB", LARGEST_GAME >> 30)]
    TooLarge,
    #[error("is cut short, so the game in it is incomplete")]
    Cut,
    #[error("has been edited or damaged since it was saved")]
    Damaged,
}

impl Fault {
    pub fn of(self, path: &Path) -> SaveError {
        SaveError { path: path.to_owned(), fault: self }
    }
}

impl Header {
    pub fn read(path: &Path) -> Result<Self, SaveError> {
        open(path).and_then(|mut file| Self::from_reader(&mut file)).map_err(|fault| fault.of(path))
    }

    fn from_reader(reader: &mut impl BufRead) -> Result<Self, Fault> {
        let mut line = Vec::new();
        reader.take(LONGEST_HEADER).read_until(b'\n', &mut line).map_err(Fault::Read)?;
        // A text editor may have put a byte order mark in front.
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        match serde_json::from_slice(line) {
            Ok(Version { hexreel_save: FORMAT }) => serde_json::from_slice(line).map_err(|_| Fault::Damaged),
            Ok(Version { hexreel_save }) if hexreel_save > FORMAT => Err(Fault::Newer(hexreel_save)),
            Err(error)
                if error.is_eof() && !line.is_empty() && line.iter().zip(OPENING).all(|(one, other)| one == other) =>
            {
                Err(Fault::Cut)
            }
            _ if line.starts_with(OPENING) => Err(Fault::Damaged),
            _ => Err(Fault::NotASave),
        }
    }

    fn of(game: &Game, body: &[u8]) -> Self {
        Self {
            hexreel_save: FORMAT,
            scenario: game.stage().name.chars().take(LONGEST_TITLE).collect(),
            turn: game.position.situation().turn,
            turns: game.stage().calendar.turns,
            over: game.is_over(),
            bytes: body.len() as u64,
            crc32: crc32fast::hash(body),
        }
    }
}

fn open(path: &Path) -> Result<BufReader<File>, Fault> {
    File::open(path).map(BufReader::new).map_err(Fault::Read)
}

impl Game {
    pub fn load(path: &Path) -> Result<Self, SaveError> {
        open(path).and_then(Self::from_reader).map_err(|fault| fault.of(path))
    }

    pub fn from_reader(mut reader: impl BufRead) -> Result<Self, Fault> {
        let (header, mut bytes) = (Header::from_reader(&mut reader)?, Vec::new());
        if header.bytes > LARGEST_GAME {
            return Err(Fault::TooLarge);
        }
        reader.take(header.bytes + LONGEST_HEADER).read_to_end(&mut bytes).map_err(Fault::Read)?;
        let (body, after) = bytes.split_at_checked(header.bytes as usize).ok_or(Fault::Cut)?;
        if crc32fast::hash(body) != header.crc32 || !after.trim_ascii().is_empty() {
            return Err(Fault::Damaged);
        }
        Self::from_body(body).filter(|game| Header::of(game, body) == header).ok_or(Fault::Damaged)
    }

    /// The game in what follows the header, if it holds together.
    pub fn from_body(bytes: &[u8]) -> Option<Self> {
        let Body { stage, opening, state, desks, history } = serde_json::from_slice(bytes).ok()?;
        let position = |state: Cow<State>| Position { stage: stage.clone(), state: state.into_owned() };
        let mut game = Self {
            opening: position(opening),
            position: position(state),
            desks: desks.into_owned(),
            history: history.into_owned(),
        };
        game.is_sound().then(|| {
            game.drop_refused_orders();
            game
        })
    }

    /// The last good save survives any failure.
    pub fn save(&self, path: &Path) -> Result<(), SaveError> {
        self.to_bytes().and_then(|bytes| files::write_whole(path, &bytes)).map_err(|error| Fault::Write(error).of(path))
    }

    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let body = serde_json::to_vec(&Body {
            stage: self.stage().clone(),
            opening: Cow::Borrowed(&self.opening.state),
            state: Cow::Borrowed(&self.position.state),
            desks: Cow::Borrowed(&self.desks),
            history: Cow::Borrowed(&self.history),
        })?;
        if body.len() as u64 > LARGEST_GAME {
            return Err(io::Error::other(format!("the game {}", Fault::TooLarge)));
        }
        Ok([serde_json::to_vec(&Header::of(self, &body))?, vec![b'\n'], body].concat())
    }
}
