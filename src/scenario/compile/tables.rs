//! The standard tables with a scenario's overrides, held to what the rules can compute with.

use std::{collections::BTreeMap, fmt::Debug};

use super::{MOST_MP, MOST_POINTS};
use crate::{
    model::{
        Odds, Overridable, Setup, Tables, TablesOverride, Terrain,
        reactive::{ReactiveOverride, ReactiveTables},
    },
    ron_file::{FieldPath, Reader, Source},
};

const MOST_RADIUS: u16 = 12;
const MOST_DICE: usize = 12;

impl Reader {
    fn at_most(&mut self, owner: &FieldPath, fields: &[(&str, u16)], most: u16) {
        for &(field, value) in fields {
            self.in_range(owner, field, value, 0..=most);
        }
    }

    fn check_combat_table<Cell>(
        &mut self,
        owner: &FieldPath,
        columns: &[(u16, u16)],
        results: &[Vec<Cell>],
    ) {
        let rises = columns
            .is_sorted_by(|&lower, &higher| Odds::of_column(lower) < Odds::of_column(higher));
        if columns.is_empty()
            || !rises
            || columns
                .iter()
                .any(|&(attack, defence)| attack == 0 || defence == 0)
        {
            self.error(
                &owner.then("columns"),
                "the columns are not rising odds",
                "write them like [(1, 2), (1, 1), (2, 1)]",
            );
        }
        if results.len() != 6 || results.iter().any(|row| row.len() != columns.len()) {
            self.error(
                &owner.then("results"),
                "the results do not fit the columns",
                format!("give 6 rows of {} cells", columns.len()),
            );
        }
    }

    /// Warns of each override for a row that only the other rule set has.
    fn check_rows<Key: Debug + PartialEq, Row>(
        &mut self,
        table: &str,
        given: &Option<BTreeMap<Key, Row>>,
        known: Vec<&Key>,
    ) {
        for key in given
            .iter()
            .flat_map(BTreeMap::keys)
            .filter(|key| !known.contains(key))
        {
            let (field_path, names) = (
                FieldPath::default().then("tables").then(table),
                known.iter().map(|key| format!("{key:?}")),
            );
            self.warn(
                &field_path.then(format!("{key:?}")),
                format!("`{key:?}` means nothing under these rules"),
                format!("they have {}", names.collect::<Vec<_>>().join(", ")),
            );
        }
    }

    fn check_water(&mut self, is_unchanged: bool) {
        if !is_unchanged {
            self.error(
                &FieldPath::default()
                    .then("tables")
                    .then("terrain")
                    .then("Water"),
                "water is always closed",
                "remove this override",
            );
        }
    }
}

pub fn wego(overrides: TablesOverride, reader: &mut Reader) -> Tables {
    let mut tables = Tables::standard().clone();
    reader.check_rows(
        "terrain",
        &overrides.terrain,
        tables.terrain.iter().map(|(kind, _)| kind).collect(),
    );
    reader.check_rows("kinds", &overrides.kinds, tables.kinds.keys().collect());
    tables.apply(overrides);
    check_wego(&tables, reader);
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

fn check_wego(tables: &Tables, reader: &mut Reader) {
    let field_path = FieldPath::default().then("tables");
    for (kind, row) in &tables.kinds {
        let owner = field_path.then("kinds").then(format!("{kind:?}"));
        reader.at_most(
            &owner,
            &[("attack", row.attack), ("defence", row.defence)],
            MOST_POINTS,
        );
        reader.at_most(&owner, &[("movement", row.movement)], MOST_MP);
    }
    for (kind, row) in &tables.missions {
        let fields = [
            ("radius", row.radius),
            ("movement", row.movement),
            ("supply", row.supply),
        ];
        reader.at_most(
            &field_path.then("missions").then(format!("{kind:?}")),
            &fields,
            MOST_RADIUS,
        );
    }
    for (state, row) in &tables.supply {
        reader.at_most(
            &field_path.then("supply").then(format!("{state:?}")),
            &[("power", row.power), ("movement", row.movement)],
            100,
        );
    }
    let Tables {
        sight,
        movement,
        combat,
        upkeep,
        ..
    } = tables;
    for (field, radius) in [
        ("day", sight.day),
        ("recon", sight.recon),
        ("night", sight.night),
    ] {
        reader.in_range(&field_path.then("sight"), field, radius, 1..=MOST_RADIUS);
    }
    reader.at_most(
        &field_path.then("sight"),
        &[("hills", sight.hills)],
        MOST_RADIUS,
    );
    reader.at_most(
        &field_path.then("movement"),
        &[
            ("command_delay", movement.command_delay),
            ("pinned_delay", movement.pinned_delay),
        ],
        100,
    );
    reader.at_most(
        &field_path.then("landing"),
        &[("scatter", tables.landing.scatter)],
        MOST_RADIUS,
    );
    reader.at_most(
        &field_path.then("upkeep"),
        &[("arrival_radius", upkeep.arrival_radius)],
        MOST_RADIUS,
    );
    reader.at_most(
        &field_path.then("combat"),
        &[("quality_step", combat.quality_step)],
        100,
    );
    reader.check_combat_table(&field_path.then("combat"), &combat.columns, &combat.results);
    reader.check_water(
        tables.terrain[&Terrain::Water] == Tables::standard().terrain[&Terrain::Water],
    );
}

pub fn reactive(overrides: ReactiveOverride, reader: &mut Reader) -> ReactiveTables {
    let mut tables = ReactiveTables::standard().clone();
    reader.check_rows(
        "terrain",
        &overrides.terrain,
        tables.terrain.iter().map(|(kind, _)| kind).collect(),
    );
    tables.apply(overrides);
    check_reactive(&tables, reader);
    tables
}

fn check_reactive(tables: &ReactiveTables, reader: &mut Reader) {
    let field_path = FieldPath::default().then("tables");
    let march = &tables.movement;
    reader.at_most(
        &field_path.then("movement"),
        &[
            ("infantry", march.infantry),
            ("cavalry", march.cavalry),
            ("artillery", march.artillery),
        ],
        MOST_MP,
    );
    reader.at_most(&field_path, &[("gun_range", tables.gun_range)], MOST_RADIUS);
    if tables.activation_dice.len() > MOST_DICE {
        reader.error(
            &field_path.then("activation_dice"),
            "that is too many dice",
            format!("list at most {MOST_DICE} limits"),
        );
    }
    reader.check_combat_table(&field_path, &tables.columns, &tables.results);
    reader.check_water(tables.terrain[&Terrain::Water].cost == 0);
}
