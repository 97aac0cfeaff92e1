//! The computer opponent, the staff and the rehearsal.

use rand::SeedableRng;

use super::{decision, generated, play_out, random_scenario::Draft, scenario, skirmish, under_way};
use crate::{
    ai::{
        Match, Player, confidence,
        rehearsal::{self, Guess, Outlook},
        staff_plan,
    },
    game::{Game, read_decision, write_decision},
    knowledge::SideView,
    model::{Decision, Hex, Order, Plan, Side, Stance, UnitId, Work},
    progress::Progress,
    rng::Rng,
    ron_file::Source,
    scenario::file::Rules,
};

const LEVELS: [Player; 3] = [Player::Easy, Player::Normal, Player::Hard];

fn plan(text: &str, view: &SideView) -> Plan {
    let Ok(Decision::Plan(plan)) = read_decision(Source::new("plan", text), view) else {
        panic!("{text}")
    };
    plan
}

fn orders(game: &Game) -> Vec<Order> {
    let Decision::Plan(plan) = decision(game, Side::First, Player::Normal, 1) else {
        unreachable!()
    };
    plan.orders.into_values().collect()
}

#[test]
fn hidden_units_and_the_games_seed_change_neither_the_computers_plan_nor_a_rehearsal() {
    let blue = r#"units: [(id: "a", kind: Armour, at: (4, 4), attack: 14), (id: "g", kind: Artillery, at: (3, 4))]"#;
    let hidden = [
        (r#"(id: "x", kind: Hq, at: (15, 9))"#, 1),
        (
            r#"(id: "b", kind: Armour, at: (8, 4), attack: 90), (id: "c", kind: Infantry, at: (9, 0))"#,
            2,
        ),
    ];
    let [one, other] = hidden.map(|(hidden, seed)| {
        let red = format!(
            r#"units: [(id: "d", kind: Infantry, at: (5, 4), strength: {}), {hidden}]"#,
            40 * seed
        );
        let game = skirmish(
            "",
            blue,
            &red,
            r#"objectives: [(at: (8, 4), points: 5, held_by: "red")]"#,
            seed,
        );
        let view = game.view(Side::First);
        let attack = plan(
            r#"Plan(orders: {"a": Attack(target: (5, 4), advance: true)})"#,
            &view,
        );
        let rehearsed = (
            rehearsal::film(&view, &attack, &Guess::Advances),
            Outlook::of(&view, &attack, &Guess::Strikes, &Progress::default()),
        );
        (
            LEVELS.map(|level| decision(&game, Side::First, level, 1)),
            rehearsed,
        )
    });
    assert_eq!(one, other);
}

#[test]
fn a_rehearsal_gives_the_chances_of_the_combat_table_and_can_be_called_off() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (4, 4), attack: 12)]"#;
    let view = skirmish(
        "",
        blue,
        r#"units: [(id: "d", kind: Infantry, at: (5, 4))]"#,
        "fog: false",
        1,
    )
    .view(Side::First);
    let (attack, target) = (
        plan(
            r#"Plan(orders: {"a": Attack(target: (5, 4), advance: true)})"#,
            &view,
        ),
        Hex::new(5, 4),
    );
    let outlook = Outlook::of(&view, &attack, &Guess::Holds, &Progress::default()).unwrap();
    // At 2:1, three rolls in six drive the defenders out.
    assert!(
        (outlook.takes[&target] - 0.5).abs() < 0.1 && outlook.trials == 200,
        "{outlook:?}"
    );
    let stopped = Progress::default();
    stopped.cancel();
    assert_eq!(Outlook::of(&view, &attack, &Guess::Holds, &stopped), None);
}

#[test]
fn a_sketched_enemy_goes_where_it_is_sent() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (4, 4))]"#;
    let mut view = skirmish(
        "",
        blue,
        r#"units: [(id: "d", kind: Infantry, at: (6, 4))]"#,
        "",
        1,
    )
    .view(Side::First);
    let (contact, goal) = (
        view.knowledge.live_contacts().next().unwrap().0,
        Hex::new(5, 3),
    );
    view.fold(&rehearsal::film(
        &view,
        &Plan::default(),
        &Guess::Sketch([(contact, goal)].into()),
    ));
    assert_eq!(view.knowledge.contacts[&contact].at, goal);
}

#[test]
fn a_plan_is_the_same_on_any_number_of_cores() {
    let game = under_way("crossroads", Player::Rush, 4);
    let [alone, shared] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| decision(&game, Side::First, Player::Hard, 1))
    });
    assert_eq!(alone, shared);
}

#[test]
fn every_level_plays_legally_to_the_end_under_both_rule_sets() {
    for (rules, level) in [Rules::Wego, Rules::Reactive]
        .into_iter()
        .flat_map(|rules| LEVELS.map(|level| (rules, level)))
    {
        let mut game = Game::new(
            &generated(rules, (12, 8), 10, level as u64),
            1,
            Default::default(),
        );
        play_out(&mut game, level, 1, |_| {});
        assert_eq!(game.verify(), Ok(()));
    }
}

#[test]
fn normal_beats_rush_from_either_seat() {
    for (rules, side) in [Rules::Wego, Rules::Reactive]
        .into_iter()
        .flat_map(|rules| Side::BOTH.map(|side| (rules, side)))
    {
        let player = |view: &SideView| {
            if view.side == side {
                Player::Normal
            } else {
                Player::Rush
            }
        };
        let played = Match::play(
            &generated(rules, (16, 12), 20, 1),
            Default::default(),
            1,
            |view, rng| Some(player(view).decide(view, rng)),
        );
        assert_eq!(played.unwrap().winner(), Some(side), "{rules:?}");
    }
}

#[test]
fn it_masses_with_fire_support_and_bridges_a_river() {
    let goal = r#"objectives: [(at: (5, 4), points: 5, held_by: "red")]"#;
    let blue = r#"units: [(id: "a", kind: Armour, at: (4, 4)), (id: "b", kind: Armour, at: (4, 5)), (id: "g", kind: Artillery, at: (2, 4), attack: 8)]"#;
    let assault = orders(&skirmish(
        "",
        blue,
        r#"units: [(id: "d", kind: Infantry, at: (5, 4))]"#,
        goal,
        1,
    ));
    assert!(
        matches!(
            assault[..],
            [
                Order::Attack { .. },
                Order::Attack { .. },
                Order::Fire { .. }
            ]
        ),
        "{assault:?}"
    );

    let river: Vec<String> = (0..10)
        .map(|row| format!("((2, {row}), [NE, SE])"))
        .collect();
    let (map, blue) = (
        format!("rivers: [{}]", river.join(", ")),
        r#"units: [(id: "e", kind: Engineer, at: (2, 4))]"#,
    );
    let crossing = orders(&skirmish(
        &map,
        blue,
        r#"units: [(id: "d", kind: Infantry, at: (15, 9))]"#,
        goal,
        1,
    ));
    assert!(
        matches!(crossing[..], [Order::Work(Work::Pontoon(_))]),
        "{crossing:?}"
    );
}

#[test]
fn it_blows_a_bridge_before_a_stronger_enemy() {
    let (map, blue) = (
        "rivers: [((4, 4), [NE, SE])], bridges: [((4, 4), [SE])]",
        r#"units: [(id: "e", kind: Engineer, at: (4, 4))]"#,
    );
    let settings = r#"fog: false, objectives: [(at: (2, 4), points: 5, held_by: "blue")]"#;
    let given = orders(&skirmish(
        map,
        blue,
        r#"units: [(id: "d", kind: Armour, at: (6, 5), attack: 20)]"#,
        settings,
        1,
    ));
    assert!(
        matches!(given[..], [Order::Work(Work::Demolish(_))]),
        "{given:?}"
    );
}

#[test]
fn hard_gives_ground_when_outmatched_but_holds_an_objective() {
    let stance = |attack: u16, objective: &str| {
        let blue = r#"units: [(id: "a", kind: Infantry, at: (4, 4))]"#;
        let red = format!(r#"units: [(id: "d", kind: Armour, at: (5, 4), attack: {attack})]"#);
        let settings =
            format!(r#"fog: false, objectives: [(at: {objective}, points: 5, held_by: "blue")]"#);
        let game = skirmish("", blue, &red, &settings, 1);
        let Decision::Plan(plan) = decision(&game, Side::First, Player::Hard, 1) else {
            unreachable!()
        };
        plan.stances.into_values().next().unwrap_or(Stance::Defend)
    };
    assert_eq!(
        [
            stance(4, "(15, 9)"),
            stance(20, "(15, 9)"),
            stance(20, "(4, 4)")
        ],
        [Stance::Defend, Stance::Withdraw, Stance::Hold]
    );
}

#[test]
fn the_staff_write_orders_only_for_those_named() {
    let view = under_way("crossroads", Player::Idle, 0).view(Side::First);
    let ids: Vec<UnitId> = view.on_map().map(|(unit, _)| unit.id).collect();
    let draft = Plan {
        orders: [(ids[0], Order::DigIn)].into(),
        ..Plan::default()
    };
    let written = staff_plan(
        &view,
        &draft,
        &ids[1..3],
        &mut Rng::seed_from_u64(1),
        &Progress::default(),
    );
    assert_eq!(
        (
            written.orders.keys().copied().collect::<Vec<_>>(),
            &written.orders[&ids[0]]
        ),
        (ids[..3].to_vec(), &Order::DigIn)
    );
    assert_eq!(view.refusals(&written), []);
}

#[test]
fn the_interval_is_wilsons() {
    assert_eq!(
        [confidence(65, 100), confidence(10, 10)]
            .map(|ends| ends.map(|share| (share * 1000.0).round())),
        [[553.0, 736.0], [722.0, 1000.0]]
    );
}

#[test]
fn every_level_copes_with_fuel_ammunition_and_landings() {
    for level in LEVELS {
        let bridgehead = under_way("bridgehead", level, 4);
        assert!(
            bridgehead.view(Side::First).stores.fuel.left.is_some()
                && bridgehead.latest_turn() == 2
        );
    }
    let afloat = |game: &Game| {
        game.view(Side::First)
            .on_map()
            .filter(|&(_, at)| game.setup().map.is_water(at))
            .count()
    };
    let before = afloat(&under_way("caen", Player::Idle, 0));
    for level in [Player::Normal, Player::Hard] {
        assert!(
            afloat(&under_way("caen", level, 2)) < before,
            "{level:?} landed nobody"
        );
    }
}

#[test]
fn every_decision_written_as_an_order_file_reads_back_the_same() {
    let odd_id = r#"units: [(id: "a \"b\" \\ é\u{202e}", kind: Infantry, at: (1, 1))]"#;
    let odd = skirmish(
        "",
        odd_id,
        r#"units: [(id: "d", kind: Infantry, at: (9, 9))]"#,
        "",
        1,
    );
    let wego = (0..12).map(|seed| {
        Game::new(
            &scenario(&Draft::new(seed).text()),
            seed,
            Default::default(),
        )
    });
    let reactive = (0..12).map(super::reactive::random_game);
    for mut game in wego.chain(reactive).chain([odd]) {
        while let Some(&side) = game.awaiting().first() {
            let view = game.view(side);
            let decided = decision(&game, side, Player::Random, 1);
            let text = write_decision(&decided, &view);
            assert_eq!(
                read_decision(Source::new("advice", &text), &view)
                    .ok()
                    .as_ref(),
                Some(&decided),
                "{text}"
            );
            game.submit(side, decided).unwrap();
        }
    }
}
