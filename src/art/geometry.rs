//! Where hexes lie on the board, and the curves drawn through them. The y axis points down.

use std::collections::BTreeMap;

use hexx::HexLayout;

use crate::model::{Dir, Hex, Map};

pub type Point = hexx::Vec2;

/// From a hex's centre to a corner, in board units. A unit is one interface point at zoom 1.
pub const RADIUS: f32 = 40.0;
/// From one hex centre to the next.
pub const PITCH: f32 = RADIUS * 1.732_050_8;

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
    [dir as usize, dir as usize + 1].map(|corner| {
        centre(hex) + Point::from_angle((corner as f32 * 60.0 - 120.0).to_radians()) * RADIUS
    })
}

pub fn corners(hex: Hex) -> Vec<Point> {
    Dir::ALL
        .into_iter()
        .map(|dir| side_ends(hex, dir)[0])
        .collect()
}

pub fn circle(centre: Point, radius: f32) -> Vec<Point> {
    (0..48)
        .map(|step| centre + Point::from_angle(step as f32 / 48.0 * std::f32::consts::TAU) * radius)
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
        let (columns, rows) = (map.terrain.width() as f32, map.terrain.height() as f32);
        Self {
            min: Point::new(-RADIUS, -PITCH / 2.0),
            max: Point::new(RADIUS * (1.5 * columns - 0.5), PITCH * rows),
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
        let (first, last) = (hex_at(self.min), hex_at(self.max));
        (first.row - 1..=last.row + 1).flat_map(move |row| {
            (first.column - 1..=last.column + 1).map(move |column| Hex::new(column, row))
        })
    }
}

/// A hex corner as a key, the same from all three hexes that share it.
pub fn corner_key(point: Point) -> (i32, i32) {
    (
        (point.x * 2.0 / RADIUS).round() as i32,
        (point.y * 2.0 / PITCH).round() as i32,
    )
}

/// The closed borders of a set of hexes, holes included.
pub fn borders(
    hexes: impl Iterator<Item = Hex>,
    is_inside: impl Fn(Hex) -> bool,
) -> Vec<Vec<Point>> {
    let sides = hexes
        .filter(|&hex| is_inside(hex))
        .flat_map(|hex| Dir::ALL.map(|dir| (hex, dir)));
    let outer = sides
        .filter(|&(hex, dir)| !is_inside(hex.step(dir)))
        .map(|(hex, dir)| side_ends(hex, dir));
    let mut next: BTreeMap<_, _> = outer.map(|[from, to]| (corner_key(from), to)).collect();
    let mut loops = Vec::new();
    while let Some((_, first)) = next.pop_first() {
        loops.push(
            std::iter::successors(Some(first), |&corner| next.remove(&corner_key(corner)))
                .collect(),
        );
    }
    loops
}

/// Cuts a line's corners again and again (Chaikin). An open line keeps its ends.
pub fn rounded(mut points: Vec<Point>, closed: bool, rounds: usize) -> Vec<Point> {
    for _ in 0..rounds {
        let (Some(&first), Some(&last), true) = (points.first(), points.last(), points.len() > 2)
        else {
            break;
        };
        points.extend(closed.then_some(first));
        let cut = points
            .array_windows()
            .flat_map(|&[from, to]| [from.lerp(to, 0.25), from.lerp(to, 0.75)]);
        let (start, end) = (!closed).then_some((first, last)).unzip();
        points = start.into_iter().chain(cut).chain(end).collect();
    }
    points
}

/// A curve through hex centres, with the zigzag of the grid ironed out of it.
pub fn flowing(mut points: Vec<Point>) -> Vec<Point> {
    let eased: Vec<Point> = points
        .array_windows()
        .map(|&[before, at, after]| at.lerp(before.midpoint(after), 0.4))
        .collect();
    points
        .iter_mut()
        .skip(1)
        .zip(eased)
        .for_each(|(point, eased)| *point = eased);
    rounded(points, false, 3)
}

pub fn length(points: &[Point]) -> f32 {
    points
        .array_windows()
        .map(|[from, to]| from.distance(*to))
        .sum()
}

/// The stretch of a line between two distances along it.
pub fn stretch(points: &[Point], start: f32, end: f32) -> Vec<Point> {
    let (mut kept, mut walked) = (Vec::new(), 0.0);
    for &[from, to] in points.array_windows() {
        let span = from.distance(to);
        if span > 0.0 && walked + span > start && walked < end {
            let at = |distance: f32| from.lerp(to, ((distance - walked) / span).clamp(0.0, 1.0));
            kept.extend(kept.is_empty().then(|| at(start)));
            kept.push(at(end));
        }
        walked += span;
    }
    kept
}

/// A line cut into dashes, given the length of a dash and of a gap.
pub fn dashes(points: &[Point], (dash, gap): (f32, f32)) -> Vec<Vec<Point>> {
    let starts = (0..(length(points) / (dash + gap)).ceil() as usize)
        .map(|index| index as f32 * (dash + gap));
    starts
        .map(|start| stretch(points, start, start + dash))
        .collect()
}

/// A point on the arc that a shell flies, `progress` of the way along.
pub fn on_arc(from: Point, to: Point, progress: f32) -> Point {
    let sideways = (to - from).perp() * if to.x > from.x { -0.18 } else { 0.18 };
    from.lerp(to, progress) + sideways * 4.0 * progress * (1.0 - progress)
}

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
            assert!(
                one.midpoint(other)
                    .distance(centre(hex).midpoint(centre(hex.step(dir))))
                    < 0.01,
                "{dir:?}"
            );
        }
        assert!(centre(hex.step(Dir::N)).y < centre(hex).y);
    }

    #[test]
    fn a_ring_of_hexes_has_an_outer_and_an_inner_border() {
        let middle = Hex::new(4, 4);
        let mut corners: Vec<usize> = borders(middle.within(1), |hex| hex.distance(middle) == 1)
            .iter()
            .map(Vec::len)
            .collect();
        corners.sort_unstable();
        assert_eq!(corners, [6, 18]);
    }
}
