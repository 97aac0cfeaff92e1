//! The standard tables with a scenario's overrides, held to what the rules can compute with. See
//! "Table overrides" in docs/scenarios.md.

use std::{collections::BTreeMap, fmt::Debug};

use crate::{
    model::{
        Odds, Overridable, Setup, Tables, TablesOverride, Terrain,
        reactive::{ReactiveOverride, ReactiveTables},
    },
    ron_file::{FieldPath, Reader, Source},
    scenario::{MOST_MP, MOST_POINTS},
};

const MOST_RADIUS: u16 = 12;
const MOST_DICE: usize = 12;
/// A combat table has a row for each.
const DIE_FACES: usize = 6;

pub fn wego(overrides: TablesOverride, reader: &mut Reader) -> Tables {
    let mut tables = Tables::standard().clone();
    if let Some(rows) = &overrides.terrain {
        let known = tables.terrain.iter().map(|(terrain, _)| terrain).collect();
        warn_of_unused_rows("terrain", rows, known, reader);
    }
    if let Some(rows) = &overrides.kinds {
        warn_of_unused_rows("kinds", rows, tables.kinds.keys().collect(), reader);
    }
    tables.apply(overrides);
    check_wego(&tables, reader);
    tables
}

pub fn reactive(overrides: ReactiveOverride, reader: &mut Reader) -> ReactiveTables {
    let mut tables = ReactiveTables::standard().clone();
    if let Some(rows) = &overrides.terrain {
        let known = tables.terrain.iter().map(|(terrain, _)| terrain).collect();
        warn_of_unused_rows("terrain", rows, known, reader);
    }
    tables.apply(overrides);
    check_reactive(&tables, reader);
    tables
}

/// Whether a scenario could have given a setup these tables.
pub fn tables_are_sound(setup: &Setup) -> bool {
    let mut reader = Reader::new(Source::new("", ""));
    check_wego(&setup.tables, &mut reader);
    if let Some(rules) = setup.rules.reactive() {
        check_reactive(&rules.tables, &mut reader);
    }
    !reader.has_failed()
}

fn table_path(table: &str) -> FieldPath {
    FieldPath::field("tables").then(table)
}

fn row_path(table: &str, key: impl Debug) -> FieldPath {
    table_path(table).then(format!("{key:?}"))
}

/// Warns of each override for a row that only the other rule set has.
fn warn_of_unused_rows<Key: Debug + PartialEq, Row>(
    table: &str,
    given: &BTreeMap<Key, Row>,
    known: Vec<&Key>,
    reader: &mut Reader,
) {
    for key in given.keys().filter(|key| !known.contains(key)) {
        let names: Vec<String> = known.iter().map(|key| format!("{key:?}")).collect();
        reader.warn(
            &row_path(table, key),
            format!("`{key:?}` means nothing under these rules"),
            format!("they have {}", names.join(", ")),
        );
    }
}

fn check_wego(tables: &Tables, reader: &mut Reader) {
    check_wego_rows(tables, reader);

    let path = table_path("sight");
    reader.in_range(&path, "day", tables.sight.day, 1..=MOST_RADIUS);
    reader.in_range(&path, "recon", tables.sight.recon, 1..=MOST_RADIUS);
    reader.in_range(&path, "night", tables.sight.night, 1..=MOST_RADIUS);
    reader.in_range(&path, "hills", tables.sight.hills, 0..=MOST_RADIUS);

    let path = table_path("movement");
    let movement = &tables.movement;
    reader.in_range(&path, "command_delay", movement.command_delay, 0..=100);
    reader.in_range(&path, "pinned_delay", movement.pinned_delay, 0..=100);

    let path = table_path("landing");
    reader.in_range(&path, "scatter", tables.landing.scatter, 0..=MOST_RADIUS);

    let path = table_path("upkeep");
    let radius = tables.upkeep.arrival_radius;
    reader.in_range(&path, "arrival_radius", radius, 0..=MOST_RADIUS);

    let path = table_path("combat");
    let combat = &tables.combat;
    reader.in_range(&path, "quality_step", combat.quality_step, 0..=100);
    check_combat_table(&combat.columns, &combat.results, &path, reader);

    if tables.terrain[&Terrain::Water] != Tables::standard().terrain[&Terrain::Water] {
        refuse_open_water(reader);
    }
}

fn check_wego_rows(tables: &Tables, reader: &mut Reader) {
    for (kind, row) in &tables.kinds {
        let path = row_path("kinds", kind);
        reader.in_range(&path, "attack", row.attack, 0..=MOST_POINTS);
        reader.in_range(&path, "defence", row.defence, 0..=MOST_POINTS);
        reader.in_range(&path, "movement", row.movement, 0..=MOST_MP);
    }
    for (kind, row) in &tables.missions {
        let path = row_path("missions", kind);
        reader.in_range(&path, "radius", row.radius, 0..=MOST_RADIUS);
        reader.in_range(&path, "movement", row.movement, 0..=MOST_RADIUS);
        reader.in_range(&path, "supply", row.supply, 0..=MOST_RADIUS);
    }
    for (state, row) in &tables.supply {
        let path = row_path("supply", state);
        reader.in_range(&path, "power", row.power, 0..=100);
        reader.in_range(&path, "movement", row.movement, 0..=100);
    }
}

fn check_reactive(tables: &ReactiveTables, reader: &mut Reader) {
    let path = table_path("movement");
    reader.in_range(&path, "infantry", tables.movement.infantry, 0..=MOST_MP);
    reader.in_range(&path, "cavalry", tables.movement.cavalry, 0..=MOST_MP);
    reader.in_range(&path, "artillery", tables.movement.artillery, 0..=MOST_MP);

    let path = FieldPath::field("tables");
    reader.in_range(&path, "gun_range", tables.gun_range, 0..=MOST_RADIUS);
    if tables.activation_dice.len() > MOST_DICE {
        reader.error(
            &path.then("activation_dice"),
            "that is too many dice",
            format!("list at most {MOST_DICE} limits"),
        );
    }
    check_combat_table(&tables.columns, &tables.results, &path, reader);

    // A cost of nothing closes the terrain.
    if tables.terrain[&Terrain::Water].cost != 0 {
        refuse_open_water(reader);
    }
}

fn check_combat_table<Cell>(
    columns: &[(u16, u16)],
    results: &[Vec<Cell>],
    owner: &FieldPath,
    reader: &mut Reader,
) {
    let is_rising =
        columns.is_sorted_by(|&lower, &higher| Odds::of_column(lower) < Odds::of_column(higher));
    let has_zero = columns
        .iter()
        .any(|&(attack, defence)| attack == 0 || defence == 0);
    if columns.is_empty() || !is_rising || has_zero {
        reader.error(
            &owner.then("columns"),
            "the columns are not rising odds",
            "write them like [(1, 2), (1, 1), (2, 1)]",
        );
    }
    if results.len() != DIE_FACES || results.iter().any(|row| row.len() != columns.len()) {
        reader.error(
            &owner.then("results"),
            "the results do not fit the columns",
            format!("give {DIE_FACES} rows of {} cells", columns.len()),
        );
    }
}

fn refuse_open_water(reader: &mut Reader) {
    reader.error(
        &row_path("terrain", Terrain::Water),
        "water is always closed",
        "remove this override",
    );
}
