//! Road marches that blunder into the enemy.
//!
//! Rulebook: "Ambush" in docs/rules-wego.md.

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
        for step in &self.scratch.steps.taken {
            if self.status(step.unit).marching
                && self.unit(step.unit).at() == Some(step.to)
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

    /// The enemies whose zone of control a column is in, in id order.
    fn enemies_beside(&self, column: &Column) -> Vec<UnitId> {
        let mut enemies = Vec::new();
        for hex in self.ground().open_neighbours(column.at) {
            for &id in self.stack(hex) {
                let is_enemy = column.units.iter().all(|own| own.side() != id.side());
                if is_enemy && self.unit(id).kind().has_zoc() {
                    enemies.push(id);
                }
            }
        }
        enemies.sort();
        enemies
    }

    /// When one marching column steps into the zone of another, both halt.
    pub fn halt_meeting_columns(&mut self, columns: &[Column]) {
        let mut halted = BTreeSet::new();
        for column in columns {
            let mut enemies = self.enemies_beside(column);
            enemies.retain(|&id| self.is_marching(id));
            if !enemies.is_empty() {
                halted.extend(enemies);
                halted.extend(&column.units);
            }
        }
        for id in halted {
            self.halt(id, Halt::Column);
        }
    }

    /// The ambush of a column, as things now stand. Units that are marching do not ambush.
    pub fn ambush_of(&self, column: &Column) -> Option<Fight> {
        let mut defenders = column.units.clone();
        defenders.retain(|&id| self.unit(id).at() == Some(column.at));
        if defenders.is_empty() {
            return None;
        }
        let mut attackers = self.enemies_beside(column);
        attackers.retain(|&id| !self.is_marching(id));
        Some(Fight {
            kind: BattleKind::Ambush,
            at: column.at,
            side: attackers.first()?.side(),
            intensity: Intensity::Assault,
            attackers,
            firers: Vec::new(),
            defenders,
        })
    }

    pub fn spring_ambush(&mut self, mut fight: Fight) {
        if let Some(outcome) = self.fight(&mut fight) {
            for id in outcome.stayed {
                self.halt(id, Halt::Ambushed);
            }
        }
        // The victims move no further this turn, even to pull back.
        for id in fight.defenders {
            let pace = &mut self.status_mut(id).pace;
            pace.allowance = pace.allowance.min(pace.spent);
        }
    }
}
