//! A scenario file as it is written. `docs/scenarios.md` describes every field.

use serde::Deserialize;

use crate::model::{
    Class, Dice, Dir, Hex, Kind, Margins, Place, Stance,
    reactive::{Limit, Losses},
};

/// Each rule set has its own `Overrides` of its tables.
#[derive(Deserialize)]
#[serde(rename = "Scenario", deny_unknown_fields, bound = "Overrides: Deserialize<'de> + Default")]
pub struct ScenarioFile<Overrides> {
    #[serde(rename = "format")]
    pub _format: u32,
    pub name: String,
    #[serde(default)]
    pub briefing: String,
    #[serde(rename = "rules")]
    pub _rules: Rules,
    pub turns: u16,
    pub start: Option<String>,
    pub turn_hours: Option<u16>,
    pub fog: Option<bool>,
    #[serde(default)]
    pub dice: Dice,
    pub stacking: Option<u16>,
    pub supply_range: Option<u16>,
    #[serde(default)]
    pub nights: Vec<u16>,
    #[serde(default)]
    pub storms: Vec<u16>,
    pub map: MapFile,
    pub sides: Vec<SideFile>,
    #[serde(default)]
    pub objectives: Vec<ObjectiveFile>,
    #[serde(default)]
    pub victory: Margins,
    #[serde(default)]
    pub tables: Overrides,
    pub initiative: Option<String>,
    pub losses: Option<Losses>,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Rules {
    Wego,
    Reactive,
}

pub type Hexsides = Vec<(Hex, Vec<Dir>)>;

#[derive(Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
pub struct MapFile {
    pub rows: Vec<String>,
    #[serde(default)]
    pub roads: Vec<Vec<Hex>>,
    #[serde(default)]
    pub trails: Vec<Vec<Hex>>,
    #[serde(default)]
    pub fords: Hexsides,
    #[serde(default)]
    pub rivers: Hexsides,
    #[serde(default)]
    pub streams: Hexsides,
    #[serde(default)]
    pub bridges: Hexsides,
    #[serde(default)]
    pub blown_bridges: Hexsides,
    #[serde(default)]
    pub rubble: Vec<Hex>,
    #[serde(default)]
    pub places: Vec<Place>,
}

#[derive(Deserialize)]
#[serde(rename = "Side", deny_unknown_fields)]
pub struct SideFile {
    pub id: String,
    pub name: Option<String>,
    #[serde(default)]
    pub briefing: String,
    pub units: Vec<UnitFile>,
    #[serde(default)]
    pub assets: Vec<AssetFile>,
    #[serde(default)]
    pub sources: Vec<Hex>,
    #[serde(default)]
    pub mines: Vec<Hex>,
    #[serde(default)]
    pub forts: Vec<Hex>,
    #[serde(default)]
    pub depots: Vec<Hex>,
    pub fuel: Option<u16>,
    pub ammunition: Option<u16>,
    #[serde(default)]
    pub head_start: u16,
    pub limit: Option<Limit>,
}

#[derive(Deserialize)]
#[serde(rename = "Unit", deny_unknown_fields)]
pub struct UnitFile {
    pub id: String,
    pub name: Option<String>,
    pub kind: Kind,
    pub at: Hex,
    pub hq: Option<String>,
    pub attack: Option<u16>,
    #[serde(alias = "defense")]
    pub defence: Option<u16>,
    pub movement: Option<u16>,
    pub class: Option<Class>,
    pub range: Option<u16>,
    pub size: Option<u16>,
    pub quality: Option<u16>,
    pub strength: Option<u16>,
    pub readiness: Option<u16>,
    pub efficiency: Option<u16>,
    pub parts: Option<u16>,
    pub arrives: Option<u16>,
    #[serde(default)]
    pub dug_in: bool,
    #[serde(default)]
    pub stance: Stance,
    pub combat: Option<u16>,
    #[serde(default)]
    pub limbered: bool,
}

#[derive(Deserialize)]
#[serde(rename = "Asset", deny_unknown_fields)]
pub struct AssetFile {
    pub id: String,
    pub name: Option<String>,
    pub kind: Kind,
    pub attack: Option<u16>,
    pub quality: Option<u16>,
    pub strength: Option<u16>,
}

#[derive(Deserialize)]
#[serde(rename = "Objective", deny_unknown_fields)]
pub struct ObjectiveFile {
    pub at: Hex,
    pub points: Option<u16>,
    pub held_by: Option<String>,
}
