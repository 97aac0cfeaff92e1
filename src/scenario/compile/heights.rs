//! From a map's rows of digits to its heights, with the checks on their shape and spelling.

use crate::{
    model::{Grid, Terrain},
    ron_file::{FieldPath, Reader},
    scenario::{MOST_HEIGHT, terrain_letters},
};

/// The grid is empty if the file gives no heights.
pub fn compile(written: &[String], terrain: &Grid<Terrain>, reader: &mut Reader) -> Grid<u8> {
    if written.is_empty() {
        return Grid::default();
    }
    let path = FieldPath::field("map").then("heights");
    let width = terrain.width() as usize;
    let height = terrain.height() as usize;
    if written.len() != height {
        reader.error(
            &path,
            format!(
                "`heights` has {} rows, but the map has {height}",
                written.len()
            ),
            "give a row of digits for each of `rows`",
        );
    }
    let rows = terrain_letters::split_rows(written);
    for (index, row) in rows.iter().enumerate().take(height) {
        if row.len() != width {
            reader.error(
                &path.then(index),
                format!(
                    "row {index} has {} heights, but the map is {width} wide",
                    row.len()
                ),
                "give a digit for each hex",
            );
        }
        if let Some(column) = row.iter().position(|digit| !digit.is_ascii_digit()) {
            reader.error(
                &path.then(index),
                format!("{:?} at ({column}, {index}) is not a height", row[column]),
                format!("use a digit from 0 to {MOST_HEIGHT}"),
            );
        }
    }
    terrain_letters::read_heights(written, terrain)
}
