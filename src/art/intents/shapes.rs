//! The shapes of the staff map: the broad arrow, the defended line, the screen and the ring.

use super::Pen;
use crate::art::{
    Mark, Marks,
    geometry::{PITCH, Point, circle, dashes, length, rounded_line, stretch},
    palette::WHITE,
};

/// A shaft is filled in pieces of about this length, since a fill must be convex.
const SHAFT_PIECE: f32 = 24.0;
/// How far an arrow bows from the straight line, as a share of its length, and at most.
const BOW: f32 = 0.07;
const MOST_BOW: f32 = 0.7 * PITCH;
/// An arrow's point stops this far short of its goal, at the edge of any counter there.
const POINT_SHORT_BY: f32 = 16.0;
/// A shorter arrow would be hidden by the counters, so it is begun further back.
const SHORTEST_ARROW: f32 = 1.9 * PITCH;
const LINE_WIDTH: f32 = 5.5;
const CASING: f32 = 3.6;

impl Pen {
    /// A length in board units, which is never less than so many points on the screen.
    fn at_least(self, units: f32, points: f32) -> f32 {
        units.max(points / self.zoom)
    }
}

impl Marks {
    /// An arrow with a flared tail and a translucent body. `breadth` is 1 for an attack. Returns the
    /// line down its middle.
    pub(super) fn broad_arrow(
        &mut self,
        from: Point,
        to: Point,
        breadth: f32,
        pen: Pen,
    ) -> Vec<Point> {
        let heading = (to - from).normalize_or(Point::X);
        let span = from.distance(to).max(pen.at_least(SHORTEST_ARROW, 44.0));
        let tip = to - heading * POINT_SHORT_BY;
        let half_width = (pen.at_least(24.0, 9.0) * breadth).min(span * 0.2);
        let curve = bowed(to - heading * span, tip);
        let spine = stretch(&curve, 0.0, length(&curve) - half_width * 2.3);
        let Some(&neck) = spine.last() else {
            return curve;
        };

        let mut left = Vec::new();
        let mut right = Vec::new();
        for (index, (&at, normal)) in spine.iter().zip(normals(&spine)).enumerate() {
            let to_go = 1.0 - index as f32 / spine.len() as f32;
            let aside = normal * half_width * (0.8 + 0.5 * to_go * to_go);
            left.push(at + aside);
            right.push(at - aside);
        }
        for (left, right) in left.array_windows::<2>().zip(right.array_windows::<2>()) {
            self.push(Mark::Fill {
                points: vec![left[0], left[1], right[1], right[0]],
                colour: pen.fill,
            });
        }
        let wing = normals(&spine).last().copied().unwrap_or_default() * half_width * 1.8;
        let head = [neck + wing, tip, neck - wing];
        self.push(Mark::Fill {
            points: head.to_vec(),
            colour: pen.fill,
        });
        left.extend(head);
        left.extend(right.into_iter().rev());
        self.line(left, 2.6, pen.ink);
        spine
    }

    /// A solid line with ticks on its `perp` side.
    pub(super) fn defence_line(&mut self, trace: &[Point], pen: Pen) {
        let tick = pen.at_least(15.0, 7.0);
        let mut strokes = ticks(trace, pen.at_least(28.0, 11.0), tick);
        strokes.push(trace.to_vec());
        self.cased(strokes, pen);
    }

    pub(super) fn screen_line(&mut self, trace: &[Point], pen: Pen) {
        let dash = pen.at_least(22.0, 9.0);
        self.cased(dashes(trace, (dash, dash * 0.6)), pen);
    }

    pub(super) fn ring(&mut self, at: Point, radius: f32, pen: Pen) {
        let radius = pen.at_least(radius, 13.0);
        self.disc(at, radius, pen.fill.faded(0.6));
        self.outline(circle(at, radius), 3.6 + CASING, WHITE.faded(0.5));
        self.outline(circle(at, radius), 3.6, pen.ink);
    }

    /// A pale casing keeps a line apart from the roads and rivers under it.
    fn cased(&mut self, strokes: Vec<Vec<Point>>, pen: Pen) {
        let casing = pen.fill.mixed(WHITE, 0.6);
        for stroke in &strokes {
            self.line(stroke.clone(), LINE_WIDTH + CASING, casing);
        }
        for stroke in strokes {
            self.line(stroke, LINE_WIDTH, pen.ink);
        }
    }
}

/// A gentle arc, which bulges up the screen.
fn bowed(from: Point, to: Point) -> Vec<Point> {
    let span = from.distance(to);
    let upwards = if to.x > from.x { -1.0 } else { 1.0 };
    let bow = (to - from).normalize_or_zero().perp() * upwards * (span * BOW).min(MOST_BOW);
    let pieces = (span / SHAFT_PIECE).ceil().max(2.0);
    (0..=pieces as usize)
        .map(|index| index as f32 / pieces)
        .map(|share| from.lerp(to, share) + bow * 4.0 * share * (1.0 - share))
        .collect()
}

/// The `perp` side of a line at each of its points.
fn normals(line: &[Point]) -> Vec<Point> {
    (0..line.len())
        .map(|index| {
            let before = line[index.saturating_sub(1)];
            let after = line[(index + 1).min(line.len() - 1)];
            (after - before).normalize_or_zero().perp()
        })
        .collect()
}

/// A line moved to its `perp` side.
pub fn offset(line: &[Point], by: f32) -> Vec<Point> {
    let moved = line.iter().zip(normals(line));
    moved.map(|(&at, normal)| at + normal * by).collect()
}

/// A line with its corners rounded within a hex or so. Each end is drawn out to the edge of its hex.
pub fn smoothed(points: &[Point]) -> Vec<Point> {
    let mut divided: Vec<Point> = points.first().copied().into_iter().collect();
    for &[from, to] in points.array_windows() {
        let pieces = (from.distance(to) / (2.0 * PITCH)).ceil();
        divided.extend((1..=pieces as usize).map(|index| from.lerp(to, index as f32 / pieces)));
    }
    if let [first, second, ..] = &mut divided[..] {
        *first += (*first - *second).normalize_or_zero() * PITCH * 0.4;
    }
    if let [.., last_but_one, last] = &mut divided[..] {
        *last += (*last - *last_but_one).normalize_or_zero() * PITCH * 0.4;
    }
    rounded_line(divided, 3)
}

/// Short strokes at even steps, at right angles to a line, with one at each end.
fn ticks(line: &[Point], spacing: f32, tick: f32) -> Vec<Vec<Point>> {
    let whole = length(line);
    let gaps = (whole / spacing).round().max(1.0);
    let mut ticks = Vec::new();
    for index in 0..=gaps as usize {
        let start = (whole - 1.0) * index as f32 / gaps;
        if let [at, .., ahead] = stretch(line, start, start + 1.0)[..] {
            ticks.push(vec![
                at,
                at + (ahead - at).normalize_or_zero().perp() * tick,
            ]);
        }
    }
    ticks
}
