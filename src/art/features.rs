//! Bridges, works, supply sources and objectives: what stands on the map under the counters.

use std::ops::Range;

use super::{
    Mark, Marks,
    geometry::{Area, PITCH, Point, centre, circle, inset_corners},
    mark::star,
    palette::{self, ATTACK, Colour, GOLD, INK, PAPER, WHITE, rgb},
};
use crate::model::{Edge, Feature, Features, Hex, Setup, Side};

impl Marks {
    pub(super) fn feature(&mut self, setup: &Setup, feature: Feature) {
        match feature {
            Feature::Bridge(edge) => self.bridge_deck(edge, -11.0..11.0, rgb(0xe9d9b4)),
            Feature::BlownBridge(edge) => self.blown_bridge(edge),
            Feature::Pontoon(edge) => {
                for boat in [-11.0..-4.5, -3.0..3.0, 4.5..11.0] {
                    self.bridge_deck(edge, boat, rgb(0x7fc2b4));
                }
            }
            Feature::Rubble(hex) => self.rubble(hex),
            Feature::Mines(hex, side) => self.minefield(hex, palette::livery(setup, side).badge),
            Feature::Fort(hex, side) => self.fort(hex, palette::livery(setup, side).badge),
            Feature::Depot(hex, side) => self.depot(hex, palette::livery(setup, side).badge),
        }
    }

    /// A piece of bridge with its rails. `span` is measured along the crossing, from the hexside.
    fn bridge_deck(&mut self, edge: Edge, span: Range<f32>, colour: Colour) {
        let [near, far] = edge.hexes().map(centre);
        let along = (far - near) / PITCH;
        let across = along.perp() * 4.6;
        let start = middle_of(edge) + along * span.start;
        let end = middle_of(edge) + along * span.end;
        let deck = vec![start - across, end - across, end + across, start + across];
        self.polygon(deck, colour, 0.6, INK);
        self.line(vec![start - across, end - across], 2.0, INK);
        self.line(vec![start + across, end + across], 2.0, INK);
    }

    fn blown_bridge(&mut self, edge: Edge) {
        for stump in [-12.0..-6.0, 6.0..12.0] {
            self.bridge_deck(edge, stump, rgb(0x9b8f7c));
        }
        let middle = middle_of(edge);
        for slant in [Point::new(4.5, 4.5), Point::new(4.5, -4.5)] {
            self.line(vec![middle - slant, middle + slant], 2.4, ATTACK);
        }
    }

    fn rubble(&mut self, hex: Hex) {
        let at = centre(hex);
        self.push(Mark::Glow {
            at,
            radius: 36.0,
            colour: rgb(0x3a332e).faded(0.6),
        });
        let distances = [28.0, 12.0, 21.0];
        for (index, on_circle) in circle(at, 1.0).into_iter().step_by(5).enumerate() {
            let heap = at + (on_circle - at) * distances[index % distances.len()];
            self.polygon(star(heap, 3 + index % 2, 4.6, 2.6), rgb(0x9a938a), 0.8, INK);
        }
    }

    fn minefield(&mut self, hex: Hex, owner: Colour) {
        let wire = inset_corners(hex, 0.8);
        self.polygon(wire.clone(), owner.faded(0.08), 1.0, INK.faded(0.5));
        for mine in wire {
            self.polygon(star(mine, 6, 6.0, 3.4), INK, 0.6, PAPER);
            self.disc(mine, 2.6, owner);
        }
    }

    fn fort(&mut self, hex: Hex, owner: Colour) {
        let walls = star(centre(hex), 8, 39.0, 32.0);
        self.polygon(walls.clone(), rgb(0x77716a).faded(0.25), 4.6, rgb(0x45403a));
        self.outline(walls, 2.0, owner.mixed(WHITE, 0.35));
    }

    fn depot(&mut self, hex: Hex, owner: Colour) {
        let drum = centre(hex) + Point::new(-31.0, 8.0);
        self.polygon(circle(drum, 6.5), owner, 1.4, WHITE);
        let bar = vec![drum + Point::new(-6.0, 2.0), drum + Point::new(6.0, 2.0)];
        self.line(bar, 1.6, WHITE);
    }

    /// Where a side's supply enters the map.
    pub(super) fn supply_sources(&mut self, setup: &Setup, side: Side) {
        let colour = palette::livery(setup, side).badge;
        for &hex in &setup.sides[side].sources {
            self.polygon(
                inset_corners(hex, 0.92),
                colour.faded(0.14),
                2.0,
                colour.faded(0.7),
            );
        }
    }

    /// A star beside each objective, in the colour of its holder.
    pub(super) fn objectives(&mut self, setup: &Setup, holders: &[Option<Side>]) {
        for (objective, holder) in setup.objectives.iter().zip(holders) {
            let at = centre(objective.at) + Point::new(35.0, 0.0);
            let fill = holder.map_or(GOLD, |side| palette::livery(setup, side).badge);
            self.polygon(circle(at, 9.0), PAPER, 1.0, INK.faded(0.7));
            self.polygon(star(at, 5, 8.0, 3.5), fill, 0.7, fill.mixed(INK, 0.5));
        }
    }
}

fn middle_of(edge: Edge) -> Point {
    let [one, other] = edge.hexes();
    centre(one).midpoint(centre(other))
}

/// What the bridges and pontoons cover.
pub fn crossings(features: &Features) -> impl Iterator<Item = Area> {
    features.iter().filter_map(|&feature| match feature {
        Feature::Bridge(edge) | Feature::BlownBridge(edge) | Feature::Pontoon(edge) => {
            Some(Area::around(middle_of(edge), Point::splat(18.0)))
        }
        Feature::Rubble(_) | Feature::Mines(..) | Feature::Fort(..) | Feature::Depot(..) => None,
    })
}
