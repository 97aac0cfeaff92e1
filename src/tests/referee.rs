//! The referee checks every decision itself, whoever made it.

use super::skirmish;
use crate::{
    game::{Game, Refused},
    model::{
        Decision, Declined, Hex, Order, Plan, Points, Side, Stance, UnitId,
        reactive::{Attack, Move, ReactiveDecision},
    },
    planning::{Objection, PlanField},
    rules::reactive::ReactiveObjection,
};

const PLAN_FIELDS: [PlanField; 10] = [
    PlanField::Split,
    PlanField::Combine,
    PlanField::Fuel,
    PlanField::Ammunition,
    PlanField::Stances,
    PlanField::Orders,
    PlanField::Attach,
    PlanField::Intents,
    PlanField::Duties,
    PlanField::Declined,
];

/// The enemy's only unit, and one of our own side that does not exist.
fn foreign_units() -> [UnitId; 2] {
    [UnitId::new(Side::Second, 0), UnitId::new(Side::First, 99)]
}

/// Why Blue's decision is refused. A refusal must change nothing.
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
        for field in PLAN_FIELDS {
            let plan = plan_naming(id, field);
            assert!(game.keep_draft(Side::First, plan.clone()).is_err());
            let Refused::Plan(refusals) = refusal(&mut game, Decision::Plan(plan)) else {
                panic!("{field}")
            };
            assert_eq!(refusals[0].field, field);
            assert_eq!(refusals[0].objection, Objection::NotOurs);
        }
    }
}

/// A plan that names a unit in one field, and is otherwise empty.
fn plan_naming(id: UnitId, field: PlanField) -> Plan {
    let mut plan = Plan::default();
    match field {
        PlanField::Split => plan.split = [id].into(),
        PlanField::Combine => plan.combine = [id].into(),
        PlanField::Fuel => plan.fuel = [id].into(),
        PlanField::Ammunition => plan.ammunition = [id].into(),
        PlanField::Stances => plan.stances = [(id, Stance::Hold)].into(),
        PlanField::Orders => plan.orders = [(id, Order::DigIn)].into(),
        PlanField::Attach => plan.attach = [(id, id)].into(),
        PlanField::Intents => plan.intents = [(id, None)].into(),
        PlanField::Duties => plan.duties = [(id, None)].into(),
        PlanField::Declined => {
            let declined = Declined {
                from: Hex::default(),
                target: Hex::default(),
                defence: Points::ONE,
            };
            plan.declined = [(id, declined)].into();
        }
    }
    plan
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
