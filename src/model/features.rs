//! A set of features, which is quick to say that one is not in it.

use std::{
    collections::{BTreeSet, btree_set},
    fmt,
    ops::Deref,
};

use serde::{Deserialize, Serialize};

use super::Feature;

/// The filter has two to this power of bits.
const FILTER_SCALE: u32 = 13;
const FILTER_WORDS: usize = (1 << FILTER_SCALE) / 64;

/// It reads as a `BTreeSet`, and is saved as one.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "BTreeSet<Feature>", into = "BTreeSet<Feature>")]
pub struct Features {
    set: BTreeSet<Feature>,
    /// The [`filter_bit`] of every feature that has been in the set. Searches ask about rubble and
    /// bridges at every road and stream, and seldom find one.
    filter: Box<[u64; FILTER_WORDS]>,
}

impl Features {
    pub fn new() -> Self {
        Self {
            set: BTreeSet::new(),
            filter: Box::new([0; FILTER_WORDS]),
        }
    }

    #[inline]
    pub fn contains(&self, feature: &Feature) -> bool {
        let bit = filter_bit(*feature);
        self.filter[bit / 64] & (1 << (bit % 64)) != 0 && self.set.contains(feature)
    }

    pub fn insert(&mut self, feature: Feature) -> bool {
        let bit = filter_bit(feature);
        self.filter[bit / 64] |= 1 << (bit % 64);
        self.set.insert(feature)
    }

    pub fn remove(&mut self, feature: &Feature) -> bool {
        self.set.remove(feature)
    }

    pub fn retain(&mut self, keep: impl FnMut(&Feature) -> bool) {
        self.set.retain(keep);
    }
}

/// A multiplicative hash of a feature's place. Rubble has its own, since it shares its towns with
/// forts and depots.
#[inline]
fn filter_bit(feature: Feature) -> usize {
    let [one, other] = feature.hexes();
    let is_rubble = matches!(feature, Feature::Rubble(_));
    let mut place = u64::from(is_rubble);
    for coordinate in [one.column, one.row, other.column, other.row] {
        place = place << 12 ^ u64::from(coordinate.cast_unsigned());
    }
    (place.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - FILTER_SCALE)) as usize
}

impl Default for Features {
    fn default() -> Self {
        Self::new()
    }
}

impl Deref for Features {
    type Target = BTreeSet<Feature>;

    fn deref(&self) -> &Self::Target {
        &self.set
    }
}

impl PartialEq for Features {
    fn eq(&self, other: &Self) -> bool {
        self.set == other.set
    }
}

impl Eq for Features {}

impl fmt::Debug for Features {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.set.fmt(f)
    }
}

impl Extend<Feature> for Features {
    fn extend<I: IntoIterator<Item = Feature>>(&mut self, features: I) {
        for feature in features {
            self.insert(feature);
        }
    }
}

impl FromIterator<Feature> for Features {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Self {
        let mut all = Self::new();
        all.extend(features);
        all
    }
}

impl<'a> IntoIterator for &'a Features {
    type Item = &'a Feature;
    type IntoIter = btree_set::Iter<'a, Feature>;

    fn into_iter(self) -> Self::IntoIter {
        self.set.iter()
    }
}

impl From<BTreeSet<Feature>> for Features {
    fn from(set: BTreeSet<Feature>) -> Self {
        set.into_iter().collect()
    }
}

impl From<Features> for BTreeSet<Feature> {
    fn from(features: Features) -> Self {
        features.set
    }
}

#[cfg(test)]
impl schemars::JsonSchema for Features {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        BTreeSet::<Feature>::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        BTreeSet::<Feature>::json_schema(generator)
    }
}
