//! The ground that never changes: terrain, roads, rivers and names.

use enum_map::Enum;
use serde::{Deserialize, Serialize};

use super::{Dir, Dirs, Grid, Hex, HexWays, OwnTerrain, Way, ways::Ways};

/// Up to this distance, a hex is described as near a named place.
const NEAR_A_PLACE: u32 = 2;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Terrain {
    #[default]
    Clear,
    Beach,
    Bocage,
    Woods,
    Hills,
    Marsh,
    Town,
    City,
    Water,
    Forest,
    Rough,
    RoughForest,
}

impl Terrain {
    pub fn name(self) -> &'static str {
        match self {
            Self::Clear => "Clear",
            Self::Beach => "Beach",
            Self::Bocage => "Bocage",
            Self::Woods => "Woods",
            Self::Hills => "Hills",
            Self::Marsh => "Marsh",
            Self::Town => "Town",
            Self::City => "City",
            Self::Water => "Water",
            Self::Forest => "Forest",
            Self::Rough => "Rough",
            Self::RoughForest => "Rough forest",
        }
    }

    pub fn is_built_up(self) -> bool {
        matches!(self, Self::Town | Self::City)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub at: Hex,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Map {
    pub terrain: Grid<Terrain>,
    #[cfg_attr(test, schemars(with = "super::ways::Layers"))]
    ways: Ways,
    pub places: Vec<Place>,
    /// From 0 to 9. The grid is empty if the map is flat.
    #[serde(default)]
    pub heights: Grid<u8>,
    #[serde(default)]
    pub own_terrains: Vec<OwnTerrain>,
    /// The index into `own_terrains` of each hex that has one. It is empty if there are none.
    #[serde(default)]
    pub own_terrain: Grid<Option<u8>>,
    #[serde(default)]
    pub river_names: Vec<RiverName>,
}

/// A name that is written along the river or stream on a hexside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RiverName {
    pub at: Hex,
    pub side: Dir,
    pub name: String,
}

impl Map {
    pub fn new(terrain: Grid<Terrain>) -> Self {
        Self {
            ways: Ways::unmarked(&terrain),
            terrain,
            places: Vec::new(),
            heights: Grid::default(),
            own_terrains: Vec::new(),
            own_terrain: Grid::default(),
            river_names: Vec::new(),
        }
    }

    /// Whether its layers are all of one size, as they may not be in a file.
    pub fn is_whole(&self) -> bool {
        let width = self.terrain.width();
        let height = self.terrain.height();
        self.terrain.is_shaped(width, height)
            && self.ways.is_shaped(width, height)
            && (self.heights.is_shaped(0, 0) || self.heights.is_shaped(width, height))
            && (self.own_terrain.is_shaped(0, 0) || self.own_terrain.is_shaped(width, height))
    }

    pub fn has_heights(&self) -> bool {
        self.heights.width() > 0
    }

    #[inline]
    pub fn height(&self, hex: Hex) -> u8 {
        self.heights.get(hex).copied().unwrap_or(0)
    }

    #[inline]
    pub fn own_terrain_at(&self, hex: Hex) -> Option<&OwnTerrain> {
        let index = (*self.own_terrain.get(hex)?)?;
        self.own_terrains.get(usize::from(index))
    }

    /// The author's name for a hex's terrain, or else the standard one.
    pub fn terrain_name(&self, hex: Hex) -> &str {
        match self.own_terrain_at(hex) {
            Some(own) => &own.name,
            None => self.terrain.get(hex).map_or("", |terrain| terrain.name()),
        }
    }

    pub fn contains(&self, hex: Hex) -> bool {
        self.terrain.contains(hex)
    }

    pub fn neighbours(&self, hex: Hex) -> impl Iterator<Item = (Dir, Hex)> {
        self.terrain.neighbours(hex)
    }

    /// The sides of `hex` that a road, trail or railway leaves by, or that any other way lies on.
    #[inline]
    pub fn sides(&self, way: Way, hex: Hex) -> Dirs {
        self.ways.at(hex).sides(way)
    }

    #[inline]
    pub fn ways_at(&self, hex: Hex) -> HexWays {
        self.ways.at(hex)
    }

    pub fn has_anywhere(&self, way: Way) -> bool {
        self.ways.is_anywhere(way)
    }

    #[inline]
    pub fn has(&self, way: Way, hex: Hex, dir: Dir) -> bool {
        self.sides(way, hex).has(dir)
    }

    /// Marks a hexside in the hexes on both sides of it.
    pub fn add(&mut self, way: Way, hex: Hex, dir: Dir) {
        for (hex, dir) in [(hex, dir), (hex.step(dir), dir.opposite())] {
            self.ways.add(way, hex, Dirs::default().with(dir));
        }
    }

    /// Whether landing craft can lie here: on water that touches land.
    pub fn is_inshore(&self, hex: Hex) -> bool {
        self.is_water(hex) && self.neighbours(hex).any(|(_, next)| !self.is_water(next))
    }

    pub fn is_water(&self, hex: Hex) -> bool {
        self.terrain.get(hex) == Some(&Terrain::Water)
    }

    pub fn place_at(&self, hex: Hex) -> Option<&str> {
        self.places
            .iter()
            .find(|place| place.at == hex)
            .map(|place| place.name.as_str())
    }

    /// The hex as a noun: "Isigny", or "(3, 4) near Isigny".
    pub fn name_of(&self, hex: Hex) -> String {
        let on_land = self
            .places
            .iter()
            .filter(|place| self.terrain[place.at] != Terrain::Water);
        match on_land.min_by_key(|place| place.at.distance(hex)) {
            Some(place) if place.at == hex => place.name.clone(),
            Some(place) if place.at.distance(hex) <= NEAR_A_PLACE => {
                format!("{hex} near {}", place.name)
            }
            _ => hex.to_string(),
        }
    }
}
