//! The roads and trails of a random battle.

use super::country::Country;
use crate::{
    model::{Dir, Flood, Hex, Map, Side, Terrain, Way},
    scenario::file::Rules,
};

// What a step costs when a road is routed. Following one that is there already is cheapest, so
// roads merge and do not run side by side.
const EXISTING_ROAD_COST: u32 = 3;
const OPEN_GROUND_COST: u32 = 6;
const HARD_GROUND_COST: u32 = 11;
const BRIDGE_COST: u32 = 10;

impl Country {
    pub fn add_roads(&mut self, towns: &[Hex]) {
        self.join_all_towns(towns);
        self.join_towns_eastward(towns);
        self.join_homes_to_edges();
    }

    /// Prim's algorithm: the town nearest to those that are joined is joined next.
    fn join_all_towns(&mut self, towns: &[Hex]) {
        let mut joined = towns[..1].to_vec();
        let mut unjoined = towns[1..].to_vec();
        while let Some((from, to)) = closest_pair(&unjoined, &joined) {
            self.lay(Way::Road, from, to);
            unjoined.retain(|&town| town != from);
            joined.push(from);
        }
    }

    /// Gives each town a way towards the enemy, so that there is more than one road across the map.
    fn join_towns_eastward(&mut self, towns: &[Hex]) {
        for &town in towns {
            let way = match self.rules {
                Rules::Reactive if town.row % 2 == 0 => Way::Trail,
                Rules::Reactive | Rules::Wego => Way::Road,
            };
            let eastward = towns.iter().filter(|other| other.column > town.column + 1);
            if let Some(&nearest) = eastward.min_by_key(|other| other.distance(town)) {
                self.lay(way, town, nearest);
            }
        }
    }

    fn join_homes_to_edges(&mut self) {
        for town in self.objective_towns.clone() {
            let edge = match town.home_of {
                Some(Side::First) => 0,
                Some(Side::Second) => self.map.terrain.width() - 1,
                None => continue,
            };
            self.lay(Way::Road, town.at, Hex::new(edge, town.at.row));
        }
    }

    /// Builds the stretches of the cheapest route that are not there yet.
    fn lay(&mut self, way: Way, from: Hex, to: Hex) {
        for stretch in missing_stretches(&self.map, from, to) {
            for &[hex, next] in stretch.array_windows() {
                if let Some(dir) = hex.dir_to(next) {
                    self.map.add(way, hex, dir);
                }
            }
            if way == Way::Road {
                self.roads.push(stretch);
            } else {
                self.trails.push(stretch);
            }
        }
    }
}

/// A hex from each list, as near to each other as any two are.
fn closest_pair(these: &[Hex], those: &[Hex]) -> Option<(Hex, Hex)> {
    these
        .iter()
        .flat_map(|&this| those.iter().map(move |&that| (this, that)))
        .min_by_key(|&(this, that)| this.distance(that))
}

fn missing_stretches(map: &Map, from: Hex, to: Hex) -> Vec<Vec<Hex>> {
    let step = |hex, dir| Some(step_cost(map, hex, dir));
    let flood = Flood::spread(&map.terrain, [from], u32::MAX, step, |hex| hex == to);
    let route = flood.path_to(to).unwrap_or_default();
    route
        .chunk_by(|&hex, &next| needs_building(map, hex, next))
        .filter(|stretch| stretch.len() > 1)
        .map(<[Hex]>::to_vec)
        .collect()
}

fn needs_building(map: &Map, hex: Hex, next: Hex) -> bool {
    hex.dir_to(next).is_some_and(|dir| !is_built(map, hex, dir))
}

fn is_built(map: &Map, hex: Hex, dir: Dir) -> bool {
    map.has(Way::Road, hex, dir) || map.has(Way::Trail, hex, dir)
}

fn step_cost(map: &Map, hex: Hex, dir: Dir) -> u32 {
    if is_built(map, hex, dir) {
        return EXISTING_ROAD_COST;
    }
    let ground = match map.terrain[hex.step(dir)] {
        Terrain::Clear | Terrain::Town | Terrain::Bocage => OPEN_GROUND_COST,
        _ => HARD_GROUND_COST,
    };
    if map.has(Way::River, hex, dir) {
        ground + BRIDGE_COST
    } else {
        ground
    }
}
