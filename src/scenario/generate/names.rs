//! Invented place names.

use rand::seq::SliceRandom;

use crate::{rng::Rng, scenario::file::Rules};

/// The halves that names are made of, with spaces between them.
struct NameParts {
    beginnings: &'static str,
    endings: &'static str,
}

const NORMAN: NameParts = NameParts {
    beginnings: "Auber Beau Belle Bréc Cham Clair Cour Éper Fonte Gran Haute Lan Mar Mont Neu Or \
                 Pré Roche Sour Tour Val Ver",
    endings: "ville court mont fleur bec ey champ tot ières igny vaux fort",
};

const AMERICAN: NameParts = NameParts {
    beginnings: "Ash Beech Cedar Clay Elm Fair Glen Green Hazel Laurel Maple Mill Oak Pine Red \
                 Rock Spring Stone Willow Wood",
    endings: "ville burg ton field dale wood town mont brook bury",
};

/// Every name once, in a random order.
pub fn shuffled(rules: Rules, rng: &mut Rng) -> Vec<String> {
    let parts = match rules {
        Rules::Wego => NORMAN,
        Rules::Reactive => AMERICAN,
    };
    let mut names = Vec::new();
    for beginning in parts.beginnings.split(' ') {
        for ending in parts.endings.split(' ') {
            // No "Montmont" or "Woodwood".
            if !beginning.eq_ignore_ascii_case(ending) {
                names.push(format!("{beginning}{ending}"));
            }
        }
    }
    names.shuffle(rng);
    names
}
