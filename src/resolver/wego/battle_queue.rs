//! The order of battles: the highest odds as things now stand, then a lot.

use std::collections::{BTreeMap, BTreeSet};

use super::{combat::Fight, turn::WegoTurn};
use crate::{
    model::{Hex, Odds},
    resolver::dice::Purpose,
};

/// A battle changes no other that is further off than this, except through guns: whoever fights it stands within one
/// hex, retreats one more, and is then beside a third.
const RIPPLE: i32 = 3;

type Rank = (Odds, u64);

/// The battles that may yet be fought in a phase or slice, each named by its hex and a `Key`. Only those that a battle
/// could have changed are weighed again, so that a great many take no longer each than a few.
pub struct BattleQueue<Key> {
    /// One that has nobody to fight, as things stand, has no rank.
    listed: BTreeMap<Hex, BTreeMap<Key, Option<Rank>>>,
    ranked: BTreeSet<(Rank, Hex, Key)>,
    in_doubt: BTreeSet<(Hex, Key)>,
}

impl<Key: Copy + Ord> FromIterator<(Hex, Key)> for BattleQueue<Key> {
    fn from_iter<I: IntoIterator<Item = (Hex, Key)>>(battles: I) -> Self {
        let (mut listed, in_doubt) = (
            BTreeMap::<_, BTreeMap<_, _>>::new(),
            BTreeSet::from_iter(battles),
        );
        for &(at, key) in &in_doubt {
            listed.entry(at).or_default().insert(key, None);
        }
        Self {
            listed,
            ranked: BTreeSet::new(),
            in_doubt,
        }
    }
}

impl<Key: Copy + Ord> Default for BattleQueue<Key> {
    fn default() -> Self {
        std::iter::empty().collect()
    }
}

impl<Key: Copy + Ord> BattleQueue<Key> {
    /// Those that are new, or that the last battle may have changed.
    pub fn in_doubt(&self) -> Vec<(Hex, Key)> {
        self.in_doubt.iter().copied().collect()
    }

    /// Strikes the next battle from the list, and gives it. `fight_of` says what a battle would now be.
    pub fn next(
        &mut self,
        turn: &WegoTurn,
        fight_of: impl Fn(Hex, Key) -> Option<Fight>,
    ) -> Option<(Key, Fight)> {
        for (at, key) in std::mem::take(&mut self.in_doubt) {
            let rank = fight_of(at, key).map(|fight| turn.rank(&fight));
            if let Some(before) = self
                .listed
                .entry(at)
                .or_default()
                .insert(key, rank)
                .flatten()
            {
                self.ranked.remove(&(before, at, key));
            }
            self.ranked.extend(rank.map(|rank| (rank, at, key)));
        }
        #[cfg(test)]
        self.assert_up_to_date(turn, &fight_of);
        let (_, at, key) = self.ranked.pop_last()?;
        self.listed.get_mut(&at)?.remove(&key);
        let fight = fight_of(at, key)?;
        let columns = (at.column - RIPPLE..=at.column + RIPPLE)
            .map(|column| Hex::new(column, at.row - RIPPLE)..=Hex::new(column, at.row + RIPPLE));
        let targets = fight
            .defenders
            .iter()
            .filter_map(|&id| turn.unit(id).fire_target())
            .map(|hex| hex..=hex);
        let dirty = columns
            .chain(targets)
            .flat_map(|hexes| self.listed.range(hexes));
        self.in_doubt = dirty
            .flat_map(|(&hex, keys)| keys.keys().map(move |&key| (hex, key)))
            .collect();
        Some((key, fight))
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
        (
            self.odds_breakdown(fight).odds(),
            key.with(fight.kind as u64).lot(),
        )
    }
}
