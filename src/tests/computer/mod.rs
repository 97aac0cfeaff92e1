//! The computer opponent, the staff and the rehearsal.

mod deployment;
mod general;
mod intents;
mod reactive;
mod schemes;
mod second_edition;
mod stories;
mod tactics;

use super::{
    decision, generated, into_plan, play_out, random_scenario::RandomScenario,
    reactive::random_game, read_plan, skirmish, under_way,
};
use crate::{
    ai::{
        Match, Player, confidence, plan_the_rest,
        rehearsal::{self, Guess, Outlook},
    },
    game::{Game, read_decision, write_decision},
    knowledge::SideView,
    model::{Hex, Order, Plan, Side, UnitId},
    progress::Progress,
    ron_file::Source,
    scenario::file::Rules,
};

const LEVELS: [Player; 3] = [Player::Easy, Player::Normal, Player::Hard];
const RULE_SETS: [Rules; 2] = [Rules::Wego, Rules::Reactive];

/// A plan in which the unit "a" attacks (5, 4).
fn attack_plan(view: &SideView) -> Plan {
    let text = r#"Plan(orders: {"a": Attack(target: (5, 4), advance: true)})"#;
    read_plan(text, view)
}

fn blues_plan(game: &Game, player: Player) -> Plan {
    into_plan(decision(game, Side::First, player, 1))
}

fn outlook(view: &SideView, plan: &Plan, guess: &Guess) -> Outlook {
    Outlook::of(view, plan, guess, &Progress::default()).unwrap()
}

/// Blue sees one red unit, but neither its strength nor the `hidden` units behind it.
fn game_with_secrets(strength: u8, hidden: &str, seed: u64) -> Game {
    let blue = r#"units: [
        (id: "a", kind: Armour, at: (4, 4), attack: 14),
        (id: "g", kind: Artillery, at: (3, 4)),
    ]"#;
    let seen = format!(r#"(id: "d", kind: Infantry, at: (5, 4), strength: {strength})"#);
    let red = format!("units: [{seen}, {hidden}]");
    let settings = r#"objectives: [(at: (8, 4), points: 5, held_by: "red")]"#;
    skirmish("", blue, &red, settings, seed)
}

#[test]
fn hidden_units_and_the_games_seed_change_neither_the_computers_plan_nor_a_rehearsal() {
    let few = r#"(id: "x", kind: Hq, at: (15, 9))"#;
    let many = r#"(id: "b", kind: Armour, at: (8, 4), attack: 90),
        (id: "c", kind: Infantry, at: (9, 0))"#;
    let one = game_with_secrets(40, few, 1);
    let other = game_with_secrets(80, many, 2);
    for level in LEVELS {
        assert_eq!(blues_plan(&one, level), blues_plan(&other, level));
    }

    let one = one.view(Side::First);
    let other = other.view(Side::First);
    let attack = attack_plan(&one);
    assert_eq!(
        rehearsal::film(&one, &attack, &Guess::Advances),
        rehearsal::film(&other, &attack, &Guess::Advances)
    );
    assert_eq!(
        outlook(&one, &attack, &Guess::Strikes),
        outlook(&other, &attack, &Guess::Strikes)
    );
}

#[test]
fn a_rehearsal_gives_the_chances_of_the_combat_table_and_can_be_called_off() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (4, 4), attack: 12)]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (5, 4))]"#;
    let view = skirmish("", blue, red, "fog: false", 1).view(Side::First);
    let attack = attack_plan(&view);
    let outlook = outlook(&view, &attack, &Guess::Holds);
    assert_eq!(outlook.trials, 200);
    // At 2:1, three rolls in six drive the defenders out.
    let chance = outlook.takes[&Hex::new(5, 4)];
    assert!((chance - 0.5).abs() < 0.1, "{outlook:?}");

    let stopped = Progress::default();
    stopped.cancel();
    assert_eq!(Outlook::of(&view, &attack, &Guess::Holds, &stopped), None);
}

#[test]
fn a_sketched_enemy_goes_where_it_is_sent() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (4, 4))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (6, 4))]"#;
    let mut view = skirmish("", blue, red, "", 1).view(Side::First);
    let (contact, _) = view.knowledge.live_contacts().next().unwrap();
    let goal = Hex::new(5, 3);
    let sketch = Guess::Sketch([(contact, goal)].into());
    let film = rehearsal::film(&view, &Plan::default(), &sketch);
    view.fold(&film);
    assert_eq!(view.knowledge.contacts[&contact].at, goal);
}

#[test]
fn a_plan_is_the_same_on_any_number_of_cores() {
    let game = under_way("crossroads", Player::Rush, 4);
    assert_eq!(plan_on_threads(&game, 1), plan_on_threads(&game, 3));
}

fn plan_on_threads(game: &Game, threads: usize) -> Plan {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
    let pool = builder.build().unwrap();
    pool.install(|| blues_plan(game, Player::Hard))
}

#[test]
fn every_level_plays_legally_to_the_end_under_both_rule_sets() {
    for rules in RULE_SETS {
        for level in LEVELS {
            let scenario = generated(rules, (12, 8), 10, level as u64);
            let mut game = Game::new(&scenario, 1, Default::default());
            play_out(&mut game, level, 1, |_| {});
            assert_eq!(game.verify(), Ok(()));
        }
    }
}

#[test]
fn every_level_plays_random_stories_legally_to_the_end() {
    for (seed, level) in (0..9).zip(LEVELS.into_iter().cycle()) {
        let mut game = RandomScenario::of_format(2, seed).start(seed);
        play_out(&mut game, level, seed, |_| {});
        assert_eq!(game.verify(), Ok(()));
    }
}

#[test]
fn normal_beats_rush_from_either_seat() {
    for rules in RULE_SETS {
        let scenario = generated(rules, (16, 12), 20, 2);
        for side in Side::BOTH {
            let played = Match::play(&scenario, Default::default(), 1, |view, rng| {
                if view.side == side {
                    Some(Player::Normal.decide(view, rng))
                } else {
                    Some(Player::Rush.decide(view, rng))
                }
            });
            assert_eq!(played.unwrap().winner(), Some(side), "{rules:?}");
        }
    }
}

#[test]
fn the_staff_write_orders_only_for_those_named() {
    let view = under_way("crossroads", Player::Idle, 0).view(Side::First);
    let ids: Vec<UnitId> = view.on_map().map(|(unit, _)| unit.id).collect();
    let draft = Plan {
        orders: [(ids[0], Order::DigIn)].into(),
        ..Plan::default()
    };
    let named = ids[..3].iter().copied().collect();
    let written = plan_the_rest(&view, &draft, &named, &Progress::default());
    let ordered: Vec<UnitId> = written.orders.keys().copied().collect();
    assert_eq!(ordered, ids[..3]);
    assert_eq!(written.orders[&ids[0]], Order::DigIn);
    assert_eq!(view.refusals(&written), []);
}

#[test]
fn the_interval_is_wilsons() {
    assert_eq!(confidence(65, 100).map(thousandths), [553.0, 736.0]);
    assert_eq!(confidence(10, 10).map(thousandths), [722.0, 1000.0]);
}

fn thousandths(share: f64) -> f64 {
    (share * 1000.0).round()
}

#[test]
fn every_level_copes_with_fuel_ammunition_and_landings() {
    for level in LEVELS {
        let bridgehead = under_way("bridgehead", level, 4);
        assert!(bridgehead.view(Side::First).stores.fuel.left.is_some());
        assert_eq!(bridgehead.latest_turn(), 2);
    }
    let before = units_afloat(&under_way("caen", Player::Idle, 0));
    for level in [Player::Normal, Player::Hard] {
        let after = units_afloat(&under_way("caen", level, 2));
        assert!(after < before, "{level:?} landed nobody");
    }
}

fn units_afloat(game: &Game) -> usize {
    game.view(Side::First)
        .on_map()
        .filter(|&(_, at)| game.setup().map.is_water(at))
        .count()
}

#[test]
fn every_decision_written_as_an_order_file_reads_back_the_same() {
    for seed in 0..12 {
        assert_decisions_read_back(RandomScenario::new(seed).start(seed));
        assert_decisions_read_back(RandomScenario::of_format(2, seed).start(seed));
        assert_decisions_read_back(random_game(seed));
    }
    let odd_id = r#"units: [(id: "a \"b\" \\ é\u{202e}", kind: Infantry, at: (1, 1))]"#;
    let red = r#"units: [(id: "d", kind: Infantry, at: (9, 9))]"#;
    assert_decisions_read_back(skirmish("", odd_id, red, "", 1));
}

/// Plays a game out at random, writing and reading every decision.
fn assert_decisions_read_back(mut game: Game) {
    while let Some(&side) = game.awaiting().first() {
        let view = game.view(side);
        let decided = decision(&game, side, Player::Random, 1);
        let text = write_decision(&decided, &view);
        let read = read_decision(Source::new("advice", &text), &view).ok();
        assert_eq!(read.as_ref(), Some(&decided), "{text}");
        game.submit(side, decided).unwrap();
    }
}
