//! How the WEGO general uses a whole army.

use super::blues_plan;
use crate::{
    ai::{Match, Player},
    game::Game,
    model::{Decision, Hex, MissionKind, Order, Plan, Side},
    scenario::Scenario,
    tests::{BLUE, RED, decision, read_plan, skirmish},
};

fn infantry(id: &str, column: i32, row: i32) -> String {
    format!(r#"(id: "{id}{row}", kind: Infantry, at: ({column}, {row})),"#)
}

fn after(turns: usize, level: Player, mut game: Game) -> Game {
    for _ in 0..turns {
        game.submit(BLUE, decision(&game, BLUE, level, 1)).unwrap();
        game.submit(RED, Decision::Plan(Plan::default())).unwrap();
    }
    game
}

#[test]
fn it_spreads_into_a_front_before_an_enemy_that_it_cannot_beat() {
    let stacked: String = (0..6)
        .map(|number| format!(r#"(id: "a{number}", kind: Infantry, at: (3, 4)),"#))
        .collect();
    let line: String = [1, 3, 5, 7, 9]
        .map(|row| {
            format!(r#"(id: "d{row}", kind: Infantry, at: (10, {row}), attack: 6, defence: 40),"#)
        })
        .concat();
    let objectives =
        r#"fog: false, turns: 12, objectives: [(at: (2, 4), points: 5, held_by: "blue")]"#;
    let game = skirmish(
        "",
        &format!("units: [{stacked}]"),
        &format!("units: [{line}]"),
        objectives,
        1,
    );
    let view = after(5, Player::Normal, game).view(BLUE);
    let is_covered = |row| {
        view.on_map()
            .any(|(_, at)| (3..10).any(|column| at.distance(Hex::new(column, row)) <= 1))
    };
    assert!((0..10).filter(|&row| is_covered(row)).count() >= 8);
}

#[test]
fn it_splits_a_regiment_to_take_several_empty_places() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (4, 4), attack: 12, defence: 15, size: 3, parts: 3)]"#;
    let red = format!("units: [{}]", infantry("d", 15, 9));
    let objectives =
        "fog: false, turns: 2, objectives: [(at: (2, 1), points: 4), (at: (2, 7), points: 4)]";
    let game = after(2, Player::Normal, skirmish("", blue, &red, objectives, 1));
    assert_eq!(
        game.view(BLUE).knowledge.scoreboard.holders,
        [Some(BLUE); 2]
    );
}

#[test]
fn parts_that_have_the_same_task_combine() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (2, 4), attack: 12, size: 3, parts: 3)]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (12, 4))]"#;
    let settings = r#"fog: false, objectives: [(at: (12, 4), points: 30, held_by: "red")]"#;
    let mut game = skirmish("", blue, red, settings, 1);
    let split = read_plan(r#"Plan(split: ["a"])"#, &game.view(BLUE));
    let whole = split.split.clone();
    game.submit(BLUE, Decision::Plan(split)).unwrap();
    game.submit(RED, Decision::Plan(Plan::default())).unwrap();
    assert_eq!(blues_plan(&game, Player::Normal).combine, whole);
}

#[test]
fn an_army_does_not_queue_at_a_bridge_that_it_cannot_force() {
    let river: Vec<String> = (0..10)
        .map(|row| format!("((8, {row}), [NE, SE])"))
        .collect();
    let map = format!("rivers: [{}], bridges: [((8, 1), [SE])]", river.join(", "));
    let army: String = (0..8).map(|row| infantry("a", 6, row)).collect();
    let red = r#"units: [
        (id: "d", kind: Infantry, at: (9, 1), defence: 40),
        (id: "e", kind: Infantry, at: (2, 9), defence: 10),
    ]"#;
    let settings = r#"fog: false, turns: 10, objectives: [
        (at: (9, 1), points: 10, held_by: "red"),
        (at: (2, 9), points: 3, held_by: "red"),
    ]"#;
    let game = skirmish(&map, &format!("units: [{army}]"), red, settings, 1);
    let view = after(6, Player::Normal, game).view(BLUE);
    assert_eq!(view.knowledge.scoreboard.holders, [Some(RED), Some(BLUE)]);
}

#[test]
fn spare_aircraft_fly_every_kind_of_mission() {
    let aircraft: String = (0..4)
        .map(|number| format!(r#"(id: "air{number}", kind: Air),"#))
        .collect();
    let blue = format!("units: [{}], assets: [{aircraft}]", infantry("a", 4, 4));
    let red = r#"units: [(id: "d", kind: Armour, at: (6, 4), size: 4)]"#;
    let settings = r#"objectives: [(at: (9, 8), points: 9, held_by: "red")], tables: (losses: (bombardment: 0))"#;
    let orders = blues_plan(&skirmish("", &blue, red, settings, 1), Player::Hard).orders;
    for wanted in [
        MissionKind::Recon,
        MissionKind::Interdict,
        MissionKind::CounterAir,
    ] {
        let is_flown = orders
            .values()
            .any(|order| matches!(order, Order::Mission { kind, .. } if *kind == wanted));
        assert!(is_flown, "{wanted:?} is not among {orders:?}");
    }
}

#[test]
fn its_guns_and_hq_get_away_from_the_enemy() {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (3, 4), hq: "hq"),
        (id: "g", kind: Artillery, at: (6, 3), hq: "hq"),
        (id: "hq", kind: Hq, at: (6, 5)),
    ]"#;
    let red =
        r#"units: [(id: "d", kind: Armour, at: (7, 3)), (id: "e", kind: Armour, at: (7, 5))]"#;
    let view = after(1, Player::Normal, skirmish("", blue, red, "fog: false", 1)).view(BLUE);
    let escort = view.unit_by_key("a").unwrap().at();
    for key in ["g", "hq"] {
        let at = view.unit_by_key(key).unwrap().at().unwrap();
        let is_caught = at.within(1).any(|hex| view.knowledge.sees_enemy_at(hex));
        assert!(!is_caught || escort == Some(at), "{key} is alone at {at:?}");
    }
}

fn beats_idle(scenario: &Scenario, side: Side, seed: u64) -> bool {
    let played = Match::play(scenario, Default::default(), seed, |view, rng| {
        let player = if view.side == side {
            Player::Normal
        } else {
            Player::Idle
        };
        Some(player.decide(view, rng))
    });
    played.unwrap().winner() == Some(side)
}

#[test]
fn it_usually_beats_a_player_who_does_nothing_from_each_seat_of_the_small_battles() {
    for battle in ["crossroads", "bridgehead"] {
        let scenario = Scenario::find(battle.as_ref()).unwrap();
        for side in Side::BOTH {
            let wins = (1..=6).filter(|&seed| beats_idle(&scenario, side, seed));
            let wins = wins.count();
            assert!(wins >= 4, "{wins} of 6 as {side:?} in {battle}");
        }
    }
}
