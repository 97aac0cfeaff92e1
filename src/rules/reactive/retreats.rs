//! Where a beaten unit may go, whom it displaces, and who has no way out.
//!
//! Rulebook: "Retreats" in docs/rules-reactive.md.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{Ask, Board, Question};
use crate::model::{
    Flood, Hex, Unit, UnitId,
    reactive::{Aftermath, ReactiveDecision},
};

/// Enemies up to this far from a hex count against a retreat to it.
const DANGER_RADIUS: u32 = 2;

/// How good a retreat is to suggest. The fields count in their order, and greater is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Safety {
    enemy_strength_nearby: Reverse<u32>,
    doubles_defence: bool,
    /// So that the strongest unit chooses first.
    own_strength: u32,
    total_distance_to_enemies: u32,
}

impl Board<'_> {
    /// The units that must retreat and have no way out.
    pub fn trapped(&self) -> Vec<UnitId> {
        let Some(aftermath) = &self.round.aftermath else {
            return Vec::new();
        };
        if aftermath.losses.is_some() || !aftermath.chain.is_empty() {
            return Vec::new();
        }
        let visited = BTreeSet::new();
        aftermath
            .retreating
            .iter()
            .copied()
            .filter(|&id| self.retreat_hexes(self.unit(id), &visited).is_empty())
            .collect()
    }

    pub(super) fn ask_retreat(&self, aftermath: &Aftermath) -> Option<Question> {
        let options = self.retreat_options(aftermath);
        let displaced = !aftermath.chain.is_empty();
        let forced = match options[..] {
            [only] => Some(only),
            _ if displaced => None,
            _ => self.uncontested_retreat(&options),
        };
        let (unit, to) = match forced {
            Some(retreat) => retreat,
            None => *options
                .iter()
                .max_by_key(|&&(id, to)| self.safety(id, to))?,
        };
        Some(Question {
            side: unit.side(),
            ask: Ask::Retreat { options, displaced },
            suggestion: ReactiveDecision::Retreat { unit, to },
            is_forced: forced.is_some(),
        })
    }

    /// The retreats open to the beaten units or, during a chain, to those that can be displaced.
    fn retreat_options(&self, aftermath: &Aftermath) -> Vec<(UnitId, Hex)> {
        let Aftermath {
            retreating, chain, ..
        } = aftermath;
        let visited = chain
            .iter()
            .filter_map(|&(id, _)| self.unit(id).at())
            .collect();
        let units: Vec<&Unit> = match chain.last() {
            Some(&(_, full_hex)) => self.stack(full_hex).to_vec(),
            None => retreating.iter().map(|&id| self.unit(id)).collect(),
        };
        let mut options = Vec::new();
        for unit in units {
            for hex in self.retreat_hexes(unit, &visited) {
                options.push((unit.id, hex));
            }
        }
        options
    }

    /// A unit's only retreat, if taking it leaves the others' choices as they are.
    fn uncontested_retreat(&self, options: &[(UnitId, Hex)]) -> Option<(UnitId, Hex)> {
        options.iter().copied().find(|&(unit, hex)| {
            let choices = options.iter().filter(|&&(id, _)| id == unit).count();
            let takers = options.iter().filter(|&&(_, to)| to == hex).count();
            choices == 1 && takers <= self.room(hex).max(1)
        })
    }

    /// Where a unit may retreat to: hexes with room, or else full ones from which a friend can make
    /// way.
    fn retreat_hexes(&self, unit: &Unit, visited: &BTreeSet<Hex>) -> Vec<Hex> {
        let Some(start) = unit.at() else {
            return Vec::new();
        };
        let map = &self.setup.map;
        let side = unit.side();
        let step = |from: Hex, dir| {
            let cost = self.step_cost_after_combat(from, dir)?;
            let to = from.step(dir);
            let is_safe = self.holder(to) != Some(side.enemy()) && !self.in_enemy_zoc(side, to);
            let is_new = to != start && !visited.contains(&to);
            (is_safe && is_new).then_some(cost)
        };
        let has_room = |hex| self.room(hex) > 0;
        let mut hexes = Vec::new();
        for (dir, hex) in map.neighbours(start) {
            if step(start, dir).is_some() {
                hexes.push(hex);
            }
        }
        if hexes.iter().any(|&hex| has_room(hex)) {
            hexes.retain(|&hex| has_room(hex));
        } else {
            // A chain of displacements must end in a hex with room.
            hexes.retain(|&hex| {
                let chains = Flood::spread(&map.terrain, [hex], Flood::NO_LIMIT, step, has_room);
                chains.goal.is_some()
            });
        }
        hexes
    }

    fn safety(&self, id: UnitId, hex: Hex) -> Safety {
        let enemy = id.side().enemy();
        let enemies_nearby = hex
            .within(DANGER_RADIUS)
            .flat_map(|near| self.stack(near))
            .filter(|unit| unit.side() == enemy)
            .map(|unit| unit.id);
        let enemy_hexes = self.roster(enemy).filter_map(Unit::at);
        Safety {
            enemy_strength_nearby: Reverse(self.printed(enemies_nearby)),
            doubles_defence: self.doubles_defence(hex),
            own_strength: self.printed([id]),
            total_distance_to_enemies: enemy_hexes.map(|at| at.distance(hex)).sum(),
        }
    }
}
