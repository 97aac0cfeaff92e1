//! Whether one order is legal, judged only by what its side knows.
//!
//! Rulebook: "Orders" in docs/rules-wego.md.

use super::{
    Objection,
    objection::{Obstacle, SiteFault},
};
use crate::{
    knowledge::SideView,
    model::{
        Dir, Edge, Feature, Hex, Intensity, Kind, MissionKind, Mode, Order, Route, Unit, Way,
        Whereabouts, Work,
    },
    rules::require,
};

impl SideView {
    /// Judges one order, on a view in which the plan's regrouping and fuel are in effect.
    pub fn check_order(&self, unit: &Unit, order: &Order) -> Result<(), Objection> {
        check_in_play(unit)?;
        require(
            unit.kind() != Kind::Air || self.setup.calendar.can_fly(self.turn),
            Objection::Grounded,
        )?;
        let is_afloat = unit.at().is_some_and(|at| self.setup.map.is_water(at));
        require(
            !is_afloat || matches!(order, Order::Move(_) | Order::Attack { .. }),
            Objection::Afloat,
        )?;
        match *order {
            Order::Move(ref route) => self.check_route(unit, route),
            Order::Attack {
                target, intensity, ..
            } => self.check_attack(unit, target, intensity),
            Order::Fire { target } => self.check_fire(unit, target),
            Order::Mission { kind, target } => self.check_mission(unit, kind, target),
            Order::DigIn => require(unit.at().is_some(), Objection::AssetIsOffMap),
            Order::Work(work) => {
                require(unit.kind() == Kind::Engineer, Objection::NotEngineers(work))?;
                let here = unit.at().ok_or(Objection::AssetIsOffMap)?;
                self.check_site(here, work)
                    .map_err(|why| Objection::CannotWork { work, why })
            }
        }
    }

    fn check_attack(
        &self,
        unit: &Unit,
        target: Hex,
        intensity: Intensity,
    ) -> Result<(), Objection> {
        require(
            unit.kind().has_zoc(),
            Objection::KindCannotAttack(unit.kind()),
        )?;
        require(intensity != Intensity::Skirmish, Objection::Skirmish)?;
        let here = unit.at().ok_or(Objection::AssetIsOffMap)?;
        let dir = self
            .check_adjacent(here, target)
            .map_err(|why| Objection::CannotAttack { target, why })?;
        require(
            !self.setup.map.is_water(target),
            Objection::CannotAttack {
                target,
                why: Obstacle::Water,
            },
        )?;
        require(
            self.ground().is_open(here, dir),
            Objection::AttackAcrossRiver(target),
        )
    }

    fn check_fire(&self, unit: &Unit, target: Hex) -> Result<(), Objection> {
        require(unit.kind().can_fire(), Objection::KindCannotFire)?;
        require(
            self.setup.map.contains(target),
            Objection::TargetOffMap(target),
        )?;
        let distance = unit.firing_point().map_or(0, |at| at.distance(target));
        let range = unit.profile.range;
        require(
            distance <= range.into(),
            Objection::OutOfRange {
                range,
                target,
                distance,
            },
        )
    }

    fn check_mission(
        &self,
        unit: &Unit,
        mission: MissionKind,
        target: Hex,
    ) -> Result<(), Objection> {
        let flown_by = if mission == MissionKind::Raid {
            Kind::Ground
        } else {
            Kind::Air
        };
        require(
            unit.kind() == flown_by,
            Objection::WrongAsset { mission, flown_by },
        )?;
        require(
            self.setup.map.contains(target),
            Objection::TargetOffMap(target),
        )
    }

    fn check_adjacent(&self, from: Hex, to: Hex) -> Result<Dir, Obstacle> {
        require(self.setup.map.contains(to), Obstacle::OffMap)?;
        from.dir_to(to).ok_or(Obstacle::NotAdjacent(from))
    }

    fn check_route(&self, unit: &Unit, route: &Route) -> Result<(), Objection> {
        let mut from = unit.at().ok_or(Objection::AssetIsOffMap)?;
        require(route.intensity != Intensity::Skirmish, Objection::Skirmish)?;
        if route.path.is_empty() {
            return Ok(());
        }
        require(
            route.mode != Mode::Road || self.stores.can_march(unit),
            Objection::NeedsFuel,
        )?;
        require(unit.profile.movement > 0, Objection::NoMp)?;
        for &to in &route.path {
            self.check_step(unit, route.mode, from, to)
                .map_err(|why| Objection::CannotMove { to, why })?;
            from = to;
        }
        Ok(())
    }

    fn check_step(&self, unit: &Unit, mode: Mode, from: Hex, to: Hex) -> Result<(), Obstacle> {
        let map = &self.setup.map;
        let dir = self.check_adjacent(from, to)?;
        require(
            mode != Mode::Road || map.has(Way::Road, from, dir),
            Obstacle::NoRoad(from),
        )?;
        require(self.ground().is_open(from, dir), Obstacle::River)?;
        require(
            self.ground().can_step(unit.profile.class, from, to),
            Obstacle::Closed(map.terrain[to]),
        )
    }

    fn check_site(&self, here: Hex, work: Work) -> Result<(), SiteFault> {
        let ground = self.ground();
        let site = work.site(here);
        if site != here {
            self.check_adjacent(here, site)
                .map_err(|why| SiteFault::OutOfReach { site, why })?;
        }
        match work {
            Work::Breach(hex) => require(
                ground.has(Feature::Mines(hex, self.side.enemy())),
                SiteFault::NoMines(hex),
            ),
            Work::Clear(hex) => require(ground.has(Feature::Rubble(hex)), SiteFault::NoRubble(hex)),
            // Either order is legal on a bridge in either state, so as to contest the enemy's work.
            Work::Demolish(dir) | Work::Repair(dir) => {
                let edge = Edge::new(here, dir);
                let is_built =
                    ground.has(Feature::Bridge(edge)) || ground.has(Feature::BlownBridge(edge));
                require(is_built, SiteFault::NoBridge(dir))
            }
            Work::Pontoon(dir) => {
                require(
                    ground.map.has(Way::River, here, dir),
                    SiteFault::NoRiver(dir),
                )?;
                require(!ground.map.is_water(site), SiteFault::FarBankIsWater)
            }
        }
    }
}

pub(super) fn check_in_play(unit: &Unit) -> Result<(), Objection> {
    match unit.whereabouts {
        Whereabouts::At(_) | Whereabouts::OffMap => Ok(()),
        Whereabouts::Due { .. } => Err(Objection::NotArrived),
        Whereabouts::Eliminated => Err(Objection::Eliminated),
        Whereabouts::Folded if unit.profile.whole.is_some() => Err(Objection::PartOfWhole),
        Whereabouts::Folded => Err(Objection::IsSplit),
    }
}
