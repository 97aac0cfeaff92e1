//! Tidying the ground held as a turn ends, so that it has a front and no stray bypassed hexes.

use std::collections::BTreeSet;

use super::{Survey, objectives_of};
use crate::model::{Hex, PerSide, Side};

/// Surrounded ground of more hexes than this may hide anything, and keeps its holder.
const LARGEST_MOPPED_UP: usize = 30;
/// A hex changes hands if this many more of its neighbours are the other side's.
const MAJORITY: usize = 2;

impl Survey<'_> {
    pub(super) fn settle(&mut self) {
        self.claim_for_everyone();
        self.straighten();
        self.mop_up();
    }

    fn land_around(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        let map = &self.view.setup.map;
        map.neighbours(hex)
            .map(|(_, next)| next)
            .filter(|&next| !map.is_water(next))
    }

    /// Empty hexes that jut into a side's ground go to it.
    fn straighten(&mut self) {
        let posts = PerSide::from_fn(|side| self.posts(side));
        let mut gains = Vec::new();
        for hex in self.held.hexes() {
            for side in Side::BOTH {
                let is_its = |next: Option<&Option<Side>>| next == Some(&Some(side));
                if self.held[hex] == Some(side) || self.held.sides_where(hex, is_its).is_empty() {
                    continue;
                }
                let own = self.held.sides_where(hex, is_its).iter().count();
                let others = self.land_around(hex).count() - own;
                if own >= others + MAJORITY
                    && !self.is_kept_by(side.enemy(), hex)
                    && !posts[side.enemy()].contains(&hex)
                {
                    gains.push((hex, side));
                }
            }
        }
        for (hex, side) in gains {
            self.give(hex, side);
        }
    }

    /// Small pockets in which nothing is known of go to the side that surrounds them.
    fn mop_up(&mut self) {
        let posts = PerSide::from_fn(|side| self.posts(side));
        let mut is_seen = self.held.filled(false);
        for hex in self.held.hexes() {
            if is_seen[hex] || self.view.setup.map.is_water(hex) {
                continue;
            }
            let holder = self.held[hex];
            let mut region = vec![hex];
            let mut around = BTreeSet::new();
            let mut visited = 0;
            is_seen[hex] = true;
            while let Some(&inside) = region.get(visited) {
                visited += 1;
                for next in self.land_around(inside) {
                    if self.held[next] != holder {
                        around.insert(self.held[next]);
                    } else if !std::mem::replace(&mut is_seen[next], true) {
                        region.push(next);
                    }
                }
            }
            if let [Some(side)] = Vec::from_iter(around)[..]
                && region.len() <= LARGEST_MOPPED_UP
                && !region.iter().any(|hex| posts[side.enemy()].contains(hex))
            {
                for hex in region {
                    self.give(hex, side);
                }
            }
        }
    }

    /// Where a side has an objective or troops, or was seen to have troops in the last turn.
    fn posts(&self, side: Side) -> BTreeSet<Hex> {
        let view = &self.view;
        let mut posts: BTreeSet<Hex> = objectives_of(view, side).collect();
        posts.extend(
            self.places
                .values()
                .filter(|&&hex| self.troops[hex][side] > 0),
        );
        if side != view.side {
            let contacts = view.knowledge.contacts.values();
            let fresh =
                contacts.filter(|it| it.lost.is_some_and(|(turn, _)| turn + 1 >= view.turn));
            posts.extend(fresh.map(|contact| contact.at));
        }
        posts
    }
}
