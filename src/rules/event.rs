//! Events: the only way in which the truth changes.

use serde::{Deserialize, Serialize};

use crate::{
    model::{Battle, Change, Feature, Hex, Mission, PerSide, Side, Stamped, Stores, UnitId, Verdict, reactive::Deed},
    view::Film,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Unit(UnitId, Change),
    Battle(Box<Battle<UnitId>>),
    /// Fire on a hex in which its side saw nobody. If someone was there, a battle has been recorded too.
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
    Deed(Deed),
    TurnBegan(u16),
    GameOver(Verdict),
}

/// What happened, and what each side saw of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chronicle {
    pub events: Stamped<Event>,
    pub films: PerSide<Film>,
}

impl Chronicle {
    pub fn append(&mut self, later: Self) {
        self.events.extend(later.events);
        self.films.0.iter_mut().zip(later.films.0).for_each(|(film, more)| film.extend(more));
    }
}
