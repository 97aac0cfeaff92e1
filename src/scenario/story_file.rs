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

impl EventFile {
    pub(super) fn messages_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.then.iter_mut().filter_map(|effect| match effect {
            EffectFile::Tell(_, text) | EffectFile::TellBoth(text) => Some(text),
            _ => None,
        })
    }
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

impl ConditionFile {
    /// The conditions that it joins or denies.
    pub(super) fn parts(&self) -> &[Self] {
        match self {
            Self::All(list) | Self::Any(list) => list,
            Self::Not(inner) => std::slice::from_ref(inner),
            _ => &[],
        }
    }

    /// The simple conditions that it is made of.
    pub(super) fn clauses_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::All(list) | Self::Any(list) => {
                list.iter_mut().flat_map(Self::clauses_mut).collect()
            }
            Self::Not(inner) => inner.clauses_mut(),
            clause => vec![clause],
        }
    }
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
