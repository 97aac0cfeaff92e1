//! Guesses a tile's terrain from what it is called.

use crate::{model::Terrain, ron_file::closest, scenario::file::Rules};

/// Only a word this long is forgiven a wrong letter: "boat" is not "bog".
const SHORTEST_FORGIVEN: usize = 6;

/// Some words for one kind of ground, and the nearest terrain that each rule set has.
struct Synonyms {
    words: &'static str,
    wego: Terrain,
    reactive: Terrain,
}

const SYNONYMS: &[Synonyms] = &[
    Synonyms {
        words: "clear plain plains grass grassland field meadow open farmland",
        wego: Terrain::Clear,
        reactive: Terrain::Clear,
    },
    Synonyms {
        words: "beach sand desert dunes shore",
        wego: Terrain::Beach,
        reactive: Terrain::Clear,
    },
    Synonyms {
        words: "bocage hedge hedgerow orchard",
        wego: Terrain::Bocage,
        reactive: Terrain::Forest,
    },
    Synonyms {
        words: "woods wood forest trees tree jungle",
        wego: Terrain::Woods,
        reactive: Terrain::Forest,
    },
    Synonyms {
        words: "hills hill mountain mountains rough rocks",
        wego: Terrain::Hills,
        reactive: Terrain::Rough,
    },
    Synonyms {
        words: "roughforest",
        wego: Terrain::Woods,
        reactive: Terrain::RoughForest,
    },
    Synonyms {
        words: "marsh swamp bog",
        wego: Terrain::Marsh,
        reactive: Terrain::Rough,
    },
    Synonyms {
        words: "town village houses",
        wego: Terrain::Town,
        reactive: Terrain::Town,
    },
    Synonyms {
        words: "city urban castle",
        wego: Terrain::City,
        reactive: Terrain::Town,
    },
    Synonyms {
        words: "water sea ocean lake",
        wego: Terrain::Water,
        reactive: Terrain::Water,
    },
];

/// Tries the whole name as one word, and then each word of it, as in "pine_forest".
pub fn terrain_named(name: &str, rules: Rules) -> Option<Terrain> {
    let name = name.to_lowercase();
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    let word = known_word(&name.replace([' ', '_'], "")).or_else(|| words.find_map(known_word))?;
    let synonyms = SYNONYMS
        .iter()
        .find(|synonyms| synonyms.words.split(' ').any(|known| known == word))?;
    match rules {
        Rules::Wego => Some(synonyms.wego),
        Rules::Reactive => Some(synonyms.reactive),
    }
}

/// The word of [`SYNONYMS`] that this is, or is a misspelling of.
fn known_word(word: &str) -> Option<&'static str> {
    let all_words = SYNONYMS
        .iter()
        .flat_map(|synonyms| synonyms.words.split(' '));
    let known = closest(word, all_words)?;
    let is_misspelling =
        word.len() >= SHORTEST_FORGIVEN && strsim::damerau_levenshtein(known, word) == 1;
    (known == word || is_misspelling).then_some(known)
}
