//! Change what a side cannot see, and all that it gets stays the same.
//!
//! Routes, previews, refusals and computer plans take only a `SideView`, so equal views make them equal too.

use proptest::prelude::*;

use super::{
    decision, play,
    properties::seeded,
    random_scenario::{RandomScenario, ISLAND},
    scenario, skirmish,
};
use crate::{
    ai::Player,
    game::Game,
    knowledge::{Film, SideView},
    model::{Decision, Hex, Order, Plan, Route, Side, UnitId},
};

fn all_that_blue_gets(game: &Game) -> (SideView, Vec<Film>) {
    (
        game.view(Side::First),
        game.films(Some(Side::First)).unwrap().1,
    )
}

/// Red's plan from a game without the island, renumbered, with the islanders pacing about.
fn transplant(plan: &Plan, from: &SideView, to: &SideView) -> Plan {
    let id = |id: &UnitId| to.unit_by_key(&from.unit(*id).profile.key).unwrap().id;
    let islanders = to.on_map().filter(|(_, at)| at.column >= ISLAND);
    let pacing = islanders.map(|(unit, at)| {
        (
            unit.id,
            Order::Move(Route {
                path: vec![Hex::new(at.column, at.row ^ 1)],
                ..Route::default()
            }),
        )
    });
    Plan {
        split: plan.split.iter().map(id).collect(),
        combine: plan.combine.iter().map(id).collect(),
        fuel: plan.fuel.iter().map(id).collect(),
        ammunition: plan.ammunition.iter().map(id).collect(),
        stances: plan
            .stances
            .iter()
            .map(|(unit, &stance)| (id(unit), stance))
            .collect(),
        orders: plan
            .orders
            .iter()
            .map(|(unit, order)| (id(unit), order.clone()))
            .chain(pacing)
            .collect(),
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn units_that_are_never_seen_leave_no_trace(seed: u64) {
        let (plain, mut crowded) = (RandomScenario::new(seed), RandomScenario::new(seed));
        // These ids sort before and among the others, so every red unit gets another number.
        for (id, column) in [("a", ISLAND), ("red 3a", ISLAND + 1)] {
            crowded.sides[1].1.push(format!(r#"(id: "{id}", kind: Infantry, at: ({column}, 0))"#));
        }
        let [mut plain, mut crowded] = [plain, crowded].map(|draft| Game::new(&scenario(&draft.text()), seed, Default::default()));
        prop_assume!(plain.setup().fog);
        // The islanders starve, which Blue learns from the final score.
        for _ in 1..plain.setup().calendar.turns {
            let [blue, red] = Side::BOTH.map(|side| decision(&plain, side, Player::Random, seed));
            let Decision::Plan(plan) = &red else { unreachable!() };
            let moved = transplant(plan, &plain.view(Side::Second), &crowded.view(Side::Second));
            for (game, red) in [(&mut plain, red.clone()), (&mut crowded, Decision::Plan(moved))] {
                game.submit(Side::First, blue.clone()).unwrap();
                game.submit(Side::Second, red).unwrap();
            }
            if plain.is_over() || crowded.is_over() {
                break;
            }
            prop_assert!(all_that_blue_gets(&plain) == all_that_blue_gets(&crowded));
        }
    }
}

#[test]
fn fire_into_an_unseen_hex_reads_the_same_whoever_is_there() {
    let blue = r#"units: [(id: "gun", kind: Artillery, at: (1, 1), attack: 40), (id: "a", kind: Infantry, at: (1, 8))]"#;
    let [empty, weak, strong] = ["(15, 0)", "(5, 1), strength: 20", "(5, 1), defence: 90"].map(|hidden| {
        let red =
            format!(r#"units: [(id: "d", kind: Infantry, at: (2, 8)), (id: "hidden", kind: Infantry, at: {hidden})]"#);
        let mut game = skirmish("", blue, &red, "", 1);
        play(&mut game, r#""gun": Fire(target: (5, 1)), "a": Attack(target: (2, 8))"#, "");
        game
    });
    assert!(
        weak.view(Side::Second)
            .unit_by_key("hidden")
            .unwrap()
            .at()
            .is_none(),
        "the shells must have found it"
    );
    assert_eq!(all_that_blue_gets(&empty), all_that_blue_gets(&weak));
    assert_eq!(all_that_blue_gets(&empty), all_that_blue_gets(&strong));
}

#[test]
fn a_detected_contact_shows_nothing_of_its_kind_or_state() {
    let [one, other] = [
        r#"id: "x", kind: Armour, size: 4"#,
        r#"id: "y", kind: Hq, strength: 30, dug_in: true"#,
    ]
    .map(|unit| {
        let mut game = skirmish(
            "",
            r#"units: [(id: "a", kind: Infantry, at: (1, 1))]"#,
            &format!("units: [({unit}, at: (3, 1))]"),
            "",
            1,
        );
        play(&mut game, "", "");
        game
    });
    assert_eq!(one.view(Side::First).knowledge.live_contacts().count(), 1);
    assert_eq!(all_that_blue_gets(&one), all_that_blue_gets(&other));
}

#[test]
fn an_objective_taken_unseen_is_not_reported() {
    let [taken, left] = [r#""d": Move(path: [(14, 8)])"#, ""].map(|orders| {
        let (blue, red) = (
            r#"units: [(id: "a", kind: Infantry, at: (1, 1))]"#,
            r#"units: [(id: "d", kind: Infantry, at: (14, 9))]"#,
        );
        let mut game = skirmish(
            "",
            blue,
            red,
            r#"objectives: [(at: (14, 8), points: 5, held_by: "blue")]"#,
            1,
        );
        play(&mut game, "", orders);
        game
    });
    assert_ne!(
        taken.position().situation().scoreboard,
        left.position().situation().scoreboard
    );
    assert_eq!(all_that_blue_gets(&taken), all_that_blue_gets(&left));
}
