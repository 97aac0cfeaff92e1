//! Reactive goes and choices.

use super::{User, seat};
use crate::{
    app::{
        host::{Library, Request},
        reactive::ReactiveScreen,
    },
    game::{Game, read_decision},
    model::{Decision, Side, reactive::ReactiveDecision},
    ron_file::Source,
    tests::{skirmish, try_order},
};

/// A game in which Blue has the first go, after some decisions.
fn game_after(dice: &str, decisions: &[&str]) -> Game {
    let blue = r#"units: [
        (id: "a", kind: Infantry, combat: 4, at: (3, 4)),
        (id: "b", kind: Infantry, combat: 5, at: (5, 1)),
        (id: "horse", kind: Cavalry, combat: 3, at: (1, 6)),
        (id: "guns", kind: Artillery, combat: 3, at: (2, 3))]"#;
    let red = r#"units: [
        (id: "d", kind: Infantry, combat: 3, at: (5, 4)),
        (id: "far", kind: Infantry, combat: 3, at: (15, 9))]"#;
    let settings = format!(r#"rules: Reactive, initiative: "blue", dice: {dice}"#);
    let mut game = skirmish("", blue, red, &settings, 1);
    for decision in decisions {
        let side = game.awaiting()[0];
        try_order(&mut game, side, decision).unwrap();
    }
    game
}

const CLOSE_IN: &str = r#"Move(unit: "a", path: [(4, 4)])"#;
const FIGHT_ALONE: &str = r#"Fight(attackers: ["a"], targets: [(5, 4)])"#;
const BUILD_UP_AND_FIGHT: [&str; 5] = [
    CLOSE_IN,
    "Build(target: (5, 4))",
    "Done",
    r#"Move(unit: "b", path: [(5, 2), (5, 3)])"#,
    r#"Fight(attackers: ["a", "b"], targets: [(5, 4)])"#,
];

/// Longer than the screen's click guard.
const PAST_THE_GUARD: f32 = 0.6;

fn just_opened(game: &Game) -> User {
    let mut screen = ReactiveScreen::new(&seat(game));
    User::at(move |ui, hud, context| screen.show(ui, hud, &Library::default(), context))
}

fn playing(game: &Game) -> User {
    just_opened(game).wait(PAST_THE_GUARD)
}

#[track_caller]
fn assert_decides(player: &User, game: &Game, decision: &str) {
    let view = game.view(game.awaiting().first().copied().unwrap_or(Side::First));
    let Decision::Go(go) = read_decision(Source::new("go", decision), &view).unwrap() else {
        unreachable!()
    };
    assert_eq!(player.requests(), [Request::Play(go)]);
}

#[test]
fn two_clicks_make_a_move_a_charge_or_a_change_of_battery() {
    let game = game_after("Flat", &[]);
    assert_decides(&playing(&game).click((3, 4)).click((4, 4)), &game, CLOSE_IN);
    let guns = playing(&game).click((2, 3)).click((2, 2));
    assert_decides(
        &guns,
        &game,
        r#"Move(unit: "guns", path: [(2, 2)], limber: true, unlimber: true)"#,
    );
    let horse = playing(&game)
        .click((1, 6))
        .press("Charge on contact")
        .click((4, 5));
    assert_decides(
        &horse,
        &game,
        r#"Move(unit: "horse", path: [(2, 6), (3, 5), (4, 5)], charge: true)"#,
    );
}

#[test]
fn guns_bombard_what_is_clicked() {
    let game = game_after("Flat", &[]);
    let player = playing(&game)
        .click((2, 3))
        .click((5, 4))
        .press("Bombard at 1-1");
    assert_decides(&player, &game, r#"Bombard(guns: ["guns"], target: (5, 4))"#);
}

#[test]
fn a_due_fight_shows_its_chances_and_who_could_join_and_can_be_built_up() {
    let game = game_after("Average", &[CLOSE_IN]);
    let player = playing(&game);
    for text in [
        "Column 2-1",
        "83%",
        "17%",
        "Could still join: b (5), guns (3) and horse (3).",
    ] {
        assert!(player.shows(text), "{text}");
    }
    assert_decides(
        &player.press("Build it up first"),
        &game,
        "Build(target: (5, 4))",
    );
    let player = playing(&game)
        .press("Guns: guns")
        .press("Choose a lower column")
        .press("Fight at 1-2");
    assert_decides(
        &player,
        &game,
        r#"Fight(attackers: ["a"], targets: [(5, 4)], column: "1-2")"#,
    );
}

#[test]
fn losses_are_picked_on_the_map_or_taken_as_suggested() {
    let game = game_after("Fixed(6)", &BUILD_UP_AND_FIGHT);
    assert_decides(
        &playing(&game).press("Lose a"),
        &game,
        r#"Lose(units: ["a"])"#,
    );
    assert_decides(
        &playing(&game).click((4, 4)).click((5, 3)).press("Lose b"),
        &game,
        r#"Lose(units: ["b"])"#,
    );
}

#[test]
fn retreats_and_advances_are_picked_on_the_map() {
    let game = game_after("Fixed(1)", &[CLOSE_IN, FIGHT_ALONE]);
    assert_decides(
        &playing(&game).click((6, 4)),
        &game,
        r#"Retreat(unit: "d", to: (6, 4))"#,
    );
    let game = game_after("Fixed(1)", &[CLOSE_IN, FIGHT_ALONE, "Suggested"]);
    assert_decides(
        &playing(&game).click((5, 4)),
        &game,
        r#"Advance(unit: "a")"#,
    );
    assert_decides(&playing(&game).press("Stay put"), &game, "Stay");
}

#[test]
fn a_double_click_on_done_does_not_reach_the_next_player() {
    let player = just_opened(&game_after("Flat", &["Done"])).press("Done");
    assert_eq!(player.requests(), []);
    assert_eq!(
        player.wait(PAST_THE_GUARD).press("Done").requests(),
        [Request::Play(ReactiveDecision::Done)]
    );
}
