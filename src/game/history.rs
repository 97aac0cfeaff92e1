//! The turns that have been played. A save holds each compressed, and one is unpacked only when it
//! is asked for.

use std::{
    io::{self, Read},
    sync::{Arc, OnceLock},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

use super::shared_text::SharedText;
use crate::{
    model::{Decision, Side},
    resolver::{EventLog, GameState},
};

/// Each turn is packed once and copied with every later save, so a slow level pays.
const ZSTD_LEVEL: i32 = 7;
/// A few bytes could otherwise unpack to fill the memory.
const LARGEST_TURN: u64 = 512 << 20;

/// A turn's decisions, and what came of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TurnRecord {
    pub turn: u16,
    /// The state as the turn began. Format 1 did not keep it.
    pub start: Option<GameState>,
    pub decisions: Vec<(Side, Decision)>,
    #[serde(rename = "chronicle")]
    pub event_log: EventLog,
}

impl TurnRecord {
    /// Whether this turn, played again, agrees with all that was recorded of it.
    pub(super) fn agrees_with(&self, recorded: &Self) -> bool {
        self.decisions == recorded.decisions
            && self.event_log == recorded.event_log
            && (recorded.start.is_none() || self.start == recorded.start)
    }
}

/// A [`TurnRecord`] as JSON, then zstd, then a JSON string in base64. It is kept as JSON so that
/// saving only copies it, and one that was loaded stays a part of its save's text.
#[derive(Clone, Debug)]
pub(super) struct PackedTurn(SharedText);

impl PackedTurn {
    fn of(record: &TurnRecord) -> io::Result<Self> {
        let compressed = zstd::bulk::compress(&serde_json::to_vec(record)?, ZSTD_LEVEL)?;
        let json = serde_json::to_string(&STANDARD.encode(compressed))?;
        Ok(Self(json.into()))
    }

    /// From one JSON value.
    pub(super) fn from_json(json: SharedText) -> Self {
        Self(json)
    }

    pub(super) fn json(&self) -> &str {
        self.0.as_str()
    }

    /// The record's JSON.
    pub(super) fn unpack(&self) -> io::Result<Vec<u8>> {
        let base64: String = serde_json::from_str(self.json())?;
        let compressed = STANDARD.decode(base64).map_err(io::Error::other)?;
        let mut json = Vec::new();
        zstd::Decoder::with_buffer(&compressed[..])?
            .take(LARGEST_TURN)
            .read_to_end(&mut json)?;
        Ok(json)
    }
}

#[derive(Debug)]
pub(super) enum PastTurn {
    /// It is packed when it is first saved.
    InMemory(Arc<TurnRecord>, OnceLock<PackedTurn>),
    /// As it came from a save, and so not yet checked.
    Packed(PackedTurn),
}

impl PastTurn {
    fn packed(&self) -> io::Result<&PackedTurn> {
        match self {
            Self::Packed(packed) => Ok(packed),
            Self::InMemory(record, cache) => {
                if let Some(packed) = cache.get() {
                    return Ok(packed);
                }
                let packed = PackedTurn::of(record)?;
                Ok(cache.get_or_init(|| packed))
            }
        }
    }
}

/// A clone shares the past turns, so it is cheap.
#[derive(Clone, Debug, Default)]
pub(super) struct History {
    past: Vec<Arc<PastTurn>>,
    /// The latest Reactive turn, which grows with each go.
    pub(super) current: Option<Arc<TurnRecord>>,
}

pub(super) enum Lookup<'a> {
    InMemory(&'a Arc<TurnRecord>),
    Packed(&'a PackedTurn),
}

impl History {
    pub(super) fn of_packed(turns: Vec<PackedTurn>) -> Self {
        Self {
            past: turns
                .into_iter()
                .map(|turn| Arc::new(PastTurn::Packed(turn)))
                .collect(),
            current: None,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.past.len() + usize::from(self.current.is_some())
    }

    pub(super) fn push(&mut self, record: Arc<TurnRecord>) {
        self.past
            .push(Arc::new(PastTurn::InMemory(record, OnceLock::new())));
    }

    /// The history as it was before a turn began.
    pub(super) fn before(&self, turn: u16) -> Self {
        let turns_before = usize::from(turn).saturating_sub(1);
        Self {
            past: self.past.iter().take(turns_before).cloned().collect(),
            current: None,
        }
    }

    pub(super) fn look_up(&self, turn: u16) -> Option<Lookup<'_>> {
        let index = usize::from(turn).checked_sub(1)?;
        match self.past.get(index).map(Arc::as_ref) {
            Some(PastTurn::InMemory(record, _)) => Some(Lookup::InMemory(record)),
            Some(PastTurn::Packed(packed)) => Some(Lookup::Packed(packed)),
            None if index == self.past.len() => self.current.as_ref().map(Lookup::InMemory),
            None => None,
        }
    }

    /// Every turn in its packed form.
    pub(super) fn packed(&self) -> io::Result<Vec<PackedTurn>> {
        let mut turns = Vec::new();
        for turn in &self.past {
            turns.push(turn.packed()?.clone());
        }
        if let Some(current) = &self.current {
            turns.push(PackedTurn::of(current)?);
        }
        Ok(turns)
    }
}
