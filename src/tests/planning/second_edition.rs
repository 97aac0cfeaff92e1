//! The aids agree with the resolver on the second edition's rules and format 2's ground.

use super::{DISTANT_ENEMY, arrivals, planned};
use crate::{
    game::Game,
    knowledge::SideView,
    model::{Hex, Intensity, Mode, Modifier, Route, Supply, UnitId},
    planning::{Preview, Router},
    tests::{BLUE, latest_battles, plan_text, play, skirmish},
};

const FERRY: &str = "rivers: [((4, 3), [S])], ferries: [((4, 3), [S])]";
const EXIT: &str = "exits: [(at: [(4, 0)], points: 1)]";

fn start(map: &str, blue: &str, red: &str) -> Game {
    skirmish(map, blue, red, "format: 2, dice: Fixed(1)", 1)
}

fn warnings(game: &Game, orders: &str) -> Vec<String> {
    let view = planned(game, &plan_text(orders));
    let warnings = view.warnings(&view.forecast()).into_iter();
    warnings.map(|warning| view.warning_text(warning)).collect()
}

fn route(view: &SideView, mode: Mode, to: Hex) -> Vec<Hex> {
    let unit = &view.units[0];
    let from = unit.at().unwrap();
    Router::new(view).route(unit, mode, from, to).unwrap()
}

#[test]
fn a_preview_has_the_lines_the_cap_and_the_intensity_that_are_fought() {
    let blue = r#"units: [
        (id: "a", kind: Armour, at: (4, 3)),
        (id: "b", kind: Infantry, at: (3, 3), readiness: 60),
        (id: "g", kind: Artillery, at: (4, 1), attack: 40),
    ]"#;
    let orders = r#""a": Attack(target: (4, 4), intensity: AllOut), "b": Attack(target: (4, 4)),
        "g": Fire(target: (4, 4))"#;
    for defender in ["Infantry", "AntiTank"] {
        let red = format!(r#"units: [(id: "d", kind: {defender}, at: (4, 4))]"#);
        let mut game = start("", blue, &red);
        let preview = planned(&game, &plan_text(orders))
            .preview(Hex::new(4, 4))
            .unwrap();
        play(&mut game, orders, "");
        let fought = &latest_battles(&game)[0];
        assert_eq!(preview.intensity, Intensity::Assault);
        assert_eq!(preview.likely().attack, fought.breakdown.attack);
        assert_eq!(
            preview.likely().attack_fire(),
            fought.breakdown.attack_fire()
        );
        assert_eq!(shock_in_each_case(&preview), [defender == "Infantry"; 3]);
    }
}

fn shock_in_each_case(preview: &Preview) -> [bool; 3] {
    preview.cases.each_ref().map(|case| {
        let mut modifiers = case.attack[0].modifiers.iter();
        modifiers.any(|&(modifier, _)| modifier == Modifier::Shock)
    })
}

#[test]
fn any_blip_may_be_anti_tank_guns() {
    let blue = r#"units: [(id: "a", kind: Armour, at: (4, 2))]"#;
    let plan = plan_text(r#""a": Move(path: [(4, 3), (4, 4)], mode: Attack)"#);
    for defender in ["Infantry", "AntiTank"] {
        let red = format!(r#"units: [(id: "d", kind: {defender}, at: (4, 4))]"#);
        let view = planned(&start("", blue, &red), &plan);
        let preview = view.preview_for(&view.units[0]).unwrap();
        assert_eq!(shock_in_each_case(&preview), [true, true, false]);
    }
}

#[test]
fn an_attack_goes_round_a_ferry_and_one_sent_over_it_is_warned_of() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (4, 3))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (4, 4))]"#;
    let map = format!("{FERRY}, streams: [((4, 3), [SW, SE])]");
    let game = start(&map, blue, red);
    assert_eq!(
        route(&game.view(BLUE), Mode::Attack, Hex::new(4, 4)).len(),
        2
    );

    let orders = r#""a": Move(path: [(4, 4)], mode: Attack)"#;
    let view = planned(&game, &plan_text(orders));
    assert_eq!(view.preview_for(&view.units[0]), None);
    assert_eq!(
        warnings(&game, orders),
        ["a cannot land by ferry while the enemy holds (4, 4)"]
    );
}

#[test]
fn the_router_finds_a_detour_over_ground_that_is_quicker_than_a_road() {
    let detour = "[[(4, 0), (3, 0), (2, 1), (2, 2), (2, 3), (2, 4), (3, 4), (4, 5)]]";
    let blue = r#"units: [(id: "a", kind: Infantry, at: (4, 0))]"#;
    let settings = "format: 2, tables: (movement: (railway: 1))";
    let game = skirmish(
        &format!("railways: {detour}"),
        blue,
        DISTANT_ENEMY,
        settings,
        1,
    );
    assert!(route(&game.view(BLUE), Mode::Normal, Hex::new(4, 5)).contains(&Hex::new(2, 2)));
}

#[test]
fn a_column_files_out_through_an_exit_as_forecast() {
    let blue = format!(
        r#"{EXIT}, units: [
            (id: "a", kind: Infantry, at: (4, 0), size: 6),
            (id: "b", kind: Infantry, at: (4, 1), size: 6),
            (id: "c", kind: Infantry, at: (4, 2), size: 6),
        ]"#
    );
    let orders = r#""a": Exit, "b": Move(to: (4, 0), exit: true),
        "c": Move(path: [(4, 1), (4, 0)], exit: true)"#;
    let mut game = start("", &blue, DISTANT_ENEMY);
    let forecast = planned(&game, &plan_text(orders)).forecast();
    play(&mut game, orders, "");
    assert_eq!(game.view(BLUE).on_map().count(), 0);
    for (&id, march) in &forecast {
        assert_eq!(arrivals(&game, id), march.arrivals);
    }
}

#[test]
fn a_group_all_leaves_by_one_exit_but_for_those_that_are_fixed() {
    let blue = format!(
        r#"{EXIT}, units: [
            (id: "a", kind: Infantry, at: (4, 2), size: 6),
            (id: "b", kind: Infantry, at: (4, 3), size: 6, readiness: 50),
            (id: "c", kind: Infantry, at: (5, 3), fixed: true),
        ]"#
    );
    let view = start("", &blue, DISTANT_ENEMY).view(BLUE);
    let group: Vec<UnitId> = view.units.iter().map(|unit| unit.id).collect();
    let pattern = Route {
        mode: Mode::Attack,
        intensity: Intensity::AllOut,
        exit: true,
        ..Route::default()
    };
    let routes = view.group_routes(&group, Hex::new(4, 0), &pattern);
    let intensities: Vec<Intensity> = routes.iter().map(|(_, route)| route.intensity).collect();
    assert_eq!(intensities, [Intensity::AllOut, Intensity::Assault]);
    for (_, route) in &routes {
        assert!(route.exit);
        assert_eq!(route.path.last(), Some(&Hex::new(4, 0)));
    }
    for (_, route) in view.group_routes(&group, Hex::new(8, 8), &pattern) {
        assert!(!route.exit);
    }
    assert_eq!(
        Router::new(&view).reach(&view.units[2], Mode::Normal, 0),
        []
    );
}

#[test]
fn the_supply_overlay_follows_a_pocket_through_a_storm() {
    let blue = r#"drop_zones: [(4, 0)], units: [
        (id: "a", kind: Infantry, at: (4, 2)),
        (id: "h", kind: Hq, at: (4, 1)),
    ]"#;
    let settings = "format: 2, storms: [2, 3, 4, 5]";
    let mut game = skirmish("", blue, DISTANT_ENEMY, settings, 1);
    let mut states = Vec::new();
    for _ in 0..6 {
        let view = game.view(BLUE);
        for (id, line) in view.supply_lines() {
            assert_eq!(line.state, view.unit(id).supply, "turn {}", view.turn);
        }
        states.push(view.units[0].supply);
        play(&mut game, "", "");
    }
    let [supplied, encircled, isolated] = [Supply::Supplied, Supply::Encircled, Supply::Isolated];
    assert_eq!(
        states,
        [
            supplied, encircled, encircled, encircled, isolated, supplied
        ]
    );
}

#[test]
fn wasted_fire_and_a_tired_attacker_are_warned_of() {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (4, 3), dug_in: true),
        (id: "b", kind: Infantry, at: (4, 3), dug_in: true, readiness: 60),
        (id: "light", kind: Artillery, at: (4, 1), dug_in: true),
        (id: "heavy", kind: Artillery, at: (4, 1), dug_in: true, attack: 20),
    ]"#;
    let game = start(
        "",
        blue,
        r#"units: [(id: "d", kind: Infantry, at: (4, 4))]"#,
    );
    let warns_of = |orders: &str| warnings(&game, orders).join("; ");
    assert_eq!(
        warns_of(r#""a": Attack(target: (4, 4)), "light": Fire(target: (4, 4))"#),
        ""
    );
    assert_eq!(warns_of(r#""heavy": Fire(target: (4, 4))"#), "");
    assert_eq!(
        warns_of(r#""a": Attack(target: (4, 4)), "heavy": Fire(target: (4, 4))"#),
        "heavy adds more fire at (4, 4) than the troops there can use"
    );
    assert_eq!(
        warns_of(r#""light": Fire(target: (4, 3)), "heavy": Fire(target: (4, 3))"#),
        "light adds more fire at (4, 3) than the troops there can use"
    );
    assert_eq!(
        warns_of(r#""a": Attack(target: (4, 4), intensity: AllOut), "b": Attack(target: (4, 4))"#),
        "b is tired, and holds back the attack on (4, 4)"
    );
}

#[test]
fn exactly_the_refits_that_fail_are_warned_of() {
    let blue = r#"replacements: 1, sources: [(4, 0)], units: [
        (id: "far", kind: Infantry, at: (15, 9), strength: 30),
        (id: "front", kind: Infantry, at: (4, 3), strength: 30),
        (id: "late", kind: Infantry, at: (4, 0), strength: 60),
        (id: "weak", kind: Infantry, at: (4, 0), strength: 50),
    ]"#;
    let mut game = start(
        "",
        blue,
        r#"units: [(id: "d", kind: Infantry, at: (4, 4))]"#,
    );
    let orders = r#""far": Refit, "front": Refit, "late": Refit, "weak": Refit"#;
    let wanted = [
        "far cannot refit: it is not in full supply",
        "front cannot refit: it is in an enemy zone of control",
        "late cannot refit: there are not enough replacements",
    ];
    assert_eq!(warnings(&game, orders), wanted);
    play(&mut game, orders, "");
    let strengths: Vec<u8> = game
        .view(BLUE)
        .units
        .iter()
        .map(|unit| unit.strength)
        .collect();
    assert_eq!(strengths, [30, 30, 60, 60]);
}

#[test]
fn a_halted_march_is_warned_of_and_a_fixed_unit_is_not() {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (4, 0)),
        (id: "b", kind: Infantry, at: (0, 0), fixed: true),
    ]"#;
    let mut game = start("", blue, &format!("mines: [(4, 1)], {DISTANT_ENEMY}"));
    play(&mut game, r#""a": Move(path: [(4, 1), (4, 2)])"#, "");
    assert_eq!(
        warnings(&game, ""),
        ["a was halted on its way to (4, 2), and waits"]
    );
    assert!(warnings(&game, r#""a": Resume"#).is_empty());
}
