//! All that a scenario says of a side but its units. See "Side" in docs/scenarios.md.

use std::collections::BTreeSet;

use crate::{
    model::{Feature, Map, PerSide, Side, SideInfo, Stock, Stores},
    ron_file::{FieldPath, Reader, suggest},
    scenario::file::SideFile,
};

/// Where a side stands in the file.
pub fn path(side: Side) -> FieldPath {
    FieldPath::field("sides").then(side as usize)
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

/// The side's minefields, forts and depots.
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
        colour: colour(file.colour.as_deref(), &path.then("colour"), reader),
        accent: colour(file.accent.as_deref(), &path.then("accent"), reader),
        script: file.script.clone(),
    }
}

fn colour(text: Option<&str>, path: &FieldPath, reader: &mut Reader) -> Option<[u8; 3]> {
    let text = text?;
    let colour = parse_colour(text);
    if colour.is_none() {
        reader.error(
            path,
            format!("{text:?} is not a colour"),
            "write it like \"#3a6cb8\"",
        );
    }
    colour
}

fn parse_colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.trim().trim_start_matches('#');
    // `from_str_radix` would take a sign.
    if digits.len() != 6 || digits.starts_with('+') {
        return None;
    }
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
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
    }
}
