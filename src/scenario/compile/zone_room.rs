//! Finds the deployment zones that cannot hold their units, for stacking or for closed terrain.
//!
//! Packing units into hexes is hard in general. These checks refuse only what surely cannot be
//! done, and the author's own placing is always there to fall back on.

use std::collections::{BTreeMap, BTreeSet};

use super::zones;
use crate::{
    model::{Class, Hex, RuleSet, Setup, Side, Unit},
    ron_file::Reader,
};

pub fn check(side: Side, setup: &Setup, roster: &[Unit], reader: &mut Reader) {
    let mut taken: BTreeMap<Hex, u32> = BTreeMap::new();
    for unit in roster.iter().filter(|unit| unit.profile.zone.is_none()) {
        if let Some(at) = unit.at() {
            *taken.entry(at).or_default() += unit.profile.size.0;
        }
    }
    for (index, hexes) in setup.sides[side].zones.iter().enumerate() {
        let zone = Zone {
            setup,
            hexes,
            taken: &taken,
        };
        let units: Vec<&Unit> = roster
            .iter()
            .filter(|unit| unit.profile.zone == Some(index) && unit.at().is_some())
            .collect();
        // A zone with no hexes has been reported.
        if !hexes.is_empty()
            && let Some(shortage) = zone.shortage(&units)
        {
            reader.error(
                &zones::path(side, index).then("hexes"),
                shortage,
                "add hexes to the zone, or take units out of it",
            );
        }
    }
}

struct Zone<'a> {
    setup: &'a Setup,
    hexes: &'a [Hex],
    /// The size of the units in each hex that have no zone, and so stay.
    taken: &'a BTreeMap<Hex, u32>,
}

impl Zone<'_> {
    fn shortage(&self, units: &[&Unit]) -> Option<String> {
        let mut classes = Vec::new();
        for unit in units {
            let class = unit.profile.class;
            if classes.contains(&class) {
                continue;
            }
            classes.push(class);
            if self.rooms(&[class]).is_empty() {
                let id = &unit.profile.key;
                return Some(format!(
                    "this zone has no room for {id:?}: its terrain is closed"
                ));
            }
        }
        if !self.could_hold(units, &classes) {
            return Some("this zone has no room for all its units".to_owned());
        }
        let crowded = classes
            .into_iter()
            .find(|&class| !self.could_hold(units, &[class]))?;
        Some(format!(
            "this zone has no room for all its {} units, in the terrain that is open to them",
            crowded.name()
        ))
    }

    /// Whether the units of some classes pass two counts: of all their size, and of how many there
    /// are of each size or more.
    fn could_hold(&self, units: &[&Unit], classes: &[Class]) -> bool {
        let rooms = self.rooms(classes);
        let sizes: Vec<u64> = units
            .iter()
            .filter(|unit| classes.contains(&unit.profile.class))
            .map(|unit| u64::from(unit.profile.size.0))
            .collect();
        let places_for = |size: u64| -> u64 {
            let places = rooms.iter().map(|(room, hexes)| room / size.max(1) * hexes);
            places.sum()
        };
        let distinct: BTreeSet<u64> = sizes.iter().copied().collect();
        sizes.iter().sum::<u64>() <= places_for(1)
            && distinct.into_iter().all(|least| {
                let as_large = sizes.iter().filter(|&&size| size >= least);
                as_large.count() as u64 <= places_for(least)
            })
    }

    /// How many hexes have each amount of room, of those that are open to any of some classes.
    fn rooms(&self, classes: &[Class]) -> BTreeMap<u64, u64> {
        let mut rooms = BTreeMap::new();
        for hex in self.hexes {
            if classes.iter().any(|&class| self.is_open(*hex, class)) {
                let taken = self.taken.get(hex).copied().unwrap_or(0);
                let room = self.setup.stacking.0.saturating_sub(taken);
                *rooms.entry(u64::from(room)).or_default() += 1;
            }
        }
        rooms
    }

    fn is_open(&self, hex: Hex, class: Class) -> bool {
        let map = &self.setup.map;
        match &self.setup.rules {
            RuleSet::Wego => {
                let row = self.setup.tables.terrain_at(map, hex);
                row.is_some_and(|row| row.cost(class).is_some())
            }
            RuleSet::Reactive(rules) => {
                let row = rules.tables.terrain_at(map, hex);
                row.is_some_and(|row| row.cost > 0)
            }
        }
    }
}
