//! The enemy learns nothing of standing orders and attachments.

use super::all_that_blue_gets;
use crate::{
    ai::Player,
    cli::show,
    game::Game,
    model::{Decision, Plan},
    tests::{BLUE, RED, decision, into_plan, random_scenario::RandomScenario, skirmish, try_order},
};

#[test]
fn units_in_plain_sight_show_nothing_of_their_standing_orders_or_their_hq() {
    let standing = r#"attach: {"d": "k"}, intents: {"h": Take(at: (1, 1))},
        duties: {"guns": Support, "d": StayPut}, declined: {"d": (4, 4)}"#;
    for settings in ["format: 2", "format: 2, fog: false"] {
        let plain = after_a_fight("", settings);
        let commanded = after_a_fight(standing, settings);
        assert_ne!(plain.view(RED), commanded.view(RED));
        assert_eq!(all_that_blue_gets(&plain), all_that_blue_gets(&commanded));
        assert_eq!(
            show::json(&plain, Some(BLUE)),
            show::json(&commanded, Some(BLUE))
        );
        assert_eq!(
            show::text(&plain, Some(BLUE)),
            show::text(&commanded, Some(BLUE))
        );
    }
}

fn after_a_fight(red_plan_fields: &str, settings: &str) -> Game {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (4, 4))]"#;
    let red = r#"units: [
        (id: "d", kind: Infantry, at: (5, 4), hq: "h"),
        (id: "guns", kind: Artillery, at: (4, 5), hq: "h"),
        (id: "h", kind: Hq, at: (4, 3)),
        (id: "k", kind: Hq, at: (3, 4)),
    ]"#;
    let mut game = skirmish("", blue, red, settings, 1);
    try_order(&mut game, RED, &format!("Plan({red_plan_fields})")).unwrap();
    try_order(
        &mut game,
        BLUE,
        r#"Plan(orders: {"a": Attack(target: (5, 4))})"#,
    )
    .unwrap();
    game
}

/// Attachments stay, since they change who has fuel and who is late.
#[test]
fn random_games_go_the_same_for_the_enemy_without_the_standing_orders() {
    let mut given = 0;
    for seed in 0..20 {
        let mut commanded = RandomScenario::new(seed).start(seed);
        let mut plain = commanded.clone();
        while !commanded.is_over() {
            let blue = decision(&commanded, BLUE, Player::Random, seed);
            let red = into_plan(decision(&commanded, RED, Player::Random, seed));
            given += red.intents.len() + red.duties.len() + red.declined.len();
            plain.submit(BLUE, blue.clone()).unwrap();
            plain
                .submit(RED, Decision::Plan(without_standing_orders(&red)))
                .unwrap();
            commanded.submit(BLUE, blue).unwrap();
            commanded.submit(RED, Decision::Plan(red)).unwrap();
        }
        assert!(
            all_that_blue_gets(&plain) == all_that_blue_gets(&commanded),
            "seed {seed}"
        );
    }
    assert!(given > 40, "only {given} were given");
}

fn without_standing_orders(plan: &Plan) -> Plan {
    let mut plain = plan.clone();
    plain.intents.clear();
    plain.duties.clear();
    plain.declined.clear();
    plain
}
