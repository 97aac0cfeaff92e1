//! From a whole scenario file to a position: the calendar, tables, sides and objectives.

use std::collections::BTreeSet;

use jiff::civil::{DateTime, datetime};

use super::{
    Reader, Spot,
    file::{Rules, ScenarioFile, SideFile},
    forces::{MOST_MP, MOST_POINTS, Muster},
    ground, suggest,
};
use crate::{
    model::{
        Calendar, Dice, Feature, Features, Hex, Map, Margins, Objective, Overridable, PerSide, Points, RuleSet, Side,
        SideInfo, Stage, Stock, Stores, Tables, Terrain,
    },
    rules::Position,
};

const MOST_TURNS: u16 = 1000;
const DEFAULT_START: DateTime = datetime(1944, 6, 6, 6, 0, 0, 0);

pub fn compile(file: &ScenarioFile, reader: &mut Reader) -> Option<Position> {
    let root = Spot::default();
    let tables = tables(file, reader);
    let mut calendar = calendar(file, reader);
    let stacking = Points::whole(reader.in_range(&root, "stacking", file.stacking.unwrap_or(6), 1..=MOST_POINTS));
    if let Dice::Fixed(face) = file.dice {
        reader.in_range(&root, "dice", face, 1..=6);
    }
    let Margins { minor, major, decisive } = file.victory;
    if minor > major || major > decisive {
        let message = format!("the margins {minor}, {major} and {decisive} are out of order");
        reader.error(
            &root.then("victory"),
            message,
            "give `minor`, `major` and `decisive`, each at least the one before",
        );
    }
    let (map, mut features) = ground::compile(&file.map, reader)?;
    let [first, second] = &file.sides[..] else {
        reader.error(
            &root.then("sides"),
            format!("a scenario has two sides, not {}", file.sides.len()),
            "list exactly two",
        );
        return None;
    };
    if first.id == second.id {
        reader.error(
            &root.then("sides").then(1).then("id"),
            format!("both sides have the id {:?}", first.id),
            "change one",
        );
    }
    let files = [first, second];
    let sides = PerSide::from_fn(|side| side_info(side, files[side as usize], &map, &mut features, reader));
    let objectives = objectives(file, &map, reader);
    let rosters = Muster { reader, map: &map, tables: &tables, stacking, turns: calendar.turns }.rosters(files)?;
    calendar.slices = rosters.0.iter().flatten().map(|unit| unit.profile.movement).fold(1, u16::max);
    let stock = |left| Stock { left, issued: BTreeSet::new() };
    let stores = PerSide(files.map(|side| Stores { fuel: stock(side.fuel), ammunition: stock(side.ammunition) }));
    let stage = Stage {
        name: reader.text(&root.then("name"), &file.name),
        briefing: reader.text(&root.then("briefing"), &file.briefing),
        rules: match file.rules {
            Rules::Wego => RuleSet::Wego,
        },
        calendar,
        fog: file.fog.unwrap_or(true),
        dice: file.dice,
        stacking,
        supply_range: file.supply_range.unwrap_or(16),
        map,
        tables,
        sides,
        objectives,
        margins: file.victory,
    };
    Some(Position::deployed(stage, rosters, features, stores))
}

fn calendar(file: &ScenarioFile, reader: &mut Reader) -> Calendar {
    let root = Spot::default();
    let turns = reader.in_range(&root, "turns", file.turns, 1..=MOST_TURNS);
    let start = file.start.as_ref().map_or(Ok(DEFAULT_START), |text| text.trim().parse()).unwrap_or_else(|_| {
        reader.error(&root.then("start"), "`start` is not a date and time", "write it like \"1944-06-09 06:00\"");
        DEFAULT_START
    });
    let mut listed = |field: &str, list: &[u16]| {
        for (index, turn) in list.iter().enumerate().filter(|(_, turn)| !(1..=turns).contains(turn)) {
            reader.warn(
                &root.then(field).then(index),
                format!("there is no turn {turn}"),
                format!("turns run from 1 to {turns}"),
            );
        }
        list.iter().copied().collect()
    };
    let (nights, storms) = (listed("nights", &file.nights), listed("storms", &file.storms));
    let turn_hours = reader.in_range(&root, "turn_hours", file.turn_hours.unwrap_or(4), 1..=168);
    Calendar { start, turns, turn_hours, slices: 1, nights, storms }
}

/// The standard tables with the scenario's overrides, held to what the rules can compute with.
fn tables(file: &ScenarioFile, reader: &mut Reader) -> Tables {
    const MOST_RADIUS: u16 = 12;
    let (mut tables, spot) = (Tables::standard().clone(), Spot::default().then("tables"));
    tables.apply(file.tables.clone());
    let mut cap = |owner: Spot, fields: &[(&str, u16)], most| {
        for &(field, value) in fields {
            reader.in_range(&owner, field, value, 0..=most);
        }
    };
    for (kind, row) in &tables.kinds {
        let owner = spot.then("kinds").then(format!("{kind:?}"));
        cap(owner.clone(), &[("attack", row.attack), ("defence", row.defence)], MOST_POINTS);
        cap(owner, &[("movement", row.movement)], MOST_MP);
    }
    for (kind, row) in &tables.missions {
        let fields = [("radius", row.radius), ("movement", row.movement), ("supply", row.supply)];
        cap(spot.then("missions").then(format!("{kind:?}")), &fields, MOST_RADIUS);
    }
    for (state, row) in &tables.supply {
        cap(spot.then("supply").then(format!("{state:?}")), &[("power", row.power), ("movement", row.movement)], 100);
    }
    let Tables { sight, movement, combat, upkeep, .. } = &tables;
    cap(
        spot.then("sight"),
        &[("day", sight.day), ("recon", sight.recon), ("hills", sight.hills), ("night", sight.night)],
        MOST_RADIUS,
    );
    cap(
        spot.then("movement"),
        &[("command_delay", movement.command_delay), ("pinned_delay", movement.pinned_delay)],
        100,
    );
    cap(spot.then("upkeep"), &[("arrival_radius", upkeep.arrival_radius)], MOST_RADIUS);
    cap(spot.then("combat"), &[("quality_step", combat.quality_step)], 100);
    for (field, radius) in [("day", sight.day), ("recon", sight.recon), ("night", sight.night)] {
        reader.in_range(&spot.then("sight"), field, radius.min(MOST_RADIUS), 1..=MOST_RADIUS);
    }

    let columns = combat.columns.len();
    let rises = (1..columns).all(|column| combat.column_odds(column - 1) < combat.column_odds(column));
    if columns == 0 || !rises || combat.columns.iter().any(|&(attack, defence)| attack == 0 || defence == 0) {
        reader.error(
            &spot.then("combat").then("columns"),
            "the columns are not rising odds",
            "write them like [(1, 2), (1, 1), (2, 1)]",
        );
    }
    if combat.results.len() != 6 || combat.results.iter().any(|row| row.len() != columns) {
        reader.error(
            &spot.then("combat").then("results"),
            "the results do not fit the columns",
            format!("give 6 rows of {columns} cells"),
        );
    }
    if tables.terrain[&Terrain::Water] != Tables::standard().terrain[&Terrain::Water] {
        reader.error(&spot.then("terrain").then("Water"), "water is always closed", "remove this override");
    }
    tables
}

fn side_info(side: Side, file: &SideFile, map: &Map, features: &mut Features, reader: &mut Reader) -> SideInfo {
    let spot = Spot::default().then("sides").then(side as usize);
    let works: [(fn(Hex, Side) -> Feature, _, _, _); 3] = [
        (Feature::Mines, "mines", "a minefield", &file.mines),
        (Feature::Fort, "forts", "a fort", &file.forts),
        (Feature::Depot, "depots", "a depot", &file.depots),
    ];
    for (feature, field, what, hexes) in works {
        features
            .extend(reader.land_hexes(map, &spot.then(field), what, hexes).into_iter().map(|hex| feature(hex, side)));
    }
    if file.id.trim().is_empty() {
        reader.error(&spot.then("id"), "an id cannot be empty", "give it a short one, like \"blue\"");
    }
    SideInfo {
        key: reader.text(&spot.then("id"), &file.id),
        name: file.name.as_ref().map_or_else(|| file.id.clone(), |name| reader.text(&spot.then("name"), name)),
        briefing: reader.text(&spot.then("briefing"), &file.briefing),
        sources: reader.land_hexes(map, &spot.then("sources"), "a supply source", &file.sources),
        head_start: file.head_start,
    }
}

fn objectives(file: &ScenarioFile, map: &Map, reader: &mut Reader) -> Vec<Objective> {
    let sides: Vec<&str> = file.sides.iter().map(|side| side.id.as_str()).collect();
    let (mut objectives, mut hexes) = (Vec::new(), BTreeSet::new());
    for (index, written) in file.objectives.iter().enumerate() {
        let (spot, at) = (Spot::default().then("objectives").then(index), written.at);
        let held_by = written.held_by.as_ref().and_then(|id| {
            let side = sides.iter().position(|side| side == id).map(|position| Side::BOTH[position]);
            if side.is_none() {
                reader.error(&spot.then("held_by"), format!("there is no side {id:?}"), suggest(id, &sides));
            }
            side
        });
        if !hexes.insert(at) {
            reader.error(&spot.then("at"), format!("{at} is an objective twice"), "add up their points in one");
        }
        if reader.on_land(map, &spot.then("at"), "an objective", at) {
            objectives.push(Objective { at, points: written.points.unwrap_or(1), held_by });
        }
    }
    objectives
}
