//! How the WEGO computer plays to a story's terms.

use super::{blues_plan, outlook};
use crate::{
    ai::{Player, rehearsal::Guess},
    game::Game,
    model::{Decision, Hex, Order, Plan, Score, Unit, Whereabouts},
    tests::{BLUE, RED, decision, read_plan, skirmish},
};

const FAR_ENEMY: &str = r#"units: [(id: "d", kind: Infantry, at: (15, 9))]"#;
const ONE_UNIT: &str = r#"units: [(id: "a", kind: Infantry, at: (7, 4))]"#;

fn story(blue: &str, red: &str, settings: &str) -> Game {
    skirmish("", blue, red, &format!("format: 2, {settings}"), 1)
}

/// The normal computer plays Blue against an idle enemy.
fn after(turns: usize, mut game: Game) -> Game {
    for _ in 0..turns {
        if game.is_over() {
            break;
        }
        game.submit(BLUE, decision(&game, BLUE, Player::Normal, 1))
            .unwrap();
        game.submit(RED, Decision::Plan(Plan::default())).unwrap();
    }
    game
}

fn blues(game: &Game, key: &str) -> Unit {
    game.view(BLUE).unit_by_key(key).unwrap().clone()
}

/// Whether Blue's one unit prefers an objective to its west to one that is as far to its east.
fn goes_west(west: &str, east: &str) -> bool {
    let objectives = format!("turns: 6, objectives: [(at: (3, 4), {west}), (at: (11, 4), {east})]");
    let game = after(1, story(ONE_UNIT, FAR_ENEMY, &objectives));
    blues(&game, "a").at().unwrap().column < 7
}

#[test]
fn it_values_an_objective_by_what_it_will_still_pay_and_to_whom() {
    assert!(goes_west("points: 0, each_turn: 2", "points: 6"));
    assert!(!goes_west(
        "points: 0, each_turn: 2, turns: (1, 2)",
        "points: 6"
    ));
    assert!(goes_west("points: 8", "points: 6"));
    assert!(!goes_west(r#"points: 8, side: "red""#, "points: 6"));
}

#[test]
fn it_leaves_an_objective_for_a_sudden_victory() {
    let settings = r#"objectives: [(at: (9, 4), points: 10)],
        events: [(when: Near("blue", (0, 4), 2), then: [Win("blue", Major)])]"#;
    let game = after(3, story(ONE_UNIT, FAR_ENEMY, settings));
    let verdict = game.view(BLUE).verdict;
    assert!(verdict.is_some_and(|verdict| verdict.sudden_end.is_some()));
}

#[test]
fn it_moves_on_from_a_term_that_has_paid() {
    let settings = r#"objectives: [(at: (10, 4), points: 1)],
        events: [(when: Holds("blue", (5, 4)), then: [Score("blue", 30)])]"#;
    let game = after(6, story(ONE_UNIT, FAR_ENEMY, settings));
    let score = game
        .view(BLUE)
        .knowledge
        .scoreboard
        .score(game.setup(), BLUE);
    assert_eq!(score, Score::whole(31));
}

#[test]
fn it_stands_where_the_enemy_would_win() {
    let red = r#"units: [(id: "d", kind: Infantry, at: (1, 4))]"#;
    let settings = r#"fog: false, objectives: [(at: (11, 4), points: 2)],
        events: [(when: Holds("red", (5, 4)), then: [Win("red", Major)])]"#;
    let game = after(1, story(ONE_UNIT, red, settings));
    assert_eq!(blues(&game, "a").at(), Some(Hex::new(5, 4)));
}

/// Blue has a garrison on its objective, which the enemy threatens, and one other unit.
fn with_an_exit(points: u16, fields: &str, red_at: &str) -> Game {
    let blue = format!(
        r#"exits: [(at: [(0, 3), (0, 4)], points: {points})], units: [
            (id: "a", kind: Infantry, {fields}),
            (id: "garrison", kind: Infantry, at: (8, 0)),
        ]"#
    );
    let red = format!(r#"units: [(id: "d", kind: Armour, attack: 12, at: {red_at})]"#);
    let settings = r#"fog: false, objectives: [(at: (8, 0), points: 9, held_by: "blue")]"#;
    story(&blue, &red, settings)
}

#[test]
fn it_marches_off_the_map_if_that_pays_but_keeps_a_garrison() {
    let paid = after(5, with_an_exit(5, "at: (6, 4)", "(11, 0)"));
    assert_eq!(blues(&paid, "a").whereabouts, Whereabouts::Exited);
    assert_eq!(blues(&paid, "garrison").at(), Some(Hex::new(8, 0)));
    let unpaid = after(5, with_an_exit(0, "at: (1, 4)", "(11, 0)"));
    assert!(blues(&unpaid, "a").at().is_some());
}

#[test]
fn a_doomed_unit_escapes_by_an_exit_that_pays_nothing() {
    let game = after(1, with_an_exit(0, "at: (1, 4), strength: 30", "(2, 4)"));
    assert_eq!(blues(&game, "a").whereabouts, Whereabouts::Exited);
}

#[test]
fn its_last_unit_does_not_abandon_the_objectives_for_less() {
    let blue = r#"exits: [(at: [(7, 5)], points: 2)],
        units: [(id: "a", kind: Infantry, at: (7, 4))]"#;
    let settings = r#"objectives: [(at: (0, 0), points: 9, held_by: "blue")]"#;
    let game = after(6, story(blue, FAR_ENEMY, settings));
    assert!(blues(&game, "a").at().is_some());
}

#[test]
fn a_rehearsal_counts_an_exit_as_no_loss() {
    let view = with_an_exit(1, "at: (1, 4)", "(15, 9)").view(BLUE);
    let plan = read_plan(
        r#"Plan(orders: {"a": Move(to: (0, 4), exit: true)})"#,
        &view,
    );
    let outlook = outlook(&view, &plan, &Guess::Holds);
    let prospect = &outlook.units[&view.unit_by_key("a").unwrap().id];
    assert!(prospect.exited > 0.99 && prospect.destroyed == 0.0);
}

#[test]
fn it_guards_its_drop_zone_and_overruns_the_enemys() {
    let guard = format!("drop_zones: [(5, 4)], {ONE_UNIT}");
    let raider = r#"units: [(id: "d", kind: Infantry, at: (2, 4))]"#;
    let settings = r#"fog: false, objectives: [(at: (15, 0), points: 0)]"#;
    let guarded = after(1, story(&guard, raider, settings));
    let post = blues(&guarded, "a").at().unwrap();
    assert!(post.distance(Hex::new(5, 4)) <= 1, "{post:?}");

    let airborne = format!("drop_zones: [(5, 4)], {FAR_ENEMY}");
    let overrun = after(2, story(ONE_UNIT, &airborne, settings));
    assert!(overrun.position().situation().features.is_empty());
}

#[test]
fn a_fixed_unit_digs_in_and_the_free_one_gets_the_task() {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (4, 4), fixed: true),
        (id: "b", kind: Infantry, at: (1, 4)),
    ]"#;
    let game = story(blue, FAR_ENEMY, "objectives: [(at: (5, 4), points: 5)]");
    let orders = blues_plan(&game, Player::Hard).orders;
    let orders: Vec<Order> = orders.into_values().collect();
    assert!(
        matches!(orders[..], [Order::DigIn, Order::Move(_)]),
        "{orders:?}"
    );
}
