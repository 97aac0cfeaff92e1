//! Finding the resolver's units by id and by hex.

use bevy_ecs::prelude::*;

use crate::model::{Dir, Grid, Hex, Map, PerSide, Points, Side, Unit, UnitId};

/// It is kept from one position to the next, so that loading one costs nothing for an empty hex.
#[derive(Resource, Default)]
pub struct UnitIndex {
    /// In the order of each side's roster.
    pub entities: PerSide<Vec<Entity>>,
    pub stacks: Grid<Stack>,
    /// How many units that have a zone of control stand next to each hex, even across a river.
    zoc_units_beside: Grid<PerSide<u16>>,
}

impl UnitIndex {
    /// Makes an empty index fit a map.
    pub fn fit(&mut self, map: &Map) {
        let terrain = &map.terrain;
        if !self.stacks.is_shaped(terrain.width(), terrain.height()) {
            self.stacks = terrain.filled(Stack::default());
            self.zoc_units_beside = terrain.filled(PerSide::default());
        }
    }

    #[inline]
    pub fn has_zoc_unit_beside(&self, side: Side, hex: Hex) -> bool {
        let counts = self.zoc_units_beside.get(hex);
        counts.is_some_and(|counts| counts[side] > 0)
    }

    pub fn add(&mut self, unit: &Unit, hex: Hex) {
        self.stacks[hex].add(unit);
        self.count_zoc(unit, hex, 1);
    }

    pub fn remove(&mut self, unit: &Unit, hex: Hex) {
        self.stacks[hex].remove(unit);
        self.count_zoc(unit, hex, -1);
    }

    fn count_zoc(&mut self, unit: &Unit, hex: Hex, change: i16) {
        if !unit.kind().has_zoc() {
            return;
        }
        for dir in Dir::ALL {
            let next = hex.step(dir);
            if self.zoc_units_beside.contains(next) {
                let count = &mut self.zoc_units_beside[next][unit.side()];
                *count = count.wrapping_add_signed(change);
            }
        }
    }
}

/// The units in one hex.
#[derive(Clone, Default)]
pub struct Stack {
    /// In id order.
    units: Vec<UnitId>,
    load: Points,
    units_with_zoc: u16,
}

impl Stack {
    pub fn units(&self) -> &[UnitId] {
        &self.units
    }

    /// The total size of the units.
    pub fn load(&self) -> Points {
        self.load
    }

    pub fn has_zoc(&self) -> bool {
        self.units_with_zoc > 0
    }

    fn add(&mut self, unit: &Unit) {
        let place = self.units.partition_point(|&id| id < unit.id);
        self.units.insert(place, unit.id);
        self.load.0 += unit.profile.size.0;
        self.units_with_zoc += u16::from(unit.kind().has_zoc());
    }

    fn remove(&mut self, unit: &Unit) {
        self.units.retain(|&id| id != unit.id);
        self.load.0 -= unit.profile.size.0;
        self.units_with_zoc -= u16::from(unit.kind().has_zoc());
    }
}
