//! Reports: what a side learns, as it learns it. A turn's reports are that side's film.

use serde::{Deserialize, Serialize};

use super::{Contact, ContactId, Knowledge, SideView};
use crate::model::{
    Award, Battle, Change, Feature, Hex, Mission, PerSide, Score, Side, Stamped, Step, Stores,
    Turns, UnitId, Verdict, Weather, reactive::ReactiveEvent,
};

pub type Film = Stamped<Report>;

/// A film with the view that it starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnFilm {
    pub before: SideView,
    pub film: Film,
}

/// Someone in a battle, as far as this side can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Party {
    /// One of our own, or anybody where play is in the open.
    Unit(UnitId),
    Contact(ContactId),
    /// Any number of enemies that cannot be told apart.
    Unknown,
}

/// What is new about a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum News {
    Sighted,
    Moved {
        from: Hex,
        why: Step,
    },
    /// More is known of it.
    Studied,
    Hit {
        lost: u8,
    },
    Lost,
    Destroyed,
    /// The contact is dropped: it split, combined or left the map in sight, another took its place,
    /// or its ghost faded.
    Regrouped,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Report {
    Unit(UnitId, Change),
    Contact(ContactId, Contact, News),
    Battle(Box<Battle<Party>>),
    /// Fire whose effect nobody saw. It reads the same whether or not anyone was there.
    Fired {
        at: Hex,
        firers: Vec<UnitId>,
    },
    Feature {
        feature: Feature,
        stands: bool,
    },
    Mission(Mission),
    Stores(Stores),
    Objective {
        index: usize,
        holder: Side,
    },
    Destroyed(PerSide<Score>),
    #[serde(rename = "Deed")]
    Reactive(ReactiveEvent),
    TurnBegan(u16),
    GameOver(Verdict),
    /// A scenario's words, to one side or to both.
    Message {
        to: Option<Side>,
        text: String,
    },
    Scored {
        side: Side,
        points: Score,
        award: Award,
    },
    /// The weather of some turns to come is settled.
    Weather {
        turns: Turns,
        weather: Weather,
    },
}

impl Knowledge {
    pub fn apply(&mut self, report: &Report) {
        self.note_who_is_busy(report);
        match report {
            Report::Contact(id, _, News::Destroyed | News::Regrouped) => {
                self.contacts.remove(id);
            }
            Report::Contact(id, contact, _) => {
                self.contacts.insert(*id, contact.clone());
            }
            Report::Feature { feature, stands } => feature.set(&mut self.features, *stands),
            Report::Mission(mission) => self.missions.push(*mission),
            Report::Objective { index, holder } => self.scoreboard.holders[*index] = Some(*holder),
            Report::Destroyed(destroyed) => self.scoreboard.destroyed = *destroyed,
            Report::TurnBegan(_) => self.missions.clear(),
            Report::GameOver(verdict) => self.scoreboard.clone_from(&verdict.scoreboard),
            Report::Scored {
                side,
                points,
                award,
            } => self.scoreboard.award(*side, *points, *award),
            Report::Weather { turns, weather } => weather.settle(&mut self.weather, *turns),
            Report::Unit(..)
            | Report::Message { .. }
            | Report::Battle(_)
            | Report::Fired { .. }
            | Report::Stores(_)
            | Report::Reactive(_) => {}
        }
    }
}

impl Report {
    /// The one unit or contact whose state it changes.
    pub fn subject(&self) -> Option<Party> {
        match *self {
            Self::Unit(id, _) => Some(Party::Unit(id)),
            Self::Contact(id, ..) => Some(Party::Contact(id)),
            _ => None,
        }
    }
}
