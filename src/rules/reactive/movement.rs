//! Moving one unit.

use std::collections::BTreeMap;

use super::{
    Board,
    artillery::{check_limbering, must_limber},
    objection::{StepFault, UnitObjection},
};
use crate::{
    model::{Dir, Flood, Hex, Unit, Way, Whereabouts, reactive::Move},
    rules::require,
};

impl Board<'_> {
    /// The MP to enter a hex, by its terrain or by a road or trail if that is less.
    fn going(&self, hex: Hex, follows: impl Fn(Way) -> bool) -> Option<u32> {
        let tables = &self.rules.tables;
        let terrain = tables
            .terrain
            .get(self.setup.map.terrain.get(hex)?)
            .map(|row| row.cost)
            .filter(|&cost| cost > 0);
        let paths = [
            (Way::Road, tables.movement.road),
            (Way::Trail, tables.movement.trail),
        ];
        paths
            .into_iter()
            .filter(|&(way, _)| follows(way))
            .map(|(_, cost)| cost.max(1))
            .chain(terrain)
            .min()
            .map(u32::from)
    }

    /// The MP for a step over the bare ground, or `None` if it is closed.
    pub fn step_cost(&self, from: Hex, dir: Dir) -> Option<u32> {
        let (map, costs) = (&self.setup.map, &self.rules.tables.movement);
        let going = self.going(from.step(dir), |way| map.has(way, from, dir))?;
        let wades = map.has(Way::Ford, from, dir) && !self.is_bridged(from, dir);
        self.is_open(from, dir)
            .then_some(going + if wades { costs.ford.into() } else { 0 })
    }

    /// A reinforcement's hex of entry and the MP for it, once it is due. One on a road comes in
    /// along it.
    pub fn entry(&self, unit: &Unit) -> Option<(Hex, u32)> {
        let Whereabouts::Due { turn, at } = unit.whereabouts else {
            return None;
        };
        let cost = self.going(at, |way| !self.setup.map.sides(way, at).is_empty())?;
        (turn <= self.turn).then_some((at, cost))
    }

    fn check_entering(&self, unit: &Unit, hex: Hex) -> Result<(), StepFault> {
        require(
            self.holder(hex) != Some(unit.side().enemy()),
            StepFault::Enemy,
        )?;
        require(
            !(self.is_night() && self.in_enemy_zoc(unit.side(), hex)),
            StepFault::ZocAtNight,
        )
    }

    /// Whether a unit is free to move at all.
    pub fn check_free(&self, unit: &Unit) -> Result<(), UnitObjection> {
        require(
            unit.whereabouts != Whereabouts::Eliminated,
            UnitObjection::Eliminated,
        )?;
        require(
            unit.at().is_some() || self.entry(unit).is_some(),
            UnitObjection::NotDue,
        )?;
        require(!self.round.has_acted(unit.id), UnitObjection::HasActed)?;
        require(!self.is_in_contact(unit), UnitObjection::LockedInZoc)?;
        require(
            self.activations_left(unit.side()) != Some(0),
            UnitObjection::NoActivation,
        )
    }

    pub(super) fn check_move(&self, order: &Move) -> Result<(), UnitObjection> {
        let unit = self.unit(order.unit);
        self.check_free(unit)?;
        check_limbering(unit, order)?;
        let drill = self.limbering_cost(unit, order.limber, order.unlimber);
        let cost = self.path_cost(unit, &order.path)?.saturating_add(drill);
        let end = order
            .path
            .last()
            .copied()
            .or(unit.at())
            .ok_or(UnitObjection::NoEntry)?;
        let allowance = unit.profile.movement;
        require(
            cost <= allowance.into(),
            UnitObjection::TooFar { allowance, cost },
        )?;
        if Some(end) == unit.at() {
            require(order.limber != order.unlimber, UnitObjection::NoChange)?;
        } else {
            require(self.room(end) > 0, UnitObjection::Full(end))?;
        }
        if order.charge {
            self.check_charge(unit, &order.path)
        } else {
            Ok(())
        }
    }

    /// The MP that a path takes, if the unit may follow it.
    fn path_cost(&self, unit: &Unit, path: &[Hex]) -> Result<u32, UnitObjection> {
        let mut total: u32 = 0;
        let mut here = unit.at();
        for (index, &to) in path.iter().enumerate() {
            let barred = |why| UnitObjection::CannotMove { to, why };
            require(self.setup.map.contains(to), barred(StepFault::OffMap))?;
            let cost = match (here, self.entry(unit)) {
                (Some(from), _) => {
                    require(
                        index == 0 || !self.in_enemy_zoc(unit.side(), from),
                        UnitObjection::MustStop(from),
                    )?;
                    let dir = from
                        .dir_to(to)
                        .ok_or(barred(StepFault::NotAdjacent(from)))?;
                    self.step_cost(from, dir).ok_or(barred(StepFault::Water))?
                }
                (None, Some((entry, cost))) if entry == to => cost,
                (None, Some((entry, _))) => return Err(UnitObjection::WrongEntry(entry)),
                (None, None) => return Err(UnitObjection::NotDue),
            };
            self.check_entering(unit, to).map_err(barred)?;
            total = total.saturating_add(cost);
            here = Some(to);
        }
        Ok(total)
    }

    /// The MP to each hex that a unit can get to, after any gun drill, if it is free to move. It
    /// cannot stop in those that are full.
    pub fn reach(&self, unit: &Unit, unlimber: bool) -> Option<Flood> {
        let limber = must_limber(unit);
        let (start, toll) = unit
            .at()
            .map(|at| (at, 0))
            .or(self.entry(unit))
            .filter(|_| self.check_free(unit).is_ok())?;
        let budget = u32::from(unit.profile.movement)
            .saturating_sub(toll + self.limbering_cost(unit, limber, unlimber));
        let step = |hex: Hex, dir| {
            let may_go = !self.in_enemy_zoc(unit.side(), hex)
                && self.check_entering(unit, hex.step(dir)).is_ok();
            self.step_cost(hex, dir).filter(|_| may_go)
        };
        Some(Flood::spread(
            &self.setup.map.terrain,
            [start],
            budget,
            step,
            |_| false,
        ))
    }

    /// The quickest legal move to each hex that a unit can stop in. Deployed guns limber first.
    pub fn moves(&self, unit: &Unit, unlimber: bool, charge: bool) -> BTreeMap<Hex, Move> {
        self.moves_to(unit, unlimber, charge, |_| true)
    }

    pub(super) fn moves_to(
        &self,
        unit: &Unit,
        unlimber: bool,
        charge: bool,
        is_wanted: impl Fn(Hex) -> bool,
    ) -> BTreeMap<Hex, Move> {
        let limber = must_limber(unit);
        let Some(flood) = self.reach(unit, unlimber) else {
            return BTreeMap::new();
        };
        let as_move = |path: Vec<Hex>| Move {
            unit: unit.id,
            path: path[usize::from(unit.at().is_some())..].to_vec(),
            limber,
            unlimber,
            charge,
        };
        let reached = flood
            .reached()
            .filter(|&hex| Some(hex) != unit.at() && is_wanted(hex));
        let legal = reached.filter_map(|hex| {
            // The quickest way in may not have the clear run-up that a charge needs.
            let run_ups = self
                .touching(hex)
                .filter(|_| charge)
                .filter_map(|before| Some([flood.path_to(before)?, vec![hex]].concat()));
            Some((
                hex,
                flood
                    .path_to(hex)
                    .into_iter()
                    .chain(run_ups)
                    .map(as_move)
                    .find(|it| self.check_move(it).is_ok())?,
            ))
        });
        legal.collect()
    }

    /// How many MP any hex is from the nearest of some goals, over the bare ground.
    pub fn marching_distance(&self, goals: &[Hex]) -> impl Fn(Hex) -> u32 + use<> {
        let step = |hex, dir| self.step_cost(hex, dir);
        let flood = Flood::spread(
            &self.setup.map.terrain,
            goals.iter().copied(),
            u32::MAX - 1,
            step,
            |_| false,
        );
        move |hex| flood.cost(hex).unwrap_or(u32::MAX)
    }
}
