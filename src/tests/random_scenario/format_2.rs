//! What a random scenario has in format 2: new ground, new forces and a story.

use rand::{RngExt, seq::IndexedRandom};

use super::{HEIGHT, ISLAND, KINDS, RandomSide, WIDTH, east_edge, random_row, whole_row};
use crate::{model::Hex, rng::Rng};

const SIDES: [&str; 2] = ["blue", "red"];

/// Every top-level field but those that format 1 has too, the map and the events.
pub fn fields(rng: &mut Rng) -> String {
    let storm = rng.random_range(10..60);
    let cap = rng.random_range(50..200);
    let surrender = rng.random_range(2..5);
    format!(
        r#"format: 2, author: "Nobody", version: "1", credits: "Made by chance.",
        turn_lengths: [4, 8, 12], night_hours: (20, 5),
        weather: [(storm: {storm}, persists: 60, turns: (2, 4))],
        terrains: {{"p": (name: "Polder", like: Marsh, foot: 3, wheeled: 5, tracked: 4)}},
        tables: (
            combat: (support_cap: {cap}),
            pockets: (hq_sustains_for: 1, surrender_after: {surrender}),
        ),
        objectives: [
            (at: (4, 2), points: 3, each_turn: 1),
            (at: (5, 4), points: 0, each_turn: 2, turns: (2, 4), side: "blue", held_by: "red"),
        ],"#
    )
}

/// A river that widens to the south, with two bridges, a ferry and some fords.
pub fn map(rng: &mut Rng) -> String {
    let rows: Vec<String> = (0..HEIGHT)
        .map(|_| random_row(rng).replace('b', "p"))
        .collect();
    let heights: Vec<String> = (0..HEIGHT).map(|_| random_heights(rng)).collect();
    let fords = if rng.random() {
        "((4, 0), [SE])"
    } else {
        "((4, 0), [SE]), ((4, 1), [NE, SE]), ((4, 3), [NE, SE])"
    };
    let roads = format!("[{}], [{}]", whole_row(2), whole_row(5));
    let trail = whole_row(0);
    let streams = east_edge(6);
    format!(
        r#"rows: {rows:?}, heights: {heights:?}, roads: [{roads}], trails: [[{trail}]],
        railways: [[(0, 3), (1, 3), (2, 3), (3, 3), (4, 3)], [(5, 3), (6, 3), (7, 3), (8, 3)]],
        rivers: [((4, 0), [NE, SE]), ((4, 1), [NE, SE]), ((4, 2), [NE, SE]), ((4, 3), [NE, SE])],
        wide_rivers: [((4, 4), [NE, SE]), ((4, 5), [NE, SE]), ((4, 6), [NE, SE])],
        streams: [{streams}], fords: [{fords}], ferries: [((4, 4), [SE]), ((4, 6), [NE])],
        bridges: [((4, 2), [SE]), ((4, 5), [SE])], rubble: [(3, 2)],
        river_names: [(at: (4, 1), side: SE, name: "Styx")]"#
    )
}

fn random_heights(rng: &mut Rng) -> String {
    let land: String = (0..WIDTH)
        .map(|_| char::from(*b"00012".choose(rng).unwrap()))
        .collect();
    land + &"0".repeat((ISLAND + 3 - WIDTH) as usize)
}

/// `rear` is the column behind the side's units, and `front` the nearest that it may deploy in.
pub fn reinforce(side: &mut RandomSide, id: &str, rear: i32, front: i32, rng: &mut Rng) {
    let middle = rear.midpoint(front);
    let replacements = rng.random_range(1..8);
    let points = rng.random_range(0..4);
    side.fields += &format!(
        "replacements: {replacements}, drop_zones: [({front}, 4)],
        exits: [(at: [({rear}, 5), ({middle}, 6)], points: {points})],"
    );
    if rng.random_ratio(2, 3) {
        let mut hexes = Vec::new();
        for column in [rear, middle, front] {
            hexes.extend((0..HEIGHT).map(|row| Hex::new(column, row).to_string()));
        }
        let hexes = hexes.join(", ");
        side.fields += &format!(r#"deploy: [(units: ["{id} 0"], hexes: [{hexes}])],"#);
    }
    side.units.extend([
        format!(r#"(id: "{id} guard", kind: Artillery, at: ({rear}, 3), fixed: true)"#),
        format!(r#"(id: "{id} reserve", kind: Armour, at: ({rear}, 1), on_call: true)"#),
        format!(
            r##"(id: "{id} paras", kind: Infantry, at: ({front}, 4), arrives: 3, by: Air,
                symbol: Parachute, echelon: Battalion, colour: "#7b2d3b")"##
        ),
    ]);
    let sentry = rng.random_range(1..KINDS.len());
    side.units[sentry] = side.units[sentry].replacen("kind:", "fixed: true, kind:", 1);
    side.assets.extend([
        format!(r#"(id: "{id} late air", kind: Air, arrives: 2)"#),
        format!(r#"(id: "{id} called air", kind: Air, on_call: true)"#),
    ]);
}

/// An event for every kind of effect, each on a random condition. Victories come late and seldom,
/// so that most games run their course.
pub fn events(rng: &mut Rng) -> Vec<String> {
    let mut events =
        vec![r#"(id: "first", when: Chance(60), then: [TellBoth("It begins.")])"#.to_owned()];
    let weather = ["Storm", "Clear"].choose(rng).unwrap();
    let mut effects = vec![
        "Blow((4, 5), SE)".to_owned(),
        format!("Weather({weather}, 2)"),
    ];
    for (side, source_column) in SIDES.into_iter().zip([0, WIDTH - 1]) {
        effects.extend(effects_on(side, source_column, rng));
        let grade = ["Minor", "Major", "Decisive"].choose(rng).unwrap();
        let when = format!("All([Turn(4), Chance(20), {}])", clause(rng));
        events.push(format!(r#"(when: {when}, then: [Win("{side}", {grade})])"#));
    }
    for effect in effects {
        events.push(format!("(when: {}, then: [{effect}])", condition(rng)));
    }
    events
}

fn effects_on(side: &str, source_column: i32, rng: &mut Rng) -> [String; 8] {
    let points = rng.random_range(1..6);
    let leaver = rng.random_range(1..KINDS.len());
    [
        format!(r#"Tell("{side}", "For {side} alone.")"#),
        format!(r#"Score("{side}", {points})"#),
        format!(r#"Arrive("{side} reserve"), Arrive("{side} called air")"#),
        format!(r#"Release("{side} guard")"#),
        format!(r#"Withdraw("{side} {leaver}")"#),
        format!(r#"OpenSource("{side}", ({source_column}, 5))"#),
        format!(r#"CloseSource("{side}", ({source_column}, 2))"#),
        format!(r#"Fuel("{side}", 1), Ammunition("{side}", 1), Replacements("{side}", 2)"#),
    ]
}

fn condition(rng: &mut Rng) -> String {
    let turn = rng.random_range(2..=4);
    match rng.random_range(0..5) {
        0 => format!("Turn({turn})"),
        1 => format!("All([Turn({turn}), {}])", clause(rng)),
        2 => format!("Any([{}, {}])", clause(rng), clause(rng)),
        3 => format!("All([Turn({turn}), Not({})])", clause(rng)),
        _ => clause(rng),
    }
}

/// A condition that may or may not hold.
fn clause(rng: &mut Rng) -> String {
    let side = SIDES.choose(rng).unwrap();
    let hex = Hex::new(rng.random_range(3..7), rng.random_range(0..HEIGHT));
    let unit = rng.random_range(0..KINDS.len());
    match rng.random_range(0..8) {
        0 => format!(r#"Holds("{side}", {hex})"#),
        1 => format!(r#"Near("{side}", {hex}, {})"#, rng.random_range(0..3)),
        2 => format!(r#"Destroyed("{side} {unit}")"#),
        3 => format!(r#"Supplied("{side} {unit}")"#),
        4 => format!(r#"Losses("{side}", {})"#, rng.random_range(1..30)),
        5 => r#"Fired("first")"#.to_owned(),
        6 => "Weather(Storm)".to_owned(),
        _ => format!("Chance({})", rng.random_range(10..90)),
    }
}
