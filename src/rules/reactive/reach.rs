//! Searching for the hexes that a unit can get to, and for the moves that take it there.

use std::collections::BTreeMap;

use super::{Board, artillery::must_limber};
use crate::model::{Dir, Flood, Hex, Unit, reactive::Move};

/// What a unit does as its move ends.
#[derive(Clone, Copy, Default)]
struct Ending {
    unlimber: bool,
    charge: bool,
}

impl Board<'_> {
    /// The MP to each hex that a unit can get to, if it is free to move. Guns keep back what they
    /// need for limbering. It cannot stop in the hexes that are full.
    pub fn reach(&self, unit: &Unit, unlimber: bool) -> Option<Flood> {
        self.check_free(unit).ok()?;
        let (start, entry_cost) = match unit.at() {
            Some(at) => (at, 0),
            None => self.entry(unit)?,
        };
        let limbering = self.limbering_cost(unit, must_limber(unit), unlimber);
        let budget = u32::from(self.allowance(unit)).saturating_sub(entry_cost + limbering);
        let step = |from, dir| self.step_cost_for(unit, from, dir);
        let map = &self.setup.map;
        Some(Flood::spread(&map.terrain, [start], budget, step, |_| {
            false
        }))
    }

    /// The MP for a step, or `None` if the ground or the enemy closes it to this unit.
    fn step_cost_for(&self, unit: &Unit, from: Hex, dir: Dir) -> Option<u32> {
        // A unit that is free to move from a hex in contact is disengaging.
        let has_made_contact = self.in_enemy_zoc(unit.side(), from) && unit.at() != Some(from);
        if has_made_contact || unit.fixed {
            return None;
        }
        self.check_entering(unit, from.step(dir)).ok()?;
        self.step_cost(from, dir)
    }

    /// The quickest legal move to each hex that a unit can stop in. Deployed guns limber first.
    pub fn moves(&self, unit: &Unit, unlimber: bool, charge: bool) -> BTreeMap<Hex, Move> {
        let Some(reach) = self.reach(unit, unlimber) else {
            return BTreeMap::new();
        };
        let ending = Ending { unlimber, charge };
        reach
            .reached()
            .filter_map(|to| Some((to, self.quickest_move(unit, &reach, to, ending)?)))
            .collect()
    }

    /// Whether a unit has a legal move to a hex that touches `target`.
    pub(super) fn can_move_beside(&self, unit: &Unit, target: Hex) -> bool {
        let ending = Ending::default();
        let Some(reach) = self.reach(unit, ending.unlimber) else {
            return false;
        };
        self.touching(target)
            .any(|to| self.quickest_move(unit, &reach, to, ending).is_some())
    }

    fn quickest_move(&self, unit: &Unit, reach: &Flood, to: Hex, ending: Ending) -> Option<Move> {
        if unit.at() == Some(to) {
            return None;
        }
        let quickest = self.legal_move(unit, reach.path_to(to)?, ending);
        if quickest.is_some() || !ending.charge {
            return quickest;
        }
        // Another way in may have the clear run-up that a charge needs.
        self.touching(to).find_map(|before| {
            let mut path = reach.path_to(before)?;
            path.push(to);
            self.legal_move(unit, path, ending)
        })
    }

    /// The move along a path from the search, if it is legal.
    fn legal_move(&self, unit: &Unit, path: Vec<Hex>, ending: Ending) -> Option<Move> {
        let order = Move {
            unit: unit.id,
            path: path_of_move(unit, path),
            limber: must_limber(unit),
            unlimber: ending.unlimber,
            charge: ending.charge,
            exit: false,
        };
        self.check_move(&order).ok()?;
        Some(order)
    }

    /// How many MP any hex is from the nearest of some goals, over the bare ground.
    pub fn marching_distance(&self, goals: &[Hex]) -> impl Fn(Hex) -> u32 + use<> {
        let map = &self.setup.map;
        let starts = goals.iter().copied();
        let step = |from, dir| self.step_cost(from, dir);
        let flood = Flood::spread(&map.terrain, starts, Flood::NO_LIMIT, step, |_| false);
        move |hex| flood.cost(hex).unwrap_or(u32::MAX)
    }
}

/// A move leaves out the unit's own hex, but keeps a reinforcement's hex of entry.
pub(super) fn path_of_move(unit: &Unit, mut searched: Vec<Hex>) -> Vec<Hex> {
    if unit.at().is_some() {
        searched.remove(0);
    }
    searched
}
