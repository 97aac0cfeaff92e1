//! Writing and generating scenarios.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{generated, scenario, seeded};
use crate::{
    model::{Edition, Points, Side},
    ron_file::Source,
    scenario::{BUILT_IN, EditableScenario, Recipe, Scenario, file::Rules},
};

#[test]
fn every_built_in_scenario_is_written_out_as_what_it_was() {
    for built_in in BUILT_IN {
        let file = EditableScenario::read(built_in.source()).unwrap();
        let (text, keeps_comments) = file.written_over(&built_in.source().text);
        assert!(
            scenario(&text).deployed == built_in.load().unwrap().deployed,
            "{}",
            built_in.id
        );
        assert!(keeps_comments, "{}:\n{text}", built_in.id);

        let again = EditableScenario::read(Source::new("again", &text)).unwrap();
        let (text_again, _) = again.written_over(&text);
        assert_eq!(text_again, text);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_generated_scenario_is_clean_and_has_the_units_asked_for(
        size in (6..40usize, 6..30usize),
        units in 2..24usize,
        seed: u64,
        rules in prop_oneof![Just(Rules::Wego), Just(Rules::Reactive)],
    ) {
        let made = generated(rules, size, units, seed);
        prop_assert_eq!(made.warnings.to_string(), "");
        prop_assert_eq!(made.unit_count(), units);
    }
}

#[test]
fn a_generated_battle_is_of_the_second_edition_with_heights_and_formations() {
    let made = generated(Rules::Reactive, (30, 20), 24, 1).deployed;
    assert_eq!(made.setup.edition, Edition::Second);
    assert!(made.setup.map.has_heights());
    let formations: BTreeSet<&str> = made
        .units()
        .map(|unit| unit.profile.formation.as_deref().unwrap())
        .collect();
    assert_eq!(formations.len(), 4);
}

const TYPED: &str = r##"(
    format: 1, name: "Typed", rules: Wego, turns: 2,
    briefing: "One
    line.

    Another.",
    types: {"regiment": (kind: Infantry, attack: 12, size: 3)},
    map: (rows: ["..~..", "..~.."]),
    sides: [
        (id: "blue", colour: "#102030", units: [(id: "a", type: "regiment", at: (0, 0), size: 2)]),
        (id: "red", units: [(id: "d", kind: Armour, at: (1, 1))]),
    ],
)"##;

#[test]
fn a_unit_takes_from_its_type_what_it_does_not_say_itself() {
    let deployed = scenario(TYPED).deployed;
    let unit = deployed.units().next().unwrap();
    assert_eq!(unit.profile.attack, Points::whole(12));
    assert_eq!(unit.profile.size, Points::whole(2));
}

#[test]
fn prose_and_colours_are_read_as_they_are_meant() {
    let setup = scenario(TYPED).deployed.setup;
    assert_eq!(setup.briefing, "One line.\n\nAnother.");
    assert_eq!(setup.sides[Side::First].colour, Some([0x10, 0x20, 0x30]));
}

#[test]
fn each_fault_of_meaning_is_named() {
    assert_fault(
        r#"type: "regiment""#,
        r#"type: "regimnet""#,
        "did you mean `regiment`?",
    );
    assert_fault("kind: Armour,", "", "`kind` is missing");
    assert_fault("size: 3)}", r#"size: 3), "regiment": ()}"#, "given twice");
    assert_fault("#102030", "navy", "not a colour");
    assert_fault("at: (1, 1)", "at: (1, 1), by: Sea", "not water beside land");
    assert_fault(
        "turns: 2,",
        "turns: 2, objectives: [(at: (4, 0))],",
        "can reach the objective",
    );
    assert_fault(
        r#"id: "red","#,
        r#"id: "red", sources: [(4, 0)],"#,
        "starts out of supply (isolated)",
    );
    assert_fault(r#""Typed""#, r#""東京""#, "fonts have no '東'");
    assert_fault(
        "turns: 2,",
        r#"turns: 2, prompts: [(turn: 1, text: "Go", until: Selects("d"))],"#,
        "has no unit",
    );
    assert_fault(
        "turns: 2,",
        r#"turns: 2, prompts: [(turn: 1, text: "Go", until: FilmEnds)],"#,
        "can never happen",
    );
}

/// Replaces `right` by `wrong` in the sample scenario, and expects to be told the `cause`.
fn assert_fault(right: &str, wrong: &str, cause: &str) {
    let faulty = TYPED.replace(right, wrong);
    let (_, problems) = Scenario::check(Source::new("file", &faulty));
    assert!(problems.to_string().contains(cause), "{wrong}: {problems}");
}

#[test]
fn latin_greek_and_cyrillic_names_draw_no_warning() {
    let renamed = scenario(&TYPED.replace("Typed", "Сталинград, Łódź, Ψ"));
    assert_eq!(renamed.warnings.to_string(), "");
}

#[test]
fn the_largest_army_that_is_generated_is_within_the_limit_with_its_aircraft() {
    let largest = Recipe {
        width: 120,
        height: 50,
        units: 9984,
        seed: 1,
        rules: Rules::Wego,
    };
    let too_large = Recipe {
        units: 9985,
        ..largest
    };
    assert!(too_large.editable().unwrap_err().contains("9984"));

    let file = largest.editable().unwrap();
    let total: usize = file
        .sides
        .iter()
        .map(|side| side.units.len() + side.assets.len())
        .sum();
    assert_eq!(total, 10_000);
}
