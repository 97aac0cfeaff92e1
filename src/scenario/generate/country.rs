//! The map of a random battle, built in layers: water, cover, places, and the roads between them.

use rand::RngExt;

use super::terrain::{self, Course};
use crate::{
    model::{Dir, Grid, Hex, Map, Side, Terrain, Way},
    rng::Rng,
    scenario::file::{Hexsides, MapFile, Rules},
};

/// A map with a shorter side than this has only the river.
const SMALLEST_SIDE_FOR_STREAM: i32 = 12;

pub struct Country {
    pub rules: Rules,
    pub map: Map,
    pub objective_towns: Vec<ObjectiveTown>,
    /// Lesser objectives, in the open country between the armies.
    pub landmarks: Vec<Hex>,
    pub roads: Vec<Vec<Hex>>,
    pub trails: Vec<Vec<Hex>>,
}

#[derive(Clone, Copy)]
pub struct ObjectiveTown {
    pub at: Hex,
    /// The side that starts with it, behind its own lines.
    pub home_of: Option<Side>,
}

/// Where a hex would be if the map were given a half turn. The two sides' ground is made fair by
/// making such pairs alike.
pub fn opposite(map: &Map, hex: Hex) -> Hex {
    Hex::new(
        map.terrain.width() - 1 - hex.column,
        map.terrain.height() - 1 - hex.row,
    )
}

impl Country {
    pub fn new(width: i32, height: i32, rules: Rules, rng: &mut Rng) -> Self {
        let mut map = Map::new(Grid::from_fn(width, height, |_| Terrain::Clear));
        let course = if rng.random() {
            Course::NorthToSouth
        } else {
            Course::WestToEast
        };
        terrain::add_watercourse(&mut map, Way::River, course, rng);
        let has_stream = match rules {
            Rules::Wego => width.min(height) >= SMALLEST_SIDE_FOR_STREAM,
            Rules::Reactive => false,
        };
        if has_stream {
            terrain::add_watercourse(&mut map, Way::Stream, course.crosswise(), rng);
        }
        terrain::add_cover(&mut map, rules, rng);

        let mut country = Self {
            rules,
            map,
            objective_towns: Vec::new(),
            landmarks: Vec::new(),
            roads: Vec::new(),
            trails: Vec::new(),
        };
        let towns = country.add_places(rng);
        country.add_roads(&towns);
        country
    }

    /// The name of an objective between the armies.
    pub fn first_town(&self) -> &str {
        self.map.places.first().map_or("", |town| &town.name)
    }

    /// Writes all but the terrain and its heights.
    /// A road crosses water by a bridge, and a trail by a ford.
    pub fn write_into(&self, file: &mut MapFile) {
        let map = &self.map;
        file.rivers = self.hexsides_where(|hex, dir| map.has(Way::River, hex, dir));
        file.streams = self.hexsides_where(|hex, dir| map.has(Way::Stream, hex, dir));
        file.bridges = self.hexsides_where(|hex, dir| {
            let has_water = map.has(Way::River, hex, dir) || map.has(Way::Stream, hex, dir);
            has_water && map.has(Way::Road, hex, dir)
        });
        file.fords = self.hexsides_where(|hex, dir| {
            map.has(Way::River, hex, dir) && map.has(Way::Trail, hex, dir)
        });
        file.roads = self.roads.clone();
        file.trails = self.trails.clone();
        file.places = map.places.clone();
    }

    fn hexsides_where(&self, is_wanted: impl Fn(Hex, Dir) -> bool) -> Hexsides {
        let mut hexsides = Hexsides::new();
        for hex in self.map.terrain.hexes() {
            // The other three sides are listed by its neighbours.
            let dirs: Vec<Dir> = [Dir::NE, Dir::SE, Dir::S]
                .into_iter()
                .filter(|&dir| is_wanted(hex, dir))
                .collect();
            if !dirs.is_empty() {
                hexsides.push((hex, dirs));
            }
        }
        hexsides
    }
}
