//! Shelling a contact, or watching it come and go, tells no more about it than the rules allow.

use super::all_that_blue_gets;
use crate::{
    game::Game,
    knowledge::{Film, Report},
    model::{BattleKind, Side},
    tests::{BLUE, RED, play, skirmish},
};

#[test]
fn fire_shows_neither_side_the_figures_of_the_other() {
    let blues_film = film_of_shelling(BLUE, 20, 87);
    assert!(blues_film.iter().any(|(_, report)| is_bombardment(report)));
    assert_eq!(blues_film, film_of_shelling(BLUE, 20, 83));
    assert_eq!(film_of_shelling(RED, 20, 87), film_of_shelling(RED, 21, 87));
}

fn is_bombardment(report: &Report) -> bool {
    matches!(report, Report::Battle(battle) if battle.kind == BattleKind::Bombardment)
}

/// Blue's guns with this `attack` shell a red unit of this `strength`.
fn film_of_shelling(viewer: Side, attack: u32, strength: u32) -> Film {
    let blue = observer_and_guns(attack);
    let red = format!(
        r#"units: [(id: "x", kind: Infantry, at: (4, 3), defence: 9, strength: {strength})]"#
    );
    let mut game = skirmish("", &blue, &red, "dice: Fixed(4)", 1);
    play(&mut game, r#""guns": Fire(target: (4, 3))"#, "");
    game.film(Some(viewer), 1).unwrap().film
}

/// Blue units that can detect and shell (4, 3).
fn observer_and_guns(attack: u32) -> String {
    format!(
        r#"units: [
            (id: "a", kind: Infantry, at: (2, 3)),
            (id: "guns", kind: Artillery, at: (1, 3), attack: {attack}),
        ]"#
    )
}

#[test]
fn a_blip_cannot_be_counted_by_who_leaves_it_or_dies_in_it() {
    let first_leaves = after_one_of_two_leaves("x");
    let second_leaves = after_one_of_two_leaves("y");
    assert_eq!(
        all_that_blue_gets(&first_leaves),
        all_that_blue_gets(&second_leaves)
    );

    let first_dies = after_two_are_shelled(40);
    let none_dies = after_two_are_shelled(90);
    assert!(first_dies.view(RED).units[0].at().is_none());
    assert!(none_dies.view(RED).units[0].at().is_some());
    assert_eq!(
        all_that_blue_gets(&first_dies),
        all_that_blue_gets(&none_dies)
    );
}

fn after_one_of_two_leaves(leaver: &str) -> Game {
    let red = r#"units: [
        (id: "x", kind: Infantry, at: (4, 3)),
        (id: "y", kind: Infantry, at: (4, 3)),
    ]"#;
    let mut game = skirmish("", &observer_and_guns(90), red, "", 1);
    let leave = format!("{leaver:?}: Move(path: [(5, 3), (6, 3)])");
    play(&mut game, "", &leave);
    game
}

fn after_two_are_shelled(first_strength: u32) -> Game {
    let red = format!(
        r#"units: [
            (id: "x", kind: Infantry, at: (4, 3), strength: {first_strength}),
            (id: "y", kind: Infantry, at: (4, 3)),
        ]"#
    );
    let settings = "dice: Fixed(6), tables: (losses: (eliminated_below: 39))";
    let mut game = skirmish("", &observer_and_guns(90), &red, settings, 1);
    play(&mut game, r#""guns": Fire(target: (4, 3))"#, "");
    game
}

#[test]
fn a_unit_picked_up_far_off_cannot_be_told_from_a_stranger() {
    let same_unit = all_that_blue_gets(&after_one_comes_into_sight("x"));
    let stranger = all_that_blue_gets(&after_one_comes_into_sight("y"));
    assert_eq!(same_unit.view.knowledge.live_contacts().count(), 1);
    assert_eq!(same_unit, stranger);
}

/// Blue fights "x", which then joins "y" out of sight. One of the two comes forward from there.
fn after_one_comes_into_sight(mover: &str) -> Game {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (2, 1)),
        (id: "b", kind: Infantry, at: (2, 8)),
    ]"#;
    let red = r#"units: [
        (id: "x", kind: Infantry, at: (3, 1)),
        (id: "y", kind: Infantry, at: (7, 8)),
    ]"#;
    let probe = r#""a": Attack(target: (3, 1), intensity: Probe)"#;
    let withdraw = r#""x": Move(path: [(4, 1), (5, 1), (6, 1), (7, 1)])"#;
    let come_forward = format!("{mover:?}: Move(path: [(6, 8), (5, 8), (4, 8)])");
    let mut game = skirmish("", blue, red, "turns: 9, dice: Fixed(1)", 1);
    play(&mut game, probe, "");
    play(&mut game, "", withdraw);
    play(&mut game, "", r#""x": Move(to: (7, 8))"#);
    play(&mut game, "", "");
    play(&mut game, "", &come_forward);
    game
}
