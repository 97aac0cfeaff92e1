//! A map's terrain as rows of letters. See "Map" in docs/scenarios.md.

use super::{LARGEST_SIDE, file::Rules};
use crate::{
    model::{Grid, Hex, Terrain},
    ron_file::is_blank,
};

const WEGO_LETTERS: &[(char, Terrain)] = &[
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

const REACTIVE_LETTERS: &[(char, Terrain)] = &[
    ('.', Terrain::Clear),
    ('w', Terrain::Forest),
    ('h', Terrain::Rough),
    ('x', Terrain::RoughForest),
    ('t', Terrain::Town),
    ('~', Terrain::Water),
];

impl Rules {
    /// The terrain that these rules have, with its letter in a map's rows.
    pub fn letters(self) -> &'static [(char, Terrain)] {
        match self {
            Self::Wego => WEGO_LETTERS,
            Self::Reactive => REACTIVE_LETTERS,
        }
    }

    pub(super) fn terrain_of(self, letter: char) -> Option<Terrain> {
        self.letters()
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&letter))
            .map(|&(_, terrain)| terrain)
    }

    /// Terrain that these rules lack is written as clear.
    fn letter_of(self, terrain: Terrain) -> char {
        self.letters()
            .iter()
            .find(|&&(_, known)| known == terrain)
            .map_or('.', |&(letter, _)| letter)
    }
}

/// The letters of each row, without the spaces between them.
pub fn split_rows(rows: &[String]) -> Vec<Vec<char>> {
    rows.iter()
        .map(|row| row.chars().filter(|&letter| !is_blank(letter)).collect())
        .collect()
}

/// A grid as wide as the longest row, within the limits on a map's size. A hex that is missing, or
/// has an unknown letter, is clear.
pub fn read_rows(rows: &[String], rules: Rules) -> Grid<Terrain> {
    let rows = split_rows(rows);
    let longest = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = longest.clamp(1, LARGEST_SIDE) as i32;
    let height = rows.len().clamp(1, LARGEST_SIDE) as i32;
    Grid::from_fn(width, height, |hex| {
        terrain_at(&rows, hex, rules).unwrap_or_default()
    })
}

fn terrain_at(rows: &[Vec<char>], hex: Hex, rules: Rules) -> Option<Terrain> {
    let row = rows.get(hex.row as usize)?;
    let letter = row.get(hex.column as usize)?;
    rules.terrain_of(*letter)
}

pub fn write_rows(terrain: &Grid<Terrain>, rules: Rules) -> Vec<String> {
    let mut rows = Vec::new();
    for row in 0..terrain.height() {
        let mut letters = String::new();
        for column in 0..terrain.width() {
            if column > 0 {
                letters.push(' ');
            }
            letters.push(rules.letter_of(terrain[Hex::new(column, row)]));
        }
        rows.push(letters);
    }
    rows
}
