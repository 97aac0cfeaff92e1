//! Tests of the painted map, by its pixels and its contours.

use super::{MapArt, contours::contours, surface::Surface};
use crate::{
    art::{
        Picture,
        geometry::{Area, PITCH, Point, centre, hex_at},
    },
    model::{Dir, Grid, Hex, Side},
    tests::skirmish,
};

const MIDDLE: Hex = Hex::new(8, 5);
const RIVER: &str = "[((6, 5), [S]), ((7, 5), [SW, S, SE]), ((8, 5), [S]), ((9, 5), [SW, S, SE])]";

fn art(map: &str, settings: &str) -> MapArt {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (0, 0))]"#;
    let red = r#"units: [(id: "b", kind: Infantry, at: (15, 9))]"#;
    let game = skirmish(map, blue, red, &format!("format: 2, {settings}"), 1);
    MapArt::new(game.view(Side::First).setup.clone())
}

/// Rows for a file, of the size of a skirmish.
fn rows(letter: impl Fn(Hex) -> String) -> String {
    let row = |row| {
        (0..16)
            .map(|column| letter(Hex::new(column, row)))
            .collect()
    };
    format!("{:?}", (0..10).map(row).collect::<Vec<String>>())
}

fn hill() -> MapArt {
    let heights = rows(|hex| 4u32.saturating_sub(hex.distance(MIDDLE)).to_string());
    art(&format!("heights: {heights}"), "")
}

fn patch(art: &MapArt, at: Point, side: f32, scale: f32) -> Picture {
    art.paint(Area::around(at, Point::splat(side)), scale)
}

fn lightness(picture: &Picture) -> f32 {
    let sum: f32 = picture.pixels.iter().copied().map(f32::from).sum();
    sum / picture.pixels.len() as f32
}

fn south_side() -> Point {
    centre(MIDDLE).midpoint(centre(MIDDLE.step(Dir::S)))
}

#[test]
fn a_hill_is_lit_from_the_north_west_at_any_zoom() {
    let hill = hill();
    let flat = art("", "");
    for scale in [0.1, 0.5, 2.0] {
        let gain = |offset| {
            let at = centre(MIDDLE) + Point::splat(offset);
            lightness(&patch(&hill, at, 60.0, scale)) - lightness(&patch(&flat, at, 60.0, scale))
        };
        assert!(gain(-110.0) > gain(110.0) + 12.0, "at {scale}");
    }
}

#[test]
fn level_heights_paint_as_none() {
    let level = art(&format!("heights: {}", rows(|_| "3".to_owned())), "");
    let at = centre(MIDDLE);
    assert!(patch(&level, at, 200.0, 1.0) == patch(&art("", ""), at, 200.0, 1.0));
}

#[test]
fn relief_runs_on_from_tile_to_tile() {
    let hill = hill();
    let min = Point::new(381.0, 263.0);
    let tile = |left: f32, right: f32| {
        let area = Area {
            min: min + Point::X * left,
            max: min + Point::new(right, 100.0),
        };
        hill.paint(area, 1.0)
    };
    let whole = tile(0.0, 200.0);
    let right = tile(100.0, 200.0);
    let mut difference = 0;
    for (long, short) in whole.pixels.chunks(800).zip(right.pixels.chunks(400)) {
        // The first four pixels of each row.
        for (one, other) in long[400..416].iter().zip(short) {
            difference += u32::from(one.abs_diff(*other));
        }
    }
    assert!(difference < 1600, "{difference}");
}

fn contours_of(height: impl FnMut(Hex) -> u8) -> Vec<Vec<Point>> {
    let surface = Surface::new(&Grid::from_fn(16, 10, height));
    let area = Area::around(centre(MIDDLE), Point::splat(8.0 * PITCH));
    contours(&surface.sample(area, 4.0))
}

#[test]
fn a_lone_peak_has_a_ring_for_each_height() {
    for height in [1, 4, 9] {
        let rings = contours_of(|hex| if hex == MIDDLE { height } else { 0 });
        assert_eq!(rings.len(), usize::from(height));
        for ring in rings {
            assert_eq!(ring.first(), ring.last());
            assert!(ring.iter().all(|&at| hex_at(at).distance(MIDDLE) <= 1));
        }
    }
}

#[test]
fn a_cliff_has_no_false_contours() {
    let lines = contours_of(|hex| if hex.column < 8 { 1 } else { 8 });
    assert_eq!(lines.len(), 7);
}

#[test]
fn an_own_terrain_has_its_colour_and_the_scenery_of_its_like() {
    let letters = rows(|hex| if hex == MIDDLE { "p" } else { "." }.to_owned());
    let polder = r##"terrains: {"p": (name: "Polder", like: Marsh, colour: "#c080f0")}"##;
    let art = art(&format!("rows: {letters}"), polder);
    let picture = patch(&art, centre(MIDDLE), 30.0, 1.0);
    let pixels = picture.pixels.chunks(4);
    let bare = pixels.filter(|&pixel| pixel == [0xc0, 0x80, 0xf0, 255]);
    assert!((450..890).contains(&bare.count()));
}

#[test]
fn each_way_and_crossing_looks_like_no_other() {
    let track = "[[(8, 4), (8, 5), (8, 6), (8, 7)]]";
    let maps = [
        String::new(),
        format!("roads: {track}"),
        format!("trails: {track}"),
        format!("railways: {track}"),
        format!("rivers: {RIVER}"),
        format!("wide_rivers: {RIVER}"),
        format!("rivers: {RIVER}, fords: [((8, 5), [S])]"),
        format!("rivers: {RIVER}, ferries: [((8, 5), [S])]"),
    ];
    let mut pictures = Vec::new();
    for map in maps {
        let picture = patch(&art(&map, ""), south_side(), 40.0, 1.0);
        assert!(!pictures.contains(&picture), "{map}");
        pictures.push(picture);
    }
}

#[test]
fn a_river_is_named_above_its_water() {
    let plain = art(&format!("rivers: {RIVER}"), "");
    let names = r#"river_names: [(at: (8, 5), side: S, name: "Waal")]"#;
    let named = art(&format!("rivers: {RIVER}, {names}"), "");
    let differs = |offset: f32| {
        let at = south_side() + Point::Y * offset;
        patch(&plain, at, 24.0, 1.0) != patch(&named, at, 24.0, 1.0)
    };
    assert!(differs(-20.0));
    assert!(!differs(30.0));
}

#[test]
fn a_long_name_on_a_single_hexside_is_painted() {
    let river = "rivers: [((8, 5), [S])]";
    let names = r#"river_names: [(at: (8, 5), side: S, name: "The Great Ouse")]"#;
    let above = south_side() - Point::Y * 22.0;
    let named = patch(&art(&format!("{river}, {names}"), ""), above, 20.0, 1.0);
    assert!(named != patch(&art(river, ""), above, 20.0, 1.0));
}
