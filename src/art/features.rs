//! Bridges, works, objectives and names: what stands on the map under the counters.

use super::{
    Mark, Marks, NameStyle,
    geometry::{Area, PITCH, Point, centre, circle, corners},
    mark::star,
    palette::{self, GOLD, INK, PAPER, WHITE, rgb},
};
use crate::model::{Edge, Feature, Features, Hex, Setup, Side, Terrain};

impl Marks {
    pub fn features(&mut self, setup: &Setup, features: &Features) {
        for &feature in features {
            let at = centre(feature.hexes()[0]);
            let badge = feature
                .owner()
                .map_or(INK, |side| palette::livery(setup, side).badge);
            match feature {
                Feature::Bridge(edge) => self.span(edge, &[(-11.0, 11.0)], rgb(0xe9d9b4)),
                Feature::BlownBridge(edge) => {
                    self.span(edge, &[(-12.0, -6.0), (6.0, 12.0)], rgb(0x9b8f7c));
                    let middle = at.midpoint(centre(feature.hexes()[1]));
                    for slant in [Point::new(4.5, 4.5), Point::new(4.5, -4.5)] {
                        self.line(vec![middle - slant, middle + slant], 2.4, palette::ATTACK);
                    }
                }
                Feature::Pontoon(edge) => self.span(
                    edge,
                    &[(-11.0, -4.5), (-3.0, 3.0), (4.5, 11.0)],
                    rgb(0x7fc2b4),
                ),
                Feature::Rubble(_) => {
                    self.push(Mark::Glow {
                        at,
                        radius: 36.0,
                        colour: rgb(0x3a332e).faded(0.6),
                    });
                    for (index, heap) in circle(at, 1.0).into_iter().step_by(5).enumerate() {
                        let spot = at + (heap - at) * [28.0, 12.0, 21.0][index % 3];
                        self.polygon(star(spot, 3 + index % 2, 4.6, 2.6), rgb(0x9a938a), 0.8, INK);
                    }
                }
                Feature::Mines(hex, _) => {
                    let wire = corners(hex)
                        .into_iter()
                        .map(|corner| at.lerp(corner, 0.8))
                        .collect();
                    self.polygon(wire, badge.faded(0.08), 1.0, INK.faded(0.5));
                    for mine in corners(hex).into_iter().map(|corner| at.lerp(corner, 0.8)) {
                        self.polygon(star(mine, 6, 6.0, 3.4), INK, 0.6, PAPER);
                        self.disc(mine, 2.6, badge);
                    }
                }
                Feature::Fort(..) => {
                    self.polygon(
                        star(at, 8, 39.0, 32.0),
                        rgb(0x77716a).faded(0.25),
                        4.6,
                        rgb(0x45403a),
                    );
                    self.outline(star(at, 8, 39.0, 32.0), 2.0, badge.mixed(WHITE, 0.35));
                }
                Feature::Depot(..) => {
                    let drum = at + Point::new(-31.0, 8.0);
                    self.polygon(circle(drum, 6.5), badge, 1.4, WHITE);
                    self.line(
                        vec![drum + Point::new(-6.0, 2.0), drum + Point::new(6.0, 2.0)],
                        1.6,
                        WHITE,
                    );
                }
            }
        }
    }

    /// Planks across a hexside, each from one distance to another along the crossing.
    fn span(&mut self, edge: Edge, planks: &[(f32, f32)], deck: palette::Colour) {
        let [near, far] = edge.hexes().map(centre);
        let (middle, along) = (near.midpoint(far), (far - near) / PITCH);
        for &(from, to) in planks {
            let corner =
                |distance: f32, side: f32| middle + along * distance + along.perp() * side * 4.6;
            self.polygon(
                vec![
                    corner(from, -1.0),
                    corner(to, -1.0),
                    corner(to, 1.0),
                    corner(from, 1.0),
                ],
                deck,
                0.6,
                INK,
            );
            for side in [-1.0, 1.0] {
                self.line(vec![corner(from, side), corner(to, side)], 2.0, INK);
            }
        }
    }

    /// Where a side's supply enters the map.
    pub fn source(&mut self, setup: &Setup, hex: Hex, side: Side) {
        let rim = corners(hex)
            .into_iter()
            .map(|corner| centre(hex).lerp(corner, 0.92))
            .collect();
        let badge = palette::livery(setup, side).badge;
        self.polygon(rim, badge.faded(0.14), 2.0, badge.faded(0.7));
    }

    /// A star beside each objective, in the colour of its holder.
    pub fn objectives(&mut self, setup: &Setup, holders: &[Option<Side>]) {
        for (objective, holder) in setup.objectives.iter().zip(holders) {
            let (at, fill) = (
                centre(objective.at) + Point::new(35.0, 0.0),
                holder.map_or(GOLD, |side| palette::livery(setup, side).badge),
            );
            self.polygon(circle(at, 9.0), PAPER, 1.0, INK.faded(0.7));
            self.polygon(star(at, 5, 8.0, 3.5), fill, 0.7, fill.mixed(INK, 0.5));
        }
    }

    /// Place names, the weightiest first, each on the side of its place where it is least in the way of
    /// `obstacles`.
    pub fn names(&mut self, setup: &Setup, obstacles: &[Area]) {
        let sheet = Area::of_map(&setup.map);
        let mut places: Vec<_> = setup.map.places.iter().collect();
        let worth = |at| {
            setup
                .objectives
                .iter()
                .find(|objective| objective.at == at)
                .map(|objective| objective.points)
        };
        places.sort_by_key(|place| {
            std::cmp::Reverse((worth(place.at), setup.map.terrain[place.at].is_built_up()))
        });
        for place in places {
            let style = match setup.map.terrain[place.at] {
                Terrain::Water => NameStyle::Sea,
                Terrain::City => NameStyle::City,
                _ => NameStyle::Town,
            };
            let width = if style == NameStyle::Sea { 0.55 } else { 0.47 }
                * place.name.chars().count() as f32;
            let size = Point::new(width, 0.8) * style.size();
            let aside = size.x / 2.0 + 30.0;
            let offsets = [
                (0.0, 35.0),
                (0.0, -35.0),
                (0.0, -41.0),
                (aside + 12.0, 0.0),
                (-aside, 0.0),
                (aside - 50.0, 35.0),
                (50.0 - aside, 35.0),
                (0.0, 69.0),
                (0.0, -69.0),
                (-aside, 69.0),
                (aside, 69.0),
                (-aside, -69.0),
                (aside, -69.0),
            ];
            let spots = (style == NameStyle::Sea)
                .then_some((0.0, 0.0))
                .into_iter()
                .chain(offsets)
                .map(|offset| centre(place.at) + Point::from(offset));
            let clutter = |spot: &Point| {
                let label = Area::around(*spot, size);
                let off_sheet = size.element_product() - label.overlap(sheet);
                ((obstacles
                    .iter()
                    .map(|&obstacle| label.overlap(obstacle))
                    .sum::<f32>()
                    + off_sheet)
                    / 12.0) as u32
            };
            self.0.extend(spots.min_by_key(clutter).map(|at| {
                let pivot = centre(place.at).clamp(at - size / 2.0, at + size / 2.0);
                Mark::Name {
                    at,
                    pivot,
                    text: place.name.clone(),
                    style,
                }
            }));
        }
    }
}
