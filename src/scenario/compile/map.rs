//! From a file's map to the game's, with every check on it.

use std::{cmp::Reverse, collections::BTreeMap};

use super::file::{Hexsides, MapFile, Rules};
use crate::{
    model::{Dir, Edge, Feature, Features, Grid, Hex, Map, Place, RuleSet, Terrain, Way},
    ron_file::{FieldPath, Reader, is_blank},
};

pub const LARGEST_SIDE: usize = 512;

type Letters = &'static [(char, Terrain)];

const REACTIVE_LETTERS: Letters = &[
    ('.', Terrain::Clear),
    ('w', Terrain::Forest),
    ('h', Terrain::Rough),
    ('x', Terrain::RoughForest),
    ('t', Terrain::Town),
    ('~', Terrain::Water),
];

const WEGO_LETTERS: Letters = &[
    ('.', Terrain::Clear),
    ('s', Terrain::Beach),
    ('b', Terrain::Bocage),
    ('w', Terrain::Woods),
    ('h', Terrain::Hills),
    ('m', Terrain::Marsh),
    ('t', Terrain::Town),
    ('c', Terrain::City),
    ('~', Terrain::Water),
];

impl Rules {
    /// The terrain that these rules have, with its letter in a map's rows.
    pub fn letters(self) -> &'static [(char, Terrain)] {
        if self == Self::Wego {
            WEGO_LETTERS
        } else {
            REACTIVE_LETTERS
        }
    }

    pub fn terrain_of(self, letter: char) -> Option<Terrain> {
        self.letters()
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&letter))
            .map(|&(_, terrain)| terrain)
    }
}

fn letters_of(rows: &[String]) -> Vec<Vec<char>> {
    rows.iter()
        .map(|row| row.chars().filter(|letter| !is_blank(*letter)).collect())
        .collect()
}

/// The ground, within the limits on its size: as wide as the longest row, and clear wherever the rows are at fault.
pub fn read_rows(rows: &[String], rules: Rules) -> Grid<Terrain> {
    let rows = letters_of(rows);
    let [width, height] = [rows.iter().map(Vec::len).max().unwrap_or(0), rows.len()]
        .map(|length| length.clamp(1, LARGEST_SIDE) as i32);
    let letter = |hex: Hex| {
        rows.get(hex.row as usize)?
            .get(hex.column as usize)
            .copied()
    };
    Grid::from_fn(width, height, |hex| {
        letter(hex)
            .and_then(|letter| rules.terrain_of(letter))
            .unwrap_or_default()
    })
}

impl Reader {
    pub(super) fn on_map(
        &mut self,
        map: &Map,
        field_path: &FieldPath,
        what: &str,
        hex: Hex,
    ) -> bool {
        if !map.contains(hex) {
            let corner = Hex::new(map.terrain.width() - 1, map.terrain.height() - 1);
            self.error(
                field_path,
                format!("{what} at {hex} is off the map"),
                format!("hexes are (column, row), from (0, 0) to {corner}"),
            );
        }
        map.contains(hex)
    }

    pub(super) fn on_land(
        &mut self,
        map: &Map,
        field_path: &FieldPath,
        what: &str,
        hex: Hex,
    ) -> bool {
        let is_wet = map.terrain.get(hex) == Some(&Terrain::Water);
        if is_wet {
            self.error(
                field_path,
                format!("{what} at {hex} is in water"),
                "move it to a land hex",
            );
        }
        self.on_map(map, field_path, what, hex) && !is_wet
    }

    /// The hexes of a list that are on land.
    pub(super) fn land_hexes(
        &mut self,
        map: &Map,
        field_path: &FieldPath,
        what: &str,
        hexes: &[Hex],
    ) -> Vec<Hex> {
        hexes
            .iter()
            .enumerate()
            .filter(|&(index, &hex)| self.on_land(map, &field_path.then(index), what, hex))
            .map(|(_, &hex)| hex)
            .collect()
    }
}

pub fn compile(file: &MapFile, rules: &RuleSet, reader: &mut Reader) -> Option<(Map, Features)> {
    let field_path = FieldPath::default().then("map");
    let is_wego = *rules == RuleSet::Wego;
    let mut map = Map::new(terrain(
        &file.rows,
        if is_wego {
            Rules::Wego
        } else {
            Rules::Reactive
        },
        &field_path.then("rows"),
        reader,
    )?);
    let lesser = if is_wego {
        (Way::Stream, "streams", &file.streams)
    } else {
        (Way::Ford, "fords", &file.fords)
    };
    for (way, field, sides) in [(Way::River, "rivers", &file.rivers), lesser] {
        for (field_path, hex, dir) in hexsides(&map, sides, &field_path.then(field), reader) {
            if way == Way::Ford && !map.has(Way::River, hex, dir) {
                reader.warn(
                    &field_path,
                    format!(
                        "no river runs over the ford on the {} side of {hex}",
                        dir.name()
                    ),
                    "move or remove it",
                );
            }
            map.add(way, hex, dir);
        }
    }
    warn_of_gaps_in_rivers(&map, &field_path.then("rivers"), reader);
    let mut features = Features::new();
    let spans = [
        (
            Feature::Bridge as fn(Edge) -> Feature,
            "bridges",
            &file.bridges,
        ),
        (Feature::BlownBridge, "blown_bridges", &file.blown_bridges),
    ];
    for (feature, field, sides) in spans {
        for (field_path, hex, dir) in hexsides(&map, sides, &field_path.then(field), reader) {
            let edge = Edge::new(hex, dir);
            if !map.has(Way::River, hex, dir) && !map.has(Way::Stream, hex, dir) {
                reader.warn(
                    &field_path,
                    format!(
                        "no river or stream runs under the bridge on the {} side of {hex}",
                        dir.name()
                    ),
                    "move or remove it",
                );
            }
            features.insert(feature(edge));
            if features.contains(&Feature::Bridge(edge))
                && features.contains(&Feature::BlownBridge(edge))
            {
                reader.error(
                    &field_path,
                    "this bridge is listed both as standing and as blown",
                    "list it once",
                );
            }
        }
    }
    let trails = (!is_wego).then_some((Way::Trail, "trails", &file.trails));
    for (way, field, roads) in [(Way::Road, "roads", &file.roads)]
        .into_iter()
        .chain(trails)
    {
        for (index, road) in roads.iter().enumerate() {
            lay_road(
                &mut map,
                way,
                &features,
                road,
                &field_path.then(field).then(index),
                reader,
            );
        }
    }
    features.extend(
        reader
            .land_hexes(&map, &field_path.then("rubble"), "rubble", &file.rubble)
            .into_iter()
            .map(Feature::Rubble),
    );
    for (index, place) in file.places.iter().enumerate() {
        let field_path = field_path.then("places").then(index);
        if reader.on_map(
            &map,
            &field_path.then("at"),
            &format!("the place {:?}", place.name),
            place.at,
        ) {
            map.places.push(Place {
                at: place.at,
                name: reader.text(&field_path.then("name"), &place.name),
            });
        }
    }
    Some((map, features))
}

fn terrain(
    written: &[String],
    rules: Rules,
    field_path: &FieldPath,
    reader: &mut Reader,
) -> Option<Grid<Terrain>> {
    let (rows, letters) = (letters_of(written), rules.letters());
    let mut lengths = BTreeMap::new();
    rows.iter()
        .enumerate()
        .for_each(|(index, row)| lengths.entry(row.len()).or_insert((0, Reverse(index))).0 += 1);
    // The commonest length is taken to be the right one.
    let (width, (_, Reverse(model))) = lengths
        .into_iter()
        .max_by_key(|&(_, rows)| rows)
        .unwrap_or_default();
    if !(1..=LARGEST_SIDE).contains(&width) || rows.len() > LARGEST_SIDE {
        let mend = format!("a map has from 1 to {LARGEST_SIDE} columns and rows");
        reader.error(
            field_path,
            format!("the map is {width} by {} hexes", rows.len()),
            mend,
        );
        return None;
    }
    for (index, row) in rows.iter().enumerate() {
        if row.len() != width {
            reader.error(
                &field_path.then(index),
                format!(
                    "row {index} has {} hexes, but row {model} has {width}",
                    row.len()
                ),
                "make every row as long",
            );
        }
        if let Some(column) = row
            .iter()
            .position(|&letter| rules.terrain_of(letter).is_none())
        {
            let known: Vec<String> = letters
                .iter()
                .map(|(letter, terrain)| format!("{letter} {}", terrain.name().to_lowercase()))
                .collect();
            let message = format!(
                "unknown terrain letter {:?} at ({column}, {index})",
                row[column]
            );
            reader.error(
                &field_path.then(index),
                message,
                format!("use one of: {}", known.join(", ")),
            );
        }
    }
    Some(read_rows(written, rules))
}

fn hexsides(
    map: &Map,
    sides: &Hexsides,
    field_path: &FieldPath,
    reader: &mut Reader,
) -> Vec<(FieldPath, Hex, Dir)> {
    let mut found = Vec::new();
    for (index, (hex, dirs)) in sides.iter().enumerate() {
        if reader.on_map(map, &field_path.then(index), "a hexside", *hex) {
            found.extend(dirs.iter().map(|&dir| (field_path.then(index), *hex, dir)));
        }
    }
    found
}

fn lay_road(
    map: &mut Map,
    way: Way,
    features: &Features,
    road: &[Hex],
    field_path: &FieldPath,
    reader: &mut Reader,
) {
    let noun = if way == Way::Trail { "trail" } else { "road" };
    if reader
        .land_hexes(map, field_path, &format!("a {noun}"), road)
        .len()
        < road.len()
    {
        return;
    }
    for (index, &[from, to]) in road.array_windows().enumerate() {
        match from.dir_to(to) {
            Some(dir) => {
                map.add(way, from, dir);
                let bridges = [Feature::Bridge, Feature::BlownBridge]
                    .map(|bridge| bridge(Edge::new(from, dir)));
                if map.has(Way::River, from, dir)
                    && !map.has(Way::Ford, from, dir)
                    && !bridges.iter().any(|bridge| features.contains(bridge))
                {
                    let mend = format!("add ({from}, [{dir:?}]) to `bridges`, or nobody can cross");
                    reader.warn(
                        &field_path.then(index + 1),
                        format!("the {noun} meets a river with no bridge"),
                        mend,
                    );
                }
            }
            None => reader.error(
                &field_path.then(index + 1),
                format!("the {noun} has a gap between {from} and {to}"),
                "list every hex that it passes",
            ),
        }
    }
}

/// A dry hexside with a river ending at each of its ends is almost surely one that the author left out.
fn warn_of_gaps_in_rivers(map: &Map, field_path: &FieldPath, reader: &mut Reader) {
    for (hex, dir) in map
        .terrain
        .hexes()
        .flat_map(|hex| [Dir::N, Dir::NE, Dir::SE].map(|dir| (hex, dir)))
    {
        let is_loose_end = |turn| {
            map.has(Way::River, hex, dir.turned(turn))
                != map.has(Way::River, hex.step(dir), dir.turned(2 * turn))
        };
        if !map.has(Way::River, hex, dir) && is_loose_end(1) && is_loose_end(5) {
            reader.warn(
                field_path,
                format!("a river has a gap on the {} side of {hex}", dir.name()),
                format!("add ({hex}, [{dir:?}]), or units will walk through"),
            );
        }
    }
}
