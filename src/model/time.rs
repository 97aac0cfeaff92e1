//! The game's clock, and the stamps on everything that happens.

use std::collections::BTreeSet;

use jiff::{SignedDuration, civil::DateTime};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum TurnPhase {
    #[default]
    Prepare,
    SetPiece,
    Movement,
    Upkeep,
    /// The whole of a Reactive turn.
    Go,
}

/// A moment within a turn. The slice is 0 before movement, and upkeep has the last one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Stamp(pub TurnPhase, pub u16);

impl Stamp {
    pub fn phase(self) -> TurnPhase {
        self.0
    }

    pub fn slice(self) -> u16 {
        self.1
    }
}

/// What happened in a turn, in order.
pub type Stamped<T> = Vec<(Stamp, T)>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Calendar {
    #[cfg_attr(test, schemars(with = "String"))]
    pub start: DateTime,
    pub turns: u16,
    pub turn_hours: u16,
    /// The MP of the fastest unit in the whole order of battle.
    pub slices: u16,
    pub nights: BTreeSet<u16>,
    pub storms: BTreeSet<u16>,
}

impl Calendar {
    /// The time when `slice` slices of `turn` have passed. Slices past the turn's last run into
    /// later turns.
    pub fn time(&self, turn: u16, slice: u32) -> DateTime {
        let turns_passed = i64::from(turn.saturating_sub(1));
        let slices_passed = turns_passed * i64::from(self.slices) + i64::from(slice);
        let minutes = self.minutes_in(slices_passed);
        self.start
            .saturating_add(SignedDuration::from_mins(minutes))
    }

    fn minutes_in(&self, slices: i64) -> i64 {
        slices * self.turn_minutes() / i64::from(self.slices)
    }

    pub fn turn_minutes(&self) -> i64 {
        i64::from(self.turn_hours) * 60
    }

    pub fn clock(&self, turn: u16, slice: u32) -> String {
        self.time(turn, slice).strftime("%H:%M").to_string()
    }

    /// "1944-06-09 07:15".
    pub fn timestamp(&self, turn: u16, slice: u16) -> String {
        self.time(turn, slice.into())
            .strftime("%Y-%m-%d %H:%M")
            .to_string()
    }

    pub fn day_and_clock(&self, turn: u16, slice: u32) -> String {
        self.time(turn, slice).strftime("%-d %B, %H:%M").to_string()
    }

    /// "11 June 1944, 06:00–10:00".
    pub fn span(&self, turn: u16) -> String {
        let start = self.time(turn, 0).strftime("%-d %B %Y, %H:%M");
        let end = self.clock(turn, self.slices.into());
        format!("{start}–{end}")
    }

    /// A number of slices as "1 h 12 min".
    pub fn duration(&self, slices: u16) -> String {
        let minutes = self.minutes_in(slices.into());
        match (minutes / 60, minutes % 60) {
            (0, minutes) => format!("{minutes} min"),
            (hours, 0) => format!("{hours} h"),
            (hours, minutes) => format!("{hours} h {minutes} min"),
        }
    }

    pub fn is_night(&self, turn: u16) -> bool {
        self.nights.contains(&turn)
    }

    pub fn weather(&self, turn: u16) -> &'static str {
        match (self.is_night(turn), self.storms.contains(&turn)) {
            (false, false) => "Clear",
            (false, true) => "Storm",
            (true, false) => "Night",
            (true, true) => "Stormy night",
        }
    }
}
