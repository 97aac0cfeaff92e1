//! What a move costs, and whether it is legal.
//!
//! Rulebook: "The map", "Units and movement" and "Night, weather and arrivals" in
//! docs/rules-reactive.md.

use super::{
    Board,
    artillery::check_limbering,
    objection::{StepFault, UnitObjection},
};
use crate::{
    model::{Dir, Hex, Unit, Way, Whereabouts, reactive::Move},
    rules::require,
};

impl Board<'_> {
    /// The MP to enter a hex, by its terrain or by a road, trail or railway if that is less.
    fn cost_to_enter(&self, hex: Hex, follows: impl Fn(Way) -> bool) -> Option<u32> {
        let tables = &self.rules.tables;
        if !self.setup.map.contains(hex) {
            return None;
        }
        let row = self.terrain(hex);
        let by_terrain = row.map(|row| row.cost).filter(|&cost| cost > 0);
        let by_road = follows(Way::Road).then_some(tables.movement.road.max(1));
        let by_trail = follows(Way::Trail).then_some(tables.movement.trail.max(1));
        let by_railway = follows(Way::Railway).then_some(tables.movement.railway.max(1));
        let costs = [by_terrain, by_road, by_trail, by_railway];
        costs.into_iter().flatten().min().map(u32::from)
    }

    /// The MP for a step over the bare ground, or `None` if it is closed.
    pub fn step_cost(&self, from: Hex, dir: Dir) -> Option<u32> {
        let map = &self.setup.map;
        let crossing = self.cost_to_cross(from, dir)?;
        let cost = self.cost_to_enter(from.step(dir), |way| map.has(way, from, dir))?;
        Some(cost + u32::from(crossing))
    }

    /// The MP that a ford or ferry adds to a step, or `None` if a river closes it.
    fn cost_to_cross(&self, from: Hex, dir: Dir) -> Option<u16> {
        let map = &self.setup.map;
        let movement = &self.rules.tables.movement;
        if !self.is_open(from, dir) {
            map.has(Way::Ferry, from, dir).then_some(movement.ferry)
        } else if map.has(Way::Ford, from, dir) && !self.is_bridged(from, dir) {
            Some(movement.ford)
        } else {
            Some(0)
        }
    }

    /// The same as [`Self::step_cost`] for a retreat or an advance, which takes no ferry.
    pub(super) fn step_cost_after_combat(&self, from: Hex, dir: Dir) -> Option<u32> {
        if self.is_open(from, dir) {
            self.step_cost(from, dir)
        } else {
            None
        }
    }

    /// A reinforcement's hex of entry and the MP for it, once it is due. One on a road comes in
    /// along it.
    pub fn entry(&self, unit: &Unit) -> Option<(Hex, u32)> {
        let Whereabouts::Due { turn, at } = unit.whereabouts else {
            return None;
        };
        let cost = self.cost_to_enter(at, |way| !self.setup.map.sides(way, at).is_empty())?;
        (turn <= self.turn).then_some((at, cost))
    }

    pub(super) fn check_entering(&self, unit: &Unit, hex: Hex) -> Result<(), StepFault> {
        if self.holder(hex) == Some(unit.side().enemy()) {
            return Err(StepFault::Enemy);
        }
        if !self.in_enemy_zoc(unit.side(), hex) {
            return Ok(());
        }
        require(!self.is_night(), StepFault::ZocAtNight)?;
        require(!self.is_shaken(unit), StepFault::ZocWhileShaken)?;
        require(!unit.fixed, StepFault::ZocWhileFixed)
    }

    /// Whether a unit is free to move at all.
    pub fn check_free(&self, unit: &Unit) -> Result<(), UnitObjection> {
        self.check_in_play(unit)?;
        // A fixed reinforcement may still come on, as far as its hex of entry.
        require(!unit.fixed || unit.at().is_none(), UnitObjection::Fixed)?;
        require(!self.round.has_acted(unit.id), UnitObjection::HasActed)?;
        let is_locked = self.is_in_contact(unit) && !self.is_shaken(unit);
        require(!is_locked, UnitObjection::LockedInZoc)?;
        require(
            self.activations_left(unit.side()) != Some(0),
            UnitObjection::NoActivation,
        )
    }

    /// Whether a unit is on the map, or may enter it.
    fn check_in_play(&self, unit: &Unit) -> Result<(), UnitObjection> {
        match unit.whereabouts {
            Whereabouts::At(_) => Ok(()),
            Whereabouts::Due { .. } => require(self.entry(unit).is_some(), UnitObjection::NotDue),
            Whereabouts::Eliminated => Err(UnitObjection::Eliminated),
            Whereabouts::OnCall(_) => Err(UnitObjection::OnCall),
            Whereabouts::Exited => Err(UnitObjection::Exited),
            Whereabouts::Withdrawn => Err(UnitObjection::Withdrawn),
            Whereabouts::OffMap | Whereabouts::Folded | Whereabouts::AssetDue(_) => {
                Err(UnitObjection::NotOnMap)
            }
        }
    }

    pub(super) fn check_move(&self, order: &Move) -> Result<(), UnitObjection> {
        let unit = self.unit(order.unit);
        self.check_free(unit)?;
        check_limbering(unit, order)?;
        let limbering = self.limbering_cost(unit, order.limber, order.unlimber);
        let cost = self.path_cost(unit, &order.path)?.saturating_add(limbering);
        let end = match order.path.last() {
            Some(&end) => end,
            None => unit.at().ok_or(UnitObjection::NoEntry)?,
        };
        let allowance = self.allowance(unit);
        if cost > allowance.into() {
            return Err(UnitObjection::TooFar { allowance, cost });
        }
        if order.exit {
            self.check_exit(unit, end)?;
        } else if Some(end) == unit.at() {
            require(!self.is_in_contact(unit), UnitObjection::MustDisengage)?;
            require(order.limber != order.unlimber, UnitObjection::NoChange)?;
        } else {
            require(self.room(end) > 0, UnitObjection::Full(end))?;
        }
        if order.charge {
            self.check_charge(unit, &order.path)?;
        }
        Ok(())
    }

    /// The MP that a path takes, if the unit may follow it.
    fn path_cost(&self, unit: &Unit, path: &[Hex]) -> Result<u32, UnitObjection> {
        let mut total: u32 = 0;
        let mut here = unit.at();
        for (index, &to) in path.iter().enumerate() {
            let cannot_move = |why| UnitObjection::CannotMove { to, why };
            require(self.setup.map.contains(to), cannot_move(StepFault::OffMap))?;
            let cost = match here {
                None => self.check_entry(unit, to)?,
                Some(_) if unit.fixed => return Err(UnitObjection::Fixed),
                Some(from) if index > 0 && self.in_enemy_zoc(unit.side(), from) => {
                    return Err(UnitObjection::MustStop(from));
                }
                Some(from) => self.check_step(from, to).map_err(cannot_move)?,
            };
            self.check_entering(unit, to).map_err(cannot_move)?;
            total = total.saturating_add(cost);
            here = Some(to);
        }
        Ok(total)
    }

    /// The MP for a reinforcement to enter the map at a hex, if it may.
    fn check_entry(&self, unit: &Unit, at: Hex) -> Result<u32, UnitObjection> {
        let (entry, cost) = self.entry(unit).ok_or(UnitObjection::NotDue)?;
        require(entry == at, UnitObjection::WrongEntry(entry))?;
        Ok(cost)
    }

    /// The MP for a step, if the ground allows it.
    fn check_step(&self, from: Hex, to: Hex) -> Result<u32, StepFault> {
        let dir = from.dir_to(to).ok_or(StepFault::NotAdjacent(from))?;
        self.step_cost(from, dir).ok_or(StepFault::Water)
    }
}
