//! Rivers flowing along hexsides, and roads curving between hex centres.

use std::collections::{BTreeMap, BTreeSet};

use tiny_skia::Path;

use crate::{
    art::{
        canvas::Canvas,
        geometry::{CornerKey, Point, centre, dashes, hex_at, rounded_line, side_ends},
        palette::rgb,
        path::PathBuilder,
    },
    model::{Hex, Map, Terrain, Way},
};

pub struct Ways {
    rivers: Option<Path>,
    streams: Option<Path>,
    roads: Option<Path>,
    trails: Option<Path>,
    fords: Option<Path>,
}

impl Ways {
    pub fn new(map: &Map) -> Self {
        Self {
            rivers: waters(map, Way::River),
            streams: waters(map, Way::Stream),
            roads: roads(map, Way::Road),
            trails: roads(map, Way::Trail),
            fords: fords(map),
        }
    }

    pub fn paint_waters(&self, canvas: &mut Canvas) {
        canvas.stroke(&self.rivers, 19.0, rgb(0xb9d2a8).faded(0.4));
        canvas.stroke(&self.streams, 3.8, rgb(0x5f97ba));
        canvas.stroke(&self.rivers, 10.0, rgb(0x4f84a3));
        canvas.stroke(&self.streams, 2.0, rgb(0xa9cfe2));
        canvas.stroke(&self.rivers, 7.6, rgb(0xa9cfe2));
        canvas.stroke(&self.rivers, 2.6, rgb(0xbcdbe8));
    }

    pub fn paint_roads(&self, canvas: &mut Canvas) {
        canvas.stroke(&self.fords, 5.2, rgb(0x6b5a44));
        canvas.stroke(&self.fords, 3.6, rgb(0xefe2bc));
        canvas.stroke(&self.trails, 2.0, rgb(0x8a6238));
        canvas.stroke(&self.roads, 5.4, rgb(0x7d5633));
        canvas.stroke(&self.roads, 3.4, rgb(0xecaf6c));
    }
}

/// Links between nodes, each of which can be walked once.
struct Network<Node> {
    unwalked: BTreeMap<Node, BTreeSet<Node>>,
}

impl<Node: Copy + Ord> Network<Node> {
    fn new() -> Self {
        Self {
            unwalked: BTreeMap::new(),
        }
    }

    fn link(&mut self, one: Node, other: Node) {
        self.unwalked.entry(one).or_default().insert(other);
        self.unwalked.entry(other).or_default().insert(one);
    }

    /// Uses up a link from a node, and gives its other end.
    fn walk_from(&mut self, from: Node) -> Option<Node> {
        let to = self.unwalked.get_mut(&from)?.pop_first()?;
        self.unwalked.get_mut(&to)?.remove(&from);
        Some(to)
    }

    /// Joins the links into lines that run from junction to junction. A dead end counts as one.
    fn into_chains(mut self) -> Vec<Vec<Node>> {
        let junctions: BTreeSet<Node> = self
            .unwalked
            .iter()
            .filter(|(_, links)| links.len() != 2)
            .map(|(&node, _)| node)
            .collect();
        // Rings have no junction, and are left for last.
        let starts: Vec<Node> = junctions
            .iter()
            .chain(self.unwalked.keys())
            .copied()
            .collect();
        let mut chains = Vec::new();
        for start in starts {
            while let Some(mut node) = self.walk_from(start) {
                let mut chain = vec![start, node];
                while !junctions.contains(&node)
                    && let Some(next) = self.walk_from(node)
                {
                    chain.push(next);
                    node = next;
                }
                chains.push(chain);
            }
        }
        chains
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
    let is_riverside =
        !map.sides(Way::River, hex).is_empty() || !map.sides(Way::Stream, hex).is_empty();
    match exits[..] {
        [one, other] if !is_riverside && !map.terrain[hex].is_built_up() => {
            centre(hex).lerp(one.midpoint(other), 0.35)
        }
        _ => centre(hex),
    }
}

/// Stepping stones across each ford.
fn fords(map: &Map) -> Option<Path> {
    let mut path = PathBuilder::default();
    for hex in map.terrain.hexes() {
        for dir in map.sides(Way::Ford, hex).iter() {
            let [one, other] = side_ends(hex, dir);
            let half_stone = (one - other) * 0.09;
            // The hex on the far bank adds the other half of the crossing.
            for share in [0.41, 0.5] {
                let stone = centre(hex).lerp(centre(hex.step(dir)), share);
                path.line(&[stone + half_stone, stone - half_stone]);
            }
        }
    }
    path.finish()
}

fn roads(map: &Map, way: Way) -> Option<Path> {
    let mut network = Network::new();
    for hex in map.terrain.hexes() {
        for dir in map.sides(way, hex).iter() {
            network.link(hex, hex.step(dir));
        }
    }
    let mut path = PathBuilder::default();
    for chain in network.into_chains() {
        let mut points: Vec<Point> = chain.iter().map(|&hex| road_node(map, hex)).collect();
        for end in [chain[chain.len() - 1], chain[0]] {
            if let Some(beyond) = way_off_the_map(map, end) {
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

/// A road that ends on the map's edge leads on beyond it.
fn way_off_the_map(map: &Map, end: Hex) -> Option<Point> {
    let exits: Vec<_> = map.sides(Way::Road, end).iter().collect();
    let [came_by] = exits[..] else { return None };
    // Straight on if that leaves the map, or else to either side.
    let beyond = [3, 2, 4]
        .map(|turn| end.step(came_by.turned(turn)))
        .into_iter()
        .find(|&hex| !map.contains(hex))?;
    Some(centre(end).lerp(centre(beyond), 1.6))
}
