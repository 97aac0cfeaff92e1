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
            unit.kind() != Kind::Air || self.can_fly(),
            Objection::Grounded,
        )?;
        let is_afloat = unit.at().is_some_and(|at| self.setup.map.is_water(at));
        require(
            !is_afloat || matches!(order, Order::Move(_) | Order::Attack { .. } | Order::Exit),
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
            Order::Exit => self.check_exit(unit, unit.at().ok_or(Objection::AssetIsOffMap)?),
            Order::Refit => self.check_refit(unit),
            Order::Work(work) => {
                require(unit.kind() == Kind::Engineer, Objection::NotEngineers(work))?;
                let here = unit.at().ok_or(Objection::AssetIsOffMap)?;
                self.check_site(here, work)
                    .map_err(|why| Objection::CannotWork { work, why })
            }
        }
    }

    pub fn can_fly(&self) -> bool {
        !self.setup.calendar.is_night(self.turn) && !self.is_storm()
    }

    fn check_exit(&self, unit: &Unit, at: Hex) -> Result<(), Objection> {
        check_mobile(unit)?;
        let exit = self.setup.sides[self.side].exit_at(at);
        require(exit.is_some(), Objection::NoExit(at))
    }

    /// An empty pool is no objection, since an event may fill it before the turn ends.
    fn check_refit(&self, unit: &Unit) -> Result<(), Objection> {
        require(unit.at().is_some(), Objection::AssetIsOffMap)?;
        let rate = self.setup.tables.upkeep.replacement_rate;
        require(
            self.stores.replacements.is_some() && rate > 0,
            Objection::NoReplacements,
        )?;
        require(!unit.is_at_full_strength(), Objection::AtFullStrength)
    }

    fn check_fitness(&self, unit: &Unit, intensity: Intensity) -> Result<(), Objection> {
        let tables = &self.setup.tables;
        let too_tired = Objection::TooTired {
            intensity,
            readiness: unit.readiness,
            least: tables.intensities[&intensity].needs_readiness,
        };
        require(unit.is_fit_for(intensity, tables), too_tired)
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
        require(!unit.fixed, Objection::Fixed)?;
        require(intensity != Intensity::Skirmish, Objection::Skirmish)?;
        self.check_fitness(unit, intensity)?;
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
        let here = unit.at().ok_or(Objection::AssetIsOffMap)?;
        require(route.intensity != Intensity::Skirmish, Objection::Skirmish)?;
        if !route.path.is_empty() {
            self.check_path(unit, here, route)?;
        }
        if route.exit {
            self.check_exit(unit, route.path.last().copied().unwrap_or(here))?;
        }
        Ok(())
    }

    fn check_path(&self, unit: &Unit, mut from: Hex, route: &Route) -> Result<(), Objection> {
        require(
            route.mode != Mode::Road || self.stores.can_march(unit),
            Objection::NeedsFuel,
        )?;
        check_mobile(unit)?;
        if route.mode == Mode::Attack {
            self.check_fitness(unit, route.intensity)?;
        }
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
        let ground = self.ground();
        require(
            ground.is_open(from, dir) || ground.needs_ferry(from, to),
            Obstacle::River,
        )?;
        let closed = match map.own_terrain_at(to) {
            Some(_) => Obstacle::OwnTerrainClosed,
            None => Obstacle::Closed(map.terrain[to]),
        };
        require(
            ground
                .step_cost(unit.profile.class, mode, from, dir)
                .is_some(),
            closed,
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
                require(
                    !ground.map.has(Way::WideRiver, here, dir),
                    SiteFault::TooWide,
                )?;
                require(!ground.map.is_water(site), SiteFault::FarBankIsWater)
            }
        }
    }
}

fn check_mobile(unit: &Unit) -> Result<(), Objection> {
    require(!unit.fixed, Objection::Fixed)?;
    require(unit.profile.movement > 0, Objection::NoMp)
}

pub(super) fn check_in_play(unit: &Unit) -> Result<(), Objection> {
    match unit.whereabouts {
        Whereabouts::At(_) | Whereabouts::OffMap => Ok(()),
        Whereabouts::Due { .. } | Whereabouts::OnCall(_) | Whereabouts::AssetDue(_) => {
            Err(Objection::NotArrived)
        }
        Whereabouts::Exited => Err(Objection::Exited),
        Whereabouts::Withdrawn => Err(Objection::Withdrawn),
        Whereabouts::Eliminated => Err(Objection::Eliminated),
        Whereabouts::Folded if unit.profile.whole.is_some() => Err(Objection::PartOfWhole),
        Whereabouts::Folded => Err(Objection::IsSplit),
    }
}
