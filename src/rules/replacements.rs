//! What a refit gains, and what it takes from the pool of replacements.
//!
//! Rulebook: "Replacements" in docs/rules-wego.md.

use crate::model::{Points, Tables, Unit};

/// Strength is a percentage.
const FULL_STRENGTH: u8 = 100;
/// The strength that one replacement gives to one point of size.
const STRENGTH_PER_REPLACEMENT: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refit {
    pub gained: u8,
    pub cost: u16,
}

impl Unit {
    pub fn is_at_full_strength(&self) -> bool {
        self.strength >= FULL_STRENGTH
    }

    /// A turn's refit, from a pool that has `left` replacements.
    pub fn refit(&self, left: u16, tables: &Tables) -> Refit {
        let size = u64::from(self.profile.size.0.max(1));
        let per_replacement = STRENGTH_PER_REPLACEMENT * u64::from(Points::ONE.0);
        let affordable = u64::from(left) * per_replacement / size;
        let missing = FULL_STRENGTH.saturating_sub(self.strength);
        let gained = affordable
            .min(tables.upkeep.replacement_rate.into())
            .min(missing.into());
        Refit {
            gained: gained as u8,
            cost: (gained * size).div_ceil(per_replacement) as u16,
        }
    }
}
