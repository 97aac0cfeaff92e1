//! What the computer does in small WEGO positions that have a right answer.

use super::{blues_plan, outlook};
use crate::{
    ai::{Player, rehearsal::Guess},
    game::Game,
    model::{Order, Plan, Side, Stance, Work},
    tests::skirmish,
};

const RED_OBJECTIVE: &str = r#"objectives: [(at: (5, 4), points: 5, held_by: "red")]"#;

fn blues_orders(game: &Game) -> Vec<Order> {
    let plan = blues_plan(game, Player::Normal);
    plan.orders.into_values().collect()
}

/// The stance that the hard computer gives to blue's only unit.
fn blues_stance(game: &Game) -> Stance {
    let plan = blues_plan(game, Player::Hard);
    plan.stances.into_values().next().unwrap_or(Stance::Defend)
}

#[test]
fn it_masses_with_fire_support() {
    let blue = r#"units: [
        (id: "a", kind: Armour, at: (4, 4)),
        (id: "b", kind: Armour, at: (4, 5)),
        (id: "g", kind: Artillery, at: (2, 4), attack: 8),
    ]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (5, 4))]"#;
    let orders = blues_orders(&skirmish("", blue, red, RED_OBJECTIVE, 1));
    assert!(
        matches!(
            orders[..],
            [
                Order::Attack { .. },
                Order::Attack { .. },
                Order::Fire { .. }
            ]
        ),
        "{orders:?}"
    );
}

#[test]
fn it_bridges_a_river() {
    let river: Vec<String> = (0..10)
        .map(|row| format!("((2, {row}), [NE, SE])"))
        .collect();
    let map = format!("rivers: [{}]", river.join(", "));
    let blue = r#"units: [(id: "e", kind: Engineer, at: (2, 4))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (15, 9))]"#;
    let orders = blues_orders(&skirmish(&map, blue, red, RED_OBJECTIVE, 1));
    assert!(
        matches!(orders[..], [Order::Work(Work::Pontoon(_))]),
        "{orders:?}"
    );
}

#[test]
fn it_blows_a_bridge_before_a_stronger_enemy() {
    let map = "rivers: [((4, 4), [NE, SE])], bridges: [((4, 4), [SE])]";
    let blue = r#"units: [(id: "e", kind: Engineer, at: (4, 4))]"#;
    let red = r#"units: [(id: "d", kind: Armour, at: (6, 5), attack: 20)]"#;
    let settings = r#"fog: false, objectives: [(at: (2, 4), points: 5, held_by: "blue")]"#;
    let orders = blues_orders(&skirmish(map, blue, red, settings, 1));
    assert!(
        matches!(orders[..], [Order::Work(Work::Demolish(_))]),
        "{orders:?}"
    );
}

/// Blue has one unit in (4, 4) and holds an objective. Red armour is next to the unit.
fn facing_armour(unit_fields: &str, attack: u16, objective: &str, tables: &str) -> Game {
    let blue = format!(r#"units: [(id: "a", kind: Infantry, at: (4, 4), {unit_fields})]"#);
    let red = format!(r#"units: [(id: "d", kind: Armour, at: (5, 4), attack: {attack})]"#);
    let objectives = format!(r#"[(at: {objective}, points: 5, held_by: "blue")]"#);
    let settings = format!("fog: false, objectives: {objectives}, tables: ({tables})");
    skirmish("", &blue, &red, &settings, 1)
}

#[test]
fn hard_gives_ground_when_outmatched_but_holds_an_objective() {
    let even = facing_armour("", 4, "(15, 9)", "");
    assert_eq!(blues_stance(&even), Stance::Defend);
    let outmatched = facing_armour("", 20, "(15, 9)", "");
    assert_eq!(blues_stance(&outmatched), Stance::Withdraw);
    let on_objective = facing_armour("", 20, "(4, 4)", "");
    assert_eq!(blues_stance(&on_objective), Stance::Hold);
}

#[test]
fn it_values_trenches_as_the_scenarios_tables_do() {
    let entrenched = "dug_in: true, movement: 0";
    let standard = facing_armour(entrenched, 30, "(15, 9)", "");
    let deep = facing_armour(entrenched, 30, "(15, 9)", "combat: (dug_in: 900)");
    assert_eq!(blues_stance(&standard), Stance::Withdraw);
    assert_eq!(blues_stance(&deep), Stance::Defend);

    // The imagined enemy attacks only where it has the odds.
    let idle = Plan::default();
    let standard = outlook(&standard.view(Side::First), &idle, &Guess::Strikes);
    let deep = outlook(&deep.view(Side::First), &idle, &Guess::Strikes);
    assert!(standard.our_losses > 0.0);
    assert_eq!(deep.our_losses, 0.0);
}

#[test]
fn a_garrison_near_the_scenarios_limit_of_strength_does_not_hold() {
    let worn = "strength: 60, movement: 0";
    let standard = facing_armour(worn, 20, "(4, 4)", "");
    let brittle = facing_armour(worn, 20, "(4, 4)", "losses: (eliminated_below: 58)");
    assert_eq!(blues_stance(&standard), Stance::Hold);
    assert_eq!(blues_stance(&brittle), Stance::Withdraw);
}
