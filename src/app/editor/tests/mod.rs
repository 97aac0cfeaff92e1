//! The editor, driven with the pointer, and its document against a real file.

use std::{
    cell::RefCell,
    fs,
    path::Path,
    rc::Rc,
    time::{Duration, Instant},
};

use super::{
    Editor,
    dialogs::Exit,
    document::Document,
    recovery::Recovery,
    recovery_offer::{Answer, RecoveryOffer, recover},
};
use crate::{
    app::{host::Request, tests::Player},
    model::{Hex, Terrain, Way},
    ron_file::Source,
    scenario::{Scenario, file::Rules},
};

const COMMENTED: &str = r#"// My battle.
Scenario(
    format: 1, name: "Mine", rules: Wego, turns: 3,
    map: (rows: [
        ". . . .", // the north
        ". . . .",
    ]),
    sides: [
        (id: "blue", units: [
            // The vanguard.
            (id: "a", kind: Infantry, at: (0, 0)),
            (id: "b", kind: Infantry, at: (0, 1)), // the reserve
        ]),
        (id: "red", units: [(id: "d", kind: Infantry, at: (3, 1))]),
    ],
)
"#;

fn opened(folder: &Path) -> (Document, std::path::PathBuf) {
    let path = folder.join("mine.ron");
    fs::write(&path, COMMENTED).unwrap();
    (
        Document::open(Source::read(&path).unwrap(), Some(path.clone())),
        path,
    )
}

#[test]
fn a_battle_is_drawn_with_the_mouse_and_played() {
    let editor = Rc::new(RefCell::new(Editor::of(Document::blank(
        Rules::Wego,
        10,
        8,
    ))));
    let shared = editor.clone();
    let player = Player::at(move |ui, _, context| shared.borrow_mut().show(ui, context)).wait(0.3);
    let player = player
        .press("Town")
        .click((7, 3))
        .press("Road")
        .drag((1, 3), (7, 3))
        .press("River")
        .drag((4, 0), (4, 7));
    let player = player
        .press("Objective")
        .click((7, 3))
        .press("Armour")
        .click((1, 3))
        .press("Select")
        .drag((1, 3), (2, 5));
    let player = player
        .press("Woods")
        .drag((0, 6), (2, 6))
        .press("Undo")
        .press("Play from here");
    let [Request::Start(source, _)] = player.requests() else {
        panic!("{}", editor.borrow().document.problems)
    };
    let scenario = Scenario::parse(source.clone()).unwrap();
    let map = &scenario.deployed.setup.map;
    assert_eq!(
        scenario.warnings.to_string(),
        "",
        "the river has no gap, and the road has its bridge"
    );
    assert_eq!(
        (map.terrain[Hex::new(7, 3)], map.terrain[Hex::new(1, 6)]),
        (Terrain::Town, Terrain::Clear)
    );
    assert!(
        (1..7).all(
            |row| (3..6).any(|column| !map.sides(Way::River, Hex::new(column, row)).is_empty())
        )
    );
    assert_eq!(
        (
            scenario.deployed.features.len(),
            scenario.deployed.setup.objectives.len()
        ),
        (1, 1)
    );
    assert!(
        scenario
            .deployed
            .units()
            .any(|unit| unit.at() == Some(Hex::new(2, 5)))
    );
}

#[test]
fn saving_keeps_comments_or_else_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let (mut document, path) = opened(folder.path());
    document.file.paint([Hex::new(1, 0)], Terrain::Woods);
    document.file.sides[0].units.swap(0, 1);
    assert_eq!(document.save(&path).unwrap(), None);
    let text = fs::read_to_string(&path).unwrap();
    for kept in [
        "// My battle.\nScenario(",
        r#"". w . .", // the north"#,
        "(0, 1)), // the reserve",
        "vanguard.\n                (id: \"a\"",
    ] {
        assert!(text.contains(kept), "{kept}\n{text}");
    }
    document.file.remove_units(|unit| unit.id == "b");
    assert_eq!(
        fs::read_to_string(document.save(&path).unwrap().unwrap()).unwrap(),
        text
    );
}

#[test]
fn a_reload_takes_a_good_file_and_keeps_the_last_good_map_through_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    let (mut document, path) = opened(folder.path());
    for (text, turns, fault) in [
        ("turns: 5", 5, None),
        ("turns: 6 7", 5, Some("mine.ron:3")),
        ("turns: 0", 5, Some("cannot be 0")),
        ("turns: 8", 8, None),
    ] {
        fs::write(&path, COMMENTED.replace("turns: 3", text)).unwrap();
        document.reload();
        assert_eq!(
            document.deployed.as_ref().unwrap().setup.calendar.turns,
            turns
        );
        assert_eq!(
            document
                .disk_fault
                .as_ref()
                .map(|it| fault.is_some_and(|words| it.to_string().contains(words))),
            fault.map(|_| true)
        );
    }
}

#[test]
fn changes_on_both_sides_lose_neither() {
    let folder = tempfile::tempdir().unwrap();
    let ((mut document, path), theirs) =
        (opened(folder.path()), COMMENTED.replace("Mine", "Theirs"));
    document.file.turns = 9;
    fs::write(&path, &theirs).unwrap();
    document.reload();
    assert!(document.rival.is_some() && document.file.turns == 9);
    assert_eq!(
        fs::read_to_string(document.save(&path).unwrap().unwrap()).unwrap(),
        theirs
    );
}

#[test]
fn keeping_mine_is_asked_once_for_each_rival() {
    let folder = tempfile::tempdir().unwrap();
    let (mut document, path) = opened(folder.path());
    document.file.turns = 9;
    for (name, is_asked) in [("Theirs", true), ("Theirs", false), ("Another", true)] {
        fs::write(&path, COMMENTED.replace("Mine", name)).unwrap();
        document.reload();
        assert_eq!(document.rival.is_some(), is_asked, "{name}");
        document.overruled = document.rival.take().or(document.overruled.take());
    }
}

#[test]
fn a_file_that_cannot_be_read_cannot_be_saved_over_and_appears_when_mended() {
    let folder = tempfile::tempdir().unwrap();
    let (path, broken) = (
        folder.path().join("mine.ron"),
        COMMENTED.replace("turns: 3", "turns 3"),
    );
    fs::write(&path, &broken).unwrap();
    let editor = Rc::new(RefCell::new(Editor::open(
        Source::read(&path).ok(),
        Some(path.clone()),
    )));
    let shared = editor.clone();
    let player = Player::at(move |ui, _, context| shared.borrow_mut().show(ui, context))
        .wait(0.3)
        .press("Save");
    assert!(player.shows("cannot be read yet") && fs::read_to_string(&path).unwrap() == broken);
    fs::write(&path, COMMENTED).unwrap();
    editor.borrow_mut().document.reload();
    assert!(player.wait(0.3).shows("No problems"));
}

#[test]
fn painting_a_ragged_map_loses_no_column() {
    let mut document = Document::open(
        Source::new(
            "file",
            &COMMENTED
                .replacen(". . . .", ". . .", 1)
                .replace(". . . .", ". . . t"),
        ),
        None,
    );
    document.file.paint([Hex::new(0, 0)], Terrain::Woods);
    assert_eq!(document.file.map.rows, ["w . . .", ". . . t"]);
}

/// A document with one change, and a recovery that has been told of it and has not yet written its copy.
fn changed(folder: &Path) -> (Document, Recovery) {
    let (mut document, _) = opened(folder);
    let mut recovery = Recovery::new(folder.join("recovery"));
    document.file.turns = 9;
    document.keep_up(false);
    recovery
        .follow(document.unsaved_work(), Instant::now())
        .unwrap();
    (document, recovery)
}

fn copies_in(folder: &Path) -> usize {
    fs::read_dir(folder.join("recovery"))
        .into_iter()
        .flatten()
        .filter(|entry| entry.as_ref().unwrap().path().extension().unwrap() == "ron")
        .count()
}

fn recovered_from(folder: &Path) -> (Document, Recovery) {
    let mut recovery = Recovery::new(folder.join("recovery"));
    let [copy] = &recovery.abandoned_copies().unwrap()[..] else {
        panic!("there should be one copy")
    };
    assert!(
        Scenario::find(copy).is_ok(),
        "a copy is an ordinary scenario"
    );
    (recover(copy, &mut recovery).unwrap(), recovery)
}

#[test]
fn a_copy_is_kept_seconds_after_a_change_is_offered_to_no_other_window_and_goes_when_the_work_is_saved()
 {
    let folder = tempfile::tempdir().unwrap();
    let (mut document, mut recovery) = changed(folder.path());
    assert_eq!(copies_in(folder.path()), 0);
    recovery
        .follow(
            document.unsaved_work(),
            Instant::now() + Duration::from_secs(3),
        )
        .unwrap();
    assert_eq!(copies_in(folder.path()), 1);
    assert!(
        Recovery::new(recovery.folder.clone())
            .abandoned_copies()
            .unwrap()
            .is_empty()
    );
    document.save(&folder.path().join("mine.ron")).unwrap();
    recovery
        .follow(document.unsaved_work(), Instant::now())
        .unwrap();
    assert_eq!(fs::read_dir(&recovery.folder).unwrap().count(), 0);
}

#[test]
fn recovered_work_is_an_unsaved_change_to_its_file() {
    let folder = tempfile::tempdir().unwrap();
    drop(changed(folder.path()));
    let (mut document, recovery) = recovered_from(folder.path());
    assert!(document.is_unsaved() && document.file.turns == 9 && document.rival.is_none());
    assert_eq!(document.path, Some(folder.path().join("mine.ron")));
    assert_eq!(
        fs::read_to_string(folder.path().join("mine.ron")).unwrap(),
        COMMENTED
    );
    document.step(true);
    assert_eq!(document.file.turns, 3);
    drop(recovery);
    assert_eq!(
        copies_in(folder.path()),
        1,
        "the copy stays until the editor has looked at the work"
    );
}

#[test]
fn recovered_work_loses_nothing_of_a_file_that_has_changed_since() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    let theirs = COMMENTED.replace("Mine", "Theirs");
    drop(changed(folder.path()));
    fs::write(&path, &theirs).unwrap();
    let (mut document, _) = recovered_from(folder.path());
    document.reload();
    assert!(document.rival.is_some() && document.is_unsaved() && document.file.turns == 9);
    assert_eq!(
        fs::read_to_string(document.save(&path).unwrap().unwrap()).unwrap(),
        theirs
    );
    assert!(
        fs::read_to_string(&path)
            .unwrap()
            .contains("// The vanguard.")
    );
}

#[test]
fn the_offer_names_the_work_and_throws_it_away_only_when_that_is_confirmed() {
    let folder = tempfile::tempdir().unwrap();
    drop(changed(folder.path()));
    let copies = Recovery::new(folder.path().join("recovery"))
        .abandoned_copies()
        .unwrap();
    let mut offer = RecoveryOffer::default();
    offer.list(&copies);
    let answers = Rc::new(RefCell::new(Vec::new()));
    let shared = answers.clone();
    let player =
        Player::at(move |ui, _, context| shared.borrow_mut().extend(offer.show(ui, context)))
            .wait(0.3);
    assert!(player.shows("Mine") && player.shows("mine.ron") && player.shows("just now"));
    player
        .press("Throw it away")
        .press("Keep it")
        .press("Recover it")
        .press("Throw it away")
        .press("for good");
    assert_eq!(
        *answers.borrow(),
        [
            Answer::Recover(copies[0].clone()),
            Answer::Delete(copies[0].clone())
        ]
    );
}

#[test]
fn saving_when_asked_on_quitting_saves_and_quits() {
    let folder = tempfile::tempdir().unwrap();
    let (document, path) = opened(folder.path());
    let editor = Rc::new(RefCell::new(Editor::of(document)));
    editor.borrow_mut().document.file.turns = 9;
    editor.borrow_mut().ask_to_save_and_quit();
    let shared = editor.clone();
    Player::at(move |ui, _, context| shared.borrow_mut().show(ui, context))
        .wait(0.3)
        .press("Save them");
    assert!(
        editor.borrow().closed_by == Some(Exit::Quit)
            && fs::read_to_string(path).unwrap().contains("turns: 9")
    );
}
