//! Writing, generating and importing scenarios.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::{generated, properties::seeded, scenario};
use crate::{
    model::{Hex, Points, Terrain},
    ron_file::Source,
    scenario::{BUILT_IN, EditableScenario, Recipe, Scenario, file::Rules, import},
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
        assert_eq!(
            EditableScenario::read(Source::new("again", &text))
                .unwrap()
                .written_over(&text)
                .0,
            text
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_generated_scenario_is_clean_and_has_the_units_asked_for(size in (6..40usize, 6..30usize), units in 2..24usize, seed: u64, is_wego: bool) {
        let made = generated(if is_wego { Rules::Wego } else { Rules::Reactive }, size, units, seed);
        prop_assert_eq!((made.warnings.to_string(), made.unit_count()), (String::new(), units));
    }
}

const TYPED: &str = r##"(format: 1, name: "Typed", rules: Wego, turns: 2, briefing: "One
    line.

    Another.", types: {"regiment": (kind: Infantry, attack: 12, size: 3)}, map: (rows: ["..~..", "..~.."]),
    sides: [(id: "blue", colour: "#102030", units: [(id: "a", type: "regiment", at: (0, 0), size: 2)]),
        (id: "red", units: [(id: "d", kind: Armour, at: (1, 1))])])"##;

#[test]
fn a_unit_takes_from_its_type_what_it_does_not_say_itself() {
    let deployed = scenario(TYPED).deployed;
    let (setup, unit) = (&deployed.setup, deployed.units().next().unwrap());
    assert_eq!(
        (unit.profile.attack, unit.profile.size),
        (Points::whole(12), Points::whole(2))
    );
    assert_eq!(
        (setup.briefing.as_str(), setup.sides.0[0].colour),
        ("One line.\n\nAnother.", Some([0x10, 0x20, 0x30]))
    );
}

#[test]
fn each_fault_of_meaning_is_named() {
    let faults = [
        (
            r#"type: "regiment""#,
            r#"type: "regimnet""#,
            "did you mean `regiment`?",
        ),
        ("kind: Armour,", "", "`kind` is missing"),
        ("size: 3)}", r#"size: 3), "regiment": ()}"#, "given twice"),
        ("#102030", "navy", "not a colour"),
        ("at: (1, 1)", "at: (1, 1), by: Sea", "not water beside land"),
        (
            "turns: 2,",
            "turns: 2, objectives: [(at: (4, 0))],",
            "can reach the objective",
        ),
        (
            r#"id: "red","#,
            r#"id: "red", sources: [(4, 0)],"#,
            "starts out of supply (isolated)",
        ),
        (r#""Typed""#, r#""東京""#, "fonts have no '東'"),
        (
            "turns: 2,",
            r#"turns: 2, prompts: [(turn: 1, text: "Go", until: Selects("d"))],"#,
            "has no unit",
        ),
        (
            "turns: 2,",
            r#"turns: 2, prompts: [(turn: 1, text: "Go", until: FilmEnds)],"#,
            "can never happen",
        ),
    ];
    for (right, wrong, cause) in faults {
        let problems = Scenario::survey(Source::new("file", &TYPED.replace(right, wrong)))
            .1
            .to_string();
        assert!(problems.contains(cause), "{wrong}: {problems}");
    }
    assert_eq!(
        scenario(&TYPED.replace("Typed", "Сталинград, Łódź, Ψ"))
            .warnings
            .to_string(),
        ""
    );
}

#[test]
fn an_import_keeps_every_tiles_neighbours() {
    let folder = tempfile::tempdir().unwrap();
    let tiles = r#"<tileset firstgid="1" name="set" tilewidth="9" tileheight="9" tilecount="4" columns="0">
        <tile id="0" type="Grassland"/><tile id="1"><image source="art/pine_forest.png" width="9" height="9"/></tile>
        <tile id="2" type="grass"><properties><property name="terrain" value="town"/></properties></tile>
        <tile id="3" type="lava"/></tileset>"#;
    for (axis, index, infinite) in ["x", "y"]
        .into_iter()
        .flat_map(|axis| {
            ["odd", "even"].map(|index| [0, 1].map(|infinite| (axis, index, infinite)))
        })
        .flatten()
    {
        // A town at (1, 1) with woods on its six neighbours, found by where Tiled draws each tile.
        let drawn = |x: i32, y: i32| {
            let (line, along) = if axis == "x" { (x, y) } else { (y, x) };
            (
                f64::from(line) * 0.866,
                f64::from(along) + f64::from((line & 1 == 1) == (index == "odd")) / 2.0,
            )
        };
        let (side, corner) = if infinite == 1 { (16, -16) } else { (4, 0) };
        let tile = |cell: i32| match (drawn(cell % side, cell / side), drawn(1, 1)) {
            _ if cell == side * side - 1 => "4",
            (here, town) if here == town => "3",
            (here, town) => {
                if (here.0 - town.0).hypot(here.1 - town.1) < 1.1 {
                    "2"
                } else {
                    "1"
                }
            }
        };
        let cells = (0..side * side).map(tile).collect::<Vec<_>>().join(",");
        let data = if infinite == 1 {
            format!(r#"<chunk x="{corner}" y="{corner}" width="16" height="16">{cells}</chunk>"#)
        } else {
            cells
        };
        let path = folder.path().join("map.tmx");
        std::fs::write(&path, format!(
            r#"<map version="1.10" orientation="hexagonal" width="4" height="4" tilewidth="9" tileheight="9" infinite="{infinite}"
            staggeraxis="{axis}" staggerindex="{index}">{tiles}<layer width="4" height="4"><data encoding="csv">{data}</data></layer></map>"#
        )).unwrap();
        let (file, unplaced) = import(&path, Rules::Wego, &[]).unwrap();
        let terrain = scenario(&file.text()).deployed.setup.map.terrain.clone();
        let town: Hex = terrain
            .hexes()
            .find(|&hex| terrain[hex] == Terrain::Town)
            .unwrap();
        assert_eq!(
            terrain
                .neighbours(town)
                .filter(|&(_, hex)| terrain[hex] == Terrain::Woods)
                .count(),
            6,
            "{axis} {index} {infinite}"
        );
        assert_eq!(unplaced, BTreeMap::from([("lava".to_owned(), 1)]));
        assert!(
            import(&path, Rules::Wego, &[("lava".into(), "h".into())])
                .unwrap()
                .1
                .is_empty()
        );
    }
}

#[test]
fn the_largest_army_that_is_generated_is_within_the_limit_with_its_aircraft() {
    let recipe = |units| Recipe {
        width: 120,
        height: 50,
        units,
        seed: 1,
        rules: Rules::Wego,
    };
    assert!(
        recipe(9985)
            .editable()
            .is_err_and(|refusal| refusal.contains("9984"))
    );
    let file = recipe(9984).editable().unwrap();
    assert_eq!(
        file.sides
            .iter()
            .map(|side| side.units.len() + side.assets.len())
            .sum::<usize>(),
        10_000
    );
}
