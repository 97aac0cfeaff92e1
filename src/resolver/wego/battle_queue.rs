//! The order of battles: the highest odds as things now stand, then a lot.
//!
//! Rulebook: "Battles" in docs/rules-wego.md.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use super::{combat::Fight, turn::WegoTurn};
use crate::{
    model::{Hex, Odds},
    resolver::dice::Purpose,
};

/// A battle changes no other that is further off than this, except through guns: whoever fights it
/// stands within one hex, retreats one more, and is then beside a third.
const AFFECTED_RANGE: i32 = 3;

/// The greater is fought first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    odds: Odds,
    lot: u64,
}

/// The battles that may yet be fought in a phase or slice, each named by its hex and a `Key`.
///
/// Only those that a battle could have changed are ranked again, so that a great many take no
/// longer each than a few.
pub struct BattleQueue<Key> {
    /// One that has nobody to fight, as things stand, has no rank.
    listed: BTreeMap<Hex, BTreeMap<Key, Option<Rank>>>,
    ranked: BTreeSet<(Rank, Hex, Key)>,
    dirty: BTreeSet<(Hex, Key)>,
}

impl<Key> Default for BattleQueue<Key> {
    fn default() -> Self {
        Self {
            listed: BTreeMap::new(),
            ranked: BTreeSet::new(),
            dirty: BTreeSet::new(),
        }
    }
}

impl<Key: Copy + Ord> BattleQueue<Key> {
    pub fn add(&mut self, at: Hex, key: Key) {
        self.listed.entry(at).or_default().insert(key, None);
        self.dirty.insert((at, key));
    }

    /// Those that are new, or that the last battle may have changed.
    pub fn dirty(&self) -> Vec<(Hex, Key)> {
        self.dirty.iter().copied().collect()
    }

    /// Takes the next battle off the list. `fight_of` says what a battle would now be.
    pub fn next(
        &mut self,
        turn: &WegoTurn,
        fight_of: impl Fn(Hex, Key) -> Option<Fight>,
    ) -> Option<(Key, Fight)> {
        for (at, key) in std::mem::take(&mut self.dirty) {
            let rank = fight_of(at, key).map(|fight| turn.rank(&fight));
            self.set_rank(at, key, rank);
        }
        #[cfg(test)]
        self.assert_up_to_date(turn, &fight_of);
        let (_, at, key) = self.ranked.pop_last()?;
        self.listed.get_mut(&at)?.remove(&key);
        let fight = fight_of(at, key)?;
        self.mark_affected_by(turn, &fight);
        Some((key, fight))
    }

    fn set_rank(&mut self, at: Hex, key: Key, rank: Option<Rank>) {
        let before = self.listed.entry(at).or_default().insert(key, rank);
        if let Some(before) = before.flatten() {
            self.ranked.remove(&(before, at, key));
        }
        if let Some(rank) = rank {
            self.ranked.insert((rank, at, key));
        }
    }

    /// Marks the battles near a fight, and those that its defenders are to fire on.
    fn mark_affected_by(&mut self, turn: &WegoTurn, fight: &Fight) {
        let at = fight.at;
        for column in at.column - AFFECTED_RANGE..=at.column + AFFECTED_RANGE {
            let top = Hex::new(column, at.row - AFFECTED_RANGE);
            let bottom = Hex::new(column, at.row + AFFECTED_RANGE);
            self.mark_dirty(top..=bottom);
        }
        for &id in &fight.defenders {
            if let Some(target) = turn.unit(id).fire_target() {
                self.mark_dirty(target..=target);
            }
        }
    }

    fn mark_dirty(&mut self, hexes: RangeInclusive<Hex>) {
        for (&hex, battles) in self.listed.range(hexes) {
            for &key in battles.keys() {
                self.dirty.insert((hex, key));
            }
        }
    }

    /// Every test that fights a battle thus compares the list with one that is worked out afresh.
    #[cfg(test)]
    fn assert_up_to_date(&self, turn: &WegoTurn, fight_of: impl Fn(Hex, Key) -> Option<Fight>) {
        for (&at, battles) in &self.listed {
            for (&key, &rank) in battles {
                assert_eq!(
                    rank,
                    fight_of(at, key).map(|fight| turn.rank(&fight)),
                    "the battle at {at} is out of date"
                );
            }
        }
    }
}

impl WegoTurn<'_, '_> {
    fn rank(&self, fight: &Fight) -> Rank {
        let key = self
            .key(Purpose::BattleOrder)
            .at(fight.at)
            .named(&self.setup().sides[fight.side].key);
        Rank {
            odds: self.odds_breakdown(fight).odds(),
            lot: key.with(fight.kind as u64).lot(),
        }
    }
}
