//! Units that have no line of supply: whether a refuge sustains them, and for how long.
//!
//! Rulebook: "Pockets" in docs/rules-wego.md.

use std::collections::BTreeSet;

use super::supply::{Lines, SupplyLine, Tracer};
use crate::model::{Feature, Flood, Grid, Hex, Kind, Supply, Tables, Unit, UnitId};

impl Tables {
    /// Turns without a line are counted only if some rule asks for them.
    pub fn counts_turns_cut_off(&self) -> bool {
        self.pockets.hq_sustains_for.is_some() || self.pockets.surrender_after.is_some()
    }
}

impl Supply {
    pub fn is_cut_off(self) -> bool {
        match self {
            Self::Supplied | Self::Extended => false,
            Self::Encircled | Self::Isolated => true,
        }
    }
}

impl Unit {
    /// Its count if it has no line after this many more turns. The coming turn is in the count.
    pub fn turns_cut_off_after(&self, turns: u16) -> u16 {
        self.turns_cut_off.saturating_add(turns).max(1)
    }
}

/// Where units that are cut off can still draw on stocks.
struct Refuges<'a> {
    /// How many of those that serve at any distance each hex has.
    counts: Grid<u16>,
    /// The hexes that have any.
    hexes: Vec<Hex>,
    /// The Hqs that are among them.
    counted_hqs: BTreeSet<UnitId>,
    /// The Hqs that serve only within their range.
    ranged_hqs: Vec<&'a Unit>,
}

impl Tracer<'_> {
    /// A unit that still has no line is encircled if it can reach a refuge, and otherwise isolated.
    pub(super) fn trace_cut_off_units(&self, lines: &mut Lines) {
        let cut_off = self.units_without(lines);
        // Most turns nobody is cut off.
        if cut_off.is_empty() {
            return;
        }
        let refuges = self.refuges(lines);
        let mut others = Vec::new();
        for &(unit, at) in &cut_off {
            let mut line = None;
            if refuges.counted_hqs.contains(&unit.id) {
                line = self.line_to_cut_off_hq(at, &refuges.counts);
            } else {
                others.push((unit, at));
            }
            let line = line.unwrap_or(SupplyLine::without_path(Supply::Isolated));
            lines.insert(unit.id, line);
        }
        self.trace_at_any_distance(refuges.hexes, &others, Supply::Encircled, lines);
        let mut wanting = cut_off;
        for hq in refuges.ranged_hqs {
            // Any line will do, unless it is to be drawn.
            if self.sustain_within_range(hq, &wanting, lines) && !self.net.wants_paths {
                wanting.retain(|(unit, _)| lines[&unit.id].state == Supply::Isolated);
            }
        }
    }

    /// The side's Hqs that still have stocks, and those of its depots that are not barred.
    fn refuges(&self, lines: &Lines) -> Refuges<'_> {
        let net = &self.net;
        let mut refuges = Refuges {
            counts: net.barred.filled(0),
            hexes: Vec::new(),
            counted_hqs: BTreeSet::new(),
            ranged_hqs: Vec::new(),
        };
        for &(unit, at) in &net.units {
            if unit.kind() != Kind::Hq || !self.has_stocks(unit, lines) {
                continue;
            }
            if net.setup.tables.pockets.within_hq_range {
                refuges.ranged_hqs.push(unit);
            } else {
                refuges.counts[at] += 1;
                refuges.hexes.push(at);
                refuges.counted_hqs.insert(unit.id);
            }
        }
        for &feature in net.ground.features {
            if let Feature::Depot(at, owner) = feature
                && owner == net.side
                && !net.barred[at]
            {
                refuges.counts[at] += 1;
                refuges.hexes.push(at);
            }
        }
        refuges
    }

    fn has_stocks(&self, hq: &Unit, lines: &Lines) -> bool {
        let lasts_for = self.net.setup.tables.pockets.hq_sustains_for;
        let turns = hq.turns_cut_off_after(self.net.turns_uncounted);
        lines.contains_key(&hq.id) || lasts_for.is_none_or(|most| turns <= most)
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

    /// Gives its line to each unit that the Hq reaches without leaving its range, unless that unit
    /// has a cheaper one. Returns whether it gave any.
    fn sustain_within_range(&self, hq: &Unit, cut_off: &[(&Unit, Hex)], lines: &mut Lines) -> bool {
        let is_near = |(unit, _): &(&Unit, Hex)| unit.id != hq.id && hq.commands(unit);
        let mut near = cut_off.iter().copied().filter(is_near).collect();
        let step = |from: Hex, dir| {
            let cost = self.step_cost(from, dir)?;
            hq.has_in_range(from.step(dir)).then_some(cost)
        };
        let spread = |at| self.spread_from_hq(at, Flood::NO_LIMIT, step, &mut near);
        let Some(flood) = hq.at().and_then(spread) else {
            return false;
        };
        let mut has_given_any = false;
        for (unit, at) in near {
            if let Some(line) = self.line_to(at, &flood, Supply::Encircled)
                && let Some(best) = lines.get_mut(&unit.id)
                && (best.state == Supply::Isolated || line.cost < best.cost)
            {
                *best = line;
                has_given_any = true;
            }
        }
        has_given_any
    }
}
