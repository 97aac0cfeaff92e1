//! What the staff makes of a player's intents and duties.

use crate::{
    ai::{
        Player,
        staff::{IntentState, StaffWork, draft, prospects},
    },
    game::Game,
    knowledge::SideView,
    model::{Boldness, Decision, Hex, Intent, Kind, Order, Plan, Stance, Unit, UnitId},
    planning::{Concern, Warning},
    progress::Progress,
    tests::{BLUE, RED, decision, random_scenario::RandomScenario, read_plan, skirmish, under_way},
};

const FAR_ENEMY: &str = r#"sources: [(15, 4)], units: [(id: "far", kind: Infantry, at: (15, 0))]"#;

/// An Hq, its guns and three regiments, with the regiments in one column.
fn brigade(column: i32) -> String {
    let rear = column - 1;
    let regiment = |id, row| {
        format!(
            r#"(id: "{id}", kind: Infantry, at: ({column}, {row}), hq: "hq", attack: 8, defence: 10, size: 2, parts: 2)"#
        )
    };
    format!(
        r#"units: [(id: "hq", kind: Hq, at: ({rear}, 4)), (id: "guns", kind: Artillery, at: ({rear}, 3), hq: "hq"),
            {}, {}, {}]"#,
        regiment("a", 3),
        regiment("b", 4),
        regiment("c", 5),
    )
}

fn battle(map: &str, blue: &str, red: &str) -> Game {
    skirmish(map, blue, red, "format: 2, turns: 12", 1)
}

fn intent(text: &str) -> String {
    format!(r#"Plan(intents: {{"hq": {text}}})"#)
}

fn work(game: &Game, plan: &str) -> StaffWork {
    let view = game.view(BLUE);
    draft(&view, &read_plan(plan, &view))
}

/// The plan is given once, and the enemy does nothing.
fn carry_out(mut game: Game, plan: &str, turns: usize) -> Game {
    for turn in 0..turns {
        let plan = work(&game, if turn == 0 { plan } else { "Plan()" }).plan;
        game.submit(BLUE, Decision::Plan(plan)).unwrap();
        game.submit(RED, Decision::Plan(Plan::default())).unwrap();
    }
    game
}

fn unit(game: &Game, key: &str) -> Unit {
    game.view(BLUE).unit_by_key(key).unwrap().clone()
}

fn troops(game: &Game) -> Vec<(Unit, Hex)> {
    let view = game.view(BLUE);
    let troops = view.on_map().filter(|(unit, _)| unit.kind().has_zoc());
    troops.map(|(unit, at)| (unit.clone(), at)).collect()
}

fn state(game: &Game) -> IntentState {
    work(game, "Plan()").reports[&unit(game, "hq").id].state
}

fn attacks(plan: &Plan) -> Vec<UnitId> {
    let attacks = plan
        .orders
        .iter()
        .filter(|(_, order)| matches!(order, Order::Attack { .. }));
    attacks.map(|(&id, _)| id).collect()
}

#[test]
fn a_place_is_taken_and_kept_and_the_staff_say_so() {
    let red = r#"units: [(id: "d", kind: Infantry, at: (9, 4)), (id: "far", kind: Infantry, at: (15, 0))]"#;
    let game = carry_out(battle("", &brigade(2), red), &intent("Take(at: (9, 4))"), 1);
    assert_eq!(state(&game), IntentState::UnderWay);
    let game = carry_out(game, "Plan()", 6);
    assert_eq!(state(&game), IntentState::Done);
    let place = Hex::new(9, 4);
    assert!(
        troops(&game)
            .iter()
            .any(|(unit, at)| *at == place && unit.dug_in)
    );
    let hq = unit(&game, "hq");
    assert!(hq.strength == 100 && hq.at().unwrap().distance(place) <= 6);
}

#[test]
fn a_long_line_is_covered_by_splitting_and_then_nobody_is_shuffled() {
    let game = carry_out(
        battle("", &brigade(2), FAR_ENEMY),
        &intent("Hold(line: [(5, 0), (5, 9)])"),
        4,
    );
    let line = troops(&game);
    assert!(line.len() > 3 && line.iter().all(|(unit, _)| unit.dug_in));
    for row in 0..10 {
        assert!(
            line.iter()
                .any(|(_, at)| at.distance(Hex::new(5, row)) <= 1),
            "a gap in row {row}"
        );
    }
    assert_eq!(state(&game), IntentState::Done);
    assert!(unit(&game, "hq").at().unwrap().column < 5);
    assert_eq!(troops(&carry_out(game, "Plan()", 3)), line);
}

#[test]
fn a_line_counter_attacks_what_gets_through_and_a_screen_does_not() {
    let red = r#"units: [(id: "d", kind: Infantry, at: (4, 5), defence: 3)]"#;
    let game = battle("", &brigade(5), red);
    let holding = work(&game, &intent("Hold(line: [(5, 3), (5, 5)])")).plan;
    assert!(!attacks(&holding).is_empty());
    let screening = work(&game, &intent("Screen(line: [(5, 3), (5, 5)])")).plan;
    assert_eq!(attacks(&screening), []);
    assert_eq!(screening.stances[&unit(&game, "b").id], Stance::Withdraw);
}

#[test]
fn a_formation_falls_back_behind_a_rearguard_and_then_holds() {
    let red = r#"units: [(id: "d", kind: Armour, at: (10, 4), attack: 20)]"#;
    let falling_back = intent("FallBack(line: [(3, 3), (3, 5)])");
    let game = carry_out(battle("", &brigade(9), red), &falling_back, 1);
    let stayed = troops(&game).into_iter().filter(|(_, at)| at.column == 9);
    assert_eq!(stayed.count(), 1);
    let game = carry_out(game, "Plan()", 5);
    assert!(
        troops(&game)
            .iter()
            .all(|(unit, at)| at.column <= 4 && unit.dug_in)
    );
}

#[test]
fn a_reserve_gathers_and_refits() {
    let blue = r#"replacements: 9, units: [
        (id: "hq", kind: Hq, at: (1, 4)),
        (id: "a", kind: Infantry, at: (6, 1), hq: "hq", strength: 75),
        (id: "b", kind: Infantry, at: (6, 8), hq: "hq"),
    ]"#;
    let game = carry_out(
        battle("", blue, FAR_ENEMY),
        &intent("Reserve(at: (3, 4))"),
        5,
    );
    assert_eq!(state(&game), IntentState::Done);
    assert!(unit(&game, "a").strength > 75);
}

#[test]
fn the_players_own_order_wins_and_a_cancelled_attack_is_not_offered_again() {
    let red = r#"units: [(id: "d", kind: Infantry, at: (6, 4))]"#;
    let game = battle("", &brigade(5), red);
    let take = r#"intents: {"hq": Take(at: (6, 4))}"#;
    let offered = attacks(&work(&game, &format!("Plan({take})")).plan)[0];
    let key = game.view(BLUE).unit(offered).profile.key.clone();

    let digging = work(
        &game,
        &format!(r#"Plan({take}, orders: {{"{key}": DigIn}})"#),
    );
    assert_eq!(digging.plan.orders[&offered], Order::DigIn);
    assert!(!digging.reasons.contains_key(&offered));
    let declined = work(
        &game,
        &format!(r#"Plan({take}, declined: {{"{key}": (6, 4)}})"#),
    );
    assert!(!attacks(&declined.plan).contains(&offered));
}

#[test]
fn guns_on_support_fire_for_the_players_own_attack_and_others_stay_put() {
    let red = r#"units: [(id: "d", kind: Infantry, at: (6, 4))]"#;
    let game = battle("", &brigade(5), red);
    let plan =
        r#"Plan(orders: {"b": Attack(target: (6, 4))}, duties: {"guns": Support, "a": StayPut})"#;
    let orders = work(&game, plan).plan.orders;
    let target = Hex::new(6, 4);
    assert_eq!(orders[&unit(&game, "guns").id], Order::Fire { target });
    assert_eq!(orders[&unit(&game, "a").id], Order::DigIn);
    assert_eq!(orders.len(), 3);
}

#[test]
fn an_intent_that_cannot_be_done_is_reported() {
    let river: Vec<String> = (0..10)
        .map(|row| format!("((6, {row}), [NE, SE])"))
        .collect();
    let map = format!("rivers: [{}]", river.join(", "));
    let game = carry_out(
        battle(&map, &brigade(2), FAR_ENEMY),
        &intent("Take(at: (9, 4))"),
        1,
    );
    assert_eq!(state(&game), IntentState::Impossible);
}

#[test]
fn only_a_bold_commander_goes_through_known_mines() {
    let belt: Vec<(i32, i32)> = (0..10).map(|row| (6, row)).collect();
    let red = format!("mines: {belt:?}, {FAR_ENEMY}");
    let after = |boldness| {
        let game = skirmish("", &brigade(5), &red, "format: 2, turns: 12, fog: false", 1);
        carry_out(
            game,
            &intent(&format!("Take(at: (9, 4), boldness: {boldness})")),
            4,
        )
    };
    let steady = after("Steady");
    assert!(troops(&steady).iter().all(|(unit, _)| unit.strength == 100));
    assert_eq!(state(&steady), IntentState::Impossible);
    assert_eq!(state(&after("Bold")), IntentState::Done);
}

#[test]
fn rehearsal_tells_a_good_chance_from_a_poor_one() {
    let chance = |defence: u16| {
        let red = format!(
            r#"units: [(id: "d", kind: Infantry, at: (7, 4), defence: {defence}, movement: 0)]"#
        );
        let view = skirmish("", &brigade(5), &red, "format: 2, fog: false", 1).view(BLUE);
        let own = read_plan(&intent("Take(at: (7, 4))"), &view);
        let prospects = prospects(&view, &own, &Progress::default()).unwrap();
        prospects.into_values().next().unwrap().chance
    };
    let [good, poor] = [3, 90].map(chance);
    assert!(good > 0.8 && poor < 0.2, "{good} and {poor}");
}

#[test]
fn a_rehearsal_goes_on_to_the_last_turn_when_no_enemy_is_known() {
    let view = skirmish("", &brigade(1), FAR_ENEMY, "format: 2, turns: 3", 1).view(BLUE);
    let own = read_plan(&intent("Take(at: (11, 4))"), &view);
    let prospects = prospects(&view, &own, &Progress::default()).unwrap();
    let prospects = prospects.into_values().next().unwrap();
    assert_eq!((prospects.chance, prospects.turns_needed), (1.0, Some(3)));
}

#[test]
fn guns_and_the_hq_keep_up_with_an_attack() {
    let red = r#"sources: [(15, 4)], units: [(id: "d", kind: Infantry, at: (11, 4), defence: 60)]"#;
    let game = carry_out(
        battle("", &brigade(2), red),
        &intent("Take(at: (11, 4))"),
        5,
    );
    let guns = unit(&game, "guns");
    assert!(guns.has_in_range(Hex::new(11, 4)), "{:?}", guns.at());
    let hq = unit(&game, "hq");
    for (_, at) in troops(&game) {
        assert!(hq.at().unwrap().distance(at) <= hq.profile.range.into());
    }
}

#[test]
fn hidden_units_change_no_draft() {
    let drafted = |hidden: &str| {
        let red = format!(r#"units: [(id: "d", kind: Infantry, at: (6, 4)), {hidden}]"#);
        let view = battle("", &brigade(5), &red).view(BLUE);
        let own = read_plan(&intent("Take(at: (11, 4))"), &view);
        (
            draft(&view, &own),
            prospects(&view, &own, &Progress::default()),
        )
    };
    assert_eq!(
        drafted(r#"(id: "x", kind: Armour, at: (11, 4), attack: 90)"#),
        drafted(r#"(id: "y", kind: Hq, at: (15, 9)), (id: "z", kind: Infantry, at: (10, 1))"#)
    );
}

/// Every Hq on the map is to take the nearest objective that is not ours.
fn offensive(view: &SideView) -> Plan {
    let mut plan = Plan::default();
    let objectives = view
        .setup
        .objectives
        .iter()
        .zip(&view.knowledge.scoreboard.holders);
    let wanted = objectives.filter(|(_, holder)| **holder != Some(view.side));
    for (hq, from) in view.on_map().filter(|(unit, _)| unit.kind() == Kind::Hq) {
        let nearest = wanted
            .clone()
            .map(|(objective, _)| objective.at)
            .min_by_key(|at| at.distance(from));
        let boldness = Boldness::Steady;
        plan.intents
            .insert(hq.id, nearest.map(|at| Intent::Take { at, boldness }));
    }
    plan
}

/// Troops afloat must land, and guns or an Hq cannot keep an objective.
fn is_unavoidable(view: &SideView, warning: &Warning) -> bool {
    let unit = view.unit(warning.unit);
    match warning.concern {
        Concern::IntoMines(_) => unit.at().is_some_and(|at| view.setup.map.is_water(at)),
        Concern::ObjectiveLeftEmpty(_) => !unit.kind().has_zoc(),
        _ => false,
    }
}

#[test]
fn drafts_for_a_whole_battle_trip_no_warning_and_give_a_reason_for_each_order() {
    for battle in ["carentan", "crossroads", "bridgehead"] {
        let mut game = under_way(battle, Player::Idle, 0);
        for _ in 0..6 {
            let view = game.view(BLUE);
            let work = draft(&view, &offensive(&view));
            assert!(
                work.plan
                    .orders
                    .keys()
                    .all(|id| work.reasons.contains_key(id))
            );
            let planned = view.with_plan(&work.plan);
            let mut warnings = planned.warnings(&planned.forecast());
            warnings.retain(|warning| {
                work.reasons.contains_key(&warning.unit) && !is_unavoidable(&planned, warning)
            });
            assert_eq!(warnings, [], "{battle}, turn {}", view.turn);
            game.submit(BLUE, Decision::Plan(work.plan)).unwrap();
            game.submit(RED, decision(&game, RED, Player::Normal, 1))
                .unwrap();
        }
    }
}

#[test]
fn a_draft_on_any_random_plan_is_legal_and_keeps_that_plan() {
    for seed in 0..24 {
        let mut game = RandomScenario::of_format(1 + seed as u32 % 2, seed).start(seed);
        while let Some(&side) = game.awaiting().first() {
            let mut decided = decision(&game, side, Player::Random, seed);
            if let Decision::Plan(own) = &mut decided {
                let whole = draft(&game.view(side), own).plan;
                assert!(
                    own.orders
                        .iter()
                        .all(|(id, order)| whole.orders.get(id) == Some(order))
                );
                *own = whole;
            }
            game.submit(side, decided).unwrap();
        }
    }
}
