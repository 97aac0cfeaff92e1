//! The zones in which units may be placed before the first turn. See "Deployment zones" in
//! docs/scenarios.md.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    names::{Meaning, Names},
    sides, zone_room,
};
use crate::{
    model::{Hex, Map, PerSide, Setup, Side, Unit, UnitId},
    ron_file::{FieldPath, Reader},
    scenario::{
        MOST_ZONES,
        file::{SideFile, ZoneFile},
    },
};

pub fn path(side: Side, zone: usize) -> FieldPath {
    sides::path(side).then("deploy").then(zone)
}

/// The hexes of each of a side's zones, without repeats.
pub fn hexes(side: Side, file: &SideFile, map: &Map, reader: &mut Reader) -> Vec<Vec<Hex>> {
    let list_path = sides::path(side).then("deploy");
    if !reader.at_most(&list_path, "zones", file.deploy.len(), MOST_ZONES) {
        return Vec::new();
    }
    let mut zones = Vec::new();
    for (index, zone) in file.deploy.iter().enumerate() {
        let path = path(side, index).then("hexes");
        if zone.hexes.is_empty() {
            reader.error(&path, "this zone has no hexes", "list some, or remove it");
        }
        let mut hexes = reader.land_hexes(map, &path, "a zone's hex", &zone.hexes);
        let mut seen = BTreeSet::new();
        hexes.retain(|&hex| seen.insert(hex));
        zones.push(hexes);
    }
    zones
}

/// Gives each unit its zone, and checks that the zones can be used.
pub fn assign(
    files: PerSide<&SideFile>,
    setup: &Setup,
    rosters: &mut PerSide<Vec<Unit>>,
    reader: &mut Reader,
) {
    let mut assignment = Assignment {
        names: Names::new(rosters),
        map: &setup.map,
        zones: BTreeMap::new(),
        by_own_id: own_ids(files),
        reader,
    };
    for side in Side::BOTH {
        let kept = setup.sides[side].zones.len();
        for (index, zone) in files[side].deploy.iter().enumerate().take(kept) {
            assignment.add_zone(side, index, zone);
        }
    }
    let zones = assignment.zones;
    for unit in rosters.0.iter_mut().flatten() {
        if let Some(&zone) = zones.get(&unit.profile.whole.unwrap_or(unit.id)) {
            Arc::make_mut(&mut unit.profile).zone = Some(zone);
        }
    }
    check_sides_are_apart(setup, rosters, reader);
    for side in Side::BOTH {
        zone_room::check(side, setup, &rosters[side], reader);
    }
}

fn own_ids(files: PerSide<&SideFile>) -> BTreeSet<&str> {
    let zones = files.0.into_iter().flat_map(|side| &side.deploy);
    let ids = zones.flat_map(|zone| &zone.units);
    ids.map(String::as_str).collect()
}

struct Assignment<'a> {
    names: Names<'a>,
    map: &'a Map,
    zones: BTreeMap<UnitId, usize>,
    /// The ids that zones list. Such a unit goes where it is named, and not with its formation.
    by_own_id: BTreeSet<&'a str>,
    reader: &'a mut Reader,
}

impl Assignment<'_> {
    fn add_zone(&mut self, side: Side, index: usize, zone: &ZoneFile) {
        let path = path(side, index).then("units");
        if zone.units.is_empty() {
            self.reader
                .error(&path, "this zone has no units", "list some, or remove it");
        }
        let mut seen = BTreeSet::new();
        for (number, name) in zone.units.iter().enumerate() {
            if !seen.insert(name) {
                continue;
            }
            let path = path.then(number);
            let meaning = self.names.find(name, Some(side), &path, self.reader);
            if let Some(meaning) = meaning.cloned() {
                self.add_named(name, &meaning, index, &path);
            }
        }
    }

    /// Those of a formation that come later, or by sea, are passed over.
    fn add_named(&mut self, name: &str, meaning: &Meaning, zone: usize, path: &FieldPath) {
        let mut ids = self.names.with_subordinates(meaning);
        ids.retain(|&id| {
            let at = self.names.unit(id).at();
            at.is_some_and(|at| !self.map.is_water(at))
        });
        if ids.is_empty() {
            self.reader.warn(
                path,
                format!("{name:?} does not begin on land, and cannot be deployed"),
                "take it out of the zone",
            );
        }
        for id in ids {
            let key = self.names.unit(id).profile.key.as_str();
            if key != name && self.by_own_id.contains(key) {
                continue;
            }
            if *self.zones.entry(id).or_insert(zone) != zone {
                self.reader.error(
                    path,
                    format!("{:?} is in two zones", self.names.unit(id).profile.key),
                    "name it in one; an Hq or a formation stands for all its units",
                );
            }
        }
    }
}

/// The sides place their units in secret, so neither may be able to take a hex of the other's.
fn check_sides_are_apart(setup: &Setup, rosters: &PerSide<Vec<Unit>>, reader: &mut Reader) {
    let first_zones: BTreeSet<&Hex> = setup.sides[Side::First].zones.iter().flatten().collect();
    for (index, zone) in setup.sides[Side::Second].zones.iter().enumerate() {
        if let Some(hex) = zone.iter().find(|hex| first_zones.contains(hex)) {
            reader.error(
                &path(Side::Second, index).then("hexes"),
                format!("{hex} is in zones of both sides"),
                "take it out of one of them",
            );
        }
    }
    for side in Side::BOTH {
        let enemies: BTreeMap<Hex, &Unit> = rosters[side.enemy()]
            .iter()
            .filter_map(|unit| Some((unit.at()?, unit)))
            .collect();
        for (index, zone) in setup.sides[side].zones.iter().enumerate() {
            if let Some((hex, enemy)) = zone.iter().find_map(|hex| enemies.get_key_value(hex)) {
                reader.error(
                    &path(side, index).then("hexes"),
                    format!(
                        "the enemy's {:?} starts in this zone, at {hex}",
                        enemy.profile.key
                    ),
                    "move it, or take the hex out of the zone",
                );
            }
        }
    }
}
