//! Finding room for the intents' labels.

use super::IntentLabel;
use crate::art::{
    Mark, Marks,
    board::tag_area,
    counter::card_at,
    geometry::{Area, Point},
    mark_style::TagStyle,
};

/// How far from its anchor a label may lie, in points, nearest first.
const DISTANCES: [f32; 5] = [0.0, 24.0, 44.0, 66.0, 90.0];
/// Overlap is counted in steps of this many square points, so that a sliver of it does not send a
/// label far off.
const OVERLAP_STEP: f32 = 30.0;

impl Marks {
    /// Puts each label where it covers least of the counters, names and tags that are here already,
    /// and of the `cards`. The first has first choice.
    pub fn intent_labels(&mut self, labels: Vec<IntentLabel>, cards: &[Point], zoom: f32) {
        let marked = self.0.iter().filter_map(|mark| covered_by(mark, zoom));
        let mut obstacles: Vec<Area> = marked.collect();
        obstacles.extend(cards.iter().map(|&at| card_at(at)));
        for label in labels {
            let size = tag_area(Point::ZERO, &label.text).size() / zoom;
            let clutter = |at: &Point| {
                let room = Area::around(*at, size);
                let covered: f32 = obstacles.iter().map(|other| other.overlap(room)).sum();
                (covered * zoom * zoom / OVERLAP_STEP) as u32
            };
            let places = places(&label.anchors, size, zoom);
            let free = places.iter().copied().find(|at| clutter(at) == 0);
            if let Some(at) = free.or_else(|| places.into_iter().min_by_key(clutter)) {
                obstacles.push(Area::around(at, size));
                self.tag(at, label.text, label.colour);
            }
        }
    }
}

/// Where the middle of a label may lie, best first.
fn places(anchors: &[Point], size: Point, zoom: f32) -> Vec<Point> {
    let mut places = Vec::new();
    for distance in DISTANCES.map(|points| points / zoom) {
        let up = Point::NEG_Y * distance;
        let aside = Point::X * (size.x + distance) / 2.0;
        for &anchor in anchors {
            let around = [up, -up, aside, -aside];
            let corners = [aside + up, up - aside, aside - up, -aside - up];
            places.extend(around.into_iter().chain(corners).map(|way| anchor + way));
        }
    }
    places
}

/// Roughly what a mark covers at a zoom, if a label should keep clear of it.
fn covered_by(mark: &Mark, zoom: f32) -> Option<Area> {
    match mark {
        Mark::Counter { at, .. } => Some(card_at(*at)),
        Mark::Tag {
            at, text, minor, ..
        } => {
            let area = Area::around(*at, tag_area(*at, text).size() / zoom);
            TagStyle::new(*minor).is_shown_at(zoom).then_some(area)
        }
        Mark::Name {
            at,
            pivot,
            text,
            style,
        } => {
            let size = style.window_size(zoom) / zoom;
            let letters = text.chars().count() as f32;
            let middle = style.middle(*at, *pivot, size);
            Some(Area::around(middle, Point::new(0.47 * letters, 0.9) * size))
        }
        Mark::Line { .. } | Mark::Fill { .. } | Mark::Disc { .. } | Mark::Glow { .. } => None,
    }
}
