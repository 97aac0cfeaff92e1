//! Rivers flowing along hexsides, and roads curving between hex centres.

use std::collections::{BTreeMap, BTreeSet};

use tiny_skia::Path;

use crate::{
    art::{
        canvas::{Canvas, Figure},
        geometry::{Point, centre, corner_key, dashes, hex_at, rounded, side_ends},
        palette::rgb,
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

/// Joins links into lines that run from junction to junction.
fn chains<Node: Copy + Ord>(links: impl Iterator<Item = (Node, Node)>) -> Vec<Vec<Node>> {
    let mut open: BTreeMap<Node, BTreeSet<Node>> = BTreeMap::new();
    for (one, other) in links {
        open.entry(one).or_default().insert(other);
        open.entry(other).or_default().insert(one);
    }
    let junctions: BTreeSet<Node> = open
        .iter()
        .filter(|(_, links)| links.len() != 2)
        .map(|(&node, _)| node)
        .collect();
    // Rings have no junction, and are left for last.
    let starts: Vec<Node> = junctions.iter().chain(open.keys()).copied().collect();
    let mut follow = |from: Node| {
        let to = open.get_mut(&from)?.pop_first()?;
        open.get_mut(&to)?.remove(&from);
        Some(to)
    };
    let mut lines = Vec::new();
    for start in starts {
        while let Some(second) = follow(start) {
            let rest = std::iter::successors(Some(second), |node| {
                if junctions.contains(node) {
                    None
                } else {
                    follow(*node)
                }
            });
            lines.push(std::iter::once(start).chain(rest).collect());
        }
    }
    lines
}

fn waters(map: &Map, way: Way) -> Option<Path> {
    let sides = map.terrain.hexes().flat_map(|hex| {
        map.sides(way, hex)
            .iter()
            .map(move |dir| side_ends(hex, dir))
    });
    let sides: Vec<[Point; 2]> = sides.collect();
    let places: BTreeMap<_, _> = sides
        .iter()
        .flatten()
        .map(|&corner| (corner_key(corner), corner))
        .collect();
    let mut figure = Figure::default();
    for chain in chains(
        sides
            .iter()
            .map(|&[from, to]| (corner_key(from), corner_key(to))),
    ) {
        let mut points: Vec<Point> = chain.iter().map(|corner| places[corner]).collect();
        for _ in 0..2 {
            points.extend(outflow(map, &points));
            points.reverse();
        }
        figure.line(&rounded(points, false, 3));
    }
    figure.finish()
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
    let mut figure = Figure::default();
    for (hex, dir) in map
        .terrain
        .hexes()
        .flat_map(|hex| map.sides(Way::Ford, hex).iter().map(move |dir| (hex, dir)))
    {
        for share in [0.41, 0.5] {
            let stone = centre(hex).lerp(centre(hex.step(dir)), share);
            let [one, other] = side_ends(hex, dir);
            figure.line(&[stone + (one - other) * 0.09, stone - (one - other) * 0.09]);
        }
    }
    figure.finish()
}

fn roads(map: &Map, way: Way) -> Option<Path> {
    let links = map.terrain.hexes().flat_map(|hex| {
        map.sides(way, hex)
            .iter()
            .map(move |dir| (hex, hex.step(dir)))
    });
    let mut figure = Figure::default();
    for chain in chains(links) {
        let mut points: Vec<Point> = chain.iter().map(|&hex| road_node(map, hex)).collect();
        for end in [chain[chain.len() - 1], chain[0]] {
            points.extend(way_off_the_map(map, end));
            points.reverse();
        }
        let curve = rounded(points, false, 3);
        let lines = if way == Way::Trail {
            dashes(&curve, (6.0, 5.5))
        } else {
            vec![curve]
        };
        for line in lines {
            figure.line(&line);
        }
    }
    figure.finish()
}

/// A road that ends on the map's edge leads on beyond it.
fn way_off_the_map(map: &Map, end: Hex) -> Option<Point> {
    let exits: Vec<_> = map.sides(Way::Road, end).iter().collect();
    let [came_by] = exits[..] else { return None };
    let beyond = [3, 2, 4]
        .map(|turn| end.step(came_by.turned(turn)))
        .into_iter()
        .find(|&hex| !map.contains(hex))?;
    Some(centre(end).lerp(centre(beyond), 1.6))
}
