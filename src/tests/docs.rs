//! The docs tell the truth: their tables are the game's, and their examples load.

use std::{fs, path::Path};

use super::scenario;
use crate::model::{Class, Tables, reactive::ReactiveTables};

const WEGO: &str = include_str!("../../docs/rules-wego.md");

/// The rows of the table with this header, in any order.
fn assert_table(book: &str, header: &str, rows: impl IntoIterator<Item = Vec<String>>) {
    let printed = book
        .lines()
        .skip_while(|line| *line != header)
        .skip(2)
        .take_while(|line| line.starts_with('|'));
    let mut printed: Vec<&str> = printed.collect();
    let mut wanted: Vec<String> = rows
        .into_iter()
        .map(|cells| format!("| {} |", cells.join(" | ")))
        .collect();
    printed.sort_unstable();
    wanted.sort_unstable();
    assert_eq!(printed, wanted, "{header}");
}

macro_rules! cells {
    ($($cell:expr),*) => { vec![$($cell.to_string()),*] };
}

#[test]
fn the_wego_rulebook_prints_the_games_tables() {
    let (tables, percent) = (Tables::standard(), |value: u16| format!("{value}%"));
    let terrain = tables.terrain.iter().map(|(terrain, row)| {
        let cost = |class| {
            row.cost(class)
                .map_or("closed".to_owned(), |cost| cost.to_string())
        };
        cells![
            terrain.name(),
            cost(Class::Foot),
            cost(Class::Wheeled),
            cost(Class::Tracked),
            percent(row.defence),
            if row.cover { "yes" } else { "no" }
        ]
    });
    assert_table(
        WEGO,
        "| Terrain | Foot | Wheeled | Tracked | Defence | Cover |",
        terrain,
    );
    let kinds = tables.kinds.iter().filter(|(kind, _)| !kind.is_asset());
    let kinds = kinds.map(|(kind, row)| {
        cells![
            format!("{kind:?}"),
            row.attack,
            row.defence,
            row.movement,
            row.class.name(),
            row.range
        ]
    });
    assert_table(
        WEGO,
        "| Kind | Attack | Defence | MP | Class | Range |",
        kinds,
    );
    let columns: Vec<String> = (0..tables.combat.columns.len())
        .map(|column| tables.combat.column_name(column))
        .collect();
    let results = (1..)
        .zip(&tables.combat.results)
        .map(|(die, row): (u8, _)| {
            [cells![die], row.iter().map(ToString::to_string).collect()].concat()
        });
    assert_table(WEGO, &format!("| Die | {} |", columns.join(" | ")), results);
    let intensities = tables
        .intensities
        .iter()
        .map(|(level, row)| cells![level.name(), percent(row.attack), percent(row.losses)]);
    assert_table(WEGO, "| Intensity | Attack | Losses |", intensities);
    let supply = tables.supply.iter().map(|(state, row)| {
        cells![
            format!("{state:?}"),
            percent(row.power),
            percent(row.movement),
            row.recovery
        ]
    });
    assert_table(WEGO, "| State | Power | MP | Recovery |", supply);
}

#[test]
fn the_docs_example_scenarios_load_without_warnings() {
    let pages = [
        include_str!("../../docs/scenarios.md"),
        include_str!("../../docs/authoring.md"),
    ];
    let blocks = pages
        .into_iter()
        .flat_map(|page| page.split("```ron\n"))
        .filter_map(|block| block.split("```").next());
    let examples: Vec<&str> = blocks
        .filter(|block| block.starts_with("Scenario("))
        .collect();
    assert!(!examples.is_empty());
    for example in examples {
        assert_eq!(scenario(example).warnings.to_string(), "");
    }
}

#[test]
fn the_reactive_rulebook_prints_the_games_tables() {
    let (book, tables) = (
        include_str!("../../docs/rules-reactive.md"),
        ReactiveTables::standard(),
    );
    let terrain = tables.terrain.iter().map(|(terrain, row)| {
        let cost = if row.cost == 0 {
            "closed".to_owned()
        } else {
            row.cost.to_string()
        };
        cells![
            terrain.name(),
            cost,
            if row.doubles { "doubled" } else { "normal" },
            if row.blocks_sight { "yes" } else { "no" }
        ]
    });
    assert_table(book, "| Terrain | MP | Defence | Blocks sight |", terrain);
    let columns: Vec<String> = (0..tables.columns.len())
        .map(|column| tables.column_name(column))
        .collect();
    let results = (1..).zip(&tables.results).map(|(die, row): (u8, _)| {
        [
            cells![die],
            row.iter().map(|result| result.code().to_owned()).collect(),
        ]
        .concat()
    });
    assert_table(book, &format!("| Die | {} |", columns.join(" | ")), results);
}

#[test]
fn every_link_in_the_docs_leads_to_a_file_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    let anchor = |heading: &str| {
        let words = heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        words.replace(
            |letter: char| !letter.is_alphanumeric() && letter != '-',
            "",
        )
    };
    for page in pages.chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains(':'))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let has_heading = |text: String| {
                text.lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            let is_sound = if heading.is_empty() {
                target.exists()
            } else {
                fs::read_to_string(target).is_ok_and(has_heading)
            };
            assert!(is_sound, "{} links to {link}", page.display());
        }
    }
}
