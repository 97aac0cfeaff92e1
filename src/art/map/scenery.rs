//! The small marks in each hex: crops, hedges, reeds, contours, trees and houses.

use std::f32::consts::{PI, TAU};

use rand::{RngExt, seq::IndexedRandom};

use super::{jitter, scatter, ways::road_node};
use crate::{
    art::{
        MapArt,
        canvas::{Canvas, Figure},
        geometry::{PITCH, Point, RADIUS, centre, hex_at, rounded},
        palette::{BLACK, WHITE, rgb},
    },
    model::{Dir, Hex, Terrain, Way},
};

fn rectangle(middle: Point, half: Point, heading: Point) -> [Point; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| middle + heading.rotate(half * Point::new(x, y)))
}

impl MapArt {
    /// Points about `spacing` apart on a lattice that covers the whole map, so that scenery runs on across hexsides.
    fn spots(&self, hex: Hex, spacing: Point, stray: f32) -> Vec<Point> {
        let (first, last) = (
            (centre(hex) - RADIUS) / spacing,
            (centre(hex) + RADIUS) / spacing,
        );
        let cells = (first.y as i32 - 1..=last.y as i32 + 1)
            .flat_map(|y| (first.x as i32 - 2..=last.x as i32 + 1).map(move |x| (x, y)));
        let points = cells.map(|(x, y)| {
            Point::new(x as f32 + (y & 1) as f32 / 2.0, y as f32) * spacing
                + jitter(&mut scatter(x, y, 2), stray)
        });
        points.filter(|&point| hex_at(point) == hex).collect()
    }

    /// Whether a point is at least `margin` inside its terrain, and that far from any road or water.
    fn has_elbow_room(&self, hex: Hex, point: Point, margin: f32) -> bool {
        let map = &self.setup.map;
        Dir::ALL.into_iter().all(|dir| {
            let (next, outward) = (hex.step(dir), (centre(hex.step(dir)) - centre(hex)) / PITCH);
            let to_side = PITCH / 2.0 - (point - centre(hex)).dot(outward);
            let is_wet = map.has(Way::River, hex, dir) || map.has(Way::Stream, hex, dir);
            let clearance = if is_wet {
                margin + 7.0
            } else if self.terrain(next) == self.terrain(hex) {
                -1.0
            } else {
                margin
            };
            to_side > clearance
                && !((map.has(Way::Road, hex, dir) || map.has(Way::Trail, hex, dir))
                    && self.distance_to_road(hex, dir, point) < margin + 3.5)
        })
    }

    fn distance_to_road(&self, hex: Hex, dir: Dir, point: Point) -> f32 {
        let (from, to) = (
            road_node(&self.setup.map, hex),
            road_node(&self.setup.map, hex.step(dir)),
        );
        point.distance(from.lerp(
            to,
            ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0),
        ))
    }

    /// Faint strips of farmland, so that open ground is not blank.
    pub(super) fn paint_crops(&self, canvas: &mut Canvas, hex: Hex) {
        let mut scatter = scatter(hex.column, hex.row, 3);
        if self.terrain(hex) != Terrain::Clear || scatter.random_ratio(2, 5) {
            return;
        }
        let (heading, middle) = (
            Point::from_angle(scatter.random_range(0.0..PI)),
            centre(hex) + jitter(&mut scatter, 12.0),
        );
        for strip in [-1.0, 0.0, 1.0] {
            let half = Point::new(scatter.random_range(11.0..22.0), 5.4);
            let field = rectangle(
                middle + heading.rotate(Point::new(scatter.random_range(-6.0..6.0), strip * 12.0)),
                half,
                heading,
            );
            let crop = [0xe6dfb2, 0xe3e4bb, 0xeadcb4, 0xe9e5c0]
                .choose(&mut scatter)
                .map_or(WHITE, |&crop| rgb(crop));
            canvas.fill(&Figure::default().polygon(&field).finish(), crop.faded(0.7));
        }
    }

    /// What roads and rivers are painted over.
    pub(super) fn paint_ground_cover(&self, canvas: &mut Canvas, hex: Hex) {
        match self.terrain(hex) {
            Terrain::Bocage => self.paint_hedged_fields(canvas, hex),
            Terrain::Marsh => self.paint_reeds(canvas, hex),
            Terrain::Hills | Terrain::Rough | Terrain::RoughForest => paint_contours(canvas, hex),
            Terrain::Beach => {
                let mut sand = Figure::default();
                for grain in self
                    .spots(hex, Point::splat(7.0), 3.0)
                    .into_iter()
                    .filter(|&spot| self.has_elbow_room(hex, spot, 3.0))
                {
                    sand.disc(grain, 0.6);
                }
                canvas.fill(&sand.finish(), rgb(0xc4a55e).faded(0.7));
            }
            _ => {}
        }
    }

    /// What stands clear of roads and rivers.
    pub(super) fn paint_standing_things(&self, canvas: &mut Canvas, hex: Hex) {
        match self.terrain(hex) {
            Terrain::Woods | Terrain::Forest => self.paint_trees(canvas, hex, 1.0),
            Terrain::RoughForest => self.paint_trees(canvas, hex, 1.45),
            Terrain::Town => self.paint_houses(canvas, hex, 27.0),
            Terrain::City => self.paint_houses(canvas, hex, RADIUS),
            _ => {}
        }
    }

    /// Fields are the cells of one warped lattice, so hedges join up from hex to hex.
    fn paint_hedged_fields(&self, canvas: &mut Canvas, hex: Hex) {
        const FIELD: f32 = 15.0;
        let post = |x: i32, y: i32| {
            let plain = Point::new(x as f32, y as f32) * FIELD;
            plain
                + Point::new((plain.y / 47.0).sin(), (plain.x / 59.0).cos()) * 11.0
                + jitter(&mut scatter(x, y, 4), 3.4)
        };
        let middle = (centre(hex) / FIELD).as_ivec2();
        let (mut hedges, mut trees) = (Figure::default(), Figure::default());
        for (x, y) in (-4..=4).flat_map(|y| (-4..=4).map(move |x| (middle.x + x, middle.y + y))) {
            let field = [
                post(x, y),
                post(x + 1, y),
                post(x + 1, y + 1),
                post(x, y + 1),
            ];
            let heart = field[0].midpoint(field[2]);
            if hex_at(heart) != hex
                || field.iter().any(|&corner| {
                    self.terrain(hex_at(corner.lerp(heart, 0.25))) != Terrain::Bocage
                })
            {
                continue;
            }
            let mut scatter = scatter(x, y, 5);
            let pasture = [0xcfdb9f, 0xdde3b2, 0xc6d698, 0xe2e0a8]
                .choose(&mut scatter)
                .map_or(WHITE, |&grass| rgb(grass));
            canvas.fill(&Figure::default().polygon(&field).finish(), pasture);
            hedges.polygon(&field);
            if scatter.random_ratio(1, 3) {
                trees.disc(field[0], 2.0);
            }
        }
        canvas.stroke(&hedges.finish(), 1.3, rgb(0x7f9e58));
        canvas.fill(&trees.finish(), rgb(0x6c914f));
    }

    fn paint_reeds(&self, canvas: &mut Canvas, hex: Hex) {
        let (mut water, mut reeds) = (Figure::default(), Figure::default());
        for tuft in self
            .spots(hex, Point::new(22.0, 12.5), 3.0)
            .into_iter()
            .filter(|&spot| self.has_elbow_room(hex, spot, 5.0))
        {
            water
                .line(&[tuft - Point::X * 6.0, tuft + Point::X * 6.0])
                .line(&[tuft + Point::new(-2.0, 2.2), tuft + Point::new(4.0, 2.2)]);
            for (lean, height) in [(-2.4, 3.4), (0.0, 5.2), (2.4, 3.4)] {
                reeds.line(&[
                    tuft + Point::X * lean * 0.6,
                    tuft + Point::new(lean * 1.3, -height),
                ]);
            }
        }
        canvas.stroke(&water.finish(), 0.9, rgb(0x6ea3b4));
        canvas.stroke(&reeds.finish(), 0.9, rgb(0x5b8c72));
    }

    fn paint_trees(&self, canvas: &mut Canvas, hex: Hex, spread: f32) {
        let mut scatter = scatter(hex.column, hex.row, 6);
        for tree in self
            .spots(hex, Point::new(10.5, 8.6) * spread, 2.6)
            .into_iter()
            .filter(|&spot| self.has_elbow_room(hex, spot, 4.5))
        {
            let (crown, leaves) = (
                scatter.random_range(3.8..5.6),
                rgb(0x5f8f55).mixed(rgb(0x83ab62), scatter.random()),
            );
            let mut figure = Figure::default();
            canvas.fill(
                &figure.disc(tree + Point::new(1.1, 1.5), crown).finish(),
                rgb(0x2f5230).faded(0.4),
            );
            canvas.fill(&figure.disc(tree, crown).finish(), leaves);
            canvas.fill(
                &figure.disc(tree - crown * 0.27, crown * 0.52).finish(),
                rgb(0xd6e8a0).faded(0.3),
            );
        }
    }

    fn paint_houses(&self, canvas: &mut Canvas, hex: Hex, extent: f32) {
        let mut scatter = scatter(hex.column, hex.row, 7);
        let roads = self.setup.map.sides(Way::Road, hex);
        for house in self.spots(hex, Point::new(8.8, 7.6), 1.0) {
            if house.distance(centre(hex)) > extent * scatter.random_range(0.85..1.1)
                || !self.has_elbow_room(hex, house, 2.0)
            {
                continue;
            }
            let street = roads.iter().min_by(|&one, &other| {
                self.distance_to_road(hex, one, house)
                    .total_cmp(&self.distance_to_road(hex, other, house))
            });
            let facing = street.map_or(0.4, |dir| (centre(hex.step(dir)) - centre(hex)).to_angle());
            let (heading, half) = (
                Point::from_angle(facing + scatter.random_range(-0.15..0.15)),
                Point::new(scatter.random_range(2.6..3.7), 2.3),
            );
            let roof = [0xa5573f, 0x8a4a3a, 0x6b5750, 0xb0684a]
                .choose(&mut scatter)
                .map_or(BLACK, |&tiles| rgb(tiles));
            let mut figure = Figure::default();
            canvas.fill(
                &figure
                    .polygon(&rectangle(house + 0.9, half, heading))
                    .finish(),
                BLACK.faded(0.25),
            );
            canvas.fill(
                &figure.polygon(&rectangle(house, half, heading)).finish(),
                roof,
            );
            let sunlit = rectangle(
                house - heading.perp() * half.y / 2.0,
                half * Point::new(1.0, 0.5),
                heading,
            );
            canvas.fill(&figure.polygon(&sunlit).finish(), WHITE.faded(0.18));
        }
    }
}

fn paint_contours(canvas: &mut Canvas, hex: Hex) {
    let mut scatter = scatter(hex.column, hex.row, 8);
    let shape: Vec<Point> = (0..8)
        .map(|spoke| Point::from_angle(spoke as f32 / 8.0 * TAU) * scatter.random_range(0.78..1.12))
        .collect();
    let summit = jitter(&mut scatter, 9.0);
    for (level, radius) in [33.0, 25.0, 17.0, 9.0].into_iter().enumerate() {
        let height = level as f32 / 3.0;
        let ring = |shift: f32| {
            let points = shape
                .iter()
                .map(|&spoke| centre(hex) + summit * height + spoke * radius + shift)
                .collect();
            Figure::default()
                .polygon(&rounded(points, true, 3))
                .finish()
        };
        canvas.fill(&ring(1.6), rgb(0x8a6a3a).faded(0.16));
        canvas.fill(&ring(0.0), rgb(0xe3cc98).mixed(rgb(0xd2b074), height));
        canvas.stroke(&ring(0.0), 0.8, rgb(0xa9844e).faded(0.8));
    }
}
