//! The document against a real file.

use super::{COMMENTED, ScenarioOnDisk, save_with_backup};
use crate::{
    app::editor::document::Document,
    model::{Hex, Terrain},
    ron_file::Source,
};

#[test]
fn saving_keeps_comments_or_else_a_copy() {
    let file = ScenarioOnDisk::new();
    let mut document = file.open();
    document.scenario.paint([Hex::new(1, 0)], Terrain::Woods);
    document.scenario.sides[0].units.swap(0, 1);
    assert_eq!(document.save(&file.path).unwrap(), None);
    let text = file.text();
    for kept in [
        "// My battle.\nScenario(",
        r#"". w . .", // the north"#,
        "(0, 1)), // the reserve",
        "vanguard.\n                (id: \"a\"",
    ] {
        assert!(text.contains(kept), "{kept}\n{text}");
    }

    document.scenario.remove_units(|unit| unit.id == "b");
    assert_eq!(save_with_backup(&mut document, &file.path), text);
}

fn reload_with_turns(document: &mut Document, file: &ScenarioOnDisk, turns: &str) {
    file.write(&COMMENTED.replace("turns: 3", &format!("turns: {turns}")));
    document.reload();
}

fn turns_shown(document: &Document) -> u16 {
    document.setup().unwrap().calendar.turns
}

fn disk_problems(document: &Document) -> String {
    document.disk_problems.as_ref().unwrap().to_string()
}

#[test]
fn a_reload_takes_a_good_file_and_keeps_the_last_good_map_through_a_bad_one() {
    let file = ScenarioOnDisk::new();
    let mut document = file.open();

    reload_with_turns(&mut document, &file, "5");
    assert_eq!(turns_shown(&document), 5);
    assert!(document.disk_problems.is_none());

    reload_with_turns(&mut document, &file, "6 7");
    assert_eq!(turns_shown(&document), 5);
    assert!(disk_problems(&document).contains("mine.ron:3"));

    reload_with_turns(&mut document, &file, "0");
    assert_eq!(turns_shown(&document), 5);
    assert!(disk_problems(&document).contains("cannot be 0"));

    reload_with_turns(&mut document, &file, "8");
    assert_eq!(turns_shown(&document), 8);
    assert!(document.disk_problems.is_none());
}

#[test]
fn changes_on_both_sides_lose_neither() {
    let file = ScenarioOnDisk::new();
    let mut document = file.open();
    document.scenario.turns = 9;
    let theirs = COMMENTED.replace("Mine", "Theirs");
    file.write(&theirs);
    document.reload();
    assert!(document.conflict.is_some());
    assert_eq!(document.scenario.turns, 9);
    assert_eq!(save_with_backup(&mut document, &file.path), theirs);
}

#[test]
fn keeping_mine_is_asked_once_for_each_conflict() {
    let file = ScenarioOnDisk::new();
    let mut document = file.open();
    document.scenario.turns = 9;
    for (name, is_asked) in [("Theirs", true), ("Theirs", false), ("Another", true)] {
        file.write(&COMMENTED.replace("Mine", name));
        document.reload();
        assert_eq!(document.conflict.is_some(), is_asked, "{name}");
        document.ignore_conflict();
    }
}

#[test]
fn painting_a_ragged_map_loses_no_column() {
    let ragged = COMMENTED
        .replacen(". . . .", ". . .", 1)
        .replace(". . . .", ". . . t");
    let mut document = Document::open(Source::new("file", &ragged), None);
    document.scenario.paint([Hex::new(0, 0)], Terrain::Woods);
    assert_eq!(document.scenario.map.rows, ["w . . .", ". . . t"]);
}
