//! Terrain that a scenario's author has defined.

use serde::{Deserialize, Serialize};

use super::{Terrain, TerrainRow, reactive::GoingRow};

/// The map's grid of terrain holds `like` in its hexes, so it counts as that for all that its row
/// does not say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct OwnTerrain {
    pub letter: char,
    pub name: String,
    pub like: Terrain,
    /// In sRGB.
    pub colour: Option<[u8; 3]>,
    pub row: OwnRow,
}

/// Its numbers, under the scenario's rule set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum OwnRow {
    Wego(TerrainRow),
    Reactive(GoingRow),
}
