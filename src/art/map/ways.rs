//! Rivers flowing along hexsides, and roads and railways curving between hex centres.

use std::collections::BTreeMap;

use tiny_skia::{Path, StrokeDash};

use super::{crossings::Crossings, network::Network};
use crate::{
    art::{
        canvas::Canvas,
        geometry::{CornerKey, Point, centre, dashes, hex_at, rounded_line, side_ends},
        palette::rgb,
        path::PathBuilder,
    },
    model::{Dir, Hex, Map, Terrain, Way},
};

pub struct Ways {
    rivers: Option<Path>,
    wide_rivers: Option<Path>,
    streams: Option<Path>,
    roads: Option<Path>,
    trails: Option<Path>,
    railways: Option<Path>,
    /// The white dashes along the railways.
    railway_dashes: Option<Path>,
    crossings: Crossings,
}

impl Ways {
    pub fn new(map: &Map) -> Self {
        let railways = roads(map, Way::Railway);
        Self {
            rivers: waters(map, Way::River),
            wide_rivers: waters(map, Way::WideRiver),
            streams: waters(map, Way::Stream),
            roads: roads(map, Way::Road),
            trails: roads(map, Way::Trail),
            railway_dashes: railways.as_ref().and_then(railway_dashes),
            railways,
            crossings: Crossings::new(map),
        }
    }

    pub fn paint_waters(&self, canvas: &mut Canvas) {
        canvas.stroke(&self.rivers, 19.0, rgb(0xb9d2a8).faded(0.4));
        canvas.stroke(&self.wide_rivers, 31.0, rgb(0xb9d2a8).faded(0.4));
        canvas.stroke(&self.streams, 3.8, rgb(0x5f97ba));
        canvas.stroke(&self.rivers, 10.0, rgb(0x4f84a3));
        canvas.stroke(&self.wide_rivers, 22.0, rgb(0x4f84a3));
        canvas.stroke(&self.streams, 2.0, rgb(0xa9cfe2));
        canvas.stroke(&self.rivers, 7.6, rgb(0xa9cfe2));
        canvas.stroke(&self.rivers, 2.6, rgb(0xbcdbe8));
        canvas.stroke(&self.wide_rivers, 19.4, rgb(0xa9cfe2));
        // It gets deeper towards the middle, as the sea does.
        for width in [13.0, 7.0] {
            canvas.stroke(&self.wide_rivers, width, rgb(0x7fb0cf).faded(0.35));
        }
    }

    pub fn paint_roads(&self, canvas: &mut Canvas) {
        self.crossings.paint_fords(canvas);
        canvas.stroke(&self.trails, 2.0, rgb(0x8a6238));
        canvas.stroke(&self.roads, 5.4, rgb(0x7d5633));
        canvas.stroke(&self.roads, 3.4, rgb(0xecaf6c));
        canvas.stroke(&self.railways, 3.8, rgb(0x3d3935));
        canvas.stroke(&self.railway_dashes, 2.0, rgb(0xf6f2e4));
        self.crossings.paint_ferries(canvas);
    }
}

/// From the middle of the water on a hexside to its bank.
pub fn half_width(map: &Map, hex: Hex, dir: Dir) -> f32 {
    if map.has(Way::WideRiver, hex, dir) {
        11.0
    } else {
        5.0
    }
}

fn waters(map: &Map, way: Way) -> Option<Path> {
    let mut network = Network::new();
    let mut corners = BTreeMap::new();
    for hex in map.terrain.hexes() {
        for dir in map.sides(way, hex).iter() {
            let [from, to] = side_ends(hex, dir);
            corners.insert(CornerKey::of(from), from);
            corners.insert(CornerKey::of(to), to);
            network.link(CornerKey::of(from), CornerKey::of(to));
        }
    }
    let mut path = PathBuilder::default();
    for chain in network.into_chains() {
        let mut points: Vec<Point> = chain.iter().map(|key| corners[key]).collect();
        // Once for each end.
        for _ in 0..2 {
            if let Some(beyond) = outflow(map, &points) {
                points.push(beyond);
            }
            points.reverse();
        }
        path.line(&rounded_line(points, 3));
    }
    path.finish()
}

/// Where a watercourse that ends at the shore or the map's edge runs on to.
fn outflow(map: &Map, points: &[Point]) -> Option<Point> {
    let &[before, end] = points.last_chunk()?;
    let ahead = hex_at(end + (end - before) * 0.5);
    let is_open_water = map
        .terrain
        .get(ahead)
        .is_none_or(|&terrain| terrain == Terrain::Water);
    is_open_water.then(|| end + (end - before) * 1.5)
}

/// Where a road passes through a hex: off its centre where that straightens the road.
pub fn road_node(map: &Map, hex: Hex) -> Point {
    let exits: Vec<Point> = map
        .sides(Way::Road, hex)
        .iter()
        .map(|dir| centre(hex.step(dir)))
        .collect();
    match exits[..] {
        [one, other] if !is_riverside(map, hex) && !map.terrain[hex].is_built_up() => {
            centre(hex).lerp(one.midpoint(other), 0.35)
        }
        _ => centre(hex),
    }
}

/// Where a railway passes through a hex: beside any road, unless it has to meet a bridge.
pub fn railway_node(map: &Map, hex: Hex) -> Point {
    let exits: Vec<Dir> = map.sides(Way::Railway, hex).iter().collect();
    let [first, last] = match exits[..] {
        [only] => [hex, hex.step(only)].map(centre),
        [one, other] => [hex.step(one), hex.step(other)].map(centre),
        _ => return centre(hex),
    };
    if is_riverside(map, hex) {
        return centre(hex);
    }
    if exits.iter().any(|&dir| map.has(Way::Road, hex, dir)) {
        // Always to the same hand, whichever end comes first.
        let aside = (last - first).normalize_or_zero().perp();
        road_node(map, hex) + aside * aside.dot(Point::new(0.3, 1.0)).signum() * 10.0
    } else if exits.len() == 2 {
        centre(hex).lerp(first.midpoint(last), 0.45)
    } else {
        centre(hex)
    }
}

fn is_riverside(map: &Map, hex: Hex) -> bool {
    !map.sides(Way::River, hex).is_empty() || !map.sides(Way::Stream, hex).is_empty()
}

fn railway_dashes(railways: &Path) -> Option<Path> {
    railways.dash(&StrokeDash::new(vec![7.0, 11.0], 0.0)?, 1.0)
}

fn roads(map: &Map, way: Way) -> Option<Path> {
    let mut network = Network::new();
    for hex in map.terrain.hexes() {
        for dir in map.sides(way, hex).iter() {
            network.link(hex, hex.step(dir));
        }
    }
    let is_railway = way == Way::Railway;
    let node = if is_railway { railway_node } else { road_node };
    let leads_off = if is_railway { Way::Railway } else { Way::Road };
    let mut path = PathBuilder::default();
    for chain in network.into_chains() {
        let mut points: Vec<Point> = chain.iter().map(|&hex| node(map, hex)).collect();
        for end in [chain[chain.len() - 1], chain[0]] {
            if let Some(beyond) = way_off_the_map(map, leads_off, end) {
                points.push(beyond);
            }
            points.reverse();
        }
        let curve = rounded_line(points, 3);
        if way == Way::Trail {
            for dash in dashes(&curve, (6.0, 5.5)) {
                path.line(&dash);
            }
        } else {
            path.line(&curve);
        }
    }
    path.finish()
}

/// A road or railway that ends on the map's edge leads on beyond it.
fn way_off_the_map(map: &Map, way: Way, end: Hex) -> Option<Point> {
    let exits: Vec<_> = map.sides(way, end).iter().collect();
    let [came_by] = exits[..] else { return None };
    // Straight on if that leaves the map, or else to either side.
    let beyond = [3, 2, 4]
        .map(|turn| end.step(came_by.turned(turn)))
        .into_iter()
        .find(|&hex| !map.contains(hex))?;
    Some(centre(end).lerp(centre(beyond), 1.6))
}
