//! Importing maps that were drawn in Tiled.

use std::{collections::BTreeMap, fs};

use bevy_math::Vec2;

use super::scenario;
use crate::{
    model::Terrain,
    scenario::{file::Rules, import},
};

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

/// The distance between lines of hexes whose centres are 1 apart.
const LINE_SPACING: f32 = 0.866;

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
        Vec2::new(line as f32 * LINE_SPACING, along as f32 + shift)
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
