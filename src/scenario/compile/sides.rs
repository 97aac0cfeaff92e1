//! All that a scenario says of a side but its units. See "Side" in docs/scenarios.md.

use std::collections::BTreeSet;

use super::zones;
use crate::{
    model::{Exit, Feature, Map, PerSide, Side, SideInfo, Stock, Stores},
    ron_file::{FieldPath, Reader, suggest},
    scenario::file::SideFile,
};

/// Where a side stands in the file.
pub fn path(side: Side) -> FieldPath {
    FieldPath::field("sides").then(side as usize)
}

/// Where the unit or asset with this id stands in the file.
pub fn path_of_unit(side: Side, file: &SideFile, id: &str) -> FieldPath {
    if let Some(index) = file.assets.iter().position(|asset| asset.id == id) {
        return path(side).then("assets").then(index);
    }
    let index = file.units.iter().position(|unit| unit.id == id);
    path(side).then("units").then(index.unwrap_or(0))
}

pub fn exactly_two<'a>(
    sides: &'a [SideFile],
    reader: &mut Reader,
) -> Option<PerSide<&'a SideFile>> {
    let [first, second] = sides else {
        reader.error(
            &FieldPath::field("sides"),
            format!("a scenario has two sides, not {}", sides.len()),
            "list exactly two",
        );
        return None;
    };
    if first.id == second.id {
        reader.error(
            &path(Side::Second).then("id"),
            format!("both sides have the id {:?}", first.id),
            "change one",
        );
    }
    Some(PerSide([first, second]))
}

/// The side whose id is given at `path`.
pub fn find(id: &str, sides: &[SideFile], path: &FieldPath, reader: &mut Reader) -> Option<Side> {
    for (side, file) in Side::BOTH.into_iter().zip(sides) {
        if file.id == id {
            return Some(side);
        }
    }
    reader.error(
        path,
        format!("there is no side {id:?}"),
        suggest(id, sides.iter().map(|side| side.id.as_str())),
    );
    None
}

/// The side's minefields, forts, depots and drop zones.
pub fn works(side: Side, file: &SideFile, map: &Map, reader: &mut Reader) -> Vec<Feature> {
    let path = path(side);
    let mut works = Vec::new();
    for hex in reader.land_hexes(map, &path.then("mines"), "a minefield", &file.mines) {
        works.push(Feature::Mines(hex, side));
    }
    for hex in reader.land_hexes(map, &path.then("forts"), "a fort", &file.forts) {
        works.push(Feature::Fort(hex, side));
    }
    for hex in reader.land_hexes(map, &path.then("depots"), "a depot", &file.depots) {
        works.push(Feature::Depot(hex, side));
    }
    let drop_zones = path.then("drop_zones");
    for hex in reader.land_hexes(map, &drop_zones, "a drop zone", &file.drop_zones) {
        works.push(Feature::DropZone(hex, side));
    }
    works
}

pub fn info(side: Side, file: &SideFile, map: &Map, reader: &mut Reader) -> SideInfo {
    let path = path(side);
    SideInfo {
        key: reader.id(&path.then("id"), &file.id, "blue"),
        name: match &file.name {
            Some(name) => reader.text(&path.then("name"), name),
            None => file.id.clone(),
        },
        briefing: reader.prose(&path.then("briefing"), &file.briefing),
        sources: reader.land_hexes(map, &path.then("sources"), "a supply source", &file.sources),
        head_start: file.head_start.unwrap_or(0),
        colour: reader.colour(&path, "colour", file.colour.as_deref()),
        accent: reader.colour(&path, "accent", file.accent.as_deref()),
        script: file.script.clone(),
        exits: exits(side, file, map, reader),
        zones: zones::hexes(side, file, map, reader),
        has_formations: file.units.iter().any(|unit| unit.formation.is_some()),
        is_supplied_by_air: !file.drop_zones.is_empty(),
    }
}

fn exits(side: Side, file: &SideFile, map: &Map, reader: &mut Reader) -> Vec<Exit> {
    let mut exits = Vec::new();
    let mut seen = BTreeSet::new();
    for (index, exit) in file.exits.iter().enumerate() {
        let path = path(side).then("exits").then(index).then("at");
        if exit.at.is_empty() {
            reader.error(&path, "this exit has no hexes", "list some, or remove it");
        }
        for (number, &hex) in exit.at.iter().enumerate() {
            if !seen.insert(hex) {
                let message = format!("{hex} is an exit of this side twice");
                reader.error(&path.then(number), message, "list it once");
            }
        }
        exits.push(Exit {
            at: reader.land_hexes(map, &path, "an exit", &exit.at),
            points: exit.points.unwrap_or(0),
        });
    }
    exits
}

pub fn stores(file: &SideFile) -> Stores {
    Stores {
        fuel: Stock {
            left: file.fuel,
            issued: BTreeSet::new(),
        },
        ammunition: Stock {
            left: file.ammunition,
            issued: BTreeSet::new(),
        },
        replacements: file.replacements,
        ..Stores::default()
    }
}
