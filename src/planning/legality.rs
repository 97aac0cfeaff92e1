//! Whether a plan is legal, judged only by what its side knows.

use super::{
    Objection, PlanField, Refusal,
    objection::{Obstacle, SiteFault},
};
use crate::{
    knowledge::SideView,
    model::{
        Dir, Edge, Feature, Hex, Intensity, Kind, MissionKind, Mode, Order, Plan, Route, Stock,
        Unit, UnitId, Way, Whereabouts, Work,
    },
    rules::{combined, require},
};

impl SideView {
    /// Everything that is wrong with a plan. If it names units that are not this side's, only that is reported.
    pub fn refusals(&self, plan: &Plan) -> Vec<Refusal> {
        let mut refusals = self.refuse_foreign_units(plan);
        if !refusals.is_empty() {
            return refusals;
        }
        let regrouping = self.legal_regrouping(plan, &mut refusals);
        self.refuse_issues(plan, &mut refusals);
        let regrouped = self.with_plan(&regrouping);
        for &id in plan.stances.keys() {
            if let Err(objection) = check_stance(regrouped.unit(id)) {
                refusals.push(self.refusal(PlanField::Stances, id, objection));
            }
        }
        for (&id, order) in &plan.orders {
            if let Err(objection) = regrouped.check_order(regrouped.unit(id), order) {
                refusals.push(self.refusal(PlanField::Orders, id, objection));
            }
        }
        refusals
    }

    /// Takes every refused unit out of a plan, and says what was refused.
    pub fn drop_refused_orders(&self, plan: &mut Plan) -> Vec<Refusal> {
        let mut dropped = Vec::new();
        // Dropping a split makes its parts' orders illegal in their turn.
        while let Some(refusal) = self.refusals(plan).into_iter().next() {
            plan.remove_unit(refusal.unit);
            dropped.push(refusal);
        }
        dropped
    }

    fn refusal(&self, field: PlanField, unit: UnitId, objection: Objection) -> Refusal {
        let unit_name = if self.owns(unit) {
            self.unit(unit).name()
        } else {
            "A unit in the plan"
        };
        Refusal {
            field,
            unit,
            unit_name: unit_name.to_owned(),
            objection,
        }
    }

    fn owns(&self, id: UnitId) -> bool {
        id.side() == self.side && id.index() < self.units.len()
    }

    fn refuse_foreign_units(&self, plan: &Plan) -> Vec<Refusal> {
        let mut refusals = Vec::new();
        let mut check = |field, ids: &mut dyn Iterator<Item = &UnitId>| {
            for &id in ids.filter(|&&id| !self.owns(id)) {
                refusals.push(self.refusal(field, id, Objection::NotOurs));
            }
        };
        check(PlanField::Split, &mut plan.split.iter());
        check(PlanField::Combine, &mut plan.combine.iter());
        check(PlanField::Fuel, &mut plan.fuel.iter());
        check(PlanField::Ammunition, &mut plan.ammunition.iter());
        check(PlanField::Stances, &mut plan.stances.keys());
        check(PlanField::Orders, &mut plan.orders.keys());
        refusals
    }

    /// The part of a plan that takes effect before its orders: its stores, and its legal splits and combinations.
    fn legal_regrouping(&self, plan: &Plan, refusals: &mut Vec<Refusal>) -> Plan {
        let mut regrouping = Plan {
            fuel: plan.fuel.clone(),
            ammunition: plan.ammunition.clone(),
            ..Plan::default()
        };
        for &id in &plan.split {
            match self.check_split(self.unit(id)) {
                Ok(()) => _ = regrouping.split.insert(id),
                Err(objection) => refusals.push(self.refusal(PlanField::Split, id, objection)),
            }
        }
        for &id in &plan.combine {
            match self
                .with_plan(&regrouping)
                .check_combine(self.unit(id), plan)
            {
                Ok(()) => _ = regrouping.combine.insert(id),
                Err(objection) => refusals.push(self.refusal(PlanField::Combine, id, objection)),
            }
        }
        regrouping
    }

    fn refuse_issues(&self, plan: &Plan, refusals: &mut Vec<Refusal>) {
        let issues = [
            (PlanField::Fuel, &plan.fuel, &self.stores.fuel),
            (
                PlanField::Ammunition,
                &plan.ammunition,
                &self.stores.ammunition,
            ),
        ];
        for (store, hqs, stock) in issues {
            for (already_issued, &id) in hqs.iter().enumerate() {
                if let Err(objection) = check_issue(self.unit(id), stock, already_issued, store) {
                    refusals.push(self.refusal(store, id, objection));
                }
            }
        }
    }

    pub fn check_split(&self, unit: &Unit) -> Result<(), Objection> {
        require(!unit.profile.parts.is_empty(), Objection::NoParts)?;
        check_in_play(unit)
    }

    fn check_combine(&self, whole: &Unit, plan: &Plan) -> Result<(), Objection> {
        require(
            !plan.split.contains(&whole.id),
            Objection::SplitsAndCombines,
        )?;
        let is_split = !whole.profile.parts.is_empty() && whole.whereabouts == Whereabouts::Folded;
        require(is_split, Objection::NotSplit)?;
        let muster = combined(&self.units, whole).ok_or(Objection::PartsApart)?;
        let least = self.setup.tables.losses.eliminated_below;
        require(
            u16::from(muster.strength) >= least,
            Objection::TooWeakToCombine {
                strength: muster.strength,
                least,
            },
        )?;
        let others = self
            .units_at(muster.at)
            .filter(|unit| unit.profile.whole != Some(whole.id));
        let load = whole.profile.size + others.map(|unit| unit.profile.size).sum();
        require(
            load <= self.setup.stacking,
            Objection::WouldOverstack(muster.at),
        )
    }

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

fn check_in_play(unit: &Unit) -> Result<(), Objection> {
    match unit.whereabouts {
        Whereabouts::At(_) | Whereabouts::OffMap => Ok(()),
        Whereabouts::Due { .. } => Err(Objection::NotArrived),
        Whereabouts::Eliminated => Err(Objection::Eliminated),
        Whereabouts::Folded if unit.profile.whole.is_some() => Err(Objection::PartOfWhole),
        Whereabouts::Folded => Err(Objection::IsSplit),
    }
}

fn check_stance(unit: &Unit) -> Result<(), Objection> {
    check_in_play(unit)?;
    require(!unit.kind().is_asset(), Objection::AssetHasNoStance)
}

fn check_issue(
    hq: &Unit,
    stock: &Stock,
    already_issued: usize,
    store: PlanField,
) -> Result<(), Objection> {
    require(hq.kind() == Kind::Hq, Objection::NotAnHq(store))?;
    check_in_play(hq)?;
    let left = stock.left.ok_or(Objection::NotRationed(store))?;
    require(
        already_issued < left.into(),
        Objection::OutOfStock { store, left },
    )
}
