//! Tests of counters, and of the marks on the board.

mod legibility;

use super::{
    Face, FormationColours, Layers, Light, Mark, Marks, Overlay, Picture,
    geometry::{Point, centre},
    palette::{Colour, rgb},
    way_out,
};
use crate::{
    knowledge::SideView,
    model::{Echelon, Hex, Intensity, Mode, Order, Route, Side, Symbol, Weather, Whereabouts},
    tests::{play, skirmish},
};

const BLUE: &str = r#"units: [(id: "a", kind: Infantry, at: (2, 2))]"#;
const RED: &str = r#"units: [(id: "z", kind: Infantry, at: (12, 8))]"#;

fn view(blue: &str, red: &str, settings: &str) -> SideView {
    skirmish("", blue, red, &format!("format: 2, {settings}"), 1).view(Side::First)
}

fn counter(fields: &str) -> Picture {
    let blue = format!(r#"units: [(id: "a", kind: Infantry, at: (2, 2), {fields})]"#);
    first_counter(&view(&blue, RED, ""))
}

fn first_counter(view: &SideView) -> Picture {
    Face::seen_in(view, &view.units[0]).paint(124)
}

fn shows(picture: &Picture, colour: Colour) -> bool {
    picture.pixels.chunks(4).any(|pixel| pixel == colour.0)
}

fn assert_all_differ<T: PartialEq>(things: &[T]) {
    for (index, thing) in things.iter().enumerate() {
        assert!(!things[..index].contains(thing), "number {index}");
    }
}

fn tags(marks: &Marks) -> Vec<&str> {
    let mut tags = Vec::new();
    for mark in &marks.0 {
        if let Mark::Tag { text, .. } = mark {
            tags.push(text.as_str());
        }
    }
    tags
}

fn ground(view: &SideView) -> Marks {
    let mut marks = Marks::default();
    marks.ground(view);
    marks
}

fn order_marks(view: &SideView) -> Layers {
    let mut layers = Layers::default();
    layers.order(view, &view.units[0], None, false, 1.0);
    layers
}

/// How far to the left the lines reach.
fn leftmost(marks: &Marks) -> f32 {
    let mut leftmost = f32::MAX;
    for mark in &marks.0 {
        if let Mark::Line { points, .. } = mark {
            leftmost = points.iter().map(|at| at.x).fold(leftmost, f32::min);
        }
    }
    leftmost
}

fn westward(exit: bool) -> Route {
    Route {
        path: vec![Hex::new(1, 2), Hex::new(0, 2)],
        mode: Mode::Normal,
        wait: 0,
        intensity: Intensity::Assault,
        exit,
        drafted: false,
    }
}

#[test]
fn a_counter_has_its_units_own_colours() {
    let picture = counter(r##"colour: "#7b2d3b", accent: "#8fc1e3""##);
    assert!(shows(&picture, rgb(0x7b2d3b)));
    assert!(shows(&picture, rgb(0x8fc1e3)));
    assert!(shows(&picture, rgb(0x7b2d3b).legible_ink()));
}

#[test]
fn print_is_legible_on_any_colour() {
    for code in (0..0x100_0000).step_by(4099) {
        let card = rgb(code);
        assert!(card.contrast(card.legible_ink()) > 3.8, "{code:06x}");
    }
}

#[test]
fn every_symbol_and_every_echelon_has_its_own_picture() {
    let mut symbols = vec![counter("")];
    symbols.extend(Symbol::ALL.map(|symbol| counter(&format!("symbol: {symbol:?}"))));
    assert_all_differ(&symbols);
    assert_all_differ(&Echelon::ALL.map(|echelon| counter(&format!("echelon: {echelon:?}"))));
}

#[test]
fn faces_that_differ_only_in_look_are_different_keys() {
    let looks = [
        "",
        r##"colour: "#102030""##,
        r##"accent: "#102030""##,
        "symbol: Glider",
    ];
    assert_all_differ(&looks.map(|look| {
        let blue = format!(r#"units: [(id: "a", kind: Infantry, at: (2, 2), {look})]"#);
        let view = view(&blue, RED, "");
        Face::seen_in(&view, &view.units[0])
    }));
}

#[test]
fn an_enemys_colours_show_only_once_it_has_been_fought() {
    let red = r##"units: [(id: "z", kind: Infantry, at: (3, 2), defence: 9, colour: "#224466")]"##;
    let mut game = skirmish("", BLUE, red, "format: 2", 1);
    let shows_colour = |view: SideView| {
        let mut contacts = view.knowledge.contacts.values();
        let picture = Face::of_contact(&view, contacts.next().unwrap()).paint(124);
        shows(&picture, rgb(0x224466))
    };
    assert!(!shows_colour(game.view(Side::First)));
    play(&mut game, r#""a": Attack(target: (3, 2))"#, "");
    assert!(shows_colour(game.view(Side::First)));
}

#[test]
fn fixed_refitting_and_halted_units_have_badges() {
    let mut view = view(BLUE, RED, "");
    let mut pictures = vec![first_counter(&view), counter("fixed: true")];
    view.units[0].halted_march = Some(westward(false));
    pictures.push(first_counter(&view));
    view.units[0].order = Some(Order::Refit);
    pictures.push(first_counter(&view));
    assert_all_differ(&pictures);
}

#[test]
fn brigades_wear_their_formations_colour_and_show_when_it_is_shaken() {
    let blue = r##"units: [
        (id: "a", kind: Infantry, combat: 4, at: (2, 2), formation: "I"),
        (id: "b", kind: Infantry, combat: 9, at: (2, 3), formation: "I", accent: "#e0b040"),
        (id: "c", kind: Infantry, combat: 4, at: (2, 4), formation: "II"),
        (id: "d", kind: Infantry, combat: 4, at: (2, 5), formation: "III"),
    ]"##;
    let red = r#"units: [(id: "z", kind: Infantry, combat: 4, at: (12, 8))]"#;
    let mut view = view(blue, red, "rules: Reactive");
    let colours = FormationColours::new(view.units.iter());
    assert_all_differ(&["I", "II", "III"].map(|name| colours.named(Side::First, name)));
    let steady = first_counter(&view);
    assert!(shows(&steady, rgb(0xe0b040)));
    view.units[1].whereabouts = Whereabouts::Eliminated;
    view.units[1].strength = 0;
    assert!(first_counter(&view) != steady);
}

#[test]
fn a_brigade_shows_its_symbol_its_echelon_and_that_it_is_fixed() {
    let red = r#"units: [(id: "z", kind: Infantry, combat: 4, at: (12, 8))]"#;
    let looks = ["", "symbol: Marine", "echelon: Division", "fixed: true"];
    assert_all_differ(&looks.map(|look| {
        let blue = format!(r#"units: [(id: "a", kind: Infantry, combat: 4, at: (2, 2), {look})]"#);
        first_counter(&view(&blue, red, "rules: Reactive"))
    }));
}

#[test]
fn a_side_sees_its_own_exits_zones_and_drop_zones_and_not_the_enemys() {
    let plain = ground(&view(BLUE, RED, ""));
    for (ours, theirs) in [
        ("exits: [(at: [(0, 2)])]", "exits: [(at: [(15, 2)])]"),
        ("drop_zones: [(3, 3)]", "drop_zones: [(13, 3)]"),
        (
            r#"deploy: [(units: ["a"], hexes: [(2, 2), (2, 3)])]"#,
            r#"deploy: [(units: ["z"], hexes: [(12, 8), (12, 7)])]"#,
        ),
    ] {
        assert_ne!(ground(&view(&format!("{BLUE}, {ours}"), RED, "")), plain);
        assert_eq!(ground(&view(BLUE, &format!("{RED}, {theirs}"), "")), plain);
    }
}

#[test]
fn sources_are_drawn_as_events_have_left_them() {
    let source = Hex::new(0, 2);
    let mut given = view(&format!("{BLUE}, sources: [(0, 2)]"), RED, "");
    let mut opened = view(BLUE, RED, "");
    let none = ground(&opened);
    opened.stores.opened_sources.insert(source);
    assert_eq!(ground(&opened), ground(&given));
    given.stores.closed_sources.insert(source);
    assert_all_differ(&[none, ground(&opened), ground(&given)]);
}

#[test]
fn an_objective_says_what_it_pays_until_its_last_turn() {
    let objective = r#"turns: 6,
        objectives: [(at: (5, 5), points: 10, each_turn: 2, turns: (2, 3), side: "blue")]"#;
    let mut view = view(&format!(r#"name: "Blue", {BLUE}"#), RED, objective);
    let signposts = |view: &SideView| {
        let mut marks = Marks::default();
        marks.signposts(view);
        marks
    };
    assert_eq!(tags(&signposts(&view)), ["+2/turn"]);
    let mut layers = Layers::default();
    layers.overlay(Overlay::Objectives, &view);
    assert_eq!(
        tags(&layers.over),
        [
            "10 points, open",
            "2 points a turn in turns 2–3, for Blue only"
        ]
    );
    view.turn = 4;
    assert!(tags(&signposts(&view)).is_empty());
}

#[test]
fn the_objectives_overlay_has_the_goals_of_the_terms() {
    let events = r#"events: [(when: Near("blue", (9, 3), 2), then: [Win("blue", Major)])]"#;
    let view = view(&format!(r#"name: "Blue", {BLUE}"#), RED, events);
    let mut layers = Layers::default();
    layers.overlay(Overlay::Objectives, &view);
    assert_eq!(tags(&layers.over), ["At stake: a major victory for Blue"]);
    assert!(leftmost(&layers.under) < centre(Hex::new(7, 3)).x);
}

#[test]
fn an_exit_points_off_the_nearest_edge() {
    let mut view = view(BLUE, RED, "");
    let map = &view.setup.map;
    assert_eq!(way_out(map, Hex::new(0, 2)), Point::NEG_X);
    assert_eq!(way_out(map, Hex::new(7, 9)), Point::Y);
    let edge = centre(Hex::new(0, 2)).x - 40.0;
    view.units[0].order = Some(Order::Move(westward(false)));
    assert!(leftmost(&order_marks(&view).under) > edge);
    view.units[0].order = Some(Order::Move(westward(true)));
    assert!(leftmost(&order_marks(&view).under) < edge);
    view.units[0].whereabouts = Whereabouts::At(Hex::new(0, 2));
    view.units[0].order = Some(Order::Exit);
    assert!(leftmost(&order_marks(&view).under) < edge);
}

#[test]
fn a_halted_march_leaves_a_ghost_until_there_is_another_order() {
    let mut view = view(BLUE, RED, "");
    view.units[0].halted_march = Some(westward(false));
    assert!(leftmost(&order_marks(&view).under) < 5.0);
    view.units[0].order = Some(Order::Refit);
    let layers = order_marks(&view);
    assert!(layers.under.0.is_empty());
    assert_eq!(tags(&layers.over), ["Refit"]);
}

#[test]
fn a_storm_that_was_rolled_tints_the_map() {
    let mut view = view(BLUE, RED, "");
    assert!(Light::of(&view).gloom().is_none());
    view.knowledge.weather.insert(1, Weather::Storm);
    assert!(Light::of(&view).gloom().is_some());
}

#[test]
fn a_thinned_line_keeps_its_ends_its_bends_and_its_turns_back() {
    let line = |corners: &[(f32, f32)]| Vec::from_iter(corners.iter().copied().map(Point::from));
    let wavering = line(&[(0.0, 0.0), (1.0, 0.1), (2.0, 0.0), (2.0, 5.0), (2.0, 3.0)]);
    let plain = line(&[(0.0, 0.0), (2.0, 0.0), (2.0, 5.0), (2.0, 3.0)]);
    assert_eq!(super::geometry::thinned(&wavering, 0.25), plain);
    assert_eq!(super::geometry::thinned(&wavering, 0.05), wavering);
}

#[test]
fn a_names_picture_has_room_for_its_accents_and_its_descenders() {
    let picture = super::name_picture("Évrecy-Jy", super::NameStyle::Town, 20.0);
    let rows: Vec<&[u8]> = picture.pixels.chunks(4 * picture.width as usize).collect();
    let has_ink = |pixels: &[u8]| {
        pixels
            .chunks(4)
            .any(|pixel| pixel[3] > 200 && pixel[0] < 100)
    };
    assert!(has_ink(&picture.pixels));
    assert!(!has_ink(rows[0]) && !has_ink(rows[rows.len() - 1]));
    assert!(
        rows.iter()
            .all(|row| !has_ink(&row[..4]) && !has_ink(&row[row.len() - 4..]))
    );
}
