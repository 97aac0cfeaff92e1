//! What can be built on the ground or destroyed.

use serde::{Deserialize, Serialize};

use super::{Edge, Features, Hex, Map, Setup, Side, Tables, TerrainRow};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Feature {
    Bridge(Edge),
    BlownBridge(Edge),
    Pontoon(Edge),
    Rubble(Hex),
    Mines(Hex, Side),
    Fort(Hex, Side),
    Depot(Hex, Side),
    /// Where a side is supplied by air, until the enemy overruns it.
    DropZone(Hex, Side),
}

impl Feature {
    /// The two banks of a crossing, or the one hex of anything else, twice.
    #[inline]
    pub fn hexes(self) -> [Hex; 2] {
        match self {
            Self::Bridge(edge) | Self::BlownBridge(edge) | Self::Pontoon(edge) => edge.hexes(),
            Self::Rubble(hex)
            | Self::Mines(hex, _)
            | Self::Fort(hex, _)
            | Self::Depot(hex, _)
            | Self::DropZone(hex, _) => [hex, hex],
        }
    }

    pub fn owner(self) -> Option<Side> {
        match self {
            Self::Mines(_, side)
            | Self::Fort(_, side)
            | Self::Depot(_, side)
            | Self::DropZone(_, side) => Some(side),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bridge(_) => "bridge",
            Self::BlownBridge(_) => "blown bridge",
            Self::Pontoon(_) => "pontoon",
            Self::Rubble(_) => "rubble",
            Self::Mines(..) => "mines",
            Self::Fort(..) => "fort",
            Self::Depot(..) => "depot",
            Self::DropZone(..) => "drop zone",
        }
    }

    pub fn set(self, features: &mut Features, stands: bool) {
        if stands {
            features.insert(self);
        } else {
            features.remove(&self);
        }
    }
}

/// The map with a set of features on it: the true ones, or those that a side believes in.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub map: &'a Map,
    pub tables: &'a Tables,
    pub features: &'a Features,
}

impl<'a> Ground<'a> {
    #[inline]
    pub fn new(setup: &'a Setup, features: &'a Features) -> Self {
        Self {
            map: &setup.map,
            tables: &setup.tables,
            features,
        }
    }

    /// The WEGO numbers of a hex's terrain, if the hex is on the map.
    #[inline]
    pub fn terrain(&self, hex: Hex) -> Option<&'a TerrainRow> {
        self.tables.terrain_at(self.map, hex)
    }

    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }
}
