//! Events: the record of a game, and the only way in which its units, map and score change.
//!
//! They do not rebuild a whole position: each side's [`super::Intel`] is written as the side is
//! told things, and only the reports among those writes are recorded, in its film.

use serde::{Deserialize, Serialize};

use crate::{
    knowledge::{Film, Party, Report},
    model::{
        Award, Battle, Change, Feature, Hex, Line, Mission, PerSide, Score, Side, Stamped, Stores,
        Turns, UnitId, Verdict, Weather, reactive::ReactiveEvent,
    },
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Event {
    Unit(UnitId, Change),
    Battle(Box<Battle<UnitId>>),
    /// Fire on a hex in which its side saw nobody. If someone was there, a battle has been recorded
    /// too.
    Fired {
        side: Side,
        at: Hex,
        firers: Vec<UnitId>,
    },
    Feature {
        feature: Feature,
        stands: bool,
    },
    Mission(Mission),
    Stores(Side, Stores),
    Objective {
        index: usize,
        holder: Side,
    },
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
    /// The event of this index in the story has fired. Nobody is told.
    StoryFired(usize),
}

/// What happened, and what each side saw of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct EventLog {
    pub events: Stamped<Event>,
    pub films: PerSide<Film>,
}

impl EventLog {
    pub fn append(&mut self, later: Self) {
        self.events.extend(later.events);
        for (film, more) in self.films.0.iter_mut().zip(later.films.0) {
            film.extend(more);
        }
    }
}

impl Event {
    /// As it is told to someone from whom nothing on the map is hidden.
    pub fn in_the_open(&self) -> Option<Report> {
        Some(match self.clone() {
            Self::Unit(id, change) => Report::Unit(id, change),
            Self::Battle(battle) => Report::Battle(Box::new(battle.retold(name_every_unit))),
            Self::Fired { at, firers, .. } => Report::Fired { at, firers },
            Self::Feature { feature, stands } => Report::Feature { feature, stands },
            Self::Mission(mission) => Report::Mission(mission),
            Self::Stores(_, stores) => Report::Stores(stores),
            Self::Objective { index, holder } => Report::Objective { index, holder },
            Self::Reactive(reactive_event) => Report::Reactive(reactive_event),
            Self::TurnBegan(turn) => Report::TurnBegan(turn),
            Self::GameOver(verdict) => Report::GameOver(verdict),
            Self::Message { to, text } => Report::Message { to, text },
            Self::Scored {
                side,
                points,
                award,
            } => Report::Scored {
                side,
                points,
                award,
            },
            Self::Weather { turns, weather } => Report::Weather { turns, weather },
            Self::StoryFired(_) => return None,
        })
    }
}

fn name_every_unit(lines: &[Line<UnitId>]) -> Vec<Line<Party>> {
    lines
        .iter()
        .map(|line| line.named(Party::Unit(line.who)))
        .collect()
}
