//! Inputs near the limits come out as small ones do. `scripts/command-speed` times them.

use super::{scenario, skirmish, try_order};
use crate::{
    model::{Side, Supply},
    ron_file::Source,
    scenario::Scenario,
};

const FAR_RED: &str = r#"units: [(id: "red", kind: Infantry, at: (15, 9))]"#;

/// Each Hq has the fields that are given for its number.
fn hqs(count: usize, fields: impl Fn(usize) -> String) -> String {
    let hq = |number| {
        let at = (number % 60, number / 60);
        format!(
            r#"(id: "h{number}", kind: Hq, at: {at:?}, {})"#,
            fields(number)
        )
    };
    let units: Vec<String> = (0..count).map(hq).collect();
    format!(
        r#"(format: 2, name: "Hqs", rules: Wego, turns: 2, map: (rows: {:?}), sides: [
            (id: "blue", units: [{}]), (id: "red", units: [(id: "red", kind: Infantry, at: (59, 59))])])"#,
        vec![".".repeat(60); 60],
        units.join(",")
    )
}

#[test]
fn colours_pass_down_a_chain_of_thousands_from_the_nearest_hq_that_has_any() {
    let text = hqs(3000, |number| match number {
        0 => r##"colour: "#111111""##.to_owned(),
        1500 => r##"colour: "#222222", hq: "h1499""##.to_owned(),
        _ => format!(r#"hq: "h{}""#, number - 1),
    });
    for unit in &scenario(&text).deployed.rosters[Side::First] {
        let number: usize = unit.profile.key[1..].parse().unwrap();
        let shade = if number < 1500 { 0x11 } else { 0x22 };
        assert_eq!(unit.profile.look.colour, Some([shade; 3]), "{number}");
    }
}

#[test]
fn only_the_hqs_in_a_loop_are_said_to_command_themselves() {
    let superiors = [1, 2, 3, 1, 3, 5];
    let text = hqs(6, |number| format!(r#"hq: "h{}""#, superiors[number]));
    let Err(problems) = Scenario::parse(Source::new("loop", &text)) else {
        panic!("it was accepted");
    };
    let messages: Vec<&str> = problems
        .list
        .iter()
        .map(|problem| &*problem.message)
        .collect();
    let expected = [1, 2, 3, 5].map(|number| format!(r#"the Hq "h{number}" commands itself"#));
    assert_eq!(messages, expected);
}

/// Column 12 is a strait.
fn parted_map() -> String {
    format!("rows: {:?}", ["............~..."; 10])
}

#[test]
fn after_many_moves_with_no_route_one_that_has_a_route_still_gets_it() {
    let unit = |row| format!(r#"(id: "u{row}", kind: Infantry, at: (0, {row}))"#);
    let units: Vec<String> = (0..10).map(unit).collect();
    let blue = format!("units: [{}]", units.join(","));
    let mut game = skirmish(&parted_map(), &blue, FAR_RED, "", 1);
    let order = |row| {
        format!(
            r#""u{row}": Move(to: ({}, 0))"#,
            if row < 9 { 14 } else { 11 }
        )
    };
    let orders: Vec<String> = (0..10).map(order).collect();
    let plan = format!("Plan(orders: {{{}}})", orders.join(","));
    let refusal = try_order(&mut game, Side::First, &plan).unwrap_err();
    assert_eq!(
        refusal.matches("knows no way to (14, 0)").count(),
        9,
        "{refusal}"
    );
    assert!(!refusal.contains("no way to (11, 0)"), "{refusal}");
}

#[test]
fn among_many_hqs_that_cannot_reach_their_units_one_that_can_still_supplies_its_own() {
    let pair = |row| {
        let column = if row == 0 { 11 } else { 13 };
        format!(
            r#"(id: "h{row}", kind: Hq, at: (6, {row})),
            (id: "u{row}", kind: Infantry, at: ({column}, {row}), hq: "h{row}")"#
        )
    };
    let units: Vec<String> = (0..8).map(pair).collect();
    let blue = format!("sources: [(0, 1), (0, 6)], units: [{}]", units.join(","));
    let view = skirmish(&parted_map(), &blue, FAR_RED, "supply_range: 16", 1).view(Side::First);
    for row in 0..8 {
        let supply = view.unit_by_key(&format!("u{row}")).unwrap().supply;
        assert_eq!(supply == Supply::Supplied, row == 0, "{row}");
    }
}
