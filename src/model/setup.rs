//! Everything about a battle that is fixed. Both sides may know all of it but each other's briefing
//! and script.

use serde::{Deserialize, Serialize};

use super::{
    Calendar, Controller, Edition, Hex, Level, Map, Margins, Objective, PerSide, Points, Prompt,
    Scripted, Side, Tables, Term, reactive::ReactiveRules,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum RuleSet {
    Wego,
    Reactive(Box<ReactiveRules>),
}

impl RuleSet {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Wego => "WEGO",
            Self::Reactive(_) => "Reactive",
        }
    }

    /// Whether nothing is hidden: both sides get every event, and share one board.
    pub fn has_open_information(&self) -> bool {
        match self {
            Self::Wego => false,
            Self::Reactive(_) => true,
        }
    }

    /// Whether the sides take turns to decide, and each decision is played at once. Otherwise both
    /// commit a plan.
    pub fn alternates(&self) -> bool {
        match self {
            Self::Wego => false,
            Self::Reactive(_) => true,
        }
    }

    /// Whether a turn runs on a clock, in slices.
    pub fn has_slices(&self) -> bool {
        match self {
            Self::Wego => true,
            Self::Reactive(_) => false,
        }
    }

    /// Whether a unit is one printed number, whole or gone. Otherwise it has strength, readiness,
    /// supply and a size.
    pub fn has_brigade_counters(&self) -> bool {
        match self {
            Self::Wego => false,
            Self::Reactive(_) => true,
        }
    }

    /// The Reactive tables and limits, for code that needs those. To choose between rule sets,
    /// match on the rule set or ask one of the questions above, so that a new one cannot be played
    /// as another by default.
    pub fn reactive(&self) -> Option<&ReactiveRules> {
        match self {
            Self::Wego => None,
            Self::Reactive(rules) => Some(rules),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Dice {
    /// One six-sided die.
    #[default]
    Flat,
    /// A bell-shaped roll from 1 to 6.
    Average,
    /// Every combat and engineering die shows this face.
    Fixed(u8),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SideInfo {
    pub key: String,
    pub name: String,
    pub briefing: String,
    pub sources: Vec<Hex>,
    pub head_start: u16,
    /// The face of its counters and its mark on the map, in sRGB, where the scenario chooses them.
    pub colour: Option<[u8; 3]>,
    pub accent: Option<[u8; 3]>,
    pub script: Vec<Scripted>,
    #[serde(default)]
    pub exits: Vec<Exit>,
    /// The hexes of each deployment zone. A unit's profile says which is its own.
    #[serde(default)]
    pub zones: Vec<Vec<Hex>>,
    /// It began with drop zones, so it needs supply even if it has no source.
    #[serde(default)]
    pub is_supplied_by_air: bool,
    /// Some of its units have a formation, so its army can break.
    #[serde(default)]
    pub has_formations: bool,
}

impl SideInfo {
    pub fn exit_at(&self, hex: Hex) -> Option<&Exit> {
        self.exits.iter().find(|exit| exit.at.contains(&hex))
    }
}

/// Hexes from which a side's units may leave the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Exit {
    pub at: Vec<Hex>,
    /// For each point of size that leaves or, under the Reactive rules, of printed strength.
    pub points: u16,
}

/// Who made a scenario, and from what. Each is empty if the file does not say.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Credits {
    pub author: String,
    pub version: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Setup {
    pub name: String,
    pub briefing: String,
    pub history: String,
    pub rules: RuleSet,
    pub edition: Edition,
    pub calendar: Calendar,
    pub fog: bool,
    pub dice: Dice,
    pub stacking: Points,
    pub supply_range: u16,
    pub map: Map,
    /// The WEGO numbers. Those of the Reactive rules are in `rules`.
    #[serde(deserialize_with = "Tables::over_standard")]
    pub tables: Tables,
    pub sides: PerSide<SideInfo>,
    pub objectives: Vec<Objective>,
    pub margins: Margins,
    pub prompts: Vec<Prompt>,
    #[serde(default)]
    pub terms: Vec<Term>,
    #[serde(default)]
    pub credits: Credits,
}

impl Setup {
    /// The computer plays a side that has a script, and the enemy in a Reactive lesson, unless the
    /// players choose otherwise.
    pub fn usual_controller(&self, side: Side) -> Controller {
        let is_taught_against =
            side == Side::Second && !self.prompts.is_empty() && self.rules.alternates();
        if self.sides[side].script.is_empty() && !is_taught_against {
            Controller::Person
        } else {
            Controller::Computer(Level::Easy)
        }
    }

    /// A side's name, with an article if it takes one: "the Allies".
    pub fn name_in_a_sentence(&self, side: Side) -> String {
        crate::english::in_a_sentence(&self.sides[side].name)
    }

    pub fn side_names(&self) -> PerSide<&str> {
        PerSide::from_fn(|side| self.sides[side].name.as_str())
    }

    pub fn side_by_key(&self, key: &str) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self.sides[side].key == key)
    }
}
