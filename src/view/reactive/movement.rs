//! Moving one unit.

use std::collections::BTreeMap;

use super::Contest;
use crate::{
    model::{Dir, Flood, Hex, Kind, Terrain, Unit, Way, Whereabouts, reactive::Move},
    view::{Objection, require},
};

impl Contest<'_> {
    /// The MP to enter a hex, by its terrain or by a road or trail if that is less.
    fn going(&self, hex: Hex, follows: impl Fn(Way) -> bool) -> Option<u32> {
        let tables = &self.rules.tables;
        let terrain = tables.terrain.get(self.stage.map.terrain.get(hex)?).map(|row| row.cost).filter(|&cost| cost > 0);
        let paths = [(Way::Road, tables.movement.road), (Way::Trail, tables.movement.trail)];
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
        let (map, costs) = (&self.stage.map, &self.rules.tables.movement);
        let going = self.going(from.step(dir), |way| map.has(way, from, dir))?;
        let wades = map.has(Way::Ford, from, dir) && !self.is_bridged(from, dir);
        self.is_open(from, dir).then_some(going + if wades { costs.ford.into() } else { 0 })
    }

    /// A reinforcement's hex of entry and the MP for it, once it is due. One on a road comes in along it.
    pub fn entry(&self, unit: &Unit) -> Option<(Hex, u32)> {
        let Whereabouts::Due { turn, at } = unit.whereabouts else { return None };
        let cost = self.going(at, |way| !self.stage.map.sides(way, at).is_empty())?;
        (turn <= self.turn).then_some((at, cost))
    }

    fn check_entering(&self, unit: &Unit, hex: Hex) -> Result<(), &'static str> {
        if self.holder(hex) == Some(unit.side().enemy()) {
            Err("the enemy is there")
        } else if self.is_night() && self.in_enemy_zoc(unit.side(), hex) {
            Err("nobody enters an enemy zone of control at night")
        } else {
            Ok(())
        }
    }

    /// Whether a unit is free to move at all.
    pub fn check_free(&self, unit: &Unit) -> Result<(), Objection> {
        require(unit.whereabouts != Whereabouts::Eliminated, || "has been eliminated".into())?;
        require(unit.at().is_some() || self.entry(unit).is_some(), || "is not due yet".into())?;
        require(!self.round.has_acted(unit.id), || "has acted this turn".into())?;
        require(!self.is_in_contact(unit), || "is in an enemy zone of control, and cannot move".into())?;
        require(self.activations_left(unit.side()) != Some(0), || "cannot move: its side has no activation left".into())
    }

    /// The MP that a move spends on limbering and unlimbering.
    fn gun_drill(&self, unit: &Unit, limber: bool, unlimber: bool) -> u32 {
        (u32::from(limber && !unit.limbered) + u32::from(unlimber)) * u32::from(self.rules.tables.movement.limber)
    }

    pub(super) fn check_move(
        &self,
        &Move { unit, ref path, limber, unlimber, charge }: &Move,
    ) -> Result<(), Objection> {
        let (unit, is_gun) = (self.unit(unit), self.unit(unit).kind() == Kind::Artillery);
        self.check_free(unit)?;
        require(is_gun || !(limber || unlimber), || "is not artillery, and has no limber".into())?;
        require(!(limber && unit.limbered && unit.at().is_some()), || "is limbered already".into())?;
        require(!is_gun || limber || unit.limbered, || "is deployed, and must limber to move".into())?;
        let (mut spent, mut here) = (self.gun_drill(unit, limber, unlimber), unit.at());
        for (index, &hex) in path.iter().enumerate() {
            let barred = |why: &str| format!("cannot move to {hex}: {why}");
            require(self.stage.map.contains(hex), || barred("it is off the map"))?;
            let cost = match (here, self.entry(unit)) {
                (Some(from), _) => {
                    require(index == 0 || !self.in_enemy_zoc(unit.side(), from), || {
                        format!("must stop at {from}, in an enemy zone of control")
                    })?;
                    let dir = from.dir_to(hex).ok_or_else(|| barred(&format!("it does not touch {from}")))?;
                    self.step_cost(from, dir).ok_or_else(|| barred("water or a river is in the way"))?
                }
                (None, Some((entry, cost))) if entry == hex => cost,
                (None, entry) => {
                    return Err(format!("must enter the map at {}", entry.map_or(hex, |(entry, _)| entry)));
                }
            };
            self.check_entering(unit, hex).map_err(barred)?;
            spent = spent.saturating_add(cost);
            here = Some(hex);
        }
        let end = here.ok_or("needs a path that begins with its hex of entry")?;
        require(spent <= unit.profile.movement.into(), || {
            format!("has {} MP, and that move takes {spent}", unit.profile.movement)
        })?;
        let stays = Some(end) == unit.at();
        require(!stays || limber != unlimber, || "must change its hex, or limber or unlimber".into())?;
        require(stays || self.room(end) > 0, || format!("cannot stop at {end}: it is full"))?;
        if charge { self.check_charge(unit, path) } else { Ok(()) }
    }

    pub(super) fn is_clear(&self, hex: Hex) -> bool {
        self.stage.map.terrain[hex] == Terrain::Clear
    }

    /// Whether one of these hexes is an enemy's that can be charged.
    pub(super) fn has_open_target(&self, unit: &Unit, mut hexes: impl Iterator<Item = Hex>) -> bool {
        hexes.any(|hex| self.holder(hex) == Some(unit.side().enemy()) && self.is_clear(hex))
    }

    fn check_charge(&self, unit: &Unit, path: &[Hex]) -> Result<(), Objection> {
        require(unit.kind() == Kind::Cavalry, || "cannot charge: only cavalry can".into())?;
        require(unit.blown_until.is_none(), || "cannot charge: its horses are blown".into())?;
        let run_up: Vec<Hex> = path.iter().rev().copied().chain(unit.at()).take(2).collect();
        require(run_up.iter().all(|&hex| self.is_clear(hex)), || {
            "cannot charge: its last two hexes must be clear".into()
        })?;
        let ahead = path.last().into_iter().flat_map(|&end| self.touching(end));
        require(self.has_open_target(unit, ahead), || {
            "cannot charge: it must end next to an enemy in clear terrain".into()
        })
    }

    /// The MP to each hex that a unit can get to, after any gun drill, if it is free to move. It cannot stop in those
    /// that are full.
    pub fn reach(&self, unit: &Unit, unlimber: bool) -> Option<Flood> {
        let limber = unit.kind() == Kind::Artillery && !unit.limbered;
        let (start, toll) =
            unit.at().map(|at| (at, 0)).or(self.entry(unit)).filter(|_| self.check_free(unit).is_ok())?;
        let budget = u32::from(unit.profile.movement).saturating_sub(toll + self.gun_drill(unit, limber, unlimber));
        let step = |hex: Hex, dir| {
            let may_go = !self.in_enemy_zoc(unit.side(), hex) && self.check_entering(unit, hex.step(dir)).is_ok();
            self.step_cost(hex, dir).filter(|_| may_go)
        };
        Some(Flood::spread(&self.stage.map.terrain, [start], budget, step, |_| false))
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
        let limber = unit.kind() == Kind::Artillery && !unit.limbered;
        let Some(flood) = self.reach(unit, unlimber) else { return BTreeMap::new() };
        let as_move = |path: Vec<Hex>| Move {
            unit: unit.id,
            path: path[usize::from(unit.at().is_some())..].to_vec(),
            limber,
            unlimber,
            charge,
        };
        let reached = flood.reached().filter(|&hex| Some(hex) != unit.at() && is_wanted(hex));
        let legal = reached.filter_map(|hex| {
            // The quickest way in may not have the clear run-up that a charge needs.
            let run_ups = self
                .touching(hex)
                .filter(|_| charge)
                .filter_map(|before| Some([flood.path_to(before)?, vec![hex]].concat()));
            Some((
                hex,
                flood.path_to(hex).into_iter().chain(run_ups).map(as_move).find(|it| self.check_move(it).is_ok())?,
            ))
        });
        legal.collect()
    }

    /// How many MP any hex is from the nearest of some goals, over the bare ground.
    pub fn marching_distance(&self, goals: &[Hex]) -> impl Fn(Hex) -> u32 + use<> {
        let step = |hex, dir| self.step_cost(hex, dir);
        let flood = Flood::spread(&self.stage.map.terrain, goals.iter().copied(), u32::MAX - 1, step, |_| false);
        move |hex| flood.cost(hex).unwrap_or(u32::MAX)
    }
}
