//! The hexes that a search has yet to visit.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::Hex;

/// The priorities that lie less than this far ahead have a bucket each.
const BUCKETS: u32 = 1024;
const WORDS: usize = (BUCKETS / u64::BITS) as usize;
/// Ends a bucket's list.
const NO_LINK: u32 = u32::MAX;

/// A hex with its priority. It orders by priority, then column, then row, and is one word so as to
/// compare quickly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(u64);

impl Entry {
    #[inline]
    pub fn new(priority: u32, hex: Hex) -> Self {
        Self(u64::from(priority) << 32 | u64::from(hex.sort_key()))
    }

    #[inline]
    pub fn priority(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub fn hex(self) -> Hex {
        let column = (self.0 >> 16) as u16;
        let row = self.0 as u16;
        Hex::new(column.into(), row.into())
    }
}

struct Link {
    entry: Entry,
    next: u32,
}

/// A queue that gives its least entry first. A search adds mostly entries that are a little greater
/// than the last that it took, and for those a ring of buckets is much quicker than a heap.
pub struct Frontier {
    /// The buckets hold only greater priorities than this.
    level: u32,
    /// What is left of the bucket that was opened last, the least at the end.
    opened: Vec<Entry>,
    /// The first link of each bucket.
    heads: [u32; BUCKETS as usize],
    /// A bit for each bucket that has any entry.
    filled: [u64; WORDS],
    links: Vec<Link>,
    /// The entries that no bucket can take.
    others: BinaryHeap<Reverse<Entry>>,
}

impl Frontier {
    pub fn new() -> Self {
        Self {
            level: 0,
            opened: Vec::with_capacity(64),
            heads: [NO_LINK; BUCKETS as usize],
            filled: [0; WORDS],
            links: Vec::with_capacity(256),
            others: BinaryHeap::new(),
        }
    }

    #[inline]
    pub fn push(&mut self, entry: Entry) {
        let ahead = entry.priority().saturating_sub(self.level);
        if !(1..BUCKETS).contains(&ahead) {
            self.others.push(Reverse(entry));
            return;
        }
        let bucket = (entry.priority() % BUCKETS) as usize;
        let next = std::mem::replace(&mut self.heads[bucket], self.links.len() as u32);
        self.links.push(Link { entry, next });
        self.filled[bucket / 64] |= 1 << (bucket % 64);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Entry> {
        match (self.opened.last(), self.others.peek()) {
            (Some(_), None) => self.opened.pop(),
            (Some(least), Some(Reverse(other))) if least <= other => self.opened.pop(),
            _ => self.pop_from_anywhere(),
        }
    }

    fn pop_from_anywhere(&mut self) -> Option<Entry> {
        let other = self.others.peek().map(|&Reverse(entry)| entry);
        if self.opened.is_empty()
            && let Some(priority) = self.least_in_buckets()
            && other.is_none_or(|other| priority <= other.priority())
        {
            self.open(priority);
        }
        match other {
            Some(other) if self.opened.last().is_none_or(|&least| other < least) => {
                self.level = self.level.max(other.priority());
                self.others.pop();
                Some(other)
            }
            _ => self.opened.pop(),
        }
    }

    fn least_in_buckets(&self) -> Option<u32> {
        let mut ahead = 1;
        while ahead < BUCKETS {
            let bucket = (self.level % BUCKETS + ahead) % BUCKETS;
            let bits = self.filled[bucket as usize / 64] >> (bucket % 64);
            if bits != 0 {
                return Some(self.level + ahead + bits.trailing_zeros());
            }
            ahead += 64 - bucket % 64;
        }
        None
    }

    fn open(&mut self, priority: u32) {
        self.level = priority;
        let bucket = (priority % BUCKETS) as usize;
        self.filled[bucket / 64] &= !(1 << (bucket % 64));
        let mut next = std::mem::replace(&mut self.heads[bucket], NO_LINK);
        while let Some(link) = self.links.get(next as usize) {
            self.opened.push(link.entry);
            next = link.next;
        }
        self.opened.sort_unstable_by_key(|&entry| Reverse(entry));
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::rng::Rng;

    #[test]
    fn entries_come_out_as_they_would_from_a_heap() {
        let mut rng = Rng::seed_from_u64(1);
        for first in [0, u32::MAX - 20_000] {
            for longest_step in [2, 100, BUCKETS + 2, 5 * BUCKETS] {
                let mut frontier = Frontier::new();
                let mut heap = BinaryHeap::new();
                let mut last: u32 = first;
                for _ in 0..2000 {
                    for _ in 0..rng.random_range(0..3) {
                        let step = rng.random_range(0..=longest_step);
                        let priority = last.saturating_sub(1).saturating_add(step);
                        let hex = Hex::new(rng.random_range(0..4), rng.random_range(0..4));
                        frontier.push(Entry::new(priority, hex));
                        heap.push(Reverse(Entry::new(priority, hex)));
                    }
                    let least = heap.pop().map(|Reverse(entry)| entry);
                    assert_eq!(frontier.pop(), least);
                    last = least.map_or(last, Entry::priority);
                }
            }
        }
    }
}
