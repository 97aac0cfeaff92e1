//! Plotting in a scenario with a story, under the second edition of the rules.

use super::User;
use crate::{
    game::Game,
    model::{Hex, Intensity, Mode, Order, Route},
    tests::{play, skirmish},
};

const FAR_ENEMY: &str = r#"units: [(id: "d", kind: Infantry, at: (15, 9))]"#;

fn battle(blue: &str, settings: &str) -> Game {
    skirmish("", blue, FAR_ENEMY, &format!("format: 2, {settings}"), 1)
}

fn routes(player: &User) -> Vec<Route> {
    let route = |order| match order {
        Order::Move(route) => route,
        other => panic!("{other:?} is not a move"),
    };
    player.orders().into_iter().map(route).collect()
}

fn by_an_exit() -> Game {
    let blue = r#"exits: [(at: [(0, 4)], points: 2)], units: [
        (id: "a", kind: Infantry, at: (3, 4), size: 3),
        (id: "b", kind: Infantry, at: (3, 4), size: 3),
        (id: "c", kind: Infantry, at: (0, 4)),
    ]"#;
    battle(blue, "stacking: 6")
}

#[test]
fn a_route_that_ends_on_an_exit_offers_it_and_a_unit_that_stands_on_one_has_a_button() {
    let player = User::plotting(&by_an_exit())
        .click((3, 4))
        .right_click((1, 4));
    assert!(!player.shows("Leave the map by this exit") && !player.shows("Exit"));
    let player = player.right_click((0, 4));
    assert!(!routes(&player)[0].exit);
    let player = player.press("Leave the map by this exit");
    assert!(routes(&player)[0].exit);
    let player = player.click((0, 4)).press_button("Exit");
    assert_eq!(player.orders()[1], Order::Exit);
}

#[test]
fn a_group_that_is_spread_around_an_exit_all_leaves_by_it() {
    let player = User::plotting(&by_an_exit())
        .click((3, 4))
        .press("Select stack")
        .right_click((0, 4))
        .press("Leave the map by this exit");
    let routes = routes(&player);
    assert_eq!(routes.len(), 2);
    for route in routes {
        assert!(route.exit && route.path.last() == Some(&Hex::new(0, 4)));
    }
}

#[test]
fn refit_is_offered_only_with_a_pool_and_shows_it() {
    let units = r#"units: [(id: "a", kind: Infantry, at: (3, 4), strength: 60)]"#;
    let player = User::plotting(&battle(units, "")).click((3, 4));
    assert!(!player.shows("Refit"));
    let game = battle(&format!("replacements: 7, {units}"), "");
    let player = User::plotting(&game).click((3, 4)).press("Refit");
    assert_eq!(player.orders(), [Order::Refit]);
    assert!(player.shows("7 points") && player.shows("a gains"));
}

#[test]
fn a_refit_beside_the_enemy_says_that_it_will_fail() {
    let blue = r#"replacements: 7, units: [(id: "a", kind: Infantry, at: (4, 4), strength: 60)]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (5, 4))]"#;
    let player = User::plotting(&skirmish("", blue, red, "format: 2", 1))
        .click((4, 4))
        .press("Refit");
    assert!(player.shows("a cannot refit: it is in an enemy zone of control"));
    assert!(player.shows("Otherwise it would gain") && !player.shows("a gains"));
}

#[test]
fn fixed_guns_are_not_missed_among_the_orders() {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (3, 4)),
        (id: "g", kind: Artillery, at: (2, 4), fixed: true),
    ]"#;
    let player = User::plotting(&battle(blue, "")).press("without orders");
    assert!(player.shows("a has no order") && !player.shows("g has no order"));
}

#[test]
fn a_halted_march_is_resumed_with_one_click() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (2, 4))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (5, 4))]"#;
    let mut game = skirmish("", blue, red, "format: 2", 1);
    let march = r#""a": Move(path: [(3, 4), (4, 4), (5, 4), (6, 4), (7, 4), (8, 4)])"#;
    play(&mut game, march, "");
    let player = User::plotting(&game).press("Resume the halted march");
    assert_eq!(routes(&player)[0].path.last(), Some(&Hex::new(8, 4)));
    let orders = player.orders();
    let player = player.press("Undo").press("Next unit");
    assert!(player.shows("Halted on its way to (8, 4)"));
    assert_eq!(player.press_button("Resume").orders(), orders);
}

#[test]
fn all_out_is_barred_to_tired_troops_with_the_reason() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (4, 4), readiness: 55)]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (5, 4))]"#;
    let player = User::plotting(&skirmish("", blue, red, "format: 2", 1))
        .click((4, 4))
        .right_click((5, 4))
        .point_at("Probe");
    assert!(player.shows("It learns all about every enemy"));
    let player = player.point_at("All-out");
    assert!(player.shows("a has 55%"));
    let orders = player.press("All-out").orders();
    let [Order::Attack { intensity, .. }] = orders[..] else {
        panic!("{orders:?}")
    };
    assert_eq!(intensity, Intensity::Assault);
}

#[test]
fn a_fixed_unit_says_so_and_what_it_is() {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (3, 4), fixed: true, symbol: Glider, echelon: Company),
    ]"#;
    let player = User::plotting(&battle(blue, ""))
        .click((3, 4))
        .right_click((5, 4));
    assert!(player.shows("Fixed: it takes no order") && player.shows("Glider infantry company"));
    assert!(player.shows("a is fixed"));
    assert_eq!(player.orders(), []);
}

#[test]
fn forces_lists_the_absent_and_the_last_turns_messages_stay_on_show() {
    let blue = r#"exits: [(at: [(0, 4)])],
        assets: [(id: "Typhoons", kind: Air, arrives: 4)],
        units: [
            (id: "a", kind: Infantry, at: (0, 4)),
            (id: "b", kind: Infantry, at: (3, 4)),
            (id: "c", kind: Infantry, at: (4, 4)),
            (id: "r", kind: Infantry, at: (1, 1), on_call: true),
        ]"#;
    let events = r#"events: [
        (when: Turn(1), then: [Withdraw("b"), Tell("blue", "Fall back."), Tell("red", "Hush.")]),
        (when: Turn(5), then: [Arrive("r")]),
    ]"#;
    let mut game = battle(blue, events);
    play(&mut game, r#""a": Move(path: [], exit: true)"#, "");
    let player = User::plotting(&game).press("Forces");
    for text in [
        "Fall back.",
        "Typhoons\nTurn 4",
        "r\nOn call, at (1, 1)",
        "a\nLeft by an exit",
        "b\nWithdrawn",
    ] {
        assert!(player.shows(text), "{text}");
    }
    assert!(!player.shows("Hush."));
}

#[test]
fn the_top_bar_forecasts_and_the_victory_panel_gives_the_terms_and_the_earnings() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (3, 4))]"#;
    let settings = r#"turn_lengths: [3, 9], weather: [(storm: 35)],
        objectives: [(at: (3, 4), points: 0, each_turn: 2)],
        events: [(when: Holds("blue", (3, 4)), then: [Score("blue", 5)])]"#;
    let mut game = battle(blue, settings);
    play(&mut game, "", "");
    let player = User::plotting(&game).click((3, 4));
    assert!(player.shows("35% storm next turn") && player.shows("(9 h)"));
    let player = player.press("Victory");
    for term in game.setup().victory_terms() {
        assert!(player.shows(&term), "{term}");
    }
    assert!(player.shows("Held by the turn") && player.shows("5 to blue, since"));
    assert!(!player.shows("Units exited"));
}

#[test]
fn a_unit_that_cannot_follow_a_change_of_mode_is_named() {
    let map = "roads: [[(1, 6), (2, 6), (3, 6), (4, 6)]]";
    let blue = r#"units: [
        (id: "hq", kind: Hq, at: (1, 6)),
        (id: "a", name: "Rifles", kind: Infantry, at: (2, 2), hq: "hq"),
    ]"#;
    let player = User::plotting(&skirmish(map, blue, FAR_ENEMY, "", 1))
        .click((2, 2))
        .right_click((4, 2))
        .click((1, 6))
        .right_click((3, 6))
        .press("Select formation")
        .press("Road");
    let modes: Vec<Mode> = routes(&player).iter().map(|route| route.mode).collect();
    assert_eq!(modes, [Mode::Normal, Mode::Road]);
    assert!(player.shows("Rifles knows no road to (4, 2), so it keeps its order"));
}

#[test]
fn an_objection_goes_with_undo_and_redo() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (3, 4))]"#;
    let mut player = User::plotting(&battle(blue, ""))
        .click((3, 4))
        .right_click((5, 4))
        .press("Attack");
    for button in ["Undo", "Redo"] {
        player = player.click((9, 4));
        assert!(player.shows("a cannot attack"));
        player = player.press(button);
        assert!(!player.shows("a cannot attack"), "{button}");
    }
}
