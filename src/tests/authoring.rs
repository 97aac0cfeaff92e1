//! Writing, generating and importing scenarios.

use std::{collections::BTreeMap, fs};

use bevy_math::Vec2;
use proptest::prelude::*;

use super::{generated, properties::seeded, scenario};
use crate::{
    model::{Points, Side, Terrain},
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
        let (_, problems) = Scenario::survey(Source::new("file", &TYPED.replace(right, wrong)));
        assert!(problems.to_string().contains(cause), "{wrong}: {problems}");
    }
}

#[test]
fn latin_greek_and_cyrillic_names_draw_no_warning() {
    let renamed = scenario(&TYPED.replace("Typed", "Сталинград, Łódź, Ψ"));
    assert_eq!(renamed.warnings.to_string(), "");
}

/// Each tile names its terrain in another way, and the last names none that is known.
const TILESET: &str = r#"
<tileset firstgid="1" name="set" tilewidth="9" tileheight="9" tilecount="4" columns="0">
    <tile id="0" type="Grassland"/>
    <tile id="1"><image source="art/pine_forest.png" width="9" height="9"/></tile>
    <tile id="2" type="grass">
        <properties><property name="terrain" value="town"/></properties>
    </tile>
    <tile id="3" type="lava"/>
</tileset>"#;
const GRASS: &str = "1";
const FOREST: &str = "2";
const TOWN: &str = "3";
const LAVA: &str = "4";

/// One of the ways in which Tiled lays out hexes.
#[derive(Debug)]
struct TiledLayout {
    stagger_axis: &'static str,
    stagger_index: &'static str,
    is_infinite: bool,
}

impl TiledLayout {
    /// Where Tiled draws a tile, with neighbours 1 apart.
    fn centre(&self, x: i32, y: i32) -> Vec2 {
        let line = if self.stagger_axis == "x" { x } else { y };
        let along = if self.stagger_axis == "x" { y } else { x };
        let is_shifted = (line % 2 == 1) == (self.stagger_index == "odd");
        let shift = if is_shifted { 0.5 } else { 0.0 };
        Vec2::new(line as f32 * 0.866, along as f32 + shift)
    }

    /// A square with a town at (1, 1), woods on its six neighbours, and lava in the far corner.
    fn cells(&self, size: i32) -> String {
        let mut cells = Vec::new();
        for y in 0..size {
            for x in 0..size {
                let tile = if x == size - 1 && y == size - 1 {
                    LAVA
                } else if x == 1 && y == 1 {
                    TOWN
                } else if self.centre(x, y).distance(self.centre(1, 1)) < 1.1 {
                    FOREST
                } else {
                    GRASS
                };
                cells.push(tile);
            }
        }
        cells.join(",")
    }

    fn map(&self) -> String {
        let data = if self.is_infinite {
            let cells = self.cells(16);
            format!(r#"<chunk x="-16" y="-16" width="16" height="16">{cells}</chunk>"#)
        } else {
            self.cells(4)
        };
        let infinite = u8::from(self.is_infinite);
        let axis = self.stagger_axis;
        let index = self.stagger_index;
        format!(
            r#"<map version="1.10" orientation="hexagonal" width="4" height="4"
                tilewidth="9" tileheight="9" infinite="{infinite}"
                staggeraxis="{axis}" staggerindex="{index}">
                {TILESET}
                <layer width="4" height="4"><data encoding="csv">{data}</data></layer>
            </map>"#
        )
    }
}

#[test]
fn an_import_keeps_every_tiles_neighbours() {
    for stagger_axis in ["x", "y"] {
        for stagger_index in ["odd", "even"] {
            for is_infinite in [false, true] {
                check_import(&TiledLayout {
                    stagger_axis,
                    stagger_index,
                    is_infinite,
                });
            }
        }
    }
}

fn check_import(layout: &TiledLayout) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.tmx");
    fs::write(&path, layout.map()).unwrap();

    let (file, unknown) = import(&path, Rules::Wego, &[]).unwrap();
    let setup = scenario(&file.text()).deployed.setup;
    let terrain = &setup.map.terrain;
    let town = terrain.hexes().find(|&hex| terrain[hex] == Terrain::Town);
    let around_town: Vec<Terrain> = terrain
        .neighbours(town.unwrap())
        .map(|(_, hex)| terrain[hex])
        .collect();
    assert_eq!(around_town, [Terrain::Woods; 6], "{layout:?}");
    assert_eq!(unknown, BTreeMap::from([("lava".to_owned(), 1)]));

    let lava_as_hills = [("lava".to_owned(), "h".to_owned())];
    let (_, unknown) = import(&path, Rules::Wego, &lava_as_hills).unwrap();
    assert!(unknown.is_empty());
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
