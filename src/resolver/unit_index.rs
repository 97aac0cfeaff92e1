//! Finding the resolver's units by id and by hex.

use bevy_ecs::prelude::*;

use crate::model::{Grid, PerSide, Points, Unit, UnitId};

#[derive(Resource)]
pub struct UnitIndex {
    /// In the order of each side's roster.
    pub entities: PerSide<Vec<Entity>>,
    pub stacks: Grid<Stack>,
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

    pub fn add(&mut self, unit: &Unit) {
        let place = self.units.partition_point(|&id| id < unit.id);
        self.units.insert(place, unit.id);
        self.load.0 += unit.profile.size.0;
        self.units_with_zoc += u16::from(unit.kind().has_zoc());
    }

    pub fn remove(&mut self, unit: &Unit) {
        self.units.retain(|&id| id != unit.id);
        self.load.0 -= unit.profile.size.0;
        self.units_with_zoc -= u16::from(unit.kind().has_zoc());
    }
}
