//! Whether a plan is legal, judged only by what its side knows.

use super::{SideView, combined};
use crate::model::{
    Dir, Edge, Feature, Hex, Intensity, Kind, MissionKind, Mode, Order, Plan, Route, Stock, Terrain, Unit, UnitId, Way,
    Whereabouts, Work,
};

/// Why something may not be ordered, as a phrase that follows the unit's name.
pub type Objection = String;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The field of the plan that is at fault.
    pub field: &'static str,
    pub unit: UnitId,
    pub objection: Objection,
}

pub fn require(holds: bool, objection: impl FnOnce() -> Objection) -> Result<(), Objection> {
    if holds { Ok(()) } else { Err(objection()) }
}

impl SideView {
    /// Everything that is wrong with a plan whose ids are this side's.
    pub fn refusals(&self, plan: &Plan) -> Vec<Refusal> {
        let mut refusals = Vec::new();
        let mut note = |field, unit, verdict: Result<(), Objection>| {
            let legal = verdict.is_ok();
            refusals.extend(verdict.err().map(|objection| Refusal { field, unit, objection }));
            legal
        };
        let mut regrouping = Plan { fuel: plan.fuel.clone(), ammunition: plan.ammunition.clone(), ..Plan::default() };
        regrouping.split.extend(plan.split.iter().filter(|&&id| note("split", id, self.check_split(self.unit(id)))));
        for &id in &plan.combine {
            if note("combine", id, self.with_plan(&regrouping).check_combine(self.unit(id), plan)) {
                regrouping.combine.insert(id);
            }
        }
        for (hqs, stock, name) in
            [(&plan.fuel, &self.stores.fuel, "fuel"), (&plan.ammunition, &self.stores.ammunition, "ammunition")]
        {
            for (earlier, &id) in hqs.iter().enumerate() {
                note(name, id, check_issue(self.unit(id), stock, earlier, name));
            }
        }
        let regrouped = self.with_plan(&regrouping);
        for &id in plan.stances.keys() {
            let unit = regrouped.unit(id);
            note(
                "stances",
                id,
                check_in_play(unit)
                    .and_then(|()| require(!unit.kind().is_asset(), || "is off the map and has no stance".into())),
            );
        }
        for (&id, order) in &plan.orders {
            note("orders", id, regrouped.check_order(regrouped.unit(id), order));
        }
        refusals
    }

    pub fn check_split(&self, unit: &Unit) -> Result<(), Objection> {
        require(!unit.profile.parts.is_empty(), || "has no parts to split into".into())?;
        check_in_play(unit)
    }

    fn check_combine(&self, whole: &Unit, plan: &Plan) -> Result<(), Objection> {
        require(!plan.split.contains(&whole.id), || "cannot both split and combine in one turn".into())?;
        require(!whole.profile.parts.is_empty() && whole.whereabouts == Whereabouts::Folded, || "is not split".into())?;
        let muster = combined(&self.units, whole).ok_or("needs all its living parts in one hex to combine")?;
        let floor = self.stage.tables.losses.eliminated_below;
        require(u16::from(muster.strength) >= floor, || {
            format!("would have strength {}, and a unit needs {floor}", muster.strength)
        })?;
        let others = self.units_at(muster.at).filter(|unit| unit.profile.whole != Some(whole.id));
        let load = others.fold(whole.profile.size, |load, unit| load + unit.profile.size);
        require(load <= self.stage.stacking, || format!("would overstack {} by combining", muster.at))
    }

    /// Judges one order, on a view in which the plan's regrouping and fuel are in effect.
    pub fn check_order(&self, unit: &Unit, order: &Order) -> Result<(), Objection> {
        check_in_play(unit)?;
        let kind = unit.kind();
        require(kind != Kind::Air || self.stage.calendar.can_fly(self.turn), || {
            "cannot fly at night or in a storm".into()
        })?;
        let is_afloat = unit.at().is_some_and(|at| self.stage.map.is_water(at));
        require(!is_afloat || matches!(order, Order::Move(_) | Order::Attack { .. }), || {
            "is afloat, and can only land or attack".into()
        })?;
        let here = || unit.at().ok_or_else(|| "is off the map, and can only fly missions or fire".to_owned());
        match *order {
            Order::Move(ref route) => self.check_route(unit, here()?, route),
            Order::Attack { target, intensity, .. } => {
                require(kind.has_zoc(), || format!("cannot attack: {} cannot make ground attacks", kind.name()))?;
                check_intensity(intensity)?;
                let dir =
                    self.check_adjacent(here()?, target).map_err(|why| format!("cannot attack {target}: {why}"))?;
                require(self.stage.map.terrain[target] != Terrain::Water, || {
                    format!("cannot attack {target}: it is water")
                })?;
                require(self.ground().is_open(here()?, dir), || {
                    format!("cannot attack {target} across an unbridged river")
                })
            }
            Order::Fire { target } => {
                require(kind.can_fire(), || "cannot fire: only artillery, aircraft and warships can".into())?;
                self.check_on_map(target)?;
                let (distance, range) = (unit.firing_point().map_or(0, |at| at.distance(target)), unit.profile.range);
                require(distance <= range.into(), || {
                    format!("has a range of {range}, and {target} is {distance} hexes away")
                })
            }
            Order::Mission { kind: mission, target } => {
                let flown_by = if mission == MissionKind::Raid { Kind::Ground } else { Kind::Air };
                require(kind == flown_by, || {
                    format!("cannot be sent on {}: only {} can", mission.name(), flown_by.name())
                })?;
                self.check_on_map(target)
            }
            Order::DigIn => here().map(|_| ()),
            Order::Work(work) => {
                require(kind == Kind::Engineer, || format!("cannot {}: only engineers can", work.verb_phrase()))?;
                self.check_work(here()?, work).map_err(|why| format!("cannot {}: {why}", work.verb_phrase()))
            }
        }
    }

    fn check_on_map(&self, hex: Hex) -> Result<(), Objection> {
        require(self.stage.map.contains(hex), || format!("cannot be sent to {hex}: it is off the map"))
    }

    fn check_adjacent(&self, from: Hex, to: Hex) -> Result<Dir, Objection> {
        require(self.stage.map.contains(to), || "it is off the map".into())?;
        from.dir_to(to).ok_or_else(|| format!("it does not touch {from}"))
    }

    fn check_route(&self, unit: &Unit, start: Hex, route: &Route) -> Result<(), Objection> {
        let (map, ground) = (&self.stage.map, self.ground());
        check_intensity(route.intensity)?;
        let marches = route.mode == Mode::Road && !route.path.is_empty();
        require(!marches || self.stores.can_march(unit), || "needs fuel, issued to its Hq, for a road march".into())?;
        require(route.path.is_empty() || unit.profile.movement > 0, || "cannot move: it has no MP".into())?;
        let mut from = start;
        for &to in &route.path {
            let barred = |why: &str| format!("cannot move to {to}: {why}");
            let dir = self.check_adjacent(from, to).map_err(|why| barred(&why))?;
            require(!marches || map.has(Way::Road, from, dir), || barred(&format!("no road leads there from {from}")))?;
            require(ground.is_open(from, dir), || barred("an unbridged river is in the way"))?;
            require(ground.can_step(unit.profile.class, from, to), || {
                barred(&format!("{} is closed to it", map.terrain[to].name().to_lowercase()))
            })?;
            from = to;
        }
        Ok(())
    }

    fn check_work(&self, here: Hex, work: Work) -> Result<(), Objection> {
        let (map, ground, site) = (&self.stage.map, self.ground(), work.site(here));
        if site != here {
            self.check_adjacent(here, site).map_err(|why| format!("{site}: {why}"))?;
        }
        match work {
            Work::Breach(hex) => require(ground.has(Feature::Mines(hex, self.side.enemy())), || {
                format!("no enemy mines are known at {hex}")
            }),
            Work::Clear(hex) => require(ground.has(Feature::Rubble(hex)), || format!("there is no rubble at {hex}")),
            // Either order is legal on a bridge in either state, so as to contest the enemy's work.
            Work::Demolish(dir) | Work::Repair(dir) => {
                let edge = Edge::new(here, dir);
                let built = ground.has(Feature::Bridge(edge)) || ground.has(Feature::BlownBridge(edge));
                require(built, || format!("there is none on its {} side", dir.name()))
            }
            Work::Pontoon(dir) => {
                require(map.has(Way::River, here, dir), || format!("there is no river on its {} side", dir.name()))?;
                require(map.terrain[site] != Terrain::Water, || "the far bank is water".into())
            }
        }
    }
}

fn check_in_play(unit: &Unit) -> Result<(), Objection> {
    match unit.whereabouts {
        Whereabouts::At(_) | Whereabouts::OffMap => Ok(()),
        Whereabouts::Due { .. } => Err("has not arrived yet".into()),
        Whereabouts::Eliminated => Err("has been eliminated".into()),
        Whereabouts::Folded if unit.profile.whole.is_some() => Err("is a part of a unit that is not split".into()),
        Whereabouts::Folded => Err("is split; give orders to its parts".into()),
    }
}

fn check_intensity(intensity: Intensity) -> Result<(), Objection> {
    require(intensity != Intensity::Skirmish, || "cannot be ordered to skirmish; use Probe, Assault or AllOut".into())
}

fn check_issue(hq: &Unit, stock: &Stock, already_issued: usize, name: &str) -> Result<(), Objection> {
    require(hq.kind() == Kind::Hq, || format!("cannot be issued {name}: only an Hq can"))?;
    check_in_play(hq)?;
    let left = stock.left.ok_or_else(|| format!("needs no {name}: this scenario does not ration it"))?;
    require(already_issued < left.into(), || format!("cannot be issued {name}: the stock is only {left}"))
}
