//! The four players that follow a simple scheme, and the counts of conduct.

use super::{RULE_SETS, blues_plan};
use crate::{
    ai::{Match, Player, Share},
    game::{Game, Options},
    model::{Decision, Hex, Order, Side, Stance, Unit},
    scenario::Scenario,
    tests::{
        decision, generated, play_out, random_scenario::RandomScenario, reactive::random_game,
        read_plan, scenario, skirmish,
    },
};

const SCHEMES: [Player; 4] = [Player::DigIn, Player::Grab, Player::Hunt, Player::Raid];
const RULE_FIELDS: [&str; 2] = ["rules: Wego, fog: false", "rules: Reactive"];

/// Plays on against an idle Red, until a turn begins or the game ends.
fn play_until(game: &mut Game, blue: Player, turn: u16) {
    while let Some(&side) = game.awaiting().first()
        && game.position().situation().turn < turn
    {
        let player = match side {
            Side::First => blue,
            Side::Second => Player::Idle,
        };
        game.submit(side, decision(game, side, player, 1)).unwrap();
    }
}

fn unit(game: &Game, side: Side, key: &str) -> Unit {
    game.view(side).unit_by_key(key).unwrap().clone()
}

fn holders(game: &Game) -> Vec<Option<Side>> {
    game.position().situation().scoreboard.holders.clone()
}

/// A kind of unit that is faster than infantry.
fn fast_kind(rules: &str) -> &'static str {
    if rules.contains("Wego") {
        "kind: Armour"
    } else {
        "kind: Cavalry, combat: 9"
    }
}

fn infantry(rules: &str) -> &'static str {
    if rules.contains("Wego") {
        "kind: Infantry"
    } else {
        "kind: Infantry, combat: 4"
    }
}

#[test]
fn every_scheme_plays_legally_to_the_end_of_all_sorts_of_games() {
    for (number, player) in (0..12).zip(SCHEMES.into_iter().cycle()) {
        let mut games = vec![
            RandomScenario::of_format(2, number).start(number),
            random_game(number),
        ];
        for rules in RULE_SETS {
            let scenario = generated(rules, (12, 8), 10, number);
            games.push(Game::new(&scenario, 1, Options::default()));
        }
        for mut game in games {
            play_out(&mut game, player, number, |_| {});
            assert!(game.is_over());
        }
    }
}

#[test]
fn dig_in_garrisons_what_it_reaches_first_and_leaves_the_rest() {
    for rules in RULE_FIELDS {
        let kind = infantry(rules);
        let blue = format!(r#"units: [(id: "a", {kind}, at: (1, 4))]"#);
        let red = format!(r#"units: [(id: "d", {kind}, at: (14, 4))]"#);
        let objectives = "objectives: [(at: (4, 4), points: 5), (at: (12, 4), points: 9)]";
        let mut game = skirmish("", &blue, &red, &format!("{rules}, {objectives}"), 1);
        play_until(&mut game, Player::DigIn, u16::MAX);
        assert_eq!(holders(&game), [Some(Side::First), None], "{rules}");
        assert_eq!(unit(&game, Side::First, "a").at(), Some(Hex::new(4, 4)));
    }
}

#[test]
fn dig_in_digs_holds_and_fires_in_its_own_defence() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (4, 4)),
        (id: "g", kind: Artillery, at: (2, 4))]"#;
    let red = r#"units: [(id: "d", kind: Armour, at: (5, 4))]"#;
    let objectives = r#"objectives: [(at: (4, 4), points: 5, held_by: "blue")]"#;
    let game = skirmish("", blue, red, objectives, 1);
    let plan = blues_plan(&game, Player::DigIn);
    let [garrison, gun] = ["a", "g"].map(|key| unit(&game, Side::First, key).id);
    assert_eq!(plan.orders[&garrison], Order::DigIn);
    assert_eq!(plan.stances[&garrison], Stance::Hold);
    let target = Hex::new(4, 4);
    assert_eq!(plan.orders[&gun], Order::Fire { target });
}

#[test]
fn grab_waits_within_reach_and_takes_the_objective_at_the_end() {
    for rules in RULE_FIELDS {
        let kind = infantry(rules);
        let blue = format!(r#"units: [(id: "a", {kind}, at: (1, 4))]"#);
        let red = format!(r#"units: [(id: "d", {kind}, at: (15, 9))]"#);
        let objectives = r#"objectives: [(at: (9, 4), points: 5, held_by: "red")]"#;
        let mut game = skirmish("", &blue, &red, &format!("{rules}, {objectives}"), 1);
        play_until(&mut game, Player::Grab, 5);
        let waiting_at = unit(&game, Side::First, "a").at().unwrap();
        assert!(
            (2..=4).contains(&waiting_at.distance(Hex::new(9, 4))),
            "{rules}"
        );
        play_until(&mut game, Player::Grab, u16::MAX);
        assert_eq!(holders(&game), [Some(Side::First)], "{rules}");
    }
}

#[test]
fn hunt_runs_down_the_guns() {
    for rules in RULE_FIELDS {
        let blue = format!(r#"units: [(id: "a", {}, at: (4, 4))]"#, fast_kind(rules));
        let gun = infantry(rules)
            .replace("Infantry", "Artillery")
            .replace('4', "1");
        let red = format!(
            r#"units: [(id: "g", {gun}, at: (9, 1)), (id: "d", {}, at: (9, 8))]"#,
            infantry(rules)
        );
        let mut game = skirmish("", &blue, &red, &format!("{rules}, turns: 10"), 1);
        play_until(&mut game, Player::Hunt, u16::MAX);
        assert_eq!(unit(&game, Side::Second, "g").at(), None, "{rules}");
        assert_eq!(unit(&game, Side::Second, "d").at(), Some(Hex::new(9, 8)));
    }
}

#[test]
fn raid_holds_with_the_slow_and_goes_round_the_enemy_with_the_fast() {
    for rules in RULE_FIELDS {
        let slow = infantry(rules);
        let blue = format!(
            r#"units: [(id: "a", {slow}, at: (2, 4)), (id: "b", {}, at: (3, 4))]"#,
            fast_kind(rules)
        );
        let red = format!(r#"units: [(id: "d", {slow}, at: (8, 4))]"#);
        let objectives = r#"objectives: [(at: (2, 4), points: 5, held_by: "blue"),
            (at: (14, 4), points: 5, held_by: "red")]"#;
        let mut game = skirmish("", &blue, &red, &format!("{rules}, {objectives}"), 1);
        play_until(&mut game, Player::Raid, 4);
        assert_eq!(holders(&game), [Some(Side::First); 2], "{rules}");
        assert_eq!(unit(&game, Side::First, "a").at(), Some(Hex::new(2, 4)));
        let passed = unit(&game, Side::Second, "d");
        assert_eq!((passed.at(), passed.strength), (Some(Hex::new(8, 4)), 100));
    }
}

/// Blue's weak infantry stands beside a strong Red, as does its Hq. Its other infantry is far away.
fn ill_conducted() -> Scenario {
    let rows = vec![".".repeat(16); 10];
    scenario(&format!(
        r#"(format: 1, name: "Case", rules: Wego, turns: 5, map: (rows: {rows:?}), sides: [
            (id: "blue", units: [
                (id: "weak", kind: Infantry, at: (4, 4), attack: 1),
                (id: "hq", kind: Hq, at: (6, 4)),
                (id: "far", kind: Infantry, at: (0, 9)),
            ]),
            (id: "red", units: [(id: "d", kind: Infantry, at: (5, 4), defence: 20)]),
        ])"#
    ))
}

#[test]
fn conduct_counts_exposure_idleness_and_hopeless_attacks_for_the_side_at_fault() {
    let attack = r#"Plan(orders: {"weak": Attack(target: (5, 4), intensity: AllOut)})"#;
    let played = Match::play(&ill_conducted(), Options::default(), 1, |view, rng| {
        if view.side == Side::First && view.turn == 1 {
            Some(Decision::Plan(read_plan(attack, view)))
        } else {
            Some(Player::Idle.decide(view, rng))
        }
    });
    let [blue, red] = played.unwrap().conduct().0;
    let share = |part, whole| Share { part, whole };
    assert_eq!(blue.exposed, share(5, 5));
    assert_eq!(blue.lost, share(0, 1));
    assert_eq!(blue.idle, share(1, 2));
    assert_eq!(blue.hopeless, share(1, 1));
    assert_eq!(blue.all_out, share(1, 1));
    assert_eq!(blue.tools, [("all_out", 1)].into());
    assert_eq!(red.idle, share(0, 1));
    assert_eq!(red.hopeless, share(0, 0));
}
