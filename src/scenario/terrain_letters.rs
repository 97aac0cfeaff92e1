//! A map's terrain as rows of letters, and its heights as rows of digits.
//! See "Map" in docs/scenarios.md.

use super::{LARGEST_SIDE, file::Rules};
use crate::{
    model::{Grid, Hex, Terrain},
    ron_file::is_blank,
};

pub const CLEAR: char = '.';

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

    pub(super) fn has_terrain(self, terrain: Terrain) -> bool {
        self.letters().iter().any(|&(_, known)| known == terrain)
    }

    /// Terrain that these rules lack is written as clear.
    pub fn letter_of(self, terrain: Terrain) -> char {
        self.letters()
            .iter()
            .find(|&&(_, known)| known == terrain)
            .map_or(CLEAR, |&(letter, _)| letter)
    }
}

/// The letters of each row, without the spaces between them.
pub fn split_rows(rows: &[String]) -> Vec<Vec<char>> {
    rows.iter()
        .map(|row| row.chars().filter(|&letter| !is_blank(letter)).collect())
        .collect()
}

/// The letter that a key of `terrains` gives, in lower case.
pub fn letter_of_key(key: &str) -> Option<char> {
    let letter: char = key.parse().ok()?;
    letter
        .is_ascii_graphic()
        .then_some(letter.to_ascii_lowercase())
}

/// A grid as wide as the longest row, within the limits on a map's size, and in lower case. A hex
/// that is missing is clear.
pub fn read_letters(rows: &[String]) -> Grid<char> {
    let rows = split_rows(rows);
    let longest = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = longest.clamp(1, LARGEST_SIDE) as i32;
    let height = rows.len().clamp(1, LARGEST_SIDE) as i32;
    Grid::from_fn(width, height, |hex| {
        letter_at(&rows, hex).map_or(CLEAR, |letter| letter.to_ascii_lowercase())
    })
}

/// A grid of the map's shape. A hex that is missing, or has no digit, is at 0.
pub fn read_heights<T>(rows: &[String], map: &Grid<T>) -> Grid<u8> {
    let rows = split_rows(rows);
    Grid::from_fn(map.width(), map.height(), |hex| {
        let digit = letter_at(&rows, hex).and_then(|letter| letter.to_digit(10));
        digit.unwrap_or(0) as u8
    })
}

fn letter_at(rows: &[Vec<char>], hex: Hex) -> Option<char> {
    let row = rows.get(hex.row as usize)?;
    row.get(hex.column as usize).copied()
}

pub fn write_rows<T: Copy>(grid: &Grid<T>, letter_of: impl Fn(T) -> char) -> Vec<String> {
    let mut rows = Vec::new();
    for row in 0..grid.height() {
        let mut letters = String::new();
        for column in 0..grid.width() {
            if column > 0 {
                letters.push(' ');
            }
            letters.push(letter_of(grid[Hex::new(column, row)]));
        }
        rows.push(letters);
    }
    rows
}
