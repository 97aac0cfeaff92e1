//! From a map's rows of letters to its terrain, with the checks on their shape and spelling.

use std::{cmp::Reverse, collections::BTreeMap};

use crate::{
    model::{Grid, Map, OwnTerrain},
    ron_file::{FieldPath, Reader},
    scenario::{LARGEST_SIDE, file::Rules, terrain_letters},
};

/// A map that has only its terrain.
pub fn compile(
    written: &[String],
    rules: Rules,
    own: Vec<OwnTerrain>,
    reader: &mut Reader,
) -> Option<Map> {
    let path = FieldPath::field("map").then("rows");
    let rows = terrain_letters::split_rows(written);
    let typical = typical_row(&rows);
    let width = rows.get(typical).map_or(0, Vec::len);
    let height = rows.len();
    if !(1..=LARGEST_SIDE).contains(&width) || height > LARGEST_SIDE {
        reader.error(
            &path,
            format!("the map is {width} by {height} hexes"),
            format!("a map has from 1 to {LARGEST_SIDE} columns and rows"),
        );
        return None;
    }
    for (index, row) in rows.iter().enumerate() {
        let length = row.len();
        if length != width {
            reader.error(
                &path.then(index),
                format!("row {index} has {length} hexes, but row {typical} has {width}"),
                "make every row as long",
            );
        }
        let unknown = row.iter().position(|&letter| {
            rules.terrain_of(letter).is_none() && index_of(letter, &own).is_none()
        });
        if let Some(column) = unknown {
            let letter = row[column];
            reader.error(
                &path.then(index),
                format!("unknown terrain letter {letter:?} at ({column}, {index})"),
                format!("use one of: {}", legend(rules, &own)),
            );
        }
    }
    Some(map_of(&terrain_letters::read_letters(written), rules, own))
}

/// A hex with an unknown letter is clear.
fn map_of(letters: &Grid<char>, rules: Rules, own: Vec<OwnTerrain>) -> Map {
    let width = letters.width();
    let height = letters.height();
    let mut map = Map::new(Grid::from_fn(width, height, |hex| {
        match index_of(letters[hex], &own) {
            Some(index) => own[usize::from(index)].like,
            None => rules.terrain_of(letters[hex]).unwrap_or_default(),
        }
    }));
    if !own.is_empty() {
        map.own_terrain = Grid::from_fn(width, height, |hex| index_of(letters[hex], &own));
        map.own_terrains = own;
    }
    map
}

fn index_of(letter: char, own: &[OwnTerrain]) -> Option<u8> {
    let mut letters = own.iter().map(|terrain| terrain.letter);
    let index = letters.position(|known| known.eq_ignore_ascii_case(&letter))?;
    Some(index as u8)
}

/// The first row of the commonest length, which is taken to be the right one.
fn typical_row(rows: &[Vec<char>]) -> usize {
    let mut rows_of_length: BTreeMap<usize, usize> = BTreeMap::new();
    for row in rows {
        *rows_of_length.entry(row.len()).or_default() += 1;
    }
    (0..rows.len())
        .min_by_key(|&index| Reverse(rows_of_length[&rows[index].len()]))
        .unwrap_or(0)
}

/// Such as ". clear, w woods".
fn legend(rules: Rules, own: &[OwnTerrain]) -> String {
    let mut entries: Vec<String> = rules
        .letters()
        .iter()
        .map(|(letter, terrain)| format!("{letter} {}", terrain.name().to_lowercase()))
        .collect();
    for terrain in own {
        entries.push(format!(
            "{} {}",
            terrain.letter,
            terrain.name.to_lowercase()
        ));
    }
    entries.join(", ")
}
