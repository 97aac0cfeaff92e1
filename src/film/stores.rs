//! What has changed between two states of a side's stores.

use crate::model::{Hex, Stores};

impl Stores {
    /// Whether the side has handed something out to its Hqs.
    pub fn has_issued_since(&self, before: &Self) -> bool {
        self.fuel.issued != before.fuel.issued || self.ammunition.issued != before.ammunition.issued
    }

    pub fn sources_opened_since(&self, before: &Self) -> Vec<Hex> {
        let mut opened = &self.opened_sources - &before.opened_sources;
        opened.extend(&before.closed_sources - &self.closed_sources);
        opened.into_iter().collect()
    }

    pub fn sources_closed_since(&self, before: &Self) -> Vec<Hex> {
        let mut closed = &self.closed_sources - &before.closed_sources;
        closed.extend(&before.opened_sources - &self.opened_sources);
        closed.into_iter().collect()
    }
}
