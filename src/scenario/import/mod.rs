//! Hexagonal maps from the Tiled editor.

mod vetting;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use tiled::{
    ChunkData, Layer, LayerTile, LayerType, Orientation, Properties, PropertyValue, StaggerAxis,
    StaggerIndex, TileLayer,
};

use super::{EditableScenario, LARGEST_SIDE, file::Rules};
use crate::{
    model::{Grid, Hex, Terrain},
    ron_file::{closest, suggest},
};

/// What tiles are called, with the WEGO terrain for each and the nearest that the Reactive rules have.
const WORDS: [(&str, [Terrain; 2]); 10] = [
    (
        "clear plain plains grass grassland field meadow open farmland",
        [Terrain::Clear, Terrain::Clear],
    ),
    (
        "beach sand desert dunes shore",
        [Terrain::Beach, Terrain::Clear],
    ),
    (
        "bocage hedge hedgerow orchard",
        [Terrain::Bocage, Terrain::Forest],
    ),
    (
        "woods wood forest trees tree jungle",
        [Terrain::Woods, Terrain::Forest],
    ),
    (
        "hills hill mountain mountains rough rocks",
        [Terrain::Hills, Terrain::Rough],
    ),
    ("roughforest", [Terrain::Woods, Terrain::RoughForest]),
    ("marsh swamp bog", [Terrain::Marsh, Terrain::Rough]),
    ("town village houses", [Terrain::Town, Terrain::Town]),
    ("city urban castle", [Terrain::City, Terrain::Town]),
    ("water sea ocean lake", [Terrain::Water, Terrain::Water]),
];

fn terrain_named(name: &str, rules: Rules) -> Option<Terrain> {
    let known = || {
        WORDS.iter().flat_map(|(words, terrains)| {
            words
                .split(' ')
                .map(|word| (word, terrains[rules as usize]))
        })
    };
    let name = name.to_lowercase();
    let words = || {
        std::iter::once(name.replace([' ', '_'], "")).chain(
            name.split(|letter: char| !letter.is_alphabetic())
                .map(str::to_owned),
        )
    };
    // Only long words are forgiven a slip: "boat" is not "bog".
    let meant = |word: String| {
        closest(&word, known().map(|(known, _)| known)).filter(|&known| {
            known == word || (word.len() > 5 && strsim::damerau_levenshtein(known, &word) == 1)
        })
    };
    let word = words().find_map(meant)?;
    known()
        .find(|&(known, _)| known == word)
        .map(|(_, terrain)| terrain)
}

/// A scenario on a Tiled map's ground, and how often each tile came that could not be placed. `chosen` pairs a tile's
/// name with a terrain's.
pub fn import(
    path: &Path,
    rules: Rules,
    chosen: &[(String, String)],
) -> Result<(EditableScenario, BTreeMap<String, usize>), String> {
    let by_letter = |name: &str| rules.terrain_of(name.parse().ok()?);
    let chosen = chosen.iter().map(|(tile, name)| {
        let terrain = by_letter(name)
            .or_else(|| terrain_named(name, rules))
            .ok_or_else(|| {
                format!(
                    "{name:?} is not a terrain; {}",
                    String::from(suggest(
                        name,
                        rules.letters().iter().map(|(_, terrain)| terrain.name())
                    ))
                )
            })?;
        Ok((tile.to_lowercase(), terrain))
    });
    let chosen: BTreeMap<String, Terrain> = chosen.collect::<Result<_, String>>()?;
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
    let (mut tiles, mut cells, mut unplaced) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    map.layers().for_each(|layer| gather(layer, &mut tiles));
    let named: BTreeSet<String> = tiles
        .iter()
        .map(|(.., tile)| names_of(tile))
        .flat_map(|(label, names)| names.into_iter().chain([label]))
        .map(|name| name.to_lowercase())
        .collect();
    if let Some(stray) = chosen.keys().find(|tile| !named.contains(*tile)) {
        return Err(format!(
            "the map has no tile called {stray:?}; {}",
            String::from(suggest(stray, named.iter().map(String::as_str)))
        ));
    }
    for (x, y, tile) in tiles {
        let (label, names) = names_of(&tile);
        let by_choice = std::iter::once(&label)
            .chain(&names)
            .find_map(|name| chosen.get(&name.to_lowercase()).copied());
        let cell = cells
            .entry(column_and_height(&map, x, y))
            .or_insert(Terrain::Clear);
        match by_choice.or_else(|| names.iter().find_map(|name| terrain_named(name, rules))) {
            Some(terrain) => *cell = terrain,
            None => *unplaced.entry(label).or_default() += 1,
        }
    }
    let name = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .replace(|letter: char| letter == '_' || letter.is_control(), " ");
    let file = EditableScenario::blank(&name, rules, &grid_of(&cells)?).with_placeholders();
    Ok((
        file.ok_or("the map has fewer than two hexes of land")?,
        unplaced,
    ))
}

/// Every tile, from the lowest layer up.
fn gather<'map>(layer: Layer<'map>, tiles: &mut Vec<(i64, i64, LayerTile<'map>)>) {
    let cells = |width: u32, height: u32| {
        (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| (x, y)))
    };
    match layer.layer_type() {
        LayerType::Group(group) => group.layers().for_each(|layer| gather(layer, tiles)),
        LayerType::Tiles(TileLayer::Finite(layer)) => {
            tiles.extend(
                cells(layer.width(), layer.height())
                    .filter_map(|(x, y)| Some((x.into(), y.into(), layer.get_tile(x, y)?))),
            );
        }
        LayerType::Tiles(TileLayer::Infinite(layer)) => {
            for ((across, down), chunk) in layer.chunks() {
                let (left, top) = (
                    i64::from(across) * i64::from(ChunkData::WIDTH),
                    i64::from(down) * i64::from(ChunkData::HEIGHT),
                );
                let placed = |(x, y)| {
                    Some((
                        left + i64::from(x),
                        top + i64::from(y),
                        chunk.get_tile(x, y)?,
                    ))
                };
                tiles.extend(cells(ChunkData::WIDTH, ChunkData::HEIGHT).filter_map(placed));
            }
        }
        LayerType::Objects(_) | LayerType::Image(_) => {}
    }
}

/// What to call a tile in a message, and all that may name its terrain, the most telling first.
fn names_of(placed: &LayerTile) -> (String, Vec<String>) {
    fn texts(properties: &Properties) -> Vec<String> {
        let sorted: BTreeMap<_, _> = properties
            .iter()
            .map(|(name, value)| ((!name.eq_ignore_ascii_case("terrain"), name), value))
            .collect();
        sorted
            .into_values()
            .flat_map(|value| match value {
                PropertyValue::StringValue(text) => vec![text.clone()],
                PropertyValue::ClassValue { properties, .. } => texts(properties),
                _ => Vec::new(),
            })
            .collect()
    }
    let number = format!("{}:{}", placed.get_tileset().name, placed.id());
    let Some(tile) = placed.get_tile() else {
        return (number, Vec::new());
    };
    let picture = tile
        .image
        .as_ref()
        .and_then(|image| Some(image.source.file_stem()?.to_string_lossy().into_owned()));
    let class = Some(tile.user_type.clone()).filter(|class| !class.is_empty());
    let label = class.clone().or(picture.clone()).unwrap_or(number.clone());
    let mut names: Vec<String> = texts(&tile.properties);
    let has_terrain = tile
        .properties
        .keys()
        .any(|name| name.eq_ignore_ascii_case("terrain"));
    let after_it = usize::from(has_terrain).min(names.len());
    names.splice(after_it..after_it, class.into_iter().chain(picture));
    (label, names)
}

/// A tile's column among flat-topped hexes, and its depth in half hexes. A pointy-topped map is given a quarter turn.
fn column_and_height(map: &tiled::Map, x: i64, y: i64) -> (i64, i64) {
    let shift = |line: i64| (line + i64::from(map.stagger_index == StaggerIndex::Even)) & 1;
    if map.stagger_axis == StaggerAxis::X {
        (x, 2 * y + shift(x))
    } else {
        (y, -(2 * x + shift(y)))
    }
}

/// The smallest grid that holds the cells, with water where there are none.
fn grid_of(cells: &BTreeMap<(i64, i64), Terrain>) -> Result<Grid<Terrain>, String> {
    let left = cells
        .keys()
        .map(|&(column, _)| column)
        .min()
        .ok_or("the map has no tiles")?;
    let level = |&(column, depth): &(i64, i64)| depth - ((column - left) & 1);
    let top = cells.keys().map(level).min().unwrap_or(0);
    let field_paths: Vec<_> = cells
        .iter()
        .map(|(cell, &terrain)| (cell.0 - left, (level(cell) - top) / 2, terrain))
        .collect();
    let (width, height) = field_paths
        .iter()
        .fold((0, 0), |(width, height), &(column, row, _)| {
            (width.max(column + 1), height.max(row + 1))
        });
    if width.max(height) > LARGEST_SIDE as i64 {
        return Err(format!(
            "the map is {width} by {height} hexes, and the limit is {LARGEST_SIDE} each way"
        ));
    }
    let mut grid = Grid::from_fn(width as i32, height as i32, |_| Terrain::Water);
    field_paths
        .into_iter()
        .for_each(|(column, row, terrain)| grid[Hex::new(column as i32, row as i32)] = terrain);
    Ok(grid)
}
