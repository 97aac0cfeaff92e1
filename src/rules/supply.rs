//! Tracing supply, over the true ground for the resolver or the known ground for the overlay.
//!
//! Rulebook: "Supply" in docs/rules-wego.md.

use std::{cell::Cell, collections::BTreeMap};

use super::{SupplyCosts, harassment, supply_reach::AnyWays};
use crate::model::{
    Dir, Feature, Flood, Grid, Ground, Hex, Kind, Mission, Regions, Setup, Side, Stores, Supply,
    Unit, UnitId,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SupplyLine {
    pub state: Supply,
    /// From where it is supplied to the unit. Empty if it is isolated, or needs no line.
    pub path: Vec<Hex>,
    pub cost: u32,
}

impl SupplyLine {
    pub(super) fn without_path(state: Supply) -> Self {
        Self {
            state,
            path: Vec::new(),
            cost: 0,
        }
    }
}

pub(super) type Lines = BTreeMap<UnitId, SupplyLine>;

/// All that decides one side's supply.
pub struct SupplyNet<'a> {
    pub setup: &'a Setup,
    pub ground: Ground<'a>,
    pub side: Side,
    pub stores: &'a Stores,
    pub units: Vec<(&'a Unit, Hex)>,
    /// Enemy-held hexes, and those in an enemy zone of control.
    pub barred: Grid<bool>,
    pub missions: &'a [Mission],
    /// The turn for which the states will hold.
    pub turn: u16,
    /// Whether that turn is stormy.
    pub is_storm: bool,
    /// The turns that have passed since the units' turns without a line were last counted.
    pub turns_uncounted: u16,
    /// The overlay draws the paths. The resolver needs only the states, and may not get the costs.
    pub wants_paths: bool,
}

impl<'a> SupplyNet<'a> {
    /// The supply line of every unit.
    pub fn trace(self) -> BTreeMap<UnitId, SupplyLine> {
        let costs = SupplyCosts::new(self.ground);
        self.trace_at(&costs)
    }

    /// The same, for whoever already has the costs of this ground.
    pub fn trace_at(self, costs: &SupplyCosts) -> BTreeMap<UnitId, SupplyLine> {
        let side = &self.setup.sides[self.side];
        if side.sources.is_empty() && !side.is_supplied_by_air {
            return self
                .units
                .iter()
                .map(|(unit, _)| (unit.id, SupplyLine::without_path(Supply::Supplied)))
                .collect();
        }
        let tracer = self.into_tracer(costs);
        let net = &tracer.net;
        let ways = (!net.wants_paths).then(|| tracer.any_ways(tracer.sources(), &net.units));
        let mut lines = tracer.trace_sources(ways.as_ref());
        tracer.relay_through_hqs(ways.as_ref(), &mut lines);
        tracer.trace_extended_units(ways.as_ref(), &mut lines);
        tracer.trace_cut_off_units(&mut lines);
        lines
    }

    /// The hexes in range of a source, of a drop zone or of one of the supplied Hqs in `lines`.
    pub fn area_supplied(self, lines: &Lines) -> Grid<bool> {
        let costs = SupplyCosts::new(self.ground);
        let tracer = self.into_tracer(&costs);
        let net = &tracer.net;
        let is_relay = |unit: &Unit| {
            let line = lines.get(&unit.id);
            unit.kind() == Kind::Hq
                && line.is_some_and(|line| line.state == Supply::Supplied && !line.path.is_empty())
        };
        let hqs = net
            .units
            .iter()
            .filter(|(unit, _)| is_relay(unit))
            .map(|&(_, at)| at);
        let by_land = (tracer.sources().chain(hqs).collect(), tracer.range);
        let by_air = (
            tracer.drop_zones(),
            net.setup.tables.landing.drop_zone_range.into(),
        );
        let mut area = net.barred.filled(false);
        for (starts, range) in [by_land, by_air] {
            let step = |from, dir| tracer.step_cost(from, dir);
            for hex in Flood::spread(&net.barred, starts, range, step, |_| false).reached() {
                area[hex] = true;
            }
        }
        area
    }

    fn into_tracer(mut self, costs: &'a SupplyCosts) -> Tracer<'a> {
        // An enemy zone of control does not block a hex in which the side has a unit.
        let mut occupied = self.barred.filled(false);
        for &(_, at) in &self.units {
            self.barred[at] = false;
            occupied[at] = true;
        }
        Tracer {
            harassment: harassment(self.setup, self.missions, self.side, |row| row.supply),
            range: self.setup.supply_range.into(),
            net: self,
            costs,
            occupied,
            regions: Regions::default(),
        }
    }
}

pub(super) struct Tracer<'a> {
    pub(super) net: SupplyNet<'a>,
    pub(super) costs: &'a SupplyCosts,
    /// The hexes of the side's units.
    occupied: Grid<bool>,
    /// The MP that enemy missions add to each hex.
    harassment: Grid<u16>,
    range: u32,
    regions: Regions,
}

impl Tracer<'_> {
    fn sources(&self) -> impl Iterator<Item = Hex> {
        let net = &self.net;
        let sources = net.stores.sources(&net.setup.sides[net.side]);
        sources.filter(|&hex| !net.barred[hex])
    }

    /// The lines of the units in range of a source or a drop zone, and of those that need none.
    /// `ways`, here and below, are from the sources.
    fn trace_sources(&self, ways: Option<&AnyWays>) -> Lines {
        let net = &self.net;
        let is_surely_in_range = |at| {
            ways.and_then(|ways| ways.cost(at))
                .is_some_and(|cost| cost <= self.range)
        };
        let mut in_doubt = net.units.clone();
        in_doubt
            .retain(|&(_, at)| !is_surely_in_range(at) && ways.is_none_or(|ways| ways.reach(at)));
        let flood = self.spread(self.sources(), self.range, &in_doubt);
        let airlift = self.spread_from_drop_zones();
        let line_of = |&(unit, at): &(&Unit, Hex)| {
            let line = if is_surely_in_range(at) {
                SupplyLine::without_path(Supply::Supplied)
            } else if flood.cost(at).is_some() {
                self.line_to(at, &flood, Supply::Supplied)?
            } else if let Some(airlift) = &airlift
                && airlift.cost(at).is_some()
            {
                self.line_to(at, airlift, Supply::Supplied)?
            } else if self.needs_no_line(unit, at) {
                SupplyLine::without_path(Supply::Supplied)
            } else {
                return None;
            };
            Some((unit.id, line))
        };
        net.units.iter().filter_map(line_of).collect()
    }

    fn trace_extended_units(&self, ways: Option<&AnyWays>, lines: &mut Lines) {
        let units = self.units_without(lines);
        match ways {
            Some(ways) => give_to_those_reached(ways, &units, Supply::Extended, lines),
            None => self.trace_at_any_distance(self.sources(), &units, Supply::Extended, lines),
        }
    }

    pub(super) fn units_without(&self, lines: &Lines) -> Vec<(&Unit, Hex)> {
        let mut units = self.net.units.clone();
        units.retain(|(unit, _)| !lines.contains_key(&unit.id));
        units
    }

    /// Gives a line to each of the units that can be reached at all.
    pub(super) fn trace_at_any_distance(
        &self,
        starts: impl IntoIterator<Item = Hex>,
        units: &[(&Unit, Hex)],
        state: Supply,
        lines: &mut Lines,
    ) {
        if units.is_empty() {
            return;
        }
        if self.net.wants_paths {
            let flood = self.spread(starts, Flood::NO_LIMIT, units);
            for &(unit, at) in units {
                if let Some(line) = self.line_to(at, &flood, state) {
                    lines.insert(unit.id, line);
                }
            }
        } else {
            give_to_those_reached(&self.any_ways(starts, units), units, state, lines);
        }
    }

    /// Those to which supply is dropped.
    fn drop_zones(&self) -> Vec<Hex> {
        let net = &self.net;
        let mut zones = Vec::new();
        for &feature in net.ground.features {
            if let Feature::DropZone(at, owner) = feature
                && owner == net.side
                && !net.barred[at]
                && !net.is_storm
            {
                zones.push(at);
            }
        }
        zones
    }

    /// How far supply by air reaches, if any is dropped.
    fn spread_from_drop_zones(&self) -> Option<Flood> {
        let zones = self.drop_zones();
        let range = self.net.setup.tables.landing.drop_zone_range;
        (!zones.is_empty()).then(|| self.spread(zones, range.into(), &self.net.units))
    }

    /// Troops that are afloat, or newly dropped, live on what they carry.
    fn needs_no_line(&self, unit: &Unit, at: Hex) -> bool {
        let last_turn = unit.supplied_until.unwrap_or(unit.profile.supplied_until);
        self.net.setup.map.is_water(at) || self.net.turn <= last_turn
    }

    /// A supplied Hq is a fresh starting point for its own units, which may be Hqs in their turn.
    fn relay_through_hqs(&self, ways: Option<&AnyWays>, lines: &mut Lines) {
        let mut supplied_hqs = Vec::new();
        let mut unsupplied_by_hq: BTreeMap<UnitId, Vec<(&Unit, Hex)>> = BTreeMap::new();
        for &(unit, at) in &self.net.units {
            let is_supplied = lines
                .get(&unit.id)
                .is_some_and(|line| line.state == Supply::Supplied);
            if is_supplied && unit.kind() == Kind::Hq {
                supplied_hqs.push((unit.id, at));
            }
            if !is_supplied && let Some(hq) = unit.profile.hq {
                unsupplied_by_hq.entry(hq).or_default().push((unit, at));
            }
        }
        while let Some((hq, hq_at)) = supplied_hqs.pop() {
            let mut unsupplied = unsupplied_by_hq.remove(&hq).unwrap_or_default();
            // No step is free.
            unsupplied.retain(|&(_, at)| hq_at.distance(at) <= self.range);
            // What reaches the Hq would reach whoever the Hq can.
            if let Some(ways) = ways.filter(|ways| ways.reach(hq_at)) {
                unsupplied.retain(|&(_, at)| ways.reach(at));
            }
            let step = |from, dir| self.step_cost(from, dir);
            let Some(flood) = self.spread_from_hq(hq_at, self.range, step, &mut unsupplied) else {
                continue;
            };
            for (unit, at) in unsupplied {
                if let Some(line) = self.line_to(at, &flood, Supply::Supplied) {
                    lines.insert(unit.id, line);
                    if unit.kind() == Kind::Hq {
                        supplied_hqs.push((unit.id, at));
                    }
                }
            }
        }
    }

    /// A search for some units, without those that supply surely cannot reach. There may be
    /// thousands of Hqs, so none searches for longer than it must.
    pub(super) fn spread_from_hq(
        &self,
        hq_at: Hex,
        limit: u32,
        step: impl Fn(Hex, Dir) -> Option<u32>,
        units: &mut Vec<(&Unit, Hex)>,
    ) -> Option<Flood> {
        let map = &self.net.barred;
        let is_open = |from, dir| self.step_cost(from, dir).is_some();
        units.retain(|&(_, at)| self.regions.may_join(map, is_open, hq_at, at));
        if units.is_empty() {
            return None;
        }
        let flood = Flood::spread(map, [hq_at], limit, step, self.last_to_be_reached(units));
        if flood.goal.is_none() {
            self.regions.note_failure(&flood);
        }
        Some(flood)
    }

    /// The search ends once it has reached all the units.
    fn spread(
        &self,
        starts: impl IntoIterator<Item = Hex>,
        limit: u32,
        units: &[(&Unit, Hex)],
    ) -> Flood {
        let step = |from, dir| self.step_cost(from, dir);
        let is_last = self.last_to_be_reached(units);
        Flood::spread(&self.net.barred, starts, limit, step, is_last)
    }

    /// A test that is put to each hex once, and is passed by the last of the units' hexes.
    pub(super) fn last_to_be_reached(
        &self,
        units: &[(&Unit, Hex)],
    ) -> impl Fn(Hex) -> bool + use<'_> {
        let mut hexes: Vec<u32> = units.iter().map(|(_, at)| at.sort_key()).collect();
        hexes.sort_unstable();
        hexes.dedup();
        let left = Cell::new(hexes.len());
        move |hex: Hex| {
            if self.occupied[hex] && hexes.binary_search(&hex.sort_key()).is_ok() {
                left.set(left.get() - 1);
            }
            left.get() == 0
        }
    }

    /// Supply flows towards the unit, so a path pays for the unit's hex and not for the source's.
    #[inline(always)]
    pub(super) fn step_cost(&self, from: Hex, dir: Dir) -> Option<u32> {
        let cost = self.costs.step(from, dir)?;
        let to = from.step(dir);
        if self.net.barred[to] {
            return None;
        }
        Some(cost + u32::from(self.harassment[to]))
    }

    /// The line to a hex, if the search reached it.
    pub(super) fn line_to(&self, at: Hex, flood: &Flood, state: Supply) -> Option<SupplyLine> {
        let cost = flood.cost(at)?;
        let path = if self.net.wants_paths {
            flood.path_to(at)?
        } else {
            Vec::new()
        };
        Some(SupplyLine { state, path, cost })
    }
}

fn give_to_those_reached(ways: &AnyWays, units: &[(&Unit, Hex)], state: Supply, lines: &mut Lines) {
    for (unit, _) in units.iter().filter(|&&(_, at)| ways.reach(at)) {
        lines.insert(unit.id, SupplyLine::without_path(state));
    }
}
