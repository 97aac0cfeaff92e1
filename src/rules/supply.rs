//! Tracing supply, over the true ground for the resolver or the known ground for the overlay.
//!
//! Rulebook: "Supply" in docs/rules-wego.md.

use std::collections::BTreeMap;

use super::harassment;
use crate::model::{
    Class, Dir, Feature, Flood, Grid, Ground, Hex, Kind, Mission, Mode, Setup, Side, Supply, Unit,
    UnitId,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SupplyLine {
    pub state: Supply,
    /// From the source, Hq or depot to the unit. Empty if it is isolated, or needs no line.
    pub path: Vec<Hex>,
    pub cost: u32,
}

impl SupplyLine {
    fn without_path(state: Supply) -> Self {
        Self {
            state,
            path: Vec::new(),
            cost: 0,
        }
    }
}

type Lines = BTreeMap<UnitId, SupplyLine>;

/// All that decides one side's supply.
pub struct SupplyNet<'a> {
    pub setup: &'a Setup,
    pub ground: Ground<'a>,
    pub side: Side,
    pub units: Vec<(&'a Unit, Hex)>,
    /// Enemy-held hexes, and those in an enemy zone of control.
    pub barred: Grid<bool>,
    pub missions: &'a [Mission],
    /// The turn for which the states will hold.
    pub turn: u16,
    /// The overlay draws the paths. The resolver needs only the states.
    pub wants_paths: bool,
}

impl SupplyNet<'_> {
    /// The supply line of every unit.
    pub fn trace(mut self) -> BTreeMap<UnitId, SupplyLine> {
        if self.setup.sides[self.side].sources.is_empty() {
            return self
                .units
                .iter()
                .map(|(unit, _)| (unit.id, SupplyLine::without_path(Supply::Supplied)))
                .collect();
        }
        // An enemy zone of control does not block a hex in which the side has a unit.
        for &(_, at) in &self.units {
            self.barred[at] = false;
        }
        let tracer = Tracer {
            harassment: harassment(self.setup, self.missions, self.side, |row| row.supply),
            range: self.setup.supply_range.into(),
            net: self,
        };
        let mut lines = tracer.trace_sources();
        tracer.relay_through_hqs(&mut lines);
        tracer.trace_cut_off_units(&mut lines);
        lines
    }
}

struct Tracer<'a> {
    net: SupplyNet<'a>,
    /// The MP that enemy missions add to each hex.
    harassment: Grid<u16>,
    range: u32,
}

impl Tracer<'_> {
    /// The lines of the units that a source reaches, however far, and of those that need none.
    fn trace_sources(&self) -> Lines {
        let net = &self.net;
        let sources = &net.setup.sides[net.side].sources;
        let open_sources = sources.iter().copied().filter(|&hex| !net.barred[hex]);
        let flood = self.spread(open_sources, Flood::NO_LIMIT);
        let mut lines = Lines::new();
        for &(unit, at) in &net.units {
            let line = if flood.cost(at).is_some_and(|cost| cost <= self.range) {
                self.line_to(at, &flood, Supply::Supplied)
            } else if self.needs_no_line(unit, at) {
                Some(SupplyLine::without_path(Supply::Supplied))
            } else {
                self.line_to(at, &flood, Supply::Extended)
            };
            if let Some(line) = line {
                lines.insert(unit.id, line);
            }
        }
        lines
    }

    /// Troops that are afloat, or newly dropped, live on what they carry.
    fn needs_no_line(&self, unit: &Unit, at: Hex) -> bool {
        self.net.setup.map.is_water(at) || self.net.turn <= unit.profile.supplied_until
    }

    /// A supplied Hq is a fresh starting point for its own units, which may be Hqs in their turn.
    fn relay_through_hqs(&self, lines: &mut Lines) {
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
            let Some(unsupplied) = unsupplied_by_hq.remove(&hq) else {
                continue;
            };
            let flood = self.spread([hq_at], self.range);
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

    /// A unit that still has no line is encircled if it can reach a refuge, and otherwise isolated.
    fn trace_cut_off_units(&self, lines: &mut Lines) {
        let refuges = self.count_refuges();
        // Most turns nobody is cut off, so the search waits until it is needed.
        let mut from_refuges = None;
        for &(unit, at) in &self.net.units {
            if lines.contains_key(&unit.id) {
                continue;
            }
            let line = if unit.kind() == Kind::Hq {
                self.line_to_cut_off_hq(at, &refuges)
            } else {
                let flood = from_refuges.get_or_insert_with(|| self.spread_from_refuges(&refuges));
                self.line_to(at, flood, Supply::Encircled)
            };
            lines.insert(
                unit.id,
                line.unwrap_or(SupplyLine::without_path(Supply::Isolated)),
            );
        }
    }

    /// How many refuges each hex has: the side's Hqs, and those of its depots that are not barred.
    fn count_refuges(&self) -> Grid<u16> {
        let net = &self.net;
        let mut refuges = net.barred.filled(0);
        for &(unit, at) in &net.units {
            if unit.kind() == Kind::Hq {
                refuges[at] += 1;
            }
        }
        for &feature in net.ground.features {
            if let Feature::Depot(at, owner) = feature
                && owner == net.side
                && !net.barred[at]
            {
                refuges[at] += 1;
            }
        }
        refuges
    }

    fn spread_from_refuges(&self, refuges: &Grid<u16>) -> Flood {
        let starts = refuges.hexes().filter(|&hex| refuges[hex] > 0);
        self.spread(starts, Flood::NO_LIMIT)
    }

    /// An Hq cannot count itself as a refuge, so it searches outwards for the nearest other one.
    fn line_to_cut_off_hq(&self, at: Hex, refuges: &Grid<u16>) -> Option<SupplyLine> {
        let has_other_refuge = |hex| {
            let itself = u16::from(hex == at);
            refuges[hex] > itself
        };
        let step = |from, dir| self.step_cost(from, dir);
        let flood = Flood::spread(refuges, [at], Flood::NO_LIMIT, step, has_other_refuge);
        let mut line = self.line_to(flood.goal?, &flood, Supply::Encircled)?;
        line.path.reverse();
        Some(line)
    }

    fn spread(&self, starts: impl IntoIterator<Item = Hex>, limit: u32) -> Flood {
        let step = |from, dir| self.step_cost(from, dir);
        Flood::spread(&self.net.barred, starts, limit, step, |_| false)
    }

    /// Supply flows towards the unit, so a path pays for the unit's hex and not for the source's.
    #[inline]
    fn step_cost(&self, from: Hex, dir: Dir) -> Option<u32> {
        let cost = self
            .net
            .ground
            .step_cost(Class::Foot, Mode::Road, from, dir)?;
        let to = from.step(dir);
        if self.net.barred[to] {
            return None;
        }
        Some(cost + u32::from(self.harassment[to]))
    }

    /// The line to a hex, if the search reached it.
    fn line_to(&self, at: Hex, flood: &Flood, state: Supply) -> Option<SupplyLine> {
        let cost = flood.cost(at)?;
        let path = if self.net.wants_paths {
            flood.path_to(at)?
        } else {
            Vec::new()
        };
        Some(SupplyLine { state, path, cost })
    }
}
