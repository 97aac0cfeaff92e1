//! Hexagonal maps from the Tiled editor.

mod grid;
mod terrain_words;
mod tiles;
mod vetting;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use tiled::Orientation;

use self::{
    grid::Cell,
    terrain_words::terrain_named,
    tiles::{PlacedTile, TileNames},
};
use super::{EditableScenario, file::Rules};
use crate::{model::Terrain, ron_file::suggest};

/// The terrain that the user has chosen for some tiles, by their names in lower case.
type Choices = BTreeMap<String, Terrain>;

/// A scenario on a Tiled map's ground, and how often each tile came whose terrain is not known.
/// `chosen` pairs a tile's name with a terrain's name or letter.
pub fn import(
    path: &Path,
    rules: Rules,
    chosen: &[(String, String)],
) -> Result<(EditableScenario, BTreeMap<String, usize>), String> {
    let choices = parse_choices(chosen, rules)?;
    let map = load(path)?;
    let tiles = tiles::placed_tiles(&map);
    check_chosen_tiles_exist(&choices, &tiles)?;

    let mut cells = BTreeMap::new();
    let mut unknown = BTreeMap::new();
    for placed in &tiles {
        let names = TileNames::of(&placed.tile);
        let cell = Cell::of_tile(&map, placed.x, placed.y);
        // A tile that is not known leaves the terrain of the layer beneath it.
        let terrain = cells.entry(cell).or_insert(Terrain::Clear);
        match terrain_of_tile(&names, &choices, rules) {
            Some(known) => *terrain = known,
            None => *unknown.entry(names.label).or_default() += 1,
        }
    }

    let terrain = grid::smallest_holding(&cells)?;
    let file = EditableScenario::blank(&scenario_name(path), rules, &terrain)
        .with_placeholders()
        .ok_or("the map has fewer than two hexes of land")?;
    Ok((file, unknown))
}

fn parse_choices(chosen: &[(String, String)], rules: Rules) -> Result<Choices, String> {
    let mut choices = Choices::new();
    for (tile, terrain) in chosen {
        choices.insert(tile.to_lowercase(), parse_terrain(terrain, rules)?);
    }
    Ok(choices)
}

fn parse_terrain(name: &str, rules: Rules) -> Result<Terrain, String> {
    if let Ok(letter) = name.parse()
        && let Some(terrain) = rules.terrain_of(letter)
    {
        return Ok(terrain);
    }
    terrain_named(name, rules).ok_or_else(|| {
        let known = rules.letters().iter().map(|(_, terrain)| terrain.name());
        let help = String::from(suggest(name, known));
        format!("{name:?} is not a terrain; {help}")
    })
}

fn load(path: &Path) -> Result<tiled::Map, String> {
    let map = tiled::Loader::with_reader(vetting::read)
        .load_tmx_map(path)
        .map_err(|error| format!("{}: {error}", path.display()))?;
    if map.orientation != Orientation::Hexagonal {
        return Err(format!(
            "{} is {}, and only hexagonal maps can be imported",
            path.display(),
            map.orientation
        ));
    }
    Ok(map)
}

fn check_chosen_tiles_exist(choices: &Choices, tiles: &[PlacedTile]) -> Result<(), String> {
    let mut known = BTreeSet::new();
    for placed in tiles {
        let names = TileNames::of(&placed.tile);
        known.extend(names.all().map(str::to_lowercase));
    }
    for tile in choices.keys() {
        if !known.contains(tile) {
            let help = String::from(suggest(tile, known.iter().map(String::as_str)));
            return Err(format!("the map has no tile called {tile:?}; {help}"));
        }
    }
    Ok(())
}

fn terrain_of_tile(names: &TileNames, choices: &Choices, rules: Rules) -> Option<Terrain> {
    for name in names.all() {
        if let Some(&terrain) = choices.get(&name.to_lowercase()) {
            return Some(terrain);
        }
    }
    let mut hints = names.hints.iter();
    hints.find_map(|hint| terrain_named(hint, rules))
}

fn scenario_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.replace(|letter: char| letter == '_' || letter.is_control(), " ")
}
