//! The gravest warnings are raised when they should be and only then, and their remedies cure them.

use super::{DISTANT_ENEMY, ROAD, planned};
use crate::{
    game::Game,
    knowledge::SideView,
    model::{Boldness, Duty, Hex, Intensity, Intent, Order, Plan, UnitId},
    planning::{Concern, group_warnings},
    tests::{BLUE, plan_text, play, read_plan, skirmish},
};

const TOWN: &str = r#"objectives: [(at: (4, 4), points: 5, held_by: "blue")]"#;
const NEAR_ENEMY: &str = r#"units: [(id: "d", kind: Infantry, at: (4, 5))]"#;
const BAY: &str = r#"rows: ["~~~~~~~~", "~~~~~~~~", "........", "........", "........"]"#;

fn start(map: &str, blue: &str, red: &str, settings: &str) -> Game {
    let settings = format!("format: 2, dice: Fixed(1), {settings}");
    skirmish(map, &format!("units: [{blue}]"), red, &settings, 1)
}

/// All but the units that simply have no order.
fn concerns_of(view: &SideView) -> Vec<Concern> {
    let warnings = view.warnings(&view.forecast()).into_iter();
    let concerns = warnings.map(|warning| warning.concern);
    concerns.filter(|&it| it != Concern::NoOrder).collect()
}

fn concerns(game: &Game, orders: &str) -> Vec<Concern> {
    concerns_of(&planned(game, &plan_text(orders)))
}

fn id(view: &SideView, key: &str) -> UnitId {
    view.unit_by_key(key).unwrap().id
}

/// Applies the remedy for the gravest warning, which must have this label.
fn remedied(game: &Game, orders: &str, label: &str) -> SideView {
    let base = game.view(BLUE);
    let mut plan = read_plan(&plan_text(orders), &base);
    let view = base.with_plan(&plan);
    let remedy = view.remedy(view.warnings(&view.forecast())[0]).unwrap();
    assert_eq!(remedy.label, label);
    remedy.apply(&mut plan);
    assert_eq!(base.refusals(&plan), []);
    base.with_plan(&plan)
}

fn under_intent(game: &Game, orders: &str, intent: Intent) -> SideView {
    let view = game.view(BLUE);
    let mut plan = read_plan(&plan_text(orders), &view);
    plan.intents.insert(id(&view, "hq"), Some(intent));
    view.with_plan(&plan)
}

fn take(at: Hex) -> Intent {
    let boldness = Boldness::Steady;
    Intent::Take { at, boldness }
}

fn minefield(blue: &str, mines: &str) -> Game {
    start(ROAD, blue, &format!("mines: {mines}, {DISTANT_ENEMY}"), "")
}

#[test]
fn a_route_into_known_mines_is_warned_of_and_one_into_hidden_mines_is_not() {
    let blue = r#"(id: "a", kind: Infantry, at: (0, 4))"#;
    let march = r#""a": Move(path: [(1, 4), (2, 4), (3, 4), (4, 4)])"#;
    assert_eq!(
        concerns(&minefield(blue, "[(2, 4)]"), march),
        [Concern::IntoMines(Hex::new(2, 4))]
    );
    assert_eq!(concerns(&minefield(blue, "[(4, 4)]"), march), []);
    assert_eq!(concerns(&minefield(blue, "[(1, 3)]"), march), []);
    let own_mines = format!("mines: [(2, 4)], units: [{blue}]");
    let game = skirmish("", &own_mines, DISTANT_ENEMY, "", 1);
    assert_eq!(concerns(&game, march), []);
}

#[test]
fn a_route_that_is_carried_over_into_mines_seen_since_can_go_round() {
    let mut game = minefield(r#"(id: "a", kind: Infantry, at: (0, 4))"#, "[(6, 4)]");
    let path = "[(1, 4), (2, 4), (3, 4), (4, 4), (5, 4), (6, 4), (7, 4)]";
    play(&mut game, &format!(r#""a": Move(path: {path})"#), "");
    assert_eq!(concerns(&game, ""), [Concern::IntoMines(Hex::new(6, 4))]);

    let cured = remedied(&game, "", "Go round");
    assert_eq!(concerns_of(&cured), []);
    let route = cured.units[0].route().unwrap();
    assert_eq!(route.path.last(), Some(&Hex::new(7, 4)));
}

#[test]
fn a_column_leaves_the_road_to_go_round_and_a_route_that_ends_in_mines_stops_short() {
    let game = minefield(r#"(id: "a", kind: Infantry, at: (0, 4))"#, "[(2, 4)]");
    let cured = remedied(&game, r#""a": Move(to: (4, 4), mode: Road)"#, "Go round");
    assert_eq!(concerns_of(&cured), []);

    let cured = remedied(&game, r#""a": Move(path: [(1, 4), (2, 4)])"#, "Stop short");
    assert_eq!(cured.units[0].route().unwrap().path, [Hex::new(1, 4)]);
}

#[test]
fn a_breach_serves_only_those_who_come_after_this_turn() {
    let blue = r#"(id: "a", kind: Infantry, at: (0, 4)), (id: "b", kind: Infantry, at: (4, 4)),
        (id: "e", kind: Engineer, at: (5, 3))"#;
    let game = minefield(blue, "[(5, 4)]");
    let late = r#""a": Move(path: [(1, 4), (2, 4), (3, 4), (4, 4), (5, 4)])"#;
    let early = r#""b": Move(path: [(5, 4)])"#;
    let breach = r#""e": Breach(target: (5, 4))"#;
    let mines = [Concern::IntoMines(Hex::new(5, 4))];
    assert_eq!(concerns(&game, late), mines);
    assert_eq!(concerns(&game, &format!("{late}, {breach}")), []);
    assert_eq!(concerns(&game, &format!("{early}, {breach}")), mines);
}

#[test]
fn an_advance_into_mines_is_warned_of_and_can_be_called_off() {
    let blue = r#"(id: "a", kind: Armour, at: (4, 4))"#;
    let game = start("", blue, &format!("mines: [(4, 5)], {NEAR_ENEMY}"), "");
    let attack = r#""a": Attack(target: (4, 5), advance: true)"#;
    assert_eq!(
        concerns(&game, attack),
        [Concern::IntoMines(Hex::new(4, 5))]
    );
    let cured = remedied(&game, attack, "Do not advance");
    assert_eq!(concerns_of(&cured), []);
    assert_eq!(cured.units[0].attack_target(), Some(Hex::new(4, 5)));
}

const GARRISON: &str = r#"(id: "a", kind: Armour, at: (4, 4), hq: "hq"),
    (id: "b", kind: Armour, at: (4, 4), hq: "hq"),
    (id: "c", kind: Infantry, at: (4, 2)), (id: "hq", kind: Hq, at: (4, 0))"#;
const BOTH_LEAVE: &str = r#""a": Move(path: [(4, 3)]), "b": Move(path: [(4, 3)])"#;
const LEFT_EMPTY: [Concern; 1] = [Concern::ObjectiveLeftEmpty(Hex::new(4, 4))];

#[test]
fn an_objective_that_all_advance_out_of_is_warned_of_until_one_stays() {
    let game = start("", GARRISON, NEAR_ENEMY, TOWN);
    let attack = "Attack(target: (4, 5), advance: true)";
    let both = format!(r#""a": {attack}, "b": {attack}"#);
    assert_eq!(concerns(&game, &both), LEFT_EMPTY);
    assert_eq!(concerns(&game, &format!(r#""a": {attack}"#)), []);
    assert_eq!(concerns_of(&remedied(&game, &both, "Do not advance")), []);
}

#[test]
fn an_objective_is_not_left_empty_if_a_relief_gets_there_this_turn() {
    let game = start("", GARRISON, NEAR_ENEMY, TOWN);
    assert_eq!(concerns(&game, BOTH_LEAVE), LEFT_EMPTY);
    let relief = |wait: u16| format!(r#"{BOTH_LEAVE}, "c": Move(to: (4, 4), wait: {wait})"#);
    assert_eq!(concerns(&game, &relief(0)), []);
    assert_eq!(concerns(&game, &relief(12)), LEFT_EMPTY);
}

#[test]
fn an_objective_may_be_left_if_no_known_troops_can_get_there() {
    let leaves = |map: &str, enemy: &str, settings: &str| {
        let red = format!(r#"units: [(id: "d", {enemy})]"#);
        let game = start(map, GARRISON, &red, &format!("{TOWN}, {settings}"));
        concerns(&game, BOTH_LEAVE)
    };
    let three_hexes_off = "kind: Infantry, at: (4, 7)";
    assert_eq!(leaves("", three_hexes_off, "fog: false"), LEFT_EMPTY);
    assert_eq!(leaves("", three_hexes_off, "fog: true"), []);
    assert_eq!(leaves("", "kind: Infantry, at: (4, 9)", "fog: false"), []);
    assert_eq!(leaves("", "kind: Artillery, at: (4, 7)", "fog: false"), []);
    let moat = "rivers: [((4, 4), [NE, SE, S, SW, NW])]";
    assert_eq!(leaves(moat, three_hexes_off, "fog: false"), []);
}

#[test]
fn a_formation_that_is_told_to_fall_back_may_leave_its_objective() {
    let game = start("", GARRISON, NEAR_ENEMY, TOWN);
    let fall_back = Intent::FallBack {
        line: vec![Hex::new(4, 1)],
        boldness: Boldness::Steady,
    };
    assert_eq!(concerns_of(&under_intent(&game, BOTH_LEAVE, fall_back)), []);
    let elsewhere = take(Hex::new(0, 0));
    assert_eq!(
        concerns_of(&under_intent(&game, BOTH_LEAVE, elsewhere)),
        LEFT_EMPTY
    );
}

#[test]
fn a_garrisons_new_attack_advances_only_if_other_troops_stay() {
    let advances = |settings: &str, keys: &[&str]| {
        let view = start("", GARRISON, NEAR_ENEMY, settings).view(BLUE);
        let attack = Order::Attack {
            target: Hex::new(4, 5),
            intensity: Intensity::Assault,
            advance: true,
        };
        let attackers = keys.iter().map(|key| (id(&view, key), attack.clone()));
        let mut orders: Vec<_> = attackers.collect();
        view.keep_garrisons(&mut orders);
        orders.iter().filter(|(_, order)| *order == attack).count()
    };
    assert_eq!(advances(TOWN, &["a", "b"]), 0);
    assert_eq!(advances(TOWN, &["a"]), 1);
    assert_eq!(advances("", &["a", "b"]), 2);
}

#[test]
fn an_attack_at_under_even_odds_is_warned_of_once_and_a_bombardment_never() {
    let blue = r#"(id: "a", kind: Infantry, at: (4, 4), attack: 2),
        (id: "b", kind: Infantry, at: (4, 4), attack: 2), (id: "g", kind: Artillery, at: (4, 2))"#;
    let game = start("", blue, NEAR_ENEMY, "");
    let attack = r#""a": Attack(target: (4, 5)), "b": Attack(target: (4, 5))"#;
    let fire = r#""g": Fire(target: (4, 5))"#;
    assert_eq!(concerns(&game, attack), [Concern::PoorOdds(Hex::new(4, 5))]);
    assert_eq!(concerns(&game, &format!("{attack}, {fire}")), []);
    assert_eq!(concerns(&game, fire), []);
    assert_eq!(concerns(&game, r#""a": Attack(target: (4, 3))"#), []);
}

#[test]
fn an_attack_off_the_march_at_poor_odds_is_warned_of_in_the_turn_that_it_is_fought() {
    let blue = r#"(id: "a", kind: Infantry, at: (4, 3)), (id: "t", kind: Armour, at: (4, 3))"#;
    let game = start("", blue, NEAR_ENEMY, "fog: false");
    let sends = |key: &str, wait: u16| {
        let route = format!("Move(path: [(4, 4), (4, 5)], mode: Attack, wait: {wait})");
        concerns(&game, &format!(r#""{key}": {route}"#))
    };
    assert_eq!(sends("a", 0), [Concern::PoorOdds(Hex::new(4, 5))]);
    assert_eq!(sends("a", 12), []);
    assert_eq!(sends("t", 0), []);
}

#[test]
fn an_hq_or_guns_that_end_beside_the_enemy_need_troops_in_their_hex() {
    let blue = r#"(id: "a", kind: Armour, at: (4, 4)), (id: "g", kind: Artillery, at: (4, 4)),
        (id: "hq", kind: Hq, at: (4, 3))"#;
    let game = start("", blue, NEAR_ENEMY, "");
    let unescorted = Concern::Unescorted(Hex::new(4, 4));
    let escort_leaves = r#""a": Move(path: [(4, 3)])"#;
    let hq_comes = r#""hq": Move(path: [(4, 4)])"#;
    let guns_leave = r#""g": Move(path: [(4, 3)])"#;
    assert_eq!(concerns(&game, hq_comes), []);
    assert_eq!(concerns(&game, escort_leaves), [unescorted]);
    assert_eq!(
        concerns(&game, &format!("{escort_leaves}, {hq_comes}")),
        [unescorted; 2]
    );
    assert_eq!(
        concerns(&game, &format!("{escort_leaves}, {guns_leave}")),
        []
    );

    let over_the_river = start("rivers: [((4, 4), [S])]", blue, NEAR_ENEMY, "");
    assert_eq!(concerns(&over_the_river, escort_leaves), []);
}

#[test]
fn an_escort_may_advance_unless_it_leaves_another_enemy_beside_the_guns() {
    let blue = r#"(id: "a", kind: Armour, at: (4, 4)), (id: "g", kind: Artillery, at: (4, 4))"#;
    let attack = r#""a": Attack(target: (4, 5), advance: true)"#;
    assert_eq!(concerns(&start("", blue, NEAR_ENEMY, ""), attack), []);
    let red = r#"units: [
        (id: "d", kind: Infantry, at: (4, 5)), (id: "e", kind: Infantry, at: (4, 3)),
    ]"#;
    assert_eq!(
        concerns(&start("", blue, red, ""), attack),
        [Concern::Unescorted(Hex::new(4, 4))]
    );
}

#[test]
fn troops_left_afloat_are_warned_of_unless_the_staff_has_no_clear_beach_for_them() {
    let blue = r#"(id: "a", kind: Infantry, at: (4, 1), by: Sea, hq: "hq"),
        (id: "hq", kind: Hq, at: (0, 4))"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (7, 4))]"#;
    let game = start(BAY, blue, red, "");
    let view = planned(&game, "Plan()");
    let warnings = view.warnings(&view.forecast());
    let about_a: Vec<Concern> = warnings
        .iter()
        .filter(|warning| warning.unit == id(&view, "a"))
        .map(|warning| warning.concern)
        .collect();
    assert_eq!(about_a, [Concern::LeftAfloat]);
    assert_eq!(concerns(&game, r#""a": Move(path: [(4, 2)])"#), []);

    let inland = take(Hex::new(4, 4));
    assert_eq!(
        concerns_of(&under_intent(&game, "", inland.clone())),
        [Concern::LeftAfloat]
    );
    let mined = format!("mines: [(3, 2), (4, 2), (5, 2)], {red}");
    let game = start(BAY, blue, &mined, "");
    assert_eq!(concerns_of(&under_intent(&game, "", inland)), []);
}

#[test]
fn no_order_is_asked_of_a_unit_under_an_intent_or_on_a_duty() {
    let game = start("", GARRISON, DISTANT_ENEMY, "");
    let idle = |view: &SideView| -> Vec<String> {
        let warnings = view.warnings(&view.forecast());
        let count = view.units.iter().filter(|unit| view.is_idle(unit)).count();
        assert_eq!(warnings.len(), count);
        let names = warnings.iter().map(|it| view.unit(it.unit).name());
        names.map(str::to_owned).collect()
    };
    let everyone = ["a", "b", "c", "hq"];
    assert_eq!(idle(&game.view(BLUE)), everyone);
    assert_eq!(idle(&under_intent(&game, "", Intent::Manual)), everyone);
    assert_eq!(idle(&under_intent(&game, "", take(Hex::new(9, 9)))), ["c"]);

    let view = game.view(BLUE);
    let mut plan = Plan::default();
    plan.duties.insert(id(&view, "c"), Some(Duty::StayPut));
    assert_eq!(idle(&view.with_plan(&plan)), ["a", "b", "hq"]);
}

#[test]
fn warnings_are_grouped_by_kind_with_the_mines_first() {
    let mut blue = String::new();
    for row in 0..7 {
        blue += &format!(r#"(id: "u{row}", kind: Infantry, at: (0, {row})),"#);
    }
    let game = minefield(&blue, "[(1, 5), (1, 6)]");
    let orders = r#""u5": Move(path: [(1, 5)]), "u6": Move(path: [(1, 6)])"#;
    let view = planned(&game, &plan_text(orders));
    let warnings = view.warnings(&view.forecast());
    let groups = group_warnings(&warnings).map(|group| view.group_text(group));
    assert_eq!(
        groups.collect::<Vec<_>>(),
        [
            "u5 and u6 will enter known mines",
            "u0, u1 and 3 more have no order"
        ]
    );
}

#[test]
fn a_column_near_the_enemy_and_unused_stores_have_remedies() {
    let blue = r#"fuel: 1, ammunition: 1, units: [
        (id: "a", kind: Infantry, at: (2, 4)), (id: "hq", kind: Hq, at: (0, 0), dug_in: true),
    ]"#;
    let base = skirmish(ROAD, blue, NEAR_ENEMY, "fog: false", 1).view(BLUE);
    let text = r#"Plan(fuel: ["hq"], ammunition: ["hq"], orders: {
        "a": Move(to: (4, 4), mode: Road),
    })"#;
    let mut plan = read_plan(text, &base);
    let view = base.with_plan(&plan);
    let warnings = view.warnings(&view.forecast());
    assert_eq!(warnings.len(), 3);
    for warning in warnings {
        view.remedy(warning).unwrap().apply(&mut plan);
    }
    let cured = base.with_plan(&plan);
    assert_eq!(concerns_of(&cured), []);
    assert!(cured.units[0].route().is_some());
}
