//! The weather: what the scenario fixes, what it leaves to chance, and what has been settled.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Turns;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Weather {
    Clear,
    Storm,
}

/// The chance of a storm through some turns, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct StormRisk {
    pub turns: Turns,
    /// After a clear turn.
    pub storm: u8,
    /// After a stormy one.
    pub persists: u8,
}

/// The turns whose weather a roll or an event has settled. Both sides know all of it.
pub type SettledWeather = BTreeMap<u16, Weather>;

impl Weather {
    pub fn settle(self, settled: &mut SettledWeather, turns: Turns) {
        for turn in turns.first..=turns.last {
            settled.insert(turn, self);
        }
    }
}
