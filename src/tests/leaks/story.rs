//! An event that has not fired, and the enemy's placing, are secrets.

use proptest::prelude::*;

use super::{all_that_blue_gets, all_that_is_told};
use crate::{
    ai::Player,
    game::Game,
    model::Side,
    tests::{
        BLUE, RED, decision, play,
        random_scenario::{ISLAND, RandomScenario},
        seeded, skirmish, try_order,
    },
};

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn an_event_that_has_not_fired_changes_nothing_that_a_side_gets_or_does(seed: u64) {
        let mut plain = RandomScenario::of_format(2, seed).start(seed);
        let mut secretive = with_a_dormant_event(seed);
        while let Some(&side) = plain.awaiting().first() {
            prop_assert!(all_that_is_told(&plain, side) == all_that_is_told(&secretive, side));
            let player = if side == BLUE { Player::Normal } else { Player::Random };
            let decided = decision(&plain, side, player, seed);
            prop_assert_eq!(&decided, &decision(&secretive, side, player, seed));
            plain.submit(side, decided.clone()).unwrap();
            secretive.submit(side, decided).unwrap();
        }
    }
}

/// Nobody can get to the island. The event comes first, so all the others get another number.
fn with_a_dormant_event(seed: u64) -> Game {
    let mut scenario = RandomScenario::of_format(2, seed);
    let event = format!(
        r#"(id: "dormant", when: All([Chance(50), Near("blue", ({ISLAND}, 0), 1)]), then: [
            Tell("blue", "Land ho."), Arrive("red reserve"), Release("red guard"),
            Withdraw("blue 0"), Blow((4, 2), SE), CloseSource("blue", (0, 2)), Weather(Storm, 3),
        ])"#
    );
    scenario.events.insert(0, event);
    scenario.start(seed)
}

fn zone_in_column(column: i32) -> String {
    let hexes: Vec<String> = (2..8).map(|row| format!("({column}, {row})")).collect();
    hexes.join(", ")
}

/// The zones are far out of each other's sight.
fn after_red_is_placed(rules: &str, at: &str) -> Game {
    let combat = if rules == "Reactive" { "combat: 4" } else { "" };
    let side = |id: &str, column: i32| {
        let zone = zone_in_column(column);
        format!(
            r#"deploy: [(units: ["{id}"], hexes: [{zone}])],
            units: [(id: "{id}", kind: Infantry, at: ({column}, 4), {combat})]"#
        )
    };
    let settings = format!("format: 2, rules: {rules}, objectives: [(at: (8, 4), points: 5)]");
    let mut game = skirmish("", &side("a", 1), &side("d", 14), &settings, 1);
    try_order(&mut game, RED, &format!(r#"Deploy(at: {{"d": {at}}})"#)).unwrap();
    game
}

fn assert_blue_cannot_tell(one: &Game, other: &Game) {
    assert_eq!(all_that_blue_gets(one), all_that_blue_gets(other));
    for player in [Player::Random, Player::Rush, Player::Easy, Player::Hard] {
        assert_eq!(
            decision(one, BLUE, player, 1),
            decision(other, BLUE, player, 1)
        );
    }
}

#[test]
fn a_side_deploys_in_ignorance_of_the_enemys_placing_under_both_rule_sets() {
    for rules in ["Wego", "Reactive"] {
        let north = after_red_is_placed(rules, "(14, 2)");
        let south = after_red_is_placed(rules, "(14, 7)");
        assert_eq!(north.awaiting(), [BLUE]);
        assert_blue_cannot_tell(&north, &south);
    }
}

#[test]
fn a_placing_that_is_out_of_sight_stays_secret_in_play() {
    let mut north = after_red_is_placed("Wego", "(14, 2)");
    let mut south = after_red_is_placed("Wego", "(14, 7)");
    for game in [&mut north, &mut south] {
        try_order(game, BLUE, "Deploy(at: {})").unwrap();
        assert_eq!(game.awaiting(), Side::BOTH);
    }
    assert_ne!(north.view(RED), south.view(RED));
    assert_blue_cannot_tell(&north, &south);
    play(&mut north, "", "");
    play(&mut south, "", "");
    assert_blue_cannot_tell(&north, &south);
}
