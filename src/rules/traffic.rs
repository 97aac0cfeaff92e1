//! Which of a slice's steps fit.
//!
//! Rulebook: "Traffic" in docs/rules-wego.md.

use std::{cell::OnceCell, collections::BTreeSet};

use crate::model::{Hex, Points, UnitId};

/// A step that a unit wants to take.
#[derive(Clone, Copy, Debug)]
pub struct Bid {
    pub unit: UnitId,
    pub from: Hex,
    pub to: Hex,
    pub size: Points,
    pub held_for: u16,
    pub allowance: u32,
}

/// For each bid, whether it goes ahead. `load` is the size in a hex before any step.
pub fn clear_traffic(
    bids: &[Bid],
    stacking: Points,
    load: impl Fn(Hex) -> Points,
    tie_break: &dyn Fn(UnitId) -> u64,
) -> Vec<bool> {
    let ends = sorted_ends(bids);
    let mut traffic = Traffic::new(bids, &ends, load, tie_break);
    let mut to_check: Vec<usize> = (0..traffic.junctions.len()).collect();
    let mut refused = Vec::new();
    while !to_check.is_empty() {
        // Every hex is judged before any refusal takes effect, so their order does not matter.
        for junction in to_check.drain(..) {
            traffic.refuse_at(junction, stacking, &mut refused);
        }
        for index in refused.drain(..) {
            traffic.going[index] = false;
            // A refusal changes the count only where the unit stays and where it wanted to go.
            to_check.push(traffic.links[index].from);
            to_check.push(traffic.links[index].to);
        }
        to_check.sort_unstable();
        to_check.dedup();
    }
    traffic.going
}

/// One end of a bid's step.
struct End {
    hex: Hex,
    is_entrance: bool,
    bid: usize,
}

/// By hex, with a hex's exits before its entrances, and each of those in the order of the bids.
fn sorted_ends(bids: &[Bid]) -> Vec<End> {
    let mut ends = Vec::with_capacity(2 * bids.len());
    for is_entrance in [false, true] {
        for (index, bid) in bids.iter().enumerate() {
            ends.push(End {
                hex: if is_entrance { bid.to } else { bid.from },
                is_entrance,
                bid: index,
            });
        }
    }
    ends.sort_by_key(|end| end.hex.sort_key());
    ends
}

/// A hex in which some step begins or ends.
struct Junction<'a> {
    load: Points,
    exits: &'a [End],
    entrances: &'a [End],
}

/// The indices of the junctions at the two ends of a bid's step.
#[derive(Clone, Copy, Default)]
struct Link {
    from: usize,
    to: usize,
}

/// A bid's claim to a hex. The fields are compared in order, and the least claim gives way.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RightOfWay {
    closes_a_ring: bool,
    held_for: u16,
    allowance: u32,
    tie_break: u64,
}

struct Traffic<'a> {
    bids: &'a [Bid],
    /// For each bid, that it has not been refused so far.
    going: Vec<bool>,
    links: Vec<Link>,
    junctions: Vec<Junction<'a>>,
    /// For each junction, that no ring of steps can be reached from it.
    dead_ends: OnceCell<Vec<bool>>,
    tie_break: &'a dyn Fn(UnitId) -> u64,
}

impl<'a> Traffic<'a> {
    fn new(
        bids: &'a [Bid],
        ends: &'a [End],
        load: impl Fn(Hex) -> Points,
        tie_break: &'a dyn Fn(UnitId) -> u64,
    ) -> Self {
        let mut links = vec![Link::default(); bids.len()];
        let mut junctions = Vec::with_capacity(ends.len());
        for here in ends.chunk_by(|one, other| one.hex == other.hex) {
            let (exits, entrances) = here.split_at(here.partition_point(|end| !end.is_entrance));
            for exit in exits {
                links[exit.bid].from = junctions.len();
            }
            for entrance in entrances {
                links[entrance.bid].to = junctions.len();
            }
            junctions.push(Junction {
                load: load(here[0].hex),
                exits,
                entrances,
            });
        }
        Self {
            bids,
            going: vec![true; bids.len()],
            links,
            junctions,
            dead_ends: OnceCell::new(),
            tie_break,
        }
    }

    fn leaving(&self, junction: usize) -> impl Iterator<Item = usize> {
        let bids = self.junctions[junction].exits.iter().map(|end| end.bid);
        bids.filter(|&index| self.going[index])
    }

    fn entering(&self, junction: usize) -> impl Iterator<Item = usize> + Clone {
        let bids = self.junctions[junction].entrances.iter().map(|end| end.bid);
        bids.filter(|&index| self.going[index])
    }

    fn total_size(&self, indices: impl Iterator<Item = usize>) -> u32 {
        indices.map(|index| self.bids[index].size.0).sum()
    }

    /// If a hex would overflow, refuses all who would not fit even alone, or else the one with the
    /// least right of way.
    fn refuse_at(&self, junction: usize, stacking: Points, refused: &mut Vec<usize>) {
        let entrants = self.entering(junction);
        let staying = self.junctions[junction].load.0 - self.total_size(self.leaving(junction));
        if staying + self.total_size(entrants.clone()) <= stacking.0 {
            return;
        }
        let is_too_big = |&index: &usize| staying + self.bids[index].size.0 > stacking.0;
        if entrants.clone().any(|index| is_too_big(&index)) {
            refused.extend(entrants.filter(is_too_big));
        } else {
            refused.extend(entrants.min_by_key(|&index| self.right_of_way(index)));
        }
    }

    fn right_of_way(&self, index: usize) -> RightOfWay {
        let bid = &self.bids[index];
        RightOfWay {
            closes_a_ring: self.closes_a_ring(self.links[index]),
            held_for: bid.held_for,
            allowance: bid.allowance,
            tie_break: (self.tie_break)(bid.unit),
        }
    }

    /// Whether other steps lead from where this one ends back to where it starts.
    fn closes_a_ring(&self, link: Link) -> bool {
        if self.entering(link.from).next().is_none() {
            return false;
        }
        // Without these, each unit in a long jam would search all of the jam ahead of it.
        let dead_ends = self.dead_ends.get_or_init(|| self.find_dead_ends());
        if dead_ends[link.to] {
            return false;
        }
        let mut reached = BTreeSet::from([link.to]);
        let mut open = vec![link.to];
        while let Some(junction) = open.pop() {
            for index in self.leaving(junction) {
                let next = self.links[index].to;
                if next == link.from {
                    return true;
                }
                if !dead_ends[next] && reached.insert(next) {
                    open.push(next);
                }
            }
        }
        false
    }

    /// A junction is a dead end if every step from it leads to one. A refusal never makes a ring,
    /// so it stays one.
    fn find_dead_ends(&self) -> Vec<bool> {
        let all = 0..self.junctions.len();
        let count_exits = |junction| self.leaving(junction).count();
        let mut ways_on: Vec<usize> = all.clone().map(count_exits).collect();
        let mut found: Vec<usize> = all.filter(|&junction| ways_on[junction] == 0).collect();
        while let Some(junction) = found.pop() {
            for index in self.entering(junction) {
                let before = self.links[index].from;
                ways_on[before] -= 1;
                if ways_on[before] == 0 {
                    found.push(before);
                }
            }
        }
        ways_on.into_iter().map(|ways| ways == 0).collect()
    }
}
