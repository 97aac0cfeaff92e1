//! A position that can be changed and changed back cheaply, for trying goes on.

use super::{
    army::{Army, Status},
    ground::{Cell, Ground},
    group::{Group, Slot},
    sectors::Sector,
    setting::Setting,
};
use crate::model::{PerSide, Side, reactive::Approached};

/// What is in a hex. A unit from outside the sector is counted, but is in no group.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub units: Group,
    pub count: u16,
    pub holder: Option<Side>,
    /// How many of each side's units touch the hex.
    pub control: PerSide<u16>,
}

/// A unit's change of place.
#[derive(Clone, Copy)]
pub struct Shift {
    pub side: Side,
    pub slot: Slot,
    pub from: Cell,
    pub to: Cell,
}

/// A hex that a side has attacked in this turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Strike {
    pub side: Side,
    pub cell: Cell,
}

/// A moment to go back to.
#[derive(Clone, Copy)]
pub struct Bookmark {
    shifts: usize,
    strikes: usize,
    pub status: PerSide<Status>,
}

pub struct Field<'a> {
    pub setting: &'a Setting<'a>,
    pub ground: &'a Ground,
    pub armies: PerSide<Army<'a>>,
    pub spots: Vec<Spot>,
    cells: PerSide<[Cell; Group::MOST_UNITS]>,
    stacking: u16,
    /// Since the go began.
    pub shifts: Vec<Shift>,
    strikes: Vec<Strike>,
}

impl<'a> Field<'a> {
    pub fn new(setting: &'a Setting<'a>, sector: &Sector<'a>) -> Self {
        let board = setting.board;
        let ground = &setting.ground;
        let struck = board.round.struck.iter();
        let mut field = Self {
            setting,
            ground,
            armies: PerSide::from_fn(|side| Army::new(setting, side, &sector.units[side])),
            spots: vec![Spot::default(); ground.cells()],
            cells: PerSide([[ground.off_map(); Group::MOST_UNITS]; 2]),
            stacking: u16::try_from(board.setup.stacking.rounded_down()).unwrap_or(u16::MAX),
            shifts: Vec::new(),
            strikes: struck
                .filter(|(_, hex)| board.setup.map.contains(*hex))
                .map(|&(side, hex)| Strike {
                    side,
                    cell: ground.cell(hex),
                })
                .collect(),
        };
        for unit in board.units() {
            if let Some(at) = unit.at() {
                field.put(unit.side(), Group::NONE, ground.cell(at));
            }
        }
        for side in Side::BOTH {
            let army = &field.armies[side];
            for slot in army.status.on_map.slots() {
                let cell = army.brigades[slot].start;
                field.cells[side][slot] = cell;
                field.spots[cell].units |= Group::of(slot);
            }
        }
        field
    }

    pub fn cell_of(&self, side: Side, slot: Slot) -> Cell {
        self.cells[side][slot]
    }

    pub fn units_in(&self, side: Side, cell: Cell) -> Group {
        if self.holds(side, cell) {
            self.spots[cell].units
        } else {
            Group::NONE
        }
    }

    pub fn holds(&self, side: Side, cell: Cell) -> bool {
        self.spots[cell].holder == Some(side)
    }

    pub fn room(&self, cell: Cell) -> u16 {
        self.stacking.saturating_sub(self.spots[cell].count)
    }

    pub fn in_enemy_zoc(&self, side: Side, cell: Cell) -> bool {
        self.spots[cell].control[side.enemy()] > 0
    }

    pub fn is_in_contact(&self, side: Side, slot: Slot) -> bool {
        self.in_enemy_zoc(side, self.cell_of(side, slot))
    }

    /// Whether a side could retreat into a hex, as far as the enemy is concerned.
    pub fn is_safe(&self, side: Side, cell: Cell) -> bool {
        !self.holds(side.enemy(), cell) && !self.in_enemy_zoc(side, cell)
    }

    pub fn retreats(&self, side: Side, cell: Cell) -> impl Iterator<Item = Cell> {
        let borders = self.ground[cell].borders.iter();
        borders
            .filter(move |border| border.is_open() && self.is_safe(side, border.next()))
            .map(|border| border.next())
    }

    pub fn is_trapped(&self, side: Side, cell: Cell) -> bool {
        self.retreats(side, cell).next().is_none()
    }

    /// The hexes that a side's units are in, each once.
    pub fn stacks(&self, side: Side) -> impl Iterator<Item = Cell> {
        let slots = self.armies[side].status.on_map.slots();
        slots.filter_map(move |slot| {
            let cell = self.cell_of(side, slot);
            (self.spots[cell].units.strongest() == Some(slot)).then_some(cell)
        })
    }

    /// A side's deployed guns that are out of contact, in range of a hex and in sight of it.
    pub fn guns_on(&self, side: Side, target: Cell) -> Group {
        let board = self.setting.board;
        let army = &self.armies[side];
        let range = u32::from(board.gun_range());
        let mut guns = Group::NONE;
        for slot in (army.deployed_guns() & army.status.on_map).slots() {
            let cell = self.cell_of(side, slot);
            if self.ground.distance(cell, target) <= range
                && !self.in_enemy_zoc(side, cell)
                && board.has_line_of_fire(self.ground[cell].hex, self.ground[target].hex)
            {
                guns |= Group::of(slot);
            }
        }
        guns
    }

    pub fn is_struck(&self, side: Side, cell: Cell) -> bool {
        self.strikes.contains(&Strike { side, cell })
    }

    pub fn strike(&mut self, side: Side, cell: Cell) {
        self.strikes.push(Strike { side, cell });
    }

    pub fn strikes_since(&self, bookmark: &Bookmark) -> &[Strike] {
        &self.strikes[bookmark.strikes..]
    }

    /// A move by order, with the debts that it brings.
    pub fn march(&mut self, side: Side, slot: Slot, to: Cell) {
        self.shift(side, slot, to);
        self.armies[side].status.fresh -= Group::of(slot);
        if !self.in_enemy_zoc(side, to) {
            return;
        }
        self.armies[side].status.owing |= Group::of(slot);
        let board = self.setting.board;
        let enemy = side.enemy();
        if board.rules.tables.approached == Approached::Free || board.round.done[enemy] {
            return;
        }
        for cell in self.ground.touching(to) {
            if !self.is_struck(side, cell) {
                let challenged = self.units_in(enemy, cell);
                self.armies[enemy].status.owing |= challenged;
            }
        }
    }

    pub fn eliminate(&mut self, side: Side, units: Group) {
        for slot in units.slots() {
            self.shift(side, slot, self.ground.off_map());
            let army = &mut self.armies[side];
            army.status.lost += army.brigades[slot].worth;
        }
    }

    /// Any change of place, to or from the map.
    pub fn shift(&mut self, side: Side, slot: Slot, to: Cell) {
        let from = self.cell_of(side, slot);
        self.shifts.push(Shift {
            side,
            slot,
            from,
            to,
        });
        self.relocate(side, slot, to);
        let status = &mut self.armies[side].status;
        status.waiting -= Group::of(slot);
        status.on_map.set(slot, to != self.ground.off_map());
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            shifts: self.shifts.len(),
            strikes: self.strikes.len(),
            status: PerSide::from_fn(|side| self.armies[side].status),
        }
    }

    pub fn go_back(&mut self, bookmark: &Bookmark) {
        while self.shifts.len() > bookmark.shifts
            && let Some(shift) = self.shifts.pop()
        {
            self.relocate(shift.side, shift.slot, shift.from);
        }
        self.strikes.truncate(bookmark.strikes);
        for side in Side::BOTH {
            self.armies[side].status = bookmark.status[side];
        }
    }

    fn relocate(&mut self, side: Side, slot: Slot, to: Cell) {
        let from = std::mem::replace(&mut self.cells[side][slot], to);
        if from != self.ground.off_map() {
            self.lift(side, Group::of(slot), from);
        }
        if to != self.ground.off_map() {
            self.put(side, Group::of(slot), to);
        }
    }

    fn put(&mut self, side: Side, unit: Group, cell: Cell) {
        let spot = &mut self.spots[cell];
        spot.units |= unit;
        spot.count += 1;
        spot.holder = Some(side);
        for next in self.ground.touching(cell) {
            self.spots[next].control[side] += 1;
        }
    }

    fn lift(&mut self, side: Side, unit: Group, cell: Cell) {
        let spot = &mut self.spots[cell];
        spot.units -= unit;
        spot.count -= 1;
        if spot.count == 0 {
            spot.holder = None;
        }
        for next in self.ground.touching(cell) {
            self.spots[next].control[side] -= 1;
        }
    }
}
