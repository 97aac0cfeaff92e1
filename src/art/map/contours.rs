//! Contour lines, traced by marching squares. One runs between each height and the next.

use std::collections::BTreeMap;

use super::{
    network::Network,
    surface::{Node, Samples},
};
use crate::art::geometry::Point;

/// Two neighbouring samples that a contour passes between, the same from either square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Gate {
    low: Node,
    high: Node,
}

pub fn contours(samples: &Samples) -> Vec<Vec<Point>> {
    let mut lines = Vec::new();
    for (height, network) in networks(samples) {
        for chain in network.into_chains() {
            let points = chain.iter().map(|&gate| crossing(samples, gate, height));
            lines.push(points.collect());
        }
    }
    lines
}

/// The pieces of the contour just below each height.
fn networks(samples: &Samples) -> BTreeMap<u8, Network<Gate>> {
    let mut heights = Vec::with_capacity(samples.columns * samples.rows);
    for y in 0..samples.rows {
        for x in 0..samples.columns {
            heights.push(samples.at(Node { x, y }).height.round() as u8);
        }
    }
    let height_at = |node: Node| heights[node.y * samples.columns + node.x];
    let mut networks = BTreeMap::new();
    for y in 1..samples.rows {
        for x in 1..samples.columns {
            let square = [
                Node { x: x - 1, y: y - 1 },
                Node { x, y: y - 1 },
                Node { x, y },
                Node { x: x - 1, y },
            ];
            let mut lowest = u8::MAX;
            let mut highest = 0;
            for corner in square {
                lowest = lowest.min(height_at(corner));
                highest = highest.max(height_at(corner));
            }
            for below in lowest..highest {
                let network = networks.entry(below + 1).or_insert_with(Network::new);
                link_across(square, |corner| height_at(corner) > below, network);
            }
        }
    }
    networks
}

fn link_across(square: [Node; 4], is_high: impl Fn(Node) -> bool, network: &mut Network<Gate>) {
    let mut entry = None;
    for (index, &from) in square.iter().enumerate() {
        let to = square[(index + 1) % square.len()];
        let gate = match (is_high(from), is_high(to)) {
            (false, true) => Gate {
                low: from,
                high: to,
            },
            (true, false) => Gate {
                low: to,
                high: from,
            },
            (true, true) | (false, false) => continue,
        };
        match entry.take() {
            Some(entry) => network.link(entry, gate),
            None => entry = Some(gate),
        }
    }
}

fn crossing(samples: &Samples, gate: Gate, height: u8) -> Point {
    let low = samples.at(gate.low).height;
    let high = samples.at(gate.high).height;
    let share = (f32::from(height) - 0.5 - low) / (high - low);
    samples
        .position(gate.low)
        .lerp(samples.position(gate.high), share)
}
