//! Road marches that blunder into the enemy.

use std::collections::{BTreeMap, BTreeSet};

use super::{combat::Fight, turn::WegoTurn};
use crate::model::{BattleKind, Halt, Hex, Intensity, UnitId};

/// The marching units that have just stepped into a hex in an enemy zone of control.
pub struct Column {
    pub at: Hex,
    units: Vec<UnitId>,
}

impl WegoTurn<'_, '_> {
    pub fn exposed_columns(&self) -> Vec<Column> {
        let mut columns: BTreeMap<Hex, Vec<UnitId>> = BTreeMap::new();
        for step in self
            .scratch
            .steps
            .taken
            .iter()
            .filter(|step| self.status(step.unit).marching)
        {
            if self.unit(step.unit).at() == Some(step.to)
                && self.in_enemy_zoc(step.unit.side(), step.to)
            {
                columns.entry(step.to).or_default().push(step.unit);
            }
        }
        columns
            .into_iter()
            .map(|(at, units)| Column { at, units })
            .collect()
    }

    /// The enemies whose zone of control a column is in: those that are marching themselves, or the others.
    fn enemies_beside(&self, column: &Column, marching: bool) -> Vec<UnitId> {
        let beside = self
            .ground()
            .open_neighbours(column.at)
            .flat_map(|hex| self.stack(hex))
            .copied();
        let is_enemy = |id: UnitId| column.units.iter().all(|own| own.side() != id.side());
        let mut enemies: Vec<UnitId> = beside
            .filter(|&id| {
                is_enemy(id) && self.unit(id).kind().has_zoc() && self.is_marching(id) == marching
            })
            .collect();
        enemies.sort();
        enemies
    }

    /// When one marching column steps into the zone of another, both halt.
    pub fn halt_meeting_columns(&mut self, columns: &[Column]) {
        let mut halted = BTreeSet::new();
        for column in columns {
            let others = self.enemies_beside(column, true);
            if !others.is_empty() {
                halted.extend(column.units.iter().copied().chain(others));
            }
        }
        halted
            .into_iter()
            .for_each(|id| self.halt(id, Halt::Column));
    }

    /// The ambush of a column, as things now stand.
    pub fn ambush_of(&self, column: &Column) -> Option<Fight> {
        let defenders: Vec<UnitId> = column
            .units
            .iter()
            .copied()
            .filter(|&id| self.unit(id).at() == Some(column.at))
            .collect();
        let attackers = self.enemies_beside(column, false);
        let side = attackers.first().filter(|_| !defenders.is_empty())?.side();
        Some(Fight {
            kind: BattleKind::Ambush,
            at: column.at,
            side,
            intensity: Intensity::Assault,
            attackers,
            firers: Vec::new(),
            defenders,
        })
    }

    pub fn spring_ambush(&mut self, mut fight: Fight) {
        let stayed = self
            .fight(&mut fight)
            .map(|outcome| outcome.stayed)
            .unwrap_or_default();
        stayed
            .into_iter()
            .for_each(|id| self.halt(id, Halt::Ambushed));
        for id in fight.defenders {
            let pace = &mut self.status_mut(id).pace;
            pace.allowance = pace.allowance.min(pace.spent);
        }
    }
}
