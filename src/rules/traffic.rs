//! Which of a slice's steps fit.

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
    let by = |end: fn(&Bid) -> Hex| {
        let mut sorted: Vec<(Hex, usize)> = bids.iter().map(end).zip(0..).collect();
        sorted.sort_unstable();
        sorted
    };
    let mut traffic = Traffic {
        bids,
        going: vec![true; bids.len()],
        exits: by(|bid| bid.from),
        entrances: by(|bid| bid.to),
    };
    let mut in_doubt: Vec<Hex> = traffic.entrances.iter().map(|&(hex, _)| hex).collect();
    while !in_doubt.is_empty() {
        in_doubt.sort_unstable();
        in_doubt.dedup();
        let refused: Vec<usize> = in_doubt
            .iter()
            .flat_map(|&hex| traffic.refused_at(hex, load(hex), stacking))
            .collect();
        refused
            .iter()
            .for_each(|&index| traffic.going[index] = false);
        // A refusal changes the count only where the unit stays and where it wanted to go.
        in_doubt = refused
            .into_iter()
            .flat_map(|index| [bids[index].from, bids[index].to])
            .collect();
    }
    traffic.going
}

struct Traffic<'a> {
    bids: &'a [Bid],
    going: Vec<bool>,
    /// The bids, sorted by the hex that they leave and by the one that they enter.
    exits: Vec<(Hex, usize)>,
    entrances: Vec<(Hex, usize)>,
}

impl Traffic<'_> {
    fn live_at(&self, sorted: &[(Hex, usize)], hex: Hex) -> impl Iterator<Item = usize> + Clone {
        let from_here = sorted[sorted.partition_point(|&(other, _)| other < hex)..].iter();
        from_here
            .take_while(move |&&(other, _)| other == hex)
            .map(|&(_, index)| index)
            .filter(|&index| self.going[index])
    }

    /// If a hex would overflow: all who would not fit even alone, or else the one with the weakest claim.
    fn refused_at(&self, hex: Hex, load: Points, stacking: Points) -> Vec<usize> {
        let (entrants, size) = (self.live_at(&self.entrances, hex), |index: usize| {
            self.bids[index].size.0
        });
        let staying = load.0 - self.live_at(&self.exits, hex).map(size).sum::<u32>();
        if staying + entrants.clone().map(size).sum::<u32>() <= stacking.0 {
            return Vec::new();
        }
        let too_big: Vec<usize> = entrants
            .clone()
            .filter(|&index| staying + size(index) > stacking.0)
            .collect();
        if !too_big.is_empty() {
            return too_big;
        }
        let claim = |&index: &usize| {
            let bid = &self.bids[index];
            (
                self.closes_a_ring(bid),
                bid.held_for,
                bid.allowance,
                bid.tie_break,
            )
        };
        entrants.min_by_key(claim).into_iter().collect()
    }

    /// Whether other steps lead from where this one ends back to where it starts.
    fn closes_a_ring(&self, bid: &Bid) -> bool {
        if self.live_at(&self.entrances, bid.from).next().is_none() {
            return false;
        }
        let (mut reached, mut open) = (BTreeSet::from([bid.to]), vec![bid.to]);
        while let Some(hex) = open.pop() {
            let onward = self
                .live_at(&self.exits, hex)
                .map(|index| self.bids[index].to);
            open.extend(onward.filter(|&to| reached.insert(to)));
        }
        reached.contains(&bid.from)
    }
}
