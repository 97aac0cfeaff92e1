//! Writing events with menus and clicks on the map.

use super::{CROSSING, SharedEditor, as_played, as_written, author_at, editor_of_text};
use crate::{
    app::tests::User,
    model::{Condition, Dir, Grade, Hex},
    scenario::file::{ConditionFile, EffectFile},
};

fn new_event(editor: &SharedEditor) -> User {
    author_at(editor).press("Events").press("Add an event")
}

fn editor_with_events(events: &str) -> SharedEditor {
    editor_of_text(&CROSSING.replace("objectives:", &format!("events: [{events}], objectives:")))
}

fn first_condition(editor: &SharedEditor) -> ConditionFile {
    as_written(editor).events.remove(0).when
}

#[test]
fn a_nested_condition_is_built_from_menus_and_folds_into_a_sentence() {
    let editor = editor_of_text(CROSSING);
    let author = new_event(&editor)
        .press("turn")
        .press("All of several")
        .press("+ condition")
        .press("A unit is destroyed")
        .press("Rifles")
        .press("Militia")
        .press("is destroyed")
        .press("Not so")
        .press("+ effect")
        .press("Win the battle")
        .press("major")
        .press("decisive")
        .press("Remove this effect")
        .press("Fold");
    let event = as_written(&editor).events.remove(0);
    let survives = ConditionFile::Not(Box::new(ConditionFile::Destroyed("c".into())));
    let both = ConditionFile::All(vec![ConditionFile::Turn(1), survives]);
    assert_eq!(event.when, both);
    assert_eq!(
        event.then,
        [EffectFile::Win("blue".into(), Grade::Decisive)]
    );
    assert!(author.shows("Militia is destroyed, give victory to Attackers (decisive)"));
    assert_eq!(as_played(&editor).setup.terms.len(), 1);
}

#[test]
fn a_click_that_picks_a_hex_does_not_use_the_tool() {
    let editor = editor_of_text(CROSSING);
    let author = new_event(&editor).press("Woods").press("turn");
    let author = author.press("A side holds a hex").press("Ashford");
    let author = author.click((2, 3));
    let holds = ConditionFile::Holds("blue".into(), Hex::new(2, 3));
    assert_eq!(first_condition(&editor), holds);
    assert!(!as_written(&editor).map.rows[3].contains('w'));

    let author = author.click((1, 3));
    assert_eq!(first_condition(&editor), holds);
    assert!(as_written(&editor).map.rows[3].contains('w'));

    author.press("Undo").press("Undo");
    let as_it_was = ConditionFile::Holds("blue".into(), Hex::new(6, 2));
    assert_eq!(first_condition(&editor), as_it_was);
}

#[test]
fn picking_ends_with_the_right_button_or_with_the_page() {
    let editor = editor_with_events(r#"(when: Holds("blue", (6, 2)), then: [Score("blue", 1)])"#);
    let author = author_at(&editor).press("Events").press("No name");
    let author = author.press("Ashford");
    assert!(editor.borrow().hex_picker.is_asking());
    let author = author.right_click((1, 1));
    assert!(!editor.borrow().hex_picker.is_asking());
    author.press("Ashford").press("Battle");
    assert!(!editor.borrow().hex_picker.is_asking());
    assert!(!editor.borrow().document.is_changed());
}

#[test]
fn a_new_effect_begins_with_a_bridge_that_is_there() {
    let editor = editor_of_text(CROSSING);
    new_event(&editor).press("+ effect").press("Blow a bridge");
    let blow = EffectFile::Blow(Hex::new(3, 2), Dir::NE);
    assert_eq!(as_written(&editor).events[0].then[1], blow);
}

#[test]
fn an_event_can_wait_for_another_but_not_for_itself() {
    let editor = editor_of_text(CROSSING);
    let author = new_event(&editor).press("turn");
    assert!(!author.shows("Another event has fired"));
    let author = author.press("By chance").press("Copy").press("a chance of");
    author.press("Another event has fired");
    let story = as_played(&editor).story;
    assert!(
        story
            .events
            .iter()
            .any(|event| matches!(event.when, Condition::Fired(_)))
    );
}

#[test]
fn conditions_nest_no_deeper_than_a_file_may() {
    let editor = editor_of_text(CROSSING);
    let mut author = new_event(&editor);
    for _ in 0..Condition::DEEPEST {
        author = author.press("turn").press("Any of several");
    }
    let author = author.press("turn");
    assert!(author.shows("By chance") && !author.shows("Any of several"));
    assert_eq!(as_played(&editor).story.events.len(), 1);
}

#[test]
fn an_event_with_faults_is_shown_and_can_be_mended() {
    let editor = editor_with_events(
        r#"(when: Any([Near("green", (30000, -7), 65535), All([])]), then: [Withdraw("ghost")])"#,
    );
    let author = author_at(&editor).press("Events").press("No name");
    let author = author.press("ghost?").press("Guards");
    author.press("any of").press("A turn ends");
    assert_eq!(as_played(&editor).story.events.len(), 1);
}
