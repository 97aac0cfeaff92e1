//! The referee checks every decision itself, whoever made it.

use super::skirmish;
use crate::{
    game::{Game, Refused},
    model::{
        Decision, Hex, Order, Plan, Side, Stance, UnitId,
        reactive::{Attack, Move, ReactiveDecision},
    },
    planning::{Objection, PlanField},
    rules::reactive::ReactiveObjection,
};

/// The enemy's only unit, and one of our own side that does not exist.
fn foreign_units() -> [UnitId; 2] {
    [UnitId::new(Side::Second, 0), UnitId::new(Side::First, 99)]
}

fn refusal(game: &mut Game, decision: Decision) -> Refused {
    let before = game.to_bytes().unwrap();
    let refused = game.submit(Side::First, decision).unwrap_err();
    assert!(
        game.to_bytes().unwrap() == before,
        "a refusal changed the game"
    );
    refused
}

#[test]
fn no_field_of_a_plan_may_name_a_unit_that_is_not_ours() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (1, 1))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (9, 9))]"#;
    let mut game = skirmish("", blue, red, "", 1);
    for id in foreign_units() {
        let plans = [
            (
                PlanField::Split,
                Plan {
                    split: [id].into(),
                    ..Plan::default()
                },
            ),
            (
                PlanField::Combine,
                Plan {
                    combine: [id].into(),
                    ..Plan::default()
                },
            ),
            (
                PlanField::Fuel,
                Plan {
                    fuel: [id].into(),
                    ..Plan::default()
                },
            ),
            (
                PlanField::Ammunition,
                Plan {
                    ammunition: [id].into(),
                    ..Plan::default()
                },
            ),
            (
                PlanField::Stances,
                Plan {
                    stances: [(id, Stance::Hold)].into(),
                    ..Plan::default()
                },
            ),
            (
                PlanField::Orders,
                Plan {
                    orders: [(id, Order::DigIn)].into(),
                    ..Plan::default()
                },
            ),
        ];
        for (field, plan) in plans {
            assert!(game.keep_draft(Side::First, plan.clone()).is_err());
            let Refused::Plan(refusals) = refusal(&mut game, Decision::Plan(plan)) else {
                panic!("{field}")
            };
            assert_eq!(
                (refusals[0].field, refusals[0].objection),
                (field, Objection::NotOurs)
            );
        }
    }
}

#[test]
fn no_go_may_name_a_unit_that_is_not_ours() {
    let blue = r#"units: [(id: "a", kind: Infantry, combat: 4, at: (1, 1))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, combat: 4, at: (9, 8))]"#;
    let mut game = skirmish("", blue, red, r#"rules: Reactive, initiative: "blue""#, 1);
    let at_the_enemy = Attack {
        targets: [Hex::new(9, 8)].into(),
        ..Attack::default()
    };
    for id in foreign_units() {
        let goes = [
            ReactiveDecision::Move(Move::along(id, vec![Hex::new(9, 7)])),
            ReactiveDecision::Attack(Attack {
                attackers: [id].into(),
                ..at_the_enemy.clone()
            }),
            ReactiveDecision::Attack(Attack {
                guns: [id].into(),
                ..at_the_enemy.clone()
            }),
        ];
        for go in goes {
            assert_eq!(
                refusal(&mut game, Decision::Go(go)),
                Refused::Go(ReactiveObjection::NotOurs)
            );
        }
    }
    assert_eq!(
        refusal(&mut game, Decision::Plan(Plan::default())),
        Refused::OtherRules("Reactive")
    );
    assert_eq!(
        game.submit(Side::Second, Decision::Go(ReactiveDecision::Done)),
        Err(Refused::OutOfTurn("blue".to_owned()))
    );
}
