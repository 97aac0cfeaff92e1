//! Which of a slice's steps fit.
//!
//! Rulebook: "Traffic" in docs/rules-wego.md.

use std::collections::BTreeSet;

use crate::model::{Hex, Points};

/// A step that a unit wants to take.
#[derive(Clone, Copy, Debug)]
pub struct Bid {
    pub from: Hex,
    pub to: Hex,
    pub size: Points,
    pub held_for: u16,
    pub allowance: u32,
    pub tie_break: u64,
}

/// For each bid, whether it goes ahead. `load` is the size in a hex before any step.
pub fn clear_traffic(bids: &[Bid], stacking: Points, load: impl Fn(Hex) -> Points) -> Vec<bool> {
    let mut traffic = Traffic {
        bids,
        going: vec![true; bids.len()],
        exits: BidsByHex::new(bids, |bid| bid.from),
        entrances: BidsByHex::new(bids, |bid| bid.to),
    };
    let mut to_check: Vec<Hex> = traffic.entrances.0.iter().map(|&(hex, _)| hex).collect();
    while !to_check.is_empty() {
        to_check.sort_unstable();
        to_check.dedup();
        // Every hex is judged before any refusal takes effect, so their order does not matter.
        let mut refused = Vec::new();
        for hex in to_check.drain(..) {
            refused.extend(traffic.refused_at(hex, load(hex), stacking));
        }
        for index in refused {
            traffic.going[index] = false;
            // A refusal changes the count only where the unit stays and where it wanted to go.
            to_check.push(bids[index].from);
            to_check.push(bids[index].to);
        }
    }
    traffic.going
}

/// The index of each bid, sorted by the hex at one end of its step.
struct BidsByHex(Vec<(Hex, usize)>);

impl BidsByHex {
    fn new(bids: &[Bid], end: fn(&Bid) -> Hex) -> Self {
        let mut sorted: Vec<(Hex, usize)> = bids.iter().map(end).zip(0..).collect();
        sorted.sort_unstable();
        Self(sorted)
    }

    fn at(&self, hex: Hex) -> impl Iterator<Item = usize> + Clone {
        let first = self.0.partition_point(|&(other, _)| other < hex);
        self.0[first..]
            .iter()
            .take_while(move |&&(other, _)| other == hex)
            .map(|&(_, index)| index)
    }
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
    exits: BidsByHex,
    entrances: BidsByHex,
}

impl Traffic<'_> {
    fn leaving(&self, hex: Hex) -> impl Iterator<Item = usize> {
        self.exits.at(hex).filter(|&index| self.going[index])
    }

    fn entering(&self, hex: Hex) -> impl Iterator<Item = usize> + Clone {
        self.entrances.at(hex).filter(|&index| self.going[index])
    }

    fn total_size(&self, indices: impl Iterator<Item = usize>) -> u32 {
        indices.map(|index| self.bids[index].size.0).sum()
    }

    /// If a hex would overflow: all who would not fit even alone, or else the one with the least
    /// right of way.
    fn refused_at(&self, hex: Hex, load: Points, stacking: Points) -> Vec<usize> {
        let entrants = self.entering(hex);
        let staying = load.0 - self.total_size(self.leaving(hex));
        if staying + self.total_size(entrants.clone()) <= stacking.0 {
            return Vec::new();
        }
        let too_big: Vec<usize> = entrants
            .clone()
            .filter(|&index| staying + self.bids[index].size.0 > stacking.0)
            .collect();
        if !too_big.is_empty() {
            return too_big;
        }
        match entrants.min_by_key(|&index| self.right_of_way(&self.bids[index])) {
            Some(index) => vec![index],
            None => Vec::new(),
        }
    }

    fn right_of_way(&self, bid: &Bid) -> RightOfWay {
        RightOfWay {
            closes_a_ring: self.closes_a_ring(bid),
            held_for: bid.held_for,
            allowance: bid.allowance,
            tie_break: bid.tie_break,
        }
    }

    /// Whether other steps lead from where this one ends back to where it starts.
    fn closes_a_ring(&self, bid: &Bid) -> bool {
        if self.entering(bid.from).next().is_none() {
            return false;
        }
        let mut reached = BTreeSet::from([bid.to]);
        let mut open = vec![bid.to];
        while let Some(hex) = open.pop() {
            for index in self.leaving(hex) {
                let next = self.bids[index].to;
                if reached.insert(next) {
                    open.push(next);
                }
            }
        }
        reached.contains(&bid.from)
    }
}
