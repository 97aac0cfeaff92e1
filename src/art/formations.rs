//! The colour that marks each corps or division under the Reactive rules.

use std::collections::BTreeMap;

use super::palette::{Colour, opaque, rgb};
use crate::model::{PerSide, Side, Unit};

/// For formations that the scenario gives no accent. Each stands out on a blue or a grey counter.
const STANDARD: [Colour; 10] = [
    rgb(0xc23b32),
    rgb(0xf4f0e2),
    rgb(0x2f7f4a),
    rgb(0xf0c23c),
    rgb(0x7fc0e6),
    rgb(0x7b449e),
    rgb(0xe8862c),
    rgb(0x24221f),
    rgb(0xeea3bd),
    rgb(0x7d5230),
];

pub struct FormationColours<'a>(PerSide<BTreeMap<&'a str, Colour>>);

impl<'a> FormationColours<'a> {
    /// From whole rosters, so that no colour changes as units come and go. A formation takes the
    /// first accent among its units, or else a standard colour by the order of the names.
    pub fn new(units: impl Iterator<Item = &'a Unit>) -> Self {
        let mut accents: PerSide<BTreeMap<&str, Option<Colour>>> = PerSide::default();
        for unit in units {
            if let Some(name) = &unit.profile.formation {
                let accent = accents[unit.side()].entry(name.as_str()).or_default();
                *accent = accent.or(unit.profile.look.accent.map(opaque));
            }
        }
        Self(PerSide::from_fn(|side| {
            let paired = accents[side].iter().zip(STANDARD.into_iter().cycle());
            paired
                .map(|((&name, accent), standard)| (name, accent.unwrap_or(standard)))
                .collect()
        }))
    }

    pub fn named(&self, side: Side, name: &str) -> Option<Colour> {
        self.0[side].get(name).copied()
    }

    pub(super) fn is_empty(&self) -> bool {
        Side::BOTH.iter().all(|&side| self.0[side].is_empty())
    }

    pub(super) fn of(&self, unit: &Unit) -> Option<Colour> {
        self.named(unit.side(), unit.profile.formation.as_ref()?)
    }
}
