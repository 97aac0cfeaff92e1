//! A scenario's events as they are written, with sides, units and other events named by their ids.

use serde::{Deserialize, Serialize};

use crate::model::{Dir, Grade, Hex, Weather};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Event", deny_unknown_fields)]
pub struct EventFile {
    pub id: Option<String>,
    pub when: ConditionFile,
    pub then: Vec<EffectFile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Condition")]
pub enum ConditionFile {
    Turn(u16),
    Holds(String, Hex),
    Near(String, Hex, u16),
    Destroyed(String),
    Supplied(String),
    Losses(String, u16),
    Fired(String),
    Chance(u16),
    Weather(Weather),
    All(Vec<ConditionFile>),
    Any(Vec<ConditionFile>),
    Not(Box<ConditionFile>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Effect")]
pub enum EffectFile {
    Tell(String, String),
    TellBoth(String),
    Score(String, u16),
    Win(String, Grade),
    Arrive(String),
    Release(String),
    Withdraw(String),
    Blow(Hex, Dir),
    OpenSource(String, Hex),
    CloseSource(String, Hex),
    Fuel(String, u16),
    Ammunition(String, u16),
    Replacements(String, u16),
    Weather(Weather, u16),
    Limit(String, u16),
}
