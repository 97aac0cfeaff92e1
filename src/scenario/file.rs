//! A scenario file as it is written. `docs/scenarios.md` describes every field.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::story_file::EXAMPLES;
use crate::{
    model::{
        Class, Dice, Dir, Echelon, Hex, Kind, Landing, Margins, Place, Prompt, RiverName, Scripted,
        Stance, Symbol, Terrain,
        reactive::{Limit, Losses},
    },
    ron_file::{Home, Reader, Source},
};

pub use super::story_file::{
    ConditionFile, EffectFile, EventFile, InHistoryFile, MilestoneFile, OutcomeFile,
};

/// The newest format that this version reads.
pub const FORMAT: u32 = 2;

/// Each rule set has its own `Overrides` of its tables.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Scenario", deny_unknown_fields)]
#[serde(bound(deserialize = "Overrides: Deserialize<'de> + Default"))]
pub struct ScenarioFile<Overrides> {
    pub format: u32,
    pub name: String,
    #[serde(default)]
    pub briefing: String,
    #[serde(default)]
    pub history: String,
    pub in_history: Option<InHistoryFile>,
    pub author: Option<String>,
    pub version: Option<String>,
    #[serde(default)]
    pub credits: String,
    pub rules: Rules,
    pub turns: u16,
    pub start: Option<String>,
    pub turn_hours: Option<u16>,
    #[serde(default)]
    pub turn_lengths: Vec<u16>,
    pub fog: Option<bool>,
    pub deploy_only_in_campaigns: Option<bool>,
    pub dice: Option<Dice>,
    pub stacking: Option<u16>,
    pub supply_range: Option<u16>,
    #[serde(default)]
    pub nights: Vec<u16>,
    /// The hours of dusk and dawn.
    pub night_hours: Option<(u16, u16)>,
    #[serde(default)]
    pub storms: Vec<u16>,
    #[serde(default)]
    pub weather: Vec<WeatherFile>,
    pub initiative: Option<String>,
    pub losses: Option<Losses>,
    #[serde(default)]
    pub types: BTreeMap<String, TypeFile>,
    #[serde(default)]
    pub terrains: BTreeMap<String, TerrainFile>,
    pub map: MapFile,
    pub sides: Vec<SideFile>,
    #[serde(default)]
    pub objectives: Vec<ObjectiveFile>,
    #[serde(default)]
    pub events: Vec<EventFile>,
    pub victory: Option<Margins>,
    #[serde(default)]
    pub tables: Overrides,
    #[serde(default)]
    pub prompts: Vec<Prompt>,
}

impl<Overrides> ScenarioFile<Overrides> {
    /// Whether it may have a story, and the rest that format 1 lacks.
    pub(super) fn is_second_format(&self) -> bool {
        self.format >= 2
    }
}

/// Which rule set a file names. The model's `RuleSet` is this with its tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Rules {
    #[default]
    Wego,
    Reactive,
}

/// Hexes, each with some of its sides.
pub type Hexsides = Vec<(Hex, Vec<Dir>)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
pub struct MapFile {
    pub rows: Vec<String>,
    #[serde(default)]
    pub heights: Vec<String>,
    #[serde(default)]
    pub roads: Vec<Vec<Hex>>,
    #[serde(default)]
    pub trails: Vec<Vec<Hex>>,
    #[serde(default)]
    pub railways: Vec<Vec<Hex>>,
    #[serde(default)]
    pub rivers: Hexsides,
    #[serde(default)]
    pub wide_rivers: Hexsides,
    #[serde(default)]
    pub streams: Hexsides,
    #[serde(default)]
    pub fords: Hexsides,
    #[serde(default)]
    pub ferries: Hexsides,
    #[serde(default)]
    pub bridges: Hexsides,
    #[serde(default)]
    pub blown_bridges: Hexsides,
    #[serde(default)]
    pub rubble: Vec<Hex>,
    #[serde(default)]
    pub places: Vec<Place>,
    #[serde(default)]
    pub river_names: Vec<RiverName>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Side", deny_unknown_fields)]
pub struct SideFile {
    pub id: String,
    pub name: Option<String>,
    pub colour: Option<String>,
    pub accent: Option<String>,
    #[serde(default)]
    pub briefing: String,
    pub head_start: Option<u16>,
    pub fuel: Option<u16>,
    pub ammunition: Option<u16>,
    pub replacements: Option<u16>,
    pub limit: Option<Limit>,
    #[serde(default)]
    pub sources: Vec<Hex>,
    #[serde(default)]
    pub mines: Vec<Hex>,
    #[serde(default)]
    pub forts: Vec<Hex>,
    #[serde(default)]
    pub depots: Vec<Hex>,
    #[serde(default)]
    pub drop_zones: Vec<Hex>,
    #[serde(default)]
    pub exits: Vec<ExitFile>,
    #[serde(default)]
    pub deploy: Vec<ZoneFile>,
    pub units: Vec<UnitFile>,
    #[serde(default)]
    pub assets: Vec<AssetFile>,
    #[serde(default)]
    pub script: Vec<Scripted>,
}

impl SideFile {
    /// The ids of its units, and then of its assets.
    pub(super) fn unit_ids(&self) -> impl Iterator<Item = &str> + Clone {
        let units = self.units.iter().map(|unit| unit.id.as_str());
        let assets = self.assets.iter().map(|asset| asset.id.as_str());
        units.chain(assets)
    }
}

/// Declares the fields that a unit may take from a named type.
macro_rules! unit_and_type {
    ($($field:ident: $value:ty),* $(,)?) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(rename = "Type", deny_unknown_fields)]
        pub struct TypeFile {
            pub kind: Option<Kind>,
            $(pub $field: Option<$value>),*
        }

        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(rename = "Unit", deny_unknown_fields)]
        pub struct UnitFile {
            pub id: String,
            pub name: Option<String>,
            #[serde(rename = "type")]
            pub type_name: Option<String>,
            pub kind: Option<Kind>,
            pub at: Hex,
            pub hq: Option<String>,
            pub formation: Option<String>,
            pub arrives: Option<u16>,
            pub on_call: Option<bool>,
            pub by: Option<Landing>,
            $(pub $field: Option<$value>),*
        }

        impl TypeFile {
            /// A unit with these values and no others.
            pub fn as_unit(&self) -> UnitFile {
                UnitFile { kind: self.kind, $($field: self.$field.clone(),)* ..UnitFile::default() }
            }

            pub fn of_unit(unit: UnitFile) -> Self {
                Self { kind: unit.kind, $($field: unit.$field),* }
            }
        }

        impl UnitFile {
            /// The unit with its type's values wherever it gives none of its own.
            pub fn filled_from(&self, types: &BTreeMap<String, TypeFile>) -> Self {
                let mut unit = self.clone();
                if let Some(name) = &self.type_name
                    && let Some(its_type) = types.get(name)
                {
                    unit.kind = unit.kind.or(its_type.kind);
                    $(unit.$field = unit.$field.take().or_else(|| Clone::clone(&its_type.$field));)*
                }
                unit
            }
        }
    };
}

unit_and_type! {
    combat: u16,
    attack: u16,
    defence: u16,
    movement: u16,
    class: Class,
    range: u16,
    size: u16,
    quality: u16,
    strength: u16,
    readiness: u16,
    efficiency: u16,
    parts: u16,
    dug_in: bool,
    stance: Stance,
    limbered: bool,
    fixed: bool,
    colour: String,
    accent: String,
    symbol: Symbol,
    echelon: Echelon,
}

impl UnitFile {
    /// A unit with no kind is refused. Reading it as infantry lets its other faults be found too.
    pub fn kind(&self) -> Kind {
        self.kind.unwrap_or(Kind::Infantry)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Asset", deny_unknown_fields)]
pub struct AssetFile {
    pub id: String,
    pub name: Option<String>,
    pub kind: Kind,
    pub attack: Option<u16>,
    pub quality: Option<u16>,
    pub strength: Option<u16>,
    pub at: Option<Hex>,
    pub range: Option<u16>,
    pub arrives: Option<u16>,
    pub on_call: Option<bool>,
}

impl AssetFile {
    pub fn new(id: String, kind: Kind) -> Self {
        Self {
            id,
            name: None,
            kind,
            attack: None,
            quality: None,
            strength: None,
            at: None,
            range: None,
            arrives: None,
            on_call: None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Objective", deny_unknown_fields)]
pub struct ObjectiveFile {
    pub at: Hex,
    pub points: Option<u16>,
    pub held_by: Option<String>,
    pub each_turn: Option<u16>,
    pub turns: Option<(u16, u16)>,
    pub side: Option<String>,
}

/// It takes what it does not say from `like`. `foot` to `cover` are for the WEGO rules, and
/// the last three for the Reactive.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Terrain", deny_unknown_fields)]
pub struct TerrainFile {
    pub name: String,
    pub like: Terrain,
    pub colour: Option<String>,
    pub foot: Option<u16>,
    pub wheeled: Option<u16>,
    pub tracked: Option<u16>,
    pub defence: Option<u16>,
    pub cover: Option<bool>,
    pub cost: Option<u16>,
    pub doubles: Option<bool>,
    pub blocks_sight: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Weather", deny_unknown_fields)]
pub struct WeatherFile {
    pub storm: u16,
    pub persists: Option<u16>,
    pub turns: Option<(u16, u16)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Exit", deny_unknown_fields)]
pub struct ExitFile {
    pub at: Vec<Hex>,
    pub points: Option<u16>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Zone", deny_unknown_fields)]
pub struct ZoneFile {
    pub units: Vec<String>,
    pub hexes: Vec<Hex>,
}

/// A reader that can tell an author how each part of a scenario is written, and where it belongs.
pub(super) fn reader_of(source: Source) -> Reader {
    Reader::new(source).with_examples(EXAMPLES).with_homes(vec![
        Home::of::<ScenarioFile<()>>("at the top level, beside `name` and `rules`"),
        Home::of::<MapFile>("inside `map`"),
        Home::of::<SideFile>("inside one of the `sides`"),
        Home::of::<UnitFile>("inside one of a side's `units`"),
        Home::of::<ObjectiveFile>("inside one of the `objectives`"),
        Home::of::<EventFile>("inside one of the `events`"),
        Home::of::<Margins>("inside `victory`"),
        Home::of::<InHistoryFile>("inside `in_history`"),
    ])
}
