//! Finding room for place names.

use std::cmp::Reverse;

use super::{
    Mark, Marks, NameStyle,
    geometry::{Area, PITCH, Point, centre},
};
use crate::model::{Place, Setup, Terrain};

/// Overlap is counted in steps of this many square board units, so that a sliver of it does not
/// send a name to a worse position.
const OVERLAP_STEP: f32 = 12.0;

impl Marks {
    /// Place names, the most important first, each on the side of its place where it is least in
    /// the way of `obstacles`, of other places and of their names.
    pub(super) fn place_names(&mut self, setup: &Setup, obstacles: &[Area]) {
        let mut places: Vec<&Place> = setup.map.places.iter().collect();
        places.sort_by_key(|place| {
            let objective = setup
                .objectives
                .iter()
                .find(|objective| objective.at == place.at);
            let points = objective.map(|objective| objective.points);
            Reverse((points, setup.map.terrain[place.at].is_built_up()))
        });
        let sheet = Area::of_map(&setup.map);
        let mut obstacles = obstacles.to_vec();
        for place in places {
            let mut in_the_way = neighbouring_places(setup, place);
            in_the_way.extend(&obstacles);
            let style = match setup.map.terrain[place.at] {
                Terrain::Water => NameStyle::Sea,
                Terrain::City => NameStyle::City,
                _ => NameStyle::Town,
            };
            let size = estimated_size(&place.name, style);
            let best = offsets(size, style)
                .map(|offset| centre(place.at) + offset)
                .min_by_key(|&at| clutter(at, size, &in_the_way, sheet));
            if let Some(at) = best {
                obstacles.push(Area::around(at, size));
                self.push(Mark::Name {
                    at,
                    pivot: centre(place.at).clamp(at - size / 2.0, at + size / 2.0),
                    text: place.name.clone(),
                    style,
                });
            }
        }
    }
}

/// A name that lay on one of these would be taken for its name.
fn neighbouring_places(setup: &Setup, place: &Place) -> Vec<Area> {
    let places = setup.map.places.iter();
    places
        .filter(|other| other.at.distance(place.at) == 1)
        .map(|other| Area::around(centre(other.at), Point::splat(PITCH)))
        .collect()
}

fn estimated_size(name: &str, style: NameStyle) -> Point {
    let letter_width = match style {
        NameStyle::Town | NameStyle::City => 0.47,
        NameStyle::Sea => 0.55,
    };
    Point::new(letter_width * name.chars().count() as f32, 0.8) * style.size()
}

/// Where the middle of a name may lie from its place, best first.
fn offsets(size: Point, style: NameStyle) -> impl Iterator<Item = Point> {
    let on_the_place: &[Point] = match style {
        NameStyle::Town | NameStyle::City => &[],
        NameStyle::Sea => &[Point::ZERO],
    };
    let aside = size.x / 2.0 + 30.0;
    let around_it = [
        Point::new(0.0, 35.0),
        Point::new(0.0, -35.0),
        Point::new(0.0, -41.0),
        Point::new(aside + 12.0, 0.0),
        Point::new(-aside, 0.0),
        Point::new(aside - 50.0, 35.0),
        Point::new(50.0 - aside, 35.0),
        Point::new(0.0, 69.0),
        Point::new(0.0, -69.0),
        Point::new(-aside, 69.0),
        Point::new(aside, 69.0),
        Point::new(-aside, -69.0),
        Point::new(aside, -69.0),
    ];
    on_the_place.iter().copied().chain(around_it)
}

/// How much of a name would be on obstacles or off the sheet.
fn clutter(at: Point, size: Point, obstacles: &[Area], sheet: Area) -> u32 {
    let name = Area::around(at, size);
    let covered: f32 = obstacles
        .iter()
        .map(|&obstacle| name.overlap(obstacle))
        .sum();
    let off_sheet = size.element_product() - name.overlap(sheet);
    ((covered + off_sheet) / OVERLAP_STEP) as u32
}
