//! What both sides are told of the events that score or win.

use super::sample::{REACTIVE, WEGO, with_events};
use crate::{
    model::{Effect, Goal, Hex, Reward, Side, Term},
    tests::scenario,
};

const EARLIER: &str = r#"
    (id: "late", when: Turn(3), then: []),
    (id: "taken", when: Holds("red", (4, 1)), then: []),
    (id: "both", when: All([Fired("taken"), Chance(80)]), then: []),
    (id: "circle", when: Any([Fired("circle"), Weather(Clear)]), then: []),
    (id: "long", when: Any([Turn(1), Turn(2), Turn(3), Turn(4), Turn(5), Turn(6), Turn(7)]),
     then: []),
"#;

fn term(condition: &str) -> Term {
    let events = format!(r#"{EARLIER} (when: {condition}, then: [Score("blue", 1)])"#);
    scenario(&with_events(&events)).deployed.setup.terms[0].clone()
}

#[track_caller]
fn assert_told(condition: &str, words: &str) {
    assert_eq!(term(condition).condition, words);
}

#[test]
fn each_condition_is_told_and_denied_in_the_scenarios_own_names() {
    let conditions = [
        ("Turn(3)", "turn 3 has ended", "turn 3 has not yet begun"),
        (
            r#"Holds("blue", (4, 1))"#,
            "Blue holds Arnhem",
            "Blue does not hold Arnhem",
        ),
        (
            r#"Holds("red", (4, 1))"#,
            "the Germans hold Arnhem",
            "the Germans do not hold Arnhem",
        ),
        (
            r#"Holds("blue", (0, 0))"#,
            "Blue has a unit at (0, 0)",
            "Blue has no unit at (0, 0)",
        ),
        (
            r#"Near("blue", (4, 1), 2)"#,
            "Blue has a unit within 2 hexes of Arnhem",
            "Blue has no unit within 2 hexes of Arnhem",
        ),
        (
            r#"Destroyed("tanks")"#,
            "Blue has lost the Tanks",
            "Blue has not lost the Tanks",
        ),
        (
            r#"Supplied("tanks")"#,
            "full supply reaches the Tanks",
            "full supply does not reach the Tanks",
        ),
        (
            r#"Losses("red", 40)"#,
            "the Germans have lost at least 40% of their force",
            "the Germans have lost less than 40% of their force",
        ),
        (
            "Chance(20)",
            "a 20% chance comes up",
            "an 80% chance comes up",
        ),
        (
            "Weather(Storm)",
            "the weather is stormy",
            "the weather is clear",
        ),
    ];
    for (condition, told, denied) in conditions {
        assert_told(condition, told);
        assert_told(&format!("Not({condition})"), denied);
    }
}

#[test]
fn nested_lists_are_told_without_doubt_of_their_grouping() {
    assert_told(
        "All([Turn(1), All([Turn(2), Any([Turn(3)])])])",
        "turn 1 has ended, turn 2 has ended and turn 3 has ended",
    );
    assert_told(
        "All([Turn(1), Not(All([Turn(2), Turn(3)]))])",
        "turn 1 has ended, and either turn 2 has not yet begun or turn 3 has not yet begun",
    );
    assert_told(
        "Any([Turn(1), All([Turn(2), Any([Turn(3), Turn(4)])])])",
        "turn 1 has ended, or turn 2 has ended and (turn 3 has ended or turn 4 has ended)",
    );
}

#[test]
fn an_earlier_event_is_told_by_its_condition_if_that_is_short() {
    assert_told(r#"Fired("late")"#, "turn 4 has ended");
    assert_told(
        r#"Fired("taken")"#,
        "on an earlier turn the Germans held Arnhem",
    );
    assert_told(
        r#"Not(Fired("taken"))"#,
        "there was never an earlier turn when the Germans held Arnhem",
    );
    assert_told(
        r#"Fired("both")"#,
        "on an earlier turn (an 80% chance came up and \
         on a turn before that the Germans held Arnhem)",
    );
    assert_told(
        r#"Fired("circle")"#,
        "on an earlier turn (the weather was clear or a certain earlier event had happened)",
    );
    assert_told(r#"Fired("long")"#, "a certain earlier event has happened");
}

#[test]
fn both_sides_have_a_goal_where_being_there_meets_or_prevents_a_term() {
    let at = Hex::new(4, 1);
    let both = |first: Side, within| [first, first.enemy()].map(|side| Goal { side, at, within });
    assert_eq!(term(r#"Holds("blue", (4, 1))"#).goals, both(Side::First, 0));
    assert_eq!(
        term(r#"Not(Near("red", (4, 1), 2))"#).goals,
        both(Side::Second, 2)
    );
    assert_eq!(term(r#"Not(Fired("taken"))"#).goals, both(Side::Second, 0));
    assert_eq!(term(r#"Fired("taken")"#).goals, []);
    assert_eq!(term(r#"Not(Holds("blue", (4, 1)))"#).goals, []);
}

#[test]
fn each_effect_that_scores_or_wins_has_its_own_term() {
    for text in [WEGO, REACTIVE] {
        let deployed = scenario(text).deployed;
        let mut terms = deployed.setup.terms.iter().enumerate();
        for effect in deployed.story.events.iter().flat_map(|event| &event.then) {
            let wanted = match *effect {
                Effect::Score { side, points, term } => (term, side, Reward::Points(points)),
                Effect::Win { side, grade, term } => (term, side, Reward::Victory(grade)),
                _ => continue,
            };
            let (index, term) = terms.next().unwrap();
            assert_eq!((index, term.side, term.reward), wanted);
        }
        assert!(terms.next().is_none());
    }
    let terms = &scenario(REACTIVE).deployed.setup.terms;
    assert_eq!(
        terms[0].condition,
        "Confederacy has lost all of Hill's Division"
    );
}
