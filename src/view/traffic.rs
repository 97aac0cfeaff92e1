//! Which of a slice's steps fit (W7, traffic).

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Hex, Points};

/// A step that a unit wants to take.
#[derive(Clone, Copy, Debug)]
pub struct Bid {
    pub from: Hex,
    pub to: Hex,
    pub size: Points,
    pub held_for: u16,
    pub allowance: u32,
    pub lot: u64,
}

/// For each bid, whether it goes ahead. `load` is the size in a hex before any step.
pub fn clear_traffic(bids: &[Bid], stacking: Points, load: impl Fn(Hex) -> Points) -> Vec<bool> {
    let mut going = vec![true; bids.len()];
    loop {
        let live = || bids.iter().enumerate().filter(|&(index, _)| going[index]);
        let mut doors: BTreeMap<Hex, (u32, Vec<usize>)> = BTreeMap::new();
        for (index, bid) in live() {
            doors.entry(bid.to).or_insert_with(|| (load(bid.to).0, Vec::new())).1.push(index);
        }
        for (_, bid) in live() {
            doors.entry(bid.from).and_modify(|(staying, _)| *staying -= bid.size.0);
        }
        let mut ways: Vec<(Hex, Hex)> = live().map(|(_, bid)| (bid.from, bid.to)).collect();
        ways.sort_unstable();
        let mut cancelled = Vec::new();
        for (staying, entrants) in doors.values() {
            if staying + entrants.iter().map(|&index| bids[index].size.0).sum::<u32>() <= stacking.0 {
                continue;
            }
            let before = cancelled.len();
            cancelled.extend(entrants.iter().filter(|&&index| staying + bids[index].size.0 > stacking.0));
            if cancelled.len() == before {
                cancelled.extend(entrants.iter().min_by_key(|&&index| {
                    let bid = &bids[index];
                    (closes_a_ring(bid, &ways), bid.held_for, bid.allowance, bid.lot)
                }));
            }
        }
        if cancelled.is_empty() {
            return going;
        }
        cancelled.into_iter().for_each(|index: usize| going[index] = false);
    }
}

/// Whether other steps lead from where this one ends back to where it starts.
fn closes_a_ring(bid: &Bid, sorted_steps: &[(Hex, Hex)]) -> bool {
    let (mut reached, mut open) = (BTreeSet::from([bid.to]), vec![bid.to]);
    while let Some(hex) = open.pop() {
        let onward = sorted_steps[sorted_steps.partition_point(|&(from, _)| from < hex)..]
            .iter()
            .take_while(|&&(from, _)| from == hex);
        open.extend(onward.map(|&(_, to)| to).filter(|&to| reached.insert(to)));
    }
    reached.contains(&bid.from)
}
