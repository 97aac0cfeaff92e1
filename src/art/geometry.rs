//! Where hexes lie on the board, and the curves drawn through them. The y axis points down.

use std::{collections::BTreeMap, f32::consts::TAU};

use hexx::HexLayout;

use crate::model::{Bounds, Dir, Grid, Hex, Map};

pub type Point = hexx::Vec2;

/// From a hex's centre to a corner, in board units. A unit is one interface point at zoom 1.
pub const RADIUS: f32 = 40.0;
/// From one hex centre to the next.
pub const PITCH: f32 = RADIUS * 1.732_050_8;

/// The four directions along the axes, clockwise from the right.
pub const AXES: [Point; 4] = [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y];

fn layout() -> HexLayout {
    HexLayout::flat().with_hex_size(RADIUS)
}

pub fn centre(hex: Hex) -> Point {
    layout().hex_to_world_pos(hex.axial())
}

pub fn hex_at(point: Point) -> Hex {
    Hex::from_axial(layout().world_pos_to_hex(point))
}

/// The two ends of a hexside, clockwise.
pub fn side_ends(hex: Hex, dir: Dir) -> [Point; 2] {
    let first = dir as usize;
    [corner(hex, first), corner(hex, first + 1)]
}

/// Corners count clockwise from the left end of the northern hexside.
fn corner(hex: Hex, index: usize) -> Point {
    let angle = (index as f32 * 60.0 - 120.0).to_radians();
    centre(hex) + Point::from_angle(angle) * RADIUS
}

pub fn corners(hex: Hex) -> Vec<Point> {
    (0..6).map(|index| corner(hex, index)).collect()
}

/// A hex's corners, pulled in to a share of their distance from its centre.
pub fn inset_corners(hex: Hex, share: f32) -> Vec<Point> {
    let middle = centre(hex);
    (0..6)
        .map(|index| middle.lerp(corner(hex, index), share))
        .collect()
}

/// The hex of a grid that is nearest to one that may be off it.
pub fn clamp_to_grid<T>(hex: Hex, grid: &Grid<T>) -> Hex {
    Hex::new(
        hex.column.clamp(0, grid.width() - 1),
        hex.row.clamp(0, grid.height() - 1),
    )
}

pub fn circle(centre: Point, radius: f32) -> Vec<Point> {
    (0..48)
        .map(|step| centre + Point::from_angle(step as f32 / 48.0 * TAU) * radius)
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Point,
    pub max: Point,
}

impl Area {
    pub fn around(centre: Point, size: Point) -> Self {
        Self {
            min: centre - size / 2.0,
            max: centre + size / 2.0,
        }
    }

    /// The sheet that a map is printed on.
    pub fn of_map(map: &Map) -> Self {
        let columns = map.terrain.width() as f32;
        let rows = map.terrain.height() as f32;
        Self {
            min: Point::new(-RADIUS, -PITCH / 2.0),
            max: Point::new(RADIUS * (1.5 * columns - 0.5), PITCH * rows),
        }
    }

    /// What some hexes cover.
    pub fn of_bounds(bounds: Bounds) -> Self {
        let corner =
            |hex: Hex| Point::new(1.5 * RADIUS * hex.column as f32, PITCH * hex.row as f32);
        Self {
            min: corner(bounds.top_left) - Point::new(RADIUS, PITCH / 2.0),
            max: corner(bounds.bottom_right) + Point::new(RADIUS, PITCH),
        }
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn centre(self) -> Point {
        self.min.midpoint(self.max)
    }

    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub fn contains(self, point: Point) -> bool {
        point.clamp(self.min, self.max) == point
    }

    pub fn overlap(self, other: Self) -> f32 {
        (self.max.min(other.max) - self.min.max(other.min))
            .max(Point::ZERO)
            .element_product()
    }

    /// Every hex that touches the area, and a few more, on the map or off it.
    pub fn hexes(self) -> impl Iterator<Item = Hex> {
        let first = hex_at(self.min);
        let last = hex_at(self.max);
        (first.row - 1..=last.row + 1).flat_map(move |row| {
            (first.column - 1..=last.column + 1).map(move |column| Hex::new(column, row))
        })
    }
}

/// A hex corner as a key, the same from all three hexes that share it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CornerKey {
    pub x: i32,
    pub y: i32,
}

impl CornerKey {
    pub fn of(corner: Point) -> Self {
        Self {
            x: (corner.x * 2.0 / RADIUS).round() as i32,
            y: (corner.y * 2.0 / PITCH).round() as i32,
        }
    }
}

/// The closed borders of a set of hexes, holes included.
pub fn borders(
    hexes: impl Iterator<Item = Hex>,
    is_inside: impl Fn(Hex) -> bool,
) -> Vec<Vec<Point>> {
    // From each corner on a border to the one after it.
    let mut next_corner = BTreeMap::new();
    for hex in hexes.filter(|&hex| is_inside(hex)) {
        for dir in Dir::ALL {
            if !is_inside(hex.step(dir)) {
                let [from, to] = side_ends(hex, dir);
                next_corner.insert(CornerKey::of(from), to);
            }
        }
    }
    let mut borders = Vec::new();
    while let Some((_, mut corner)) = next_corner.pop_first() {
        let mut border = vec![corner];
        while let Some(next) = next_corner.remove(&CornerKey::of(corner)) {
            border.push(next);
            corner = next;
        }
        borders.push(border);
    }
    borders
}

/// Rounds a line by cutting its corners `passes` times (Chaikin's algorithm). It keeps its ends.
pub fn rounded_line(mut points: Vec<Point>, passes: usize) -> Vec<Point> {
    for _ in 0..passes {
        let [first, _, .., last] = points[..] else {
            break;
        };
        let mut rounded = Vec::with_capacity(2 * points.len());
        rounded.push(first);
        rounded.extend(quarter_points(&points));
        rounded.push(last);
        points = rounded;
    }
    points
}

/// Rounds a polygon by cutting its corners `passes` times (Chaikin's algorithm).
pub fn rounded_polygon(mut points: Vec<Point>, passes: usize) -> Vec<Point> {
    if points.len() < 3 {
        return points;
    }
    for _ in 0..passes {
        points.push(points[0]);
        points = quarter_points(&points).collect();
    }
    points
}

/// The points a quarter of the way in from both ends of each segment.
fn quarter_points(points: &[Point]) -> impl Iterator<Item = Point> {
    points
        .array_windows()
        .flat_map(|&[from, to]| [from.lerp(to, 0.25), from.lerp(to, 0.75)])
}

/// A curve through hex centres, with the zigzag of the grid smoothed out of it.
pub fn flowing(mut points: Vec<Point>) -> Vec<Point> {
    let smoothed: Vec<Point> = points
        .array_windows()
        .map(|&[before, at, after]| at.lerp(before.midpoint(after), 0.4))
        .collect();
    if let [_, between_ends @ .., _] = &mut points[..] {
        between_ends.copy_from_slice(&smoothed);
    }
    rounded_line(points, 3)
}

/// A line with fewer corners, which strays from it by no more than `tolerance`. Its ends are kept.
pub fn thinned(points: &[Point], tolerance: f32) -> Vec<Point> {
    // Each try measures all the corners that it would leave out.
    const MOST_LEFT_OUT: usize = 12;
    let mut kept = Vec::from_iter(points.first().copied());
    let mut from = 0;
    for to in 2..points.len() {
        let way = points[to] - points[from];
        let strays = |&corner: &Point| {
            let offset = corner - points[from];
            let share = (offset.dot(way) / way.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0);
            offset.distance_squared(way * share) > tolerance * tolerance
        };
        let between = &points[from + 1..to];
        if between.len() > MOST_LEFT_OUT || between.iter().any(strays) {
            from = to - 1;
            kept.push(points[from]);
        }
    }
    kept.extend(points.iter().skip(1).last());
    kept
}

pub fn length(points: &[Point]) -> f32 {
    points
        .array_windows()
        .map(|[from, to]| from.distance(*to))
        .sum()
}

/// The stretch of a line between two distances along it.
pub fn stretch(points: &[Point], start: f32, end: f32) -> Vec<Point> {
    let mut kept = Vec::new();
    let mut walked = 0.0;
    for &[from, to] in points.array_windows() {
        let span = from.distance(to);
        if span > 0.0 && walked + span > start && walked < end {
            if kept.is_empty() {
                kept.push(from.lerp(to, ((start - walked) / span).clamp(0.0, 1.0)));
            }
            kept.push(from.lerp(to, ((end - walked) / span).clamp(0.0, 1.0)));
        }
        walked += span;
    }
    kept
}

/// A line cut into dashes, given the length of a dash and of a gap.
pub fn dashes(points: &[Point], (dash, gap): (f32, f32)) -> Vec<Vec<Point>> {
    let period = dash + gap;
    let count = (length(points) / period).ceil() as usize;
    (0..count)
        .map(|index| index as f32 * period)
        .map(|start| stretch(points, start, start + dash))
        .collect()
}

/// A point on the arc that a shell flies, `progress` of the way along.
pub fn on_arc(from: Point, to: Point, progress: f32) -> Point {
    // Whichever way it flies, the arc bulges up the screen.
    let bulge = if to.x > from.x { -0.18 } else { 0.18 };
    let sideways = (to - from).perp() * bulge;
    from.lerp(to, progress) + sideways * 4.0 * progress * (1.0 - progress)
}

/// Smoothstep: from 0 to 1, slowly at both ends.
pub fn ease(progress: f32) -> f32 {
    let progress = progress.clamp(0.0, 1.0);
    progress * progress * (3.0 - 2.0 * progress)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hexside_lies_between_its_two_hexes() {
        let hex = Hex::new(3, 4);
        assert_eq!(hex_at(centre(hex) + 15.0), hex);
        for dir in Dir::ALL {
            let [one, other] = side_ends(hex, dir);
            let between = centre(hex).midpoint(centre(hex.step(dir)));
            assert!(one.midpoint(other).distance(between) < 0.01, "{dir:?}");
        }
        assert!(centre(hex.step(Dir::N)).y < centre(hex).y);
    }

    #[test]
    fn a_ring_of_hexes_has_an_outer_and_an_inner_border() {
        let middle = Hex::new(4, 4);
        let ring = borders(middle.within(1), |hex| hex.distance(middle) == 1);
        let mut corners: Vec<usize> = ring.iter().map(Vec::len).collect();
        corners.sort_unstable();
        assert_eq!(corners, [6, 18]);
    }
}
