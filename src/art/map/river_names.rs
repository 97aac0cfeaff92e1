//! Names that curve along their rivers.

use super::ways::half_width;
use crate::{
    art::{
        canvas::Canvas,
        geometry::{Area, PITCH, Point, RADIUS, centre, hex_at, length, rounded_line, side_ends},
        palette::{Colour, PAPER, rgb},
        path::{PathBuilder, Text},
    },
    fonts,
    model::{Map, RiverName, Way},
};

const RIVER_INK: Colour = rgb(0x245f8c);
/// The letters' size in board units. From far off they grow, to stay legible, up to the greatest.
const SIZE: f32 = 18.0;
const GREATEST_SIZE: f32 = 40.0;
const LEAST_PIXELS: f32 = 13.0;
/// As a share of the letters' size.
const LETTER_SPACING: f32 = 0.1;
/// A river zigzags about its course by up to this much, as it follows the hexsides.
const MEANDER: f32 = 17.0;
const SMOOTHING_PASSES: usize = 4;

pub struct RiverLabel {
    text: String,
    /// The river's course without its zigzag, from left to right.
    course: Vec<Point>,
    /// How far along the course the named hexside is.
    anchor: f32,
    /// From the course to the near edge of the letters.
    gap: f32,
    is_below: bool,
}

impl RiverLabel {
    pub fn new(map: &Map, name: &RiverName) -> Self {
        let [one, other] = side_ends(name.at, name.side);
        let hexsides = name.name.chars().count() / 3 + 3;
        let mut corners = follow(map, other, one, hexsides);
        corners.reverse();
        corners.extend(follow(map, one, other, hexsides));
        if corners[0].x > corners[corners.len() - 1].x {
            corners.reverse();
        }
        let course = smoothed(corners);
        let middle = one.midpoint(other);
        let nearest = (0..course.len())
            .min_by_key(|&index| course[index].distance(middle) as u32)
            .unwrap_or_default();
        let mut label = Self {
            text: name.name.clone(),
            anchor: length(&course[..=nearest]),
            course,
            gap: half_width(map, name.at, name.side) + MEANDER,
            is_below: false,
        };
        let above = middle - label.heading_at(label.anchor).perp() * (label.gap + SIZE);
        label.is_below = !Area::of_map(map).contains(above);
        label
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        let size = (LEAST_PIXELS / canvas.scale).clamp(SIZE, GREATEST_SIZE);
        let letters: Vec<String> = self.text.chars().map(String::from).collect();
        let advance = |letter: &str| river_text(letter, size).width() + size * LETTER_SPACING;
        let width: f32 = letters.iter().map(|letter| advance(letter)).sum();
        let baseline = self.baseline(size);
        // It slides along to stay beside the water, if there is enough of that.
        let spare = baseline.length - width;
        let centred = baseline.length * self.anchor / length(&self.course) - width / 2.0;
        let mut along = if spare > 0.0 {
            centred.clamp(0.0, spare)
        } else {
            spare / 2.0
        };
        let mut path = PathBuilder::default();
        for letter in &letters {
            let middle = along + advance(letter) / 2.0;
            let text = river_text(letter, size).heading(heading_at(&baseline.points, middle));
            path.text(text, point_at(&baseline.points, middle));
            along += advance(letter);
        }
        let path = path.finish();
        canvas.stroke(&path, size * 0.18, PAPER.faded(0.75));
        canvas.fill(&path, RIVER_INK);
        canvas.stroke(&path, size * 0.02, RIVER_INK);
    }

    fn heading_at(&self, distance: f32) -> Point {
        heading_at(&self.course, distance)
    }

    fn baseline(&self, size: f32) -> Baseline {
        let offset = if self.is_below {
            self.gap + size * 0.6
        } else {
            -self.gap - size * 0.1
        };
        let mut points = Vec::new();
        for &[from, to] in self.course.array_windows() {
            points.push(from.midpoint(to) + (to - from).normalize_or_zero().perp() * offset);
        }
        Baseline {
            length: length(&points),
            points,
        }
    }
}

struct Baseline {
    points: Vec<Point>,
    length: f32,
}

fn river_text(letter: &str, size: f32) -> Text<'_> {
    Text::new(letter, &fonts::ITALIC, size)
}

/// The corners that a watercourse passes, from `first` on and away from `start`. At a fork it keeps
/// to the broader branch, and then to the straighter.
fn follow(map: &Map, start: Point, first: Point, hexsides: usize) -> Vec<Point> {
    let mut corners = vec![first];
    let mut behind = start;
    let mut here = first;
    for _ in 0..hexsides {
        let heading = (here - behind).normalize_or_zero();
        let branches = [-60.0_f32, 60.0].into_iter().filter_map(|degrees| {
            let next = here + Point::from_angle(degrees.to_radians()).rotate(heading) * RADIUS;
            Some((next, breadth(map, here, next)?))
        });
        let best = branches.max_by_key(|&(next, breadth)| (breadth, next.distance(start) as u32));
        // Letters cannot follow a river that doubles back.
        match best {
            Some((next, _)) if next.distance(start) > here.distance(start) => {
                corners.push(next);
                behind = here;
                here = next;
            }
            Some(_) | None => break,
        }
    }
    corners
}

/// The rank of the water between two corners, if there is any.
fn breadth(map: &Map, from: Point, to: Point) -> Option<usize> {
    let middle = from.midpoint(to);
    let across = (to - from).perp() / RADIUS * PITCH / 2.0;
    let banks = [middle - across, middle + across].map(hex_at);
    let hex = banks.into_iter().find(|&hex| map.contains(hex))?;
    let dir = hex.dir_to(hex_at(middle * 2.0 - centre(hex)))?;
    [Way::Stream, Way::River, Way::WideRiver]
        .into_iter()
        .rposition(|way| map.has(way, hex, dir))
}

/// It has at least three points.
fn smoothed(mut corners: Vec<Point>) -> Vec<Point> {
    if let [from, to] = corners[..] {
        return vec![from, from.midpoint(to), to];
    }
    // The middles of the hexsides are in line where a river runs straight.
    if corners.len() > 3 {
        corners = corners
            .array_windows()
            .map(|&[from, to]| from.midpoint(to))
            .collect();
    }
    for _ in 0..SMOOTHING_PASSES {
        let before = corners.clone();
        for (index, &[behind, here, ahead]) in before.array_windows().enumerate() {
            corners[index + 1] = here.midpoint(behind.midpoint(ahead));
        }
    }
    rounded_line(corners, 3)
}

/// The point at a distance along a line, which runs straight on beyond its ends.
fn point_at(line: &[Point], mut distance: f32) -> Point {
    let mut point = line[0];
    for &[from, to] in line.array_windows() {
        point = from + (to - from).normalize_or_zero() * distance;
        distance -= from.distance(to);
        if distance <= 0.0 {
            break;
        }
    }
    point
}

fn heading_at(line: &[Point], distance: f32) -> Point {
    (point_at(line, distance + 4.0) - point_at(line, distance - 4.0)).normalize_or(Point::X)
}
