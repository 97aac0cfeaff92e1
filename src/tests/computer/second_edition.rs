//! How the WEGO computer uses the second edition of the rules, and the new ground.

use std::collections::BTreeMap;

use super::blues_plan;
use crate::{
    ai::Player,
    game::Game,
    model::{Hex, Intensity, Order},
    tests::{BLUE, SKIRMISH_COLUMNS, SKIRMISH_ROWS, skirmish},
};

const DEFENDER: &str = r#"units: [(id: "d", kind: Infantry, at: (5, 4))]"#;
const RED_OBJECTIVE: &str = r#"objectives: [(at: (5, 4), points: 5, held_by: "red")]"#;

fn battle(blue: &str, red: &str, settings: &str) -> Game {
    skirmish("", blue, red, &format!("format: 2, {settings}"), 1)
}

/// By the id of each unit in the scenario.
fn orders(game: &Game, player: Player) -> BTreeMap<String, Order> {
    let view = game.view(BLUE);
    let orders = blues_plan(game, player).orders.into_iter();
    orders
        .map(|(id, order)| (view.unit(id).profile.key.clone(), order))
        .collect()
}

fn intensity(game: &Game) -> Option<Intensity> {
    match orders(game, Player::Hard).get("a") {
        Some(&Order::Attack { intensity, .. }) => Some(intensity),
        _ => None,
    }
}

fn destination(order: &Order) -> Option<Hex> {
    match order {
        Order::Move(route) => route.path.last().copied(),
        _ => None,
    }
}

#[test]
fn it_fires_no_more_than_counts() {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (4, 4)),
        (id: "g1", kind: Artillery, at: (2, 4), attack: 6),
        (id: "g2", kind: Artillery, at: (2, 5), attack: 6),
        (id: "g3", kind: Artillery, at: (2, 3), attack: 6),
    ]"#;
    let guns_firing = |cap: u16| {
        let settings = format!("{RED_OBJECTIVE}, tables: (combat: (support_cap: {cap}))");
        let orders = orders(&battle(blue, DEFENDER, &settings), Player::Normal);
        let fire = Order::Fire {
            target: Hex::new(5, 4),
        };
        orders.values().filter(|&order| *order == fire).count()
    };
    assert_eq!(guns_firing(900), 3);
    assert_eq!(guns_firing(120), 1);
}

#[test]
fn it_goes_all_out_only_with_fresh_troops_and_when_that_is_worth_being_spent() {
    let attacker = |readiness: u8| {
        format!(
            r#"units: [(id: "a", kind: Infantry, at: (4, 4), attack: 13, size: 3, readiness: {readiness})]"#
        )
    };
    let rules = "fog: false, tables: (intensities: {AllOut: (needs_readiness: 80, fatigue: 80)})";
    let for_the_game = format!("{rules}, turns: 1, {RED_OBJECTIVE}");
    let for_little = format!("{rules}, objectives: [(at: (15, 0), points: 0)]");
    let chosen = |readiness, settings| intensity(&battle(&attacker(readiness), DEFENDER, settings));
    assert_eq!(chosen(100, &for_the_game), Some(Intensity::AllOut));
    assert_eq!(chosen(79, &for_the_game), Some(Intensity::Assault));
    assert_ne!(chosen(100, &for_little), Some(Intensity::AllOut));
}

#[test]
fn it_probes_an_enemy_that_it_knows_nothing_of() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (4, 4), attack: 30, readiness: 70)]"#;
    let red = r#"units: [
        (id: "d", kind: Infantry, at: (5, 4)),
        (id: "e", kind: Infantry, at: (6, 4)),
    ]"#;
    let with_radius = |radius: u16| {
        // A Probe is made nearly as good as an Assault, so that what it learns decides.
        let probe = format!("(attack: 100, losses: 95, reconnoitres: {radius})");
        let tables = format!("tables: (intensities: {{Probe: {probe}}})");
        let settings = format!("objectives: [(at: (15, 0), points: 1)], {tables}");
        intensity(&battle(blue, red, &settings))
    };
    assert_eq!(with_radius(1), Some(Intensity::Probe));
    assert_eq!(with_radius(0), Some(Intensity::Assault));
}

/// The units that attack, of Blue's tanks and two others, any two of which are enough.
fn attackers(others: &str, tables: &str) -> Vec<String> {
    let blue = format!(r#"units: [(id: "a", kind: Armour, at: (4, 4), attack: 26), {others}]"#);
    let settings = format!("fog: false, {RED_OBJECTIVE}, tables: (combat: (shock: 100, {tables}))");
    let mut orders = orders(&battle(&blue, DEFENDER, &settings), Player::Normal);
    orders.retain(|_, order| matches!(order, Order::Attack { .. }));
    orders.into_keys().collect()
}

#[test]
fn it_prefers_infantry_with_tanks_and_attacks_from_several_sides() {
    let plain = "combined_arms: 100, each_further_side: 0";
    let arms = r#"(id: "b", kind: Armour, at: (4, 4), attack: 25),
        (id: "c", kind: Infantry, at: (4, 4), attack: 24)"#;
    assert_eq!(attackers(arms, plain), ["a", "b"]);
    assert_eq!(attackers(arms, "combined_arms: 115"), ["a", "c"]);
    let sides = r#"(id: "b", kind: Armour, at: (4, 4), attack: 25),
        (id: "c", kind: Armour, at: (4, 5), attack: 24)"#;
    assert_eq!(attackers(sides, plain), ["a", "b"]);
    assert_eq!(attackers(sides, "each_further_side: 10"), ["a", "c"]);
}

#[test]
fn a_worn_unit_falls_back_and_refits_if_there_are_replacements() {
    let order = |stores: &str, column: i32| {
        let blue = format!(
            r#"{stores} units: [(id: "a", kind: Infantry, at: ({column}, 4), strength: 45)]"#
        );
        let game = battle(&blue, DEFENDER, &format!("fog: false, {RED_OBJECTIVE}"));
        orders(&game, Player::Normal).remove("a").unwrap()
    };
    assert_eq!(order("replacements: 5,", 1), Order::Refit);
    assert_ne!(order("", 1), Order::Refit);
    let haven = destination(&order("replacements: 5,", 4)).unwrap();
    assert_eq!(haven.distance(Hex::new(5, 4)), 3);
}

/// Rows of `plain`, but for one hex.
fn rows_with(plain: &str, at: Hex, letter: &str) -> Vec<String> {
    let mut rows = vec![plain.repeat(SKIRMISH_COLUMNS); SKIRMISH_ROWS];
    let column = at.column as usize;
    rows[at.row as usize].replace_range(column..=column, letter);
    rows
}

#[test]
fn a_defender_takes_the_high_ground_and_the_authors_strong_terrain() {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (2, 4)),
        (id: "garrison", kind: Infantry, at: (4, 4), fixed: true),
    ]"#;
    let red = r#"units: [(id: "d", kind: Armour, at: (7, 4), defence: 60)]"#;
    let settings = r#"format: 2, fog: false, tables: (combat: (uphill: 50)),
        terrains: {"q": (name: "Quarry", like: Clear, defence: 200)},
        objectives: [(at: (4, 4), points: 5, held_by: "blue")]"#;
    let post = |map: &str| {
        let game = skirmish(map, blue, red, settings, 1);
        destination(&orders(&game, Player::Normal)["a"])
    };
    let spot = Hex::new(4, 3);
    assert_ne!(post(""), Some(spot));
    let heights = format!("heights: {:?}", rows_with("0", spot, "1"));
    assert_eq!(post(&heights), Some(spot));
    let quarry = format!("rows: {:?}", rows_with(".", spot, "q"));
    assert_eq!(post(&quarry), Some(spot));
}

#[test]
fn engineers_make_for_the_narrow_part_of_a_river() {
    let hexsides = |rows: std::ops::Range<i32>| {
        let hexsides: Vec<String> = rows.map(|row| format!("((2, {row}), [NE, SE])")).collect();
        hexsides.join(", ")
    };
    let map = format!(
        "wide_rivers: [{}], rivers: [{}]",
        hexsides(0..7),
        hexsides(7..10)
    );
    let blue = r#"units: [(id: "e", kind: Engineer, at: (2, 4))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (15, 9))]"#;
    let game = skirmish(&map, blue, red, &format!("format: 2, {RED_OBJECTIVE}"), 1);
    let order = &orders(&game, Player::Normal)["e"];
    assert_eq!(destination(order), Some(Hex::new(2, 7)));
}
