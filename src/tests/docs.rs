//! The docs tell the truth: their tables are the game's, and their examples load.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use super::scenario;
use crate::model::{Class, Edition, Modifier, Tables, reactive::ReactiveTables};

const WEGO_RULEBOOK: &str = include_str!("../../docs/rules-wego.md");
const REACTIVE_RULEBOOK: &str = include_str!("../../docs/rules-reactive.md");

/// A row of a table, from cells of any types that can be displayed.
macro_rules! cells {
    ($($cell:expr),*) => { vec![$($cell.to_string()),*] };
}

fn printed_rows<'a>(page: &'a str, header: &str) -> impl Iterator<Item = &'a str> {
    page.lines()
        .skip_while(move |line| *line != header)
        .skip(2) // The header, and the rule under it.
        .take_while(|line| line.starts_with('|'))
}

/// Asserts that the table under this header has these rows, in any order.
fn assert_table(page: &str, header: &str, rows: &[Vec<String>]) {
    let mut printed: Vec<&str> = printed_rows(page, header).collect();
    let mut wanted: Vec<String> = rows
        .iter()
        .map(|cells| format!("| {} |", cells.join(" | ")))
        .collect();
    printed.sort_unstable();
    wanted.sort_unstable();
    assert_eq!(printed, wanted, "{header}");
}

fn percent(value: u16) -> String {
    format!("{value}%")
}

fn yes_or_no(answer: bool) -> &'static str {
    if answer { "yes" } else { "no" }
}

#[test]
fn the_wego_rulebook_prints_the_games_tables() {
    let tables = &Tables::of_edition(Edition::Second);
    check_wego_crossings(tables);
    check_wego_attack_factors(tables);
    check_wego_terrain(tables);
    check_wego_kinds(tables);
    check_wego_results(tables);
    check_wego_intensities(tables);
    check_wego_supply(tables);
}

fn check_wego_terrain(tables: &Tables) {
    let mut rows = Vec::new();
    for (terrain, row) in tables.terrain.iter() {
        let mut cells = cells![terrain.name()];
        for class in [Class::Foot, Class::Wheeled, Class::Tracked] {
            cells.push(match row.cost(class) {
                Some(cost) => cost.to_string(),
                None => "closed".to_owned(),
            });
        }
        cells.extend(cells![percent(row.defence), yes_or_no(row.cover)]);
        rows.push(cells);
    }
    let header = "| Terrain | Foot | Wheeled | Tracked | Defence | Cover |";
    assert_table(WEGO_RULEBOOK, header, &rows);
}

fn check_wego_kinds(tables: &Tables) {
    let mut rows = Vec::new();
    for (kind, row) in &tables.kinds {
        if !kind.is_asset() {
            let name = format!("{kind:?}");
            rows.push(cells![
                name,
                row.attack,
                row.defence,
                row.movement,
                row.class.name(),
                row.range
            ]);
        }
    }
    let header = "| Kind | Attack | Defence | MP | Class | Range |";
    assert_table(WEGO_RULEBOOK, header, &rows);
}

fn check_wego_results(tables: &Tables) {
    let combat = &tables.combat;
    let mut rows = Vec::new();
    for (index, results) in combat.results.iter().enumerate() {
        let die = index + 1;
        let mut cells = cells![die];
        cells.extend(results.iter().map(ToString::to_string));
        rows.push(cells);
    }
    let columns: Vec<String> = (0..combat.columns.len())
        .map(|column| combat.column_name(column))
        .collect();
    let header = format!("| Die | {} |", columns.join(" | "));
    assert_table(WEGO_RULEBOOK, &header, &rows);
}

fn check_wego_intensities(tables: &Tables) {
    let mut rows = Vec::new();
    for (intensity, row) in &tables.intensities {
        rows.push(cells![
            intensity.name(),
            percent(row.attack),
            percent(row.losses),
            row.needs_readiness,
            row.fatigue,
            row.reconnoitres
        ]);
    }
    let header = "| Intensity | Attack | Losses | Needs readiness | Extra fatigue | Reconnoitres |";
    assert_table(WEGO_RULEBOOK, header, &rows);
}

fn check_wego_crossings(tables: &Tables) {
    let rows = [
        cells!["Bridge or pontoon", 0, "everything"],
        cells!["Ford", tables.movement.ford, "everything"],
        cells!["Ferry", tables.movement.ferry, "routes and supply only"],
    ];
    assert_table(WEGO_RULEBOOK, "| Crossing | Extra MP | Carries |", &rows);
}

fn check_wego_attack_factors(tables: &Tables) {
    let combat = &tables.combat;
    let factors = [
        (Modifier::AcrossStream, combat.across_stream),
        (Modifier::AcrossRiver, combat.across_river),
        (Modifier::Uphill, combat.uphill),
        (Modifier::ArmourIntoCover, combat.armour_into_cover),
        (Modifier::Shock, combat.shock),
        (Modifier::CombinedArms, combat.combined_arms),
        (Modifier::Ammunition, combat.ammunition),
    ];
    let mut rows = Vec::new();
    for (modifier, factor) in factors {
        rows.push(cells![modifier.name(), percent(factor)]);
    }
    let per_side = format!("{}% more for each further hex", combat.each_further_side);
    rows.push(cells![Modifier::SeveralSides.name(), per_side]);
    assert_table(WEGO_RULEBOOK, "| Attacker | Factor |", &rows);
}

fn check_wego_supply(tables: &Tables) {
    let mut rows = Vec::new();
    for (state, row) in &tables.supply {
        let name = format!("{state:?}");
        rows.push(cells![
            name,
            percent(row.power),
            percent(row.movement),
            row.recovery
        ]);
    }
    assert_table(WEGO_RULEBOOK, "| State | Power | MP | Recovery |", &rows);
}

#[test]
fn the_wego_rulebook_lists_all_that_differs_between_the_editions() {
    let first = json!(Tables::of_edition(Edition::FirstRevised));
    let second = json!(Tables::of_edition(Edition::Second));
    let mut wanted = differences("", &first, &second);
    let header = "| In the first edition | Number | First | Second |";
    let mut printed: Vec<&str> = printed_rows(WEGO_RULEBOOK, header)
        .filter_map(|row| Some(row.split_once(" | ")?.1))
        .collect();
    printed.sort_unstable();
    wanted.sort_unstable();
    assert_eq!(printed, wanted);
}

/// The end of a table's row for each number under `path` that differs.
fn differences(path: &str, first: &Value, second: &Value) -> Vec<String> {
    let Some(fields) = first.as_object() else {
        let row = format!("`{}` | {first} | {second} |", path.trim_start_matches('.'));
        return Vec::from_iter((first != second).then(|| row.replace("null", "None")));
    };
    fields
        .iter()
        .flat_map(|(name, value)| differences(&format!("{path}.{name}"), value, &second[name]))
        .collect()
}

#[test]
fn the_reactive_rulebook_prints_the_games_tables() {
    let tables = ReactiveTables::standard();
    check_reactive_terrain(tables);
    check_reactive_results(tables);
}

fn check_reactive_terrain(tables: &ReactiveTables) {
    let mut rows = Vec::new();
    for (terrain, row) in tables.terrain.iter() {
        let cost = match row.cost {
            0 => "closed".to_owned(),
            cost => cost.to_string(),
        };
        let defence = if row.doubles { "doubled" } else { "normal" };
        rows.push(cells![
            terrain.name(),
            cost,
            defence,
            yes_or_no(row.blocks_sight)
        ]);
    }
    let header = "| Terrain | MP | Defence | Blocks sight |";
    assert_table(REACTIVE_RULEBOOK, header, &rows);
}

fn check_reactive_results(tables: &ReactiveTables) {
    let mut rows = Vec::new();
    for (index, results) in tables.results.iter().enumerate() {
        let die = index + 1;
        let mut cells = cells![die];
        cells.extend(results.iter().map(|result| result.code().to_owned()));
        rows.push(cells);
    }
    let columns: Vec<String> = (0..tables.columns.len())
        .map(|column| tables.column_name(column))
        .collect();
    let header = format!("| Die | {} |", columns.join(" | "));
    assert_table(REACTIVE_RULEBOOK, &header, &rows);
}

#[test]
fn the_docs_example_scenarios_load_without_warnings() {
    let pages = [
        include_str!("../../docs/scenarios.md"),
        include_str!("../../docs/authoring.md"),
    ];
    let examples: Vec<&str> = pages
        .into_iter()
        .flat_map(|page| page.split("```ron\n"))
        .filter_map(|rest| rest.split("```").next())
        .filter(|block| block.starts_with("Scenario("))
        .collect();
    assert!(!examples.is_empty());
    for example in examples {
        assert_eq!(scenario(example).warnings.to_string(), "");
    }
}

#[test]
fn every_link_in_the_docs_leads_to_a_file_and_a_heading() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in local_links(&text) {
            assert!(
                leads_somewhere(&page, link),
                "{} links to {link}",
                page.display()
            );
        }
    }
}

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pages: Vec<PathBuf> = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    pages.push(root.join("README.md"));
    pages
}

/// The targets of a page's links, but for those with a scheme such as `https:`.
fn local_links(text: &str) -> impl Iterator<Item = &str> {
    text.split("](")
        .skip(1)
        .filter_map(|rest| rest.split(')').next())
        .filter(|link| !link.contains(':'))
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() {
        page.to_owned()
    } else {
        page.with_file_name(file)
    };
    if anchor.is_empty() {
        return target.exists();
    }
    let Ok(text) = fs::read_to_string(target) else {
        return false;
    };
    text.lines()
        .any(|line| line.starts_with('#') && anchor_of(line) == anchor)
}

/// The anchor that GitHub gives to a heading.
fn anchor_of(heading: &str) -> String {
    let title = heading.trim_start_matches('#').trim();
    let mut anchor = title.to_lowercase().replace(' ', "-");
    anchor.retain(|letter| letter.is_alphanumeric() || letter == '-');
    anchor
}

const ARCHITECTURE: &str = include_str!("../../docs/architecture.md");

#[test]
fn every_file_that_the_architecture_page_names_exists() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let quoted = ARCHITECTURE.split('`').skip(1).step_by(2);
    let paths: Vec<&str> = quoted.filter(|text| text.ends_with(".rs")).collect();
    assert!(!paths.is_empty());
    for path in paths {
        assert!(root.join("src").join(path).exists(), "{path}");
    }
}

#[test]
fn the_architecture_page_has_a_row_for_every_chapter_of_the_rulebooks() {
    for (rulebook, link) in [
        (WEGO_RULEBOOK, "| [WEGO rules]"),
        (REACTIVE_RULEBOOK, "| [Reactive rules]"),
    ] {
        let (_, from_table) = ARCHITECTURE.split_once(link).unwrap();
        let (table, _) = from_table.split_once("\n\n").unwrap();
        for chapter in rulebook.lines().filter_map(|line| line.strip_prefix("## ")) {
            assert!(table.contains(&format!("\n| {chapter} |")), "{chapter}");
        }
    }
}
