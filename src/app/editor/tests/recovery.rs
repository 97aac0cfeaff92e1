//! The copy of unsaved work, and the offer to recover it.

use std::{
    cell::RefCell,
    fs,
    path::PathBuf,
    rc::Rc,
    time::{Duration, Instant},
};

use super::{COMMENTED, ScenarioOnDisk, save_with_backup};
use crate::{
    app::{
        editor::{
            document::Document,
            recovery::Recovery,
            recovery_offer::{Answer, RecoveryOffer, recover},
        },
        tests::User,
    },
    files,
    scenario::Scenario,
};

fn recovery_folder(file: &ScenarioOnDisk) -> PathBuf {
    file.folder.path().join("recovery")
}

/// As each window makes one when it starts.
fn new_recovery(file: &ScenarioOnDisk) -> Recovery {
    Recovery::new(recovery_folder(file))
}

fn changed_document(file: &ScenarioOnDisk) -> Document {
    let mut document = file.open();
    document.scenario.turns = 9;
    document.finish_change();
    document
}

/// A window closes just after a change, before the copy is due.
fn leave_unsaved_work(file: &ScenarioOnDisk) {
    let work = changed_document(file).unsaved_work();
    new_recovery(file).update(work, Instant::now()).unwrap();
}

fn count_copies(file: &ScenarioOnDisk) -> usize {
    let paths = files::list_folder(&recovery_folder(file)).unwrap();
    paths
        .iter()
        .filter(|path| path.extension().unwrap() == "ron")
        .count()
}

fn recover_the_only_copy(recovery: &mut Recovery) -> Document {
    let [copy] = &recovery.abandoned_copies().unwrap()[..] else {
        panic!("there should be one copy")
    };
    assert!(
        Scenario::find(copy).is_ok(),
        "a copy is an ordinary scenario"
    );
    recover(copy, recovery).unwrap()
}

#[test]
fn a_copy_is_kept_soon_after_a_change_hidden_from_other_windows_and_deleted_on_saving() {
    let file = ScenarioOnDisk::new();
    let mut document = changed_document(&file);
    let mut recovery = new_recovery(&file);
    let now = Instant::now();
    recovery.update(document.unsaved_work(), now).unwrap();
    assert_eq!(count_copies(&file), 0);

    let later = now + Duration::from_secs(3);
    recovery.update(document.unsaved_work(), later).unwrap();
    assert_eq!(count_copies(&file), 1);
    let other_window = new_recovery(&file);
    assert!(other_window.abandoned_copies().unwrap().is_empty());

    document.save(&file.path).unwrap();
    recovery.update(document.unsaved_work(), later).unwrap();
    assert_eq!(fs::read_dir(&recovery.folder).unwrap().count(), 0);
}

#[test]
fn recovered_work_is_an_unsaved_change_to_its_file() {
    let file = ScenarioOnDisk::new();
    leave_unsaved_work(&file);
    let mut recovery = new_recovery(&file);
    let mut document = recover_the_only_copy(&mut recovery);
    assert!(document.is_unsaved());
    assert!(document.conflict.is_none());
    assert_eq!(document.scenario.turns, 9);
    assert_eq!(document.path.as_ref(), Some(&file.path));
    assert_eq!(file.text(), COMMENTED);

    document.undo();
    assert_eq!(document.scenario.turns, 3);
    drop(recovery);
    assert_eq!(
        count_copies(&file),
        1,
        "the copy stays until the editor has looked at the work"
    );
}

#[test]
fn recovered_work_loses_nothing_of_a_file_that_has_changed_since() {
    let file = ScenarioOnDisk::new();
    leave_unsaved_work(&file);
    let theirs = COMMENTED.replace("Mine", "Theirs");
    file.write(&theirs);
    let mut document = recover_the_only_copy(&mut new_recovery(&file));
    document.reload();
    assert!(document.conflict.is_some());
    assert!(document.is_unsaved());
    assert_eq!(document.scenario.turns, 9);
    assert_eq!(save_with_backup(&mut document, &file.path), theirs);
    assert!(file.text().contains("// The vanguard."));
}

#[test]
fn the_offer_names_the_work_and_throws_it_away_only_when_that_is_confirmed() {
    let file = ScenarioOnDisk::new();
    leave_unsaved_work(&file);
    let copies = new_recovery(&file).abandoned_copies().unwrap();
    let mut offer = RecoveryOffer::default();
    offer.list(&copies);
    let answers = Rc::new(RefCell::new(Vec::new()));
    let shared_answers = answers.clone();
    let author = User::at(move |ui, _, context| {
        if let Some(answer) = offer.show(ui, context) {
            shared_answers.borrow_mut().push(answer);
        }
    });
    let author = author.wait(0.3);
    for text in ["Mine", "mine.ron", "just now"] {
        assert!(author.shows(text), "{text}");
    }

    author
        .press("Throw it away")
        .press("Keep it")
        .press("Recover it")
        .press("Throw it away")
        .press("for good");
    let expected = [
        Answer::Recover(copies[0].clone()),
        Answer::Delete(copies[0].clone()),
    ];
    assert_eq!(*answers.borrow(), expected);
}
