//! Invented place names.

use rand::seq::SliceRandom;

use super::Chance;
use crate::scenario::file::Rules;

const NORMAN: [&str; 2] = [
    "Auber Beau Belle Bréc Cham Clair Cour Éper Fonte Gran Haute Lan Mar Mont Neu Or Pré Roche Sour Tour Val Ver",
    "ville court mont fleur bec ey champ tot ières igny vaux fort",
];
const AMERICAN: [&str; 2] = [
    "Ash Beech Cedar Clay Elm Fair Glen Green Hazel Laurel Maple Mill Oak Pine Red Rock Spring Stone Willow Wood",
    "ville burg ton field dale wood town mont brook bury",
];

/// Every name once, in a random order.
pub fn shuffled(rules: Rules, chance: &mut Chance) -> Vec<String> {
    let [heads, tails] = if rules == Rules::Wego {
        NORMAN
    } else {
        AMERICAN
    };
    let pairs = heads
        .split(' ')
        .flat_map(|head| tails.split(' ').map(move |tail| (head, tail)));
    let mut names: Vec<String> = pairs
        .filter(|(head, tail)| !head.eq_ignore_ascii_case(tail))
        .map(|(head, tail)| [head, tail].concat())
        .collect();
    names.shuffle(chance);
    names
}
