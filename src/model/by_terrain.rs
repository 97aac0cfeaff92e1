//! A table with a row for some kinds of terrain.

use std::{collections::BTreeMap, ops::Index};

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::{Overridable, Terrain};

/// Saved as a map, but held as an array, since every step of every search looks into it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(from = "BTreeMap<Terrain, Row>", into = "BTreeMap<Terrain, Row>")]
pub struct ByTerrain<Row: Clone>(EnumMap<Terrain, Option<(Terrain, Row)>>);

impl<Row: Clone> ByTerrain<Row> {
    #[inline]
    pub fn get(&self, terrain: &Terrain) -> Option<&Row> {
        self.0[*terrain].as_ref().map(|(_, row)| row)
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Terrain, Row)> {
        self.0.values().flatten()
    }
}

impl<Row: Clone> Index<&Terrain> for ByTerrain<Row> {
    type Output = Row;

    #[inline]
    fn index(&self, terrain: &Terrain) -> &Row {
        self.get(terrain)
            .expect("a map holds only the terrain of its rule set")
    }
}

impl<Row: Clone> From<BTreeMap<Terrain, Row>> for ByTerrain<Row> {
    fn from(rows: BTreeMap<Terrain, Row>) -> Self {
        let mut table = Self(EnumMap::default());
        for (terrain, row) in rows {
            table.0[terrain] = Some((terrain, row));
        }
        table
    }
}

impl<Row: Clone> From<ByTerrain<Row>> for BTreeMap<Terrain, Row> {
    fn from(table: ByTerrain<Row>) -> Self {
        table.0.into_values().flatten().collect()
    }
}

impl<Row: Clone + Overridable> Overridable for ByTerrain<Row> {
    type Override = BTreeMap<Terrain, Row::Override>;

    fn apply(&mut self, changes: Self::Override) {
        let mut rows = BTreeMap::from(self.clone());
        rows.apply(changes);
        *self = rows.into();
    }
}
