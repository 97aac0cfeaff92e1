//! Tracing supply, over the true ground for the resolver or the known ground for the overlay.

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
    /// The rules need only the states.
    pub wants_paths: bool,
}

impl SupplyNet<'_> {
    pub fn trace(mut self) -> BTreeMap<UnitId, SupplyLine> {
        let (sources, range) = (
            &self.setup.sides[self.side].sources,
            u32::from(self.setup.supply_range),
        );
        let without_path = |state| SupplyLine {
            state,
            path: Vec::new(),
            cost: 0,
        };
        if sources.is_empty() {
            return self
                .units
                .iter()
                .map(|(unit, _)| (unit.id, without_path(Supply::Supplied)))
                .collect();
        }
        self.units
            .iter()
            .for_each(|&(_, at)| self.barred[at] = false);
        let strain = harassment(self.setup, self.missions, self.side, |row| row.supply);
        // Supply flows towards the unit, so a path pays for the unit's hex and not for the
        // source's.
        let step = |hex: Hex, dir: Dir| {
            let next = hex.step(dir);
            let going = self
                .ground
                .step_cost(Class::Foot, Mode::Road, hex, dir)
                .filter(|_| !self.barred[next])?;
            Some(going + u32::from(strain[next]))
        };
        let line = |flood: &Flood, at, state| {
            let path = if self.wants_paths {
                flood.path_to(at)?
            } else {
                Vec::new()
            };
            Some(SupplyLine {
                state,
                path,
                cost: flood.cost(at)?,
            })
        };

        let open_sources = sources.iter().copied().filter(|&hex| !self.barred[hex]);
        let from_sources = Flood::spread(&self.barred, open_sources, u32::MAX - 1, step, |_| false);
        let mut lines = BTreeMap::new();
        for &(unit, at) in &self.units {
            let state = if from_sources.cost(at).is_some_and(|cost| cost <= range) {
                Supply::Supplied
            } else {
                Supply::Extended
            };
            let needs_no_line =
                self.setup.map.is_water(at) || self.turn <= unit.profile.supplied_until;
            let own_stores = (needs_no_line && state != Supply::Supplied)
                .then(|| without_path(Supply::Supplied));
            lines.extend(
                own_stores
                    .or_else(|| line(&from_sources, at, state))
                    .map(|line| (unit.id, line)),
            );
        }

        let is_supplied = |lines: &BTreeMap<UnitId, SupplyLine>, id| {
            lines
                .get(&id)
                .is_some_and(|line| line.state == Supply::Supplied)
        };
        let mut relays: Vec<_> = self
            .units
            .iter()
            .filter(|(unit, _)| unit.kind() == Kind::Hq && is_supplied(&lines, unit.id))
            .collect();
        let mut commands: BTreeMap<_, Vec<_>> = BTreeMap::new();
        self.units
            .iter()
            .for_each(|entry| commands.entry(entry.0.profile.hq).or_default().push(entry));
        while let Some(&(hq, hq_at)) = relays.pop() {
            let mut from_hq = None;
            for entry @ &(unit, at) in commands.remove(&Some(hq.id)).unwrap_or_default() {
                if is_supplied(&lines, unit.id) {
                    continue;
                }
                let flood = from_hq.get_or_insert_with(|| {
                    Flood::spread(&self.barred, [hq_at], range, step, |_| false)
                });
                if let Some(line) = line(flood, at, Supply::Supplied) {
                    lines.insert(unit.id, line);
                    relays.extend((unit.kind() == Kind::Hq).then_some(entry));
                }
            }
        }

        // Whoever is left is cut off, and looks for a depot or for an Hq other than itself.
        let mut refuges = self.barred.filled(0u16);
        self.units
            .iter()
            .for_each(|&(unit, at)| refuges[at] += u16::from(unit.kind() == Kind::Hq));
        for feature in self.ground.features {
            if let Feature::Depot(at, owner) = *feature {
                refuges[at] += u16::from(owner == self.side && !self.barred[at]);
            }
        }
        let mut from_refuges = None;
        for &(unit, at) in &self.units {
            lines.entry(unit.id).or_insert_with(|| {
                let found = if unit.kind() == Kind::Hq {
                    let is_refuge = |hex| refuges[hex] > u16::from(hex == at);
                    let pocket = Flood::spread(&refuges, [at], u32::MAX - 1, step, is_refuge);
                    let outward = pocket
                        .goal
                        .and_then(|refuge| line(&pocket, refuge, Supply::Encircled));
                    outward.map(|line| SupplyLine {
                        path: line.path.into_iter().rev().collect(),
                        ..line
                    })
                } else {
                    let starts = refuges.hexes().filter(|&hex| refuges[hex] > 0);
                    let flood = from_refuges.get_or_insert_with(|| {
                        Flood::spread(&refuges, starts, u32::MAX - 1, step, |_| false)
                    });
                    line(flood, at, Supply::Encircled)
                };
                found.unwrap_or(without_path(Supply::Isolated))
            });
        }
        lines
    }
}
