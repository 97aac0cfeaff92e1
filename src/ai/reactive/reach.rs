//! Which units can move to each hex. One search follows a whole army, and after a trial only the
//! units that it may have affected are searched for again.

use super::{
    army::MOST_MP,
    field::Field,
    ground::Cell,
    group::{Group, Slot},
};
use crate::model::{PerSide, Side};

/// The units that can get to each cell, whether or not it has room.
pub struct Arrivals {
    by_cell: Vec<Group>,
    /// The cells that any can get to.
    pub cells: Vec<Cell>,
}

impl Arrivals {
    fn new(cells: usize) -> Self {
        Self {
            by_cell: vec![Group::NONE; cells],
            cells: Vec::new(),
        }
    }

    pub fn at(&self, cell: Cell) -> Group {
        self.by_cell[cell]
    }

    fn clear(&mut self) {
        for cell in self.cells.drain(..) {
            self.by_cell[cell] = Group::NONE;
        }
    }
}

/// The units that have come to a cell and have yet to go on, by the MP that they have left.
struct Search {
    pending: Vec<Vec<Group>>,
    frontiers: Vec<Vec<Cell>>,
}

impl Search {
    fn new(field: &Field) -> Self {
        let brigades = field.armies.0.iter().flat_map(|army| &army.brigades);
        let most_mp = brigades.map(|brigade| brigade.mp).max().unwrap_or(MOST_MP);
        Self {
            pending: vec![vec![Group::NONE; field.ground.cells()]; most_mp + 1],
            frontiers: vec![Vec::new(); most_mp + 1],
        }
    }

    fn add(&mut self, cell: Cell, mp: usize, units: Group) {
        let pending = &mut self.pending[mp][cell];
        if pending.is_empty() {
            self.frontiers[mp].push(cell);
        }
        *pending |= units;
    }

    /// `kept_back` is the MP that the move must leave unspent.
    fn start(&mut self, field: &Field, side: Side, slot: Slot, kept_back: usize) {
        let army = &field.armies[side];
        let brigade = &army.brigades[slot];
        let unit = Group::of(slot);
        let mut outlay = kept_back;
        if army.deployed_guns().has(slot) {
            outlay += limbering_cost(field);
        }
        if army.status.waiting.has(slot) {
            if let Some(mp) = brigade.mp.checked_sub(outlay + brigade.entry_cost)
                && !field.holds(side.enemy(), brigade.start)
            {
                let mp = if army.fixed.has(slot) { 0 } else { mp };
                self.add(brigade.start, mp, unit);
            }
            return;
        }
        let Some(mp) = brigade.mp.checked_sub(outlay) else {
            return;
        };
        if !army.status.on_map.has(slot) || army.fixed.has(slot) {
            return;
        }
        let cell = field.cell_of(side, slot);
        if !field.in_enemy_zoc(side, cell) {
            self.add(cell, mp, unit);
        } else if army.shaken.has(slot) {
            for border in field.ground[cell].borders {
                if let Some(mp) = mp.checked_sub(border.cost.into())
                    && field.is_safe(side, border.next())
                {
                    self.add(border.next(), mp, unit);
                }
            }
        }
    }

    fn run(&mut self, field: &Field, side: Side, arrivals: &mut Arrivals) {
        for mp in (0..self.frontiers.len()).rev() {
            while let Some(cell) = self.frontiers[mp].pop() {
                let known = arrivals.by_cell[cell];
                let units = std::mem::take(&mut self.pending[mp][cell]) - known;
                if units.is_empty() {
                    continue;
                }
                if known.is_empty() {
                    arrivals.cells.push(cell);
                }
                arrivals.by_cell[cell] |= units;
                if mp == 0 || field.in_enemy_zoc(side, cell) {
                    continue;
                }
                for border in &field.ground[cell].borders {
                    let next = border.next();
                    if let Some(left) = mp.checked_sub(border.cost.into())
                        && !(units - arrivals.by_cell[next]).is_empty()
                        // Only a ferry leads from outside a zone of control into the enemy's hex.
                        && (border.touches || !field.holds(side.enemy(), next))
                    {
                        self.add(next, left, units);
                    }
                }
            }
        }
    }

    fn find(&mut self, field: &Field, side: Side, units: Group, arrivals: &mut Arrivals) {
        arrivals.clear();
        let status = &field.armies[side].status;
        for slot in (units & (status.on_map | status.waiting)).slots() {
            self.start(field, side, slot, 0);
        }
        self.run(field, side, arrivals);
    }
}

fn limbering_cost(field: &Field) -> usize {
    field.setting.board.rules.tables.movement.limber.into()
}

/// It takes no account of who has moved already, so that it serves for the next turn too.
pub struct Reach {
    search: Search,
    /// As the go begins.
    pub opening: PerSide<Arrivals>,
    /// The units whose moves may differ in the position on trial, and where they can go in it.
    pub affected: PerSide<Group>,
    revised: PerSide<Arrivals>,
}

impl Reach {
    pub fn new(field: &Field) -> Self {
        let blank = |_| Arrivals::new(field.ground.cells());
        let mut search = Search::new(field);
        let mut opening = PerSide::from_fn(blank);
        for side in Side::BOTH {
            search.find(field, side, Group::ALL, &mut opening[side]);
        }
        Self {
            search,
            opening,
            affected: PerSide::default(),
            revised: PerSide::from_fn(blank),
        }
    }

    pub fn at(&self, side: Side, cell: Cell) -> Group {
        (self.opening[side].at(cell) - self.affected[side]) | self.revised[side].at(cell)
    }

    /// Brings it up to date with what has been tried on the field.
    pub fn revise(&mut self, field: &Field) {
        self.affected = PerSide::default();
        for shift in &field.shifts {
            self.affected[shift.side] |= Group::of(shift.slot);
            let enemy = shift.side.enemy();
            for cell in [shift.from, shift.to] {
                for border in field.ground[cell].borders {
                    let next = border.next();
                    self.affected[enemy] |= self.opening[enemy].at(next);
                    self.affected[enemy] |= field.units_in(enemy, next);
                }
            }
        }
        for side in Side::BOTH {
            let revised = &mut self.revised[side];
            self.search.find(field, side, self.affected[side], revised);
        }
    }

    /// Where a side's guns can move and still unlimber.
    pub fn for_unlimbering(&mut self, field: &Field, side: Side) -> Arrivals {
        let mut arrivals = Arrivals::new(field.ground.cells());
        let army = &field.armies[side];
        for slot in (army.guns - army.fixed).slots() {
            self.search.start(field, side, slot, limbering_cost(field));
        }
        self.search.run(field, side, &mut arrivals);
        arrivals
    }
}
