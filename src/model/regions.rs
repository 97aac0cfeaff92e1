//! Knowing beforehand that a search will fail.
//!
//! A search for a hex that cannot be reached tries all that can be. A plan or a supply trace may
//! hold thousands of those.

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering},
};

use super::{Dir, Flood, Grid, Hex};

/// To divide a map takes about as long as to search all of it this many times.
const SEARCHES_TO_PAY_FOR_IT: usize = 2;
/// The region of a hex that no step enters.
const NONE: u32 = 0;

/// The parts of a map between which there is no step in either direction. They are worked out only
/// once failed searches have taken as long as that does.
#[derive(Default)]
pub struct Regions {
    hexes_searched_in_vain: AtomicUsize,
    numbers: OnceLock<Grid<u32>>,
}

impl Regions {
    pub fn note_failure(&self, search: &Flood) {
        self.hexes_searched_in_vain
            .fetch_add(search.reached().len(), Ordering::Relaxed);
    }

    /// `false` only if there is surely no way. `is_open` is the same test at every call.
    pub fn may_join<T>(
        &self,
        shape: &Grid<T>,
        is_open: impl Fn(Hex, Dir) -> bool,
        from: Hex,
        to: Hex,
    ) -> bool {
        let hexes = (shape.width() * shape.height()) as usize;
        let wasted = self.hexes_searched_in_vain.load(Ordering::Relaxed);
        if from == to || wasted < SEARCHES_TO_PAY_FOR_IT * hexes {
            return true;
        }
        let numbers = self.numbers.get_or_init(|| numbered(shape, &is_open));
        let mut first_steps = shape.neighbours(from);
        first_steps.any(|(dir, next)| numbers.get(to) == Some(&numbers[next]) && is_open(from, dir))
    }
}

/// A lake has steps out of it on every side, but none into it. So it is left out, and joins nothing.
fn numbered<T>(shape: &Grid<T>, is_open: impl Fn(Hex, Dir) -> bool) -> Grid<u32> {
    let is_entered = |hex| {
        shape
            .neighbours(hex)
            .any(|(dir, from)| is_open(from, dir.opposite()))
    };
    let mut is_waiting = Grid::from_fn(shape.width(), shape.height(), is_entered);
    let mut numbers = shape.filled(NONE);
    let mut to_visit = Vec::new();
    for (number, start) in (NONE + 1..).zip(shape.hexes()) {
        if std::mem::take(&mut is_waiting[start]) {
            to_visit.push(start);
        }
        while let Some(hex) = to_visit.pop() {
            numbers[hex] = number;
            for (dir, next) in shape.neighbours(hex) {
                if is_waiting[next] && (is_open(hex, dir) || is_open(next, dir.opposite())) {
                    is_waiting[next] = false;
                    to_visit.push(next);
                }
            }
        }
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    fn search(map: &Grid<()>, is_open: impl Fn(Hex, Dir) -> bool, from: Hex) -> Flood {
        let step = |hex, dir| is_open(hex, dir).then_some(1);
        Flood::spread(map, [from], Flood::NO_LIMIT, step, |_| false)
    }

    fn after_failures(map: &Grid<()>) -> Regions {
        let regions = Regions::default();
        for _ in 0..SEARCHES_TO_PAY_FOR_IT {
            regions.note_failure(&search(map, |_, _| true, Hex::new(0, 0)));
        }
        regions
    }

    #[test]
    fn a_strait_parts_its_shores_once_searches_have_failed() {
        let map = Grid::repeating(9, 6, ());
        let is_open = |hex: Hex, dir| hex.step(dir).column != 4;
        let [west, strait, east] = [3, 4, 5].map(|column| Hex::new(column, 2));
        assert!(Regions::default().may_join(&map, is_open, west, east));
        let regions = after_failures(&map);
        assert!(!regions.may_join(&map, is_open, west, east));
        assert!(!regions.may_join(&map, is_open, west, strait));
        assert!(regions.may_join(&map, is_open, strait, east));
    }

    #[test]
    fn no_way_that_there_is_is_ruled_out_though_steps_go_one_way_only() {
        let map = Grid::repeating(9, 8, ());
        for modulus in 3..12 {
            let is_open = |hex: Hex, dir: Dir| {
                (hex.column * 7 + hex.row * hex.row + dir as i32 * 5) % modulus == 0
            };
            let regions = after_failures(&map);
            for from in map.hexes() {
                for to in search(&map, is_open, from).reached() {
                    assert!(regions.may_join(&map, is_open, from, to), "{from} to {to}");
                }
            }
        }
    }
}
