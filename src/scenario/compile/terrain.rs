//! From a map's rows of letters to its terrain, with the checks on their shape and spelling.

use std::{cmp::Reverse, collections::BTreeMap};

use crate::{
    model::{Grid, Terrain},
    ron_file::{FieldPath, Reader},
    scenario::{LARGEST_SIDE, file::Rules, terrain_letters},
};

pub fn compile(written: &[String], rules: Rules, reader: &mut Reader) -> Option<Grid<Terrain>> {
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
        let unknown = row
            .iter()
            .position(|&letter| rules.terrain_of(letter).is_none());
        if let Some(column) = unknown {
            let letter = row[column];
            reader.error(
                &path.then(index),
                format!("unknown terrain letter {letter:?} at ({column}, {index})"),
                format!("use one of: {}", legend(rules)),
            );
        }
    }
    Some(terrain_letters::read_rows(written, rules))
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
fn legend(rules: Rules) -> String {
    let entries: Vec<String> = rules
        .letters()
        .iter()
        .map(|(letter, terrain)| format!("{letter} {}", terrain.name().to_lowercase()))
        .collect();
    entries.join(", ")
}
