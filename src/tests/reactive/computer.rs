//! What the Reactive computer makes of morale, heights, exits and the terms of victory.

use crate::{
    ai::Player,
    game::Game,
    model::{
        Decision, Hex, Whereabouts,
        reactive::{Move, ReactiveDecision},
    },
    tests::{BLUE, RED, decision, play_out, skirmish, try_order},
};

const FAR_OFF: &str = r#"units: [(id: "z", kind: Infantry, combat: 1, at: (15, 9), fixed: true)]"#;

fn game(map: &str, blue: &str, red: &str, settings: &str) -> Game {
    let settings = format!("format: 2, rules: Reactive, {settings}");
    skirmish(map, blue, red, &settings, 1)
}

fn blues_go(game: &Game, player: Player) -> ReactiveDecision {
    match decision(game, BLUE, player, 1) {
        Decision::Go(go) => go,
        other => panic!("{other:?} is not a go"),
    }
}

fn whereabouts(game: &Game, key: &str) -> Whereabouts {
    game.view(BLUE).unit_by_key(key).unwrap().whereabouts
}

#[test]
fn it_disengages_a_shaken_formation() {
    let blue = r#"units: [
        (id: "lost", kind: Infantry, combat: 4, at: (10, 3), formation: "I"),
        (id: "left", kind: Infantry, combat: 4, at: (4, 3), formation: "I"),
        (id: "rest", kind: Infantry, combat: 20, at: (0, 9), fixed: true)]"#;
    let red = r#"units: [
        (id: "big", kind: Infantry, combat: 24, at: (10, 4)),
        (id: "r", kind: Infantry, combat: 6, at: (4, 4))]"#;
    let mut game = game("", blue, red, r#"initiative: "red", dice: Fixed(1)"#);
    for order in [r#"Fight(attackers: ["big"], targets: [(10, 3)])"#, "Stay"] {
        try_order(&mut game, RED, order).unwrap();
    }
    for player in [Player::Easy, Player::Normal, Player::Hard] {
        let go = blues_go(&game, player);
        assert!(matches!(go, ReactiveDecision::Move(_)), "{go:?}");
    }
}

#[test]
fn it_comes_at_a_defender_by_the_level_ground() {
    // Only (3, 3) and the defender's hex are on the hill.
    let mut heights = vec!["0".repeat(16); 10];
    heights[3].replace_range(3..4, "1");
    heights[4].replace_range(4..5, "1");
    let blue = r#"units: [(id: "a", kind: Infantry, combat: 9, at: (5, 1))]"#;
    let red = r#"units: [(id: "r", kind: Infantry, combat: 3, at: (4, 4))]"#;
    let settings = r#"initiative: "blue", turns: 1, tables: (uphill: 6),
        objectives: [(at: (4, 4), points: 10, held_by: "red")]"#;
    let game = game(&format!("heights: {heights:?}"), blue, red, settings);
    let ReactiveDecision::Move(Move { path, .. }) = blues_go(&game, Player::Normal) else {
        panic!("it does not move")
    };
    assert_eq!(path.last(), Some(&Hex::new(3, 3)));
}

#[test]
fn it_marches_to_an_exit_that_pays_and_leaves() {
    let blue = r#"exits: [(at: [(0, 0)], points: 2)],
        units: [(id: "a", kind: Infantry, combat: 4, at: (9, 2))]"#;
    for player in [Player::Rush, Player::Easy, Player::Normal, Player::Hard] {
        let mut game = game("", blue, FAR_OFF, "");
        play_out(&mut game, player, 1, |_| {});
        assert_eq!(whereabouts(&game, "a"), Whereabouts::Exited, "{player:?}");
    }
}

#[test]
fn its_last_unit_does_not_leave_the_objectives_to_the_enemy() {
    let blue = r#"exits: [(at: [(0, 0)], points: 1)],
        units: [(id: "a", kind: Infantry, combat: 4, at: (1, 1))]"#;
    let settings = r#"turns: 2, objectives: [(at: (6, 6), points: 10, held_by: "blue")]"#;
    let mut game = game("", blue, FAR_OFF, settings);
    play_out(&mut game, Player::Normal, 1, |_| {});
    assert_ne!(whereabouts(&game, "a"), Whereabouts::Exited);
}

#[test]
fn it_takes_an_objective_that_only_pays_by_the_turn() {
    let blue = r#"units: [(id: "a", kind: Infantry, combat: 4, at: (4, 4))]"#;
    let settings = "turns: 3, objectives: [(at: (0, 4), points: 0, each_turn: 2)]";
    let mut game = game("", blue, FAR_OFF, settings);
    play_out(&mut game, Player::Normal, 1, |_| {});
    let earned = game.view(BLUE).knowledge.scoreboard.earned[BLUE];
    assert_eq!(earned.objectives.to_string(), "6");
}

#[test]
fn it_goes_for_the_place_that_wins_at_once() {
    let blue = r#"units: [(id: "a", kind: Infantry, combat: 4, at: (8, 4))]"#;
    let settings = r#"objectives: [(at: (12, 1), points: 2)],
        events: [(when: Holds("blue", (0, 4)), then: [Win("blue", Major)])]"#;
    let mut game = game("", blue, FAR_OFF, settings);
    play_out(&mut game, Player::Normal, 1, |_| {});
    assert_eq!(whereabouts(&game, "a"), Whereabouts::At(Hex::new(0, 4)));
}
