//! Saved games: a line of header, then the game, both JSON. Loading never runs the resolver.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};

use super::{Desk, Game, TurnRecord};
use crate::{
    model::{PerSide, Stage},
    rules::{Position, State},
};

const FORMAT: u32 = 1;
const LONGEST_HEADER: u64 = 64 << 10;
const LONGEST_TITLE: usize = 200;

/// Read before all else, since a newer format may change everything after it.
#[derive(Deserialize)]
struct Version {
    hexreel_save: u32,
}

/// Enough to list a save without loading it.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
    #[error("is cut short, so the game in it is incomplete")]
    Cut,
    #[error("has been edited or damaged since it was saved")]
    Damaged,
}

impl Fault {
    fn of(self, path: &Path) -> SaveError {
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
        match serde_json::from_slice(&line) {
            Ok(Version { hexreel_save: FORMAT }) => serde_json::from_slice(&line).map_err(|_| Fault::Damaged),
            Ok(Version { hexreel_save }) if hexreel_save > FORMAT => Err(Fault::Newer(hexreel_save)),
            Err(error) if error.is_eof() && line.starts_with(b"{\"hexreel_save\"") => Err(Fault::Cut),
            _ => Err(Fault::NotASave),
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
        reader.take(header.bytes).read_to_end(&mut bytes).map_err(Fault::Read)?;
        if (bytes.len() as u64) < header.bytes {
            return Err(Fault::Cut);
        }
        if crc32fast::hash(&bytes) != header.crc32 {
            return Err(Fault::Damaged);
        }
        let Body { stage, opening, state, desks, history } =
            serde_json::from_slice(&bytes).map_err(|_| Fault::Damaged)?;
        let position = |state: Cow<State>| Position { stage: stage.clone(), state: state.into_owned() };
        let game = Self {
            opening: position(opening),
            position: position(state),
            desks: desks.into_owned(),
            history: history.into_owned(),
        };
        if game.is_sound() { Ok(game) } else { Err(Fault::Damaged) }
    }

    /// Writes to a temporary file, syncs it and renames it, so the last good save survives any failure.
    pub fn save(&self, path: &Path) -> Result<(), SaveError> {
        let written = AtomicWriteFile::open(path).and_then(|mut file| {
            self.write_to(&mut file)?;
            file.commit()
        });
        written.map_err(|error| Fault::Write(error).of(path))
    }

    pub fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        let body = serde_json::to_vec(&Body {
            stage: self.stage().clone(),
            opening: Cow::Borrowed(&self.opening.state),
            state: Cow::Borrowed(&self.position.state),
            desks: Cow::Borrowed(&self.desks),
            history: Cow::Borrowed(&self.history),
        })?;
        let header = Header {
            hexreel_save: FORMAT,
            scenario: self.stage().name.chars().take(LONGEST_TITLE).collect(),
            turn: self.position.situation().turn,
            turns: self.stage().calendar.turns,
            over: self.is_over(),
            bytes: body.len() as u64,
            crc32: crc32fast::hash(&body),
        };
        writeln!(out, "{}", serde_json::to_string(&header)?)?;
        out.write_all(&body)
    }
}
