//! The map as flat tables, since a go reads each hex thousands of times.

use super::army::MOST_MP;
use crate::{
    model::{Dir, Hex, Terrain},
    rules::reactive::Board,
};

/// A hex's index in the [`Ground`].
pub type Cell = usize;

/// The cost of a step that cannot be made.
pub const CLOSED: u8 = u8::MAX;

/// What lies over one side of a hex.
#[derive(Clone, Copy)]
pub struct Border {
    next: u32,
    /// The MP to step out this way.
    pub cost: u8,
    /// The MP to step in from there.
    cost_back: u8,
    /// No river cuts the two hexes off from each other.
    pub touches: bool,
    pub is_crossing: bool,
}

impl Border {
    pub fn next(self) -> Cell {
        self.next as Cell
    }

    /// Whether a retreat or an advance can go this way.
    pub fn is_open(self) -> bool {
        self.touches && self.cost != CLOSED
    }
}

pub struct Site {
    pub hex: Hex,
    axial: hexx::Hex,
    /// In the order of [`Dir::ALL`].
    pub borders: [Border; 6],
    pub doubles: bool,
    pub is_clear: bool,
    pub height: u8,
}

/// It has one cell more than the map, which stands for everywhere else and touches nothing.
pub struct Ground {
    sites: Vec<Site>,
    width: i32,
}

impl Ground {
    pub fn new(board: &Board) -> Self {
        let map = &board.setup.map;
        let width = map.terrain.width();
        let closed = Border {
            next: (width * map.terrain.height()) as u32,
            cost: CLOSED,
            cost_back: CLOSED,
            touches: false,
            is_crossing: false,
        };
        let site = |hex: Hex| Site {
            hex,
            axial: hex.axial(),
            borders: [closed; 6],
            doubles: board.doubles_defence(hex),
            is_clear: map.terrain.get(hex) == Some(&Terrain::Clear),
            height: map.height(hex),
        };
        let mut sites: Vec<Site> = map.terrain.hexes().map(site).collect();
        for site in &mut sites {
            for (dir, next) in map.neighbours(site.hex) {
                let cost = board.step_cost(site.hex, dir).map(u8::try_from);
                site.borders[dir as usize] = Border {
                    next: (next.row * width + next.column) as u32,
                    cost: cost.and_then(Result::ok).unwrap_or(CLOSED),
                    cost_back: CLOSED,
                    touches: board.is_open(site.hex, dir),
                    is_crossing: board.is_crossing(site.hex, dir),
                };
            }
        }
        sites.push(site(Hex::new(-1, -1)));
        for cell in 0..sites.len() {
            for dir in Dir::ALL {
                let next = sites[cell].borders[dir as usize].next();
                let cost_back = sites[next].borders[dir.opposite() as usize].cost;
                sites[cell].borders[dir as usize].cost_back = cost_back;
            }
        }
        Self { sites, width }
    }

    pub fn cells(&self) -> usize {
        self.sites.len()
    }

    pub fn off_map(&self) -> Cell {
        self.sites.len() - 1
    }

    /// `hex` must be on the map.
    pub fn cell(&self, hex: Hex) -> Cell {
        (hex.row * self.width + hex.column) as Cell
    }

    pub fn distance(&self, one: Cell, other: Cell) -> u32 {
        self[one].axial.unsigned_distance_to(self[other].axial)
    }

    pub fn touching(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let borders = self[cell].borders.iter();
        borders
            .filter(|border| border.touches)
            .map(|border| border.next())
    }

    /// The border of `from` with a neighbour.
    pub fn border(&self, from: Cell, to: Cell) -> Option<Border> {
        let mut borders = self[from].borders.into_iter();
        borders.find(|border| border.next() == to)
    }

    pub fn touches(&self, one: Cell, other: Cell) -> bool {
        self.border(one, other).is_some_and(|border| border.touches)
    }

    /// The MP to `goal` from each cell, where passing through one adds its `delay`. The search ends
    /// [`MOST_MP`] beyond the last of `starts`, so that it need not cover a large map.
    pub fn ways_to(&self, goal: Cell, delay: &[u8], starts: &[Cell]) -> Vec<u32> {
        let mut costs = vec![u32::MAX; self.cells()];
        costs[goal] = 0;
        let mut queue = BucketQueue::default();
        queue.push(goal, 0);
        let mut starts = starts.iter().peekable();
        while let Some((cell, cost)) = queue.pop() {
            if cost > costs[cell] {
                continue;
            }
            while starts
                .next_if(|&&start| costs[start] < cost.saturating_sub(MOST_MP as u32))
                .is_some()
            {}
            if starts.peek().is_none() {
                break;
            }
            let delay = if cell == goal { 0 } else { delay[cell] };
            for border in &self[cell].borders {
                let from = border.next();
                let total = cost + u32::from(border.cost_back) + u32::from(delay);
                if total < costs[from] && border.cost_back != CLOSED {
                    costs[from] = total;
                    queue.push(from, total);
                }
            }
        }
        costs
    }
}

/// Cells in the order of their costs, none of which is less than the last that was taken out.
#[derive(Default)]
struct BucketQueue {
    /// For each cost, its latest entry.
    latest: Vec<Option<u32>>,
    /// Each is a cell, and the entry before it that has the same cost.
    entries: Vec<(u32, Option<u32>)>,
    cost: usize,
}

impl BucketQueue {
    fn push(&mut self, cell: Cell, cost: u32) {
        let cost = cost as usize;
        if cost >= self.latest.len() {
            self.latest.resize(2 * cost + 1, None);
        }
        let earlier = self.latest[cost].replace(self.entries.len() as u32);
        self.entries.push((cell as u32, earlier));
    }

    fn pop(&mut self) -> Option<(Cell, u32)> {
        loop {
            if let Some(entry) = *self.latest.get(self.cost)? {
                let (cell, earlier) = self.entries[entry as usize];
                self.latest[self.cost] = earlier;
                return Some((cell as Cell, self.cost as u32));
            }
            self.cost += 1;
        }
    }
}

impl std::ops::Index<Cell> for Ground {
    type Output = Site;

    fn index(&self, cell: Cell) -> &Site {
        &self.sites[cell]
    }
}
