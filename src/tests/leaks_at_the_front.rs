//! A unit that is seen gives away no more than its level of contact allows.

use super::{decision, latest_record, play, random_scenario::RandomScenario, scenario, skirmish, try_order};
use crate::{
    ai::Player,
    game::Game,
    knowledge::{Film, Report, SideView},
    model::{Battle, BattleKind, Change, Decision, Order, Plan, Side, UnitId},
    resolver::Event,
};

const BLUE: Side = Side::First;
const RED: Side = Side::Second;

fn all_that_blue_gets(game: &Game) -> (SideView, Vec<Film>) {
    (game.view(BLUE), game.films(Some(BLUE)).unwrap().1)
}

/// Two games in which one red unit at the front differs, as `fields` say.
fn twins(seed: u64, fields: [&str; 2]) -> Option<[Game; 2]> {
    let games = fields.map(|fields| {
        let mut draft = RandomScenario::new(seed);
        let at = draft.spare_red_hex;
        draft.sides[1]
            .1
            .push(format!(r#"(id: "spy", at: {at}, {fields})"#));
        Game::new(&scenario(&draft.text()), seed, Default::default())
    });
    games[0].setup().fog.then_some(games)
}

fn spy(game: &Game) -> UnitId {
    game.view(RED).unit_by_key("spy").unwrap().id
}

fn is_spy(game: &Game, id: UnitId) -> bool {
    id == spy(game) || game.position().unit(id).profile.whole == Some(spy(game))
}

/// A random turn in both games, in which the spy has only the orders that `for_spy` gives it.
fn play_a_turn(games: &mut [Game; 2], seed: u64, for_spy: impl Fn(usize, &Game, &mut Plan)) {
    let blue = decision(&games[0], BLUE, Player::Random, seed);
    let Decision::Plan(red) = decision(&games[0], RED, Player::Random, seed) else {
        unreachable!()
    };
    for (index, game) in games.iter_mut().enumerate() {
        let mut plan = red.clone();
        for unit in game.position().units().filter(|unit| is_spy(game, unit.id)) {
            plan.remove_unit(unit.id);
        }
        if let Some(order @ Order::Move(_)) = red
            .orders
            .get(&spy(game))
            .filter(|_| game.position().unit(spy(game)).profile.parts.is_empty())
        {
            plan.orders.insert(spy(game), order.clone());
        }
        for_spy(index, game, &mut plan);
        game.submit(BLUE, blue.clone()).unwrap();
        game.submit(RED, Decision::Plan(plan)).unwrap();
    }
}

fn battles_of_the_spy(game: &Game) -> Vec<Battle<UnitId>> {
    let events = latest_record(game).event_log.events.clone().into_iter();
    let battles = events.filter_map(|(_, event)| {
        if let Event::Battle(battle) = event {
            Some(*battle)
        } else {
            None
        }
    });
    battles
        .filter(|battle| battle.breakdown.lines().any(|line| is_spy(game, line.who)))
        .collect()
}

/// Whether the spy did anything in the last turn that may rightly show its figures: it fought on the ground, it died,
/// or shells had another effect on it in one game than in the other.
fn has_shown_its_figures(games: &[Game; 2]) -> bool {
    let effects = games.each_ref().map(|game| {
        battles_of_the_spy(game)
            .iter()
            .map(|battle| (battle.kind, battle.column))
            .collect::<Vec<_>>()
    });
    let has_died = |game: &Game| {
        let record = latest_record(game);
        let mut events = record.event_log.events.iter();
        events.any(|(_, event)| matches!(event, Event::Unit(id, Change::Eliminated { .. }) if is_spy(game, *id)))
    };
    effects[0] != effects[1]
        || effects[0].iter().any(|(kind, _)| kind.is_on_the_ground())
        || games.iter().any(has_died)
}

fn blues_contact_with_the_spy(game: &Game) -> Option<bool> {
    let at = game
        .position()
        .units()
        .find(|unit| is_spy(game, unit.id) && unit.at().is_some())?
        .at()?;
    game.view(BLUE)
        .knowledge
        .contacts_at(at)
        .next()
        .map(|(_, contact)| contact.is_blip())
}

#[test]
fn a_unit_at_the_front_shows_no_figure_until_it_fights_on_the_ground() {
    let fields = [
        r#"kind: Infantry, name: "Rifles", attack: 3, defence: 9, strength: 87, quality: 3"#,
        r#"kind: Infantry, name: "Guards", attack: 19, defence: 9, strength: 83, quality: 3, readiness: 95"#,
    ];
    let (mut turns_seen, mut shellings) = (0, 0);
    for seed in 0..80 {
        let Some(mut games) = twins(seed, fields) else {
            continue;
        };
        for _ in 1..games[0].setup().calendar.turns {
            play_a_turn(&mut games, seed, |_, _, _| {});
            if has_shown_its_figures(&games) || games.iter().any(Game::is_over) {
                break;
            }
            assert!(
                all_that_blue_gets(&games[0]) == all_that_blue_gets(&games[1]),
                "seed {seed}"
            );
            turns_seen += usize::from(blues_contact_with_the_spy(&games[0]).is_some());
            shellings += battles_of_the_spy(&games[0]).len();
        }
    }
    assert!(
        turns_seen > 40 && shellings > 0,
        "it was seen in {turns_seen} turns and shelled {shellings} times"
    );
}

#[test]
fn a_blip_at_the_front_shows_nothing_of_splitting() {
    let mut blips = 0;
    for seed in 0..120 {
        let Some(mut games) = twins(seed, ["kind: Infantry, size: 3, parts: 3"; 2]) else {
            continue;
        };
        let was_blip = blues_contact_with_the_spy(&games[0]) == Some(true);
        play_a_turn(&mut games, seed, |index, game, plan| {
            plan.split.extend((index == 1).then(|| spy(game)))
        });
        let at = RandomScenario::new(seed).spare_red_hex;
        let record = latest_record(&games[0]);
        let mut reports = record.event_log.films[BLUE].iter();
        let is_identified = reports.any(
            |(_, report)| matches!(report, Report::Contact(_, contact, _) if contact.at == at && !contact.is_blip()),
        );
        if was_blip && !is_identified && !has_shown_its_figures(&games) {
            assert!(
                all_that_blue_gets(&games[0]) == all_that_blue_gets(&games[1]),
                "seed {seed}"
            );
            blips += 1;
        }
    }
    assert!(blips >= 5, "only {blips} blips split");
}

#[test]
fn fire_shows_neither_side_the_figures_of_the_other() {
    let shelled = |guns: u32, strength: u32| {
        let blue = format!(
            r#"units: [(id: "a", kind: Infantry, at: (2, 3)), (id: "guns", kind: Artillery, at: (1, 3), attack: {guns})]"#
        );
        let red = format!(
            r#"units: [(id: "x", kind: Infantry, at: (4, 3), defence: 9, strength: {strength})]"#
        );
        let mut game = skirmish("", &blue, &red, "dice: Fixed(4)", 1);
        play(&mut game, r#""guns": Fire(target: (4, 3))"#, "");
        game
    };
    let usual = shelled(20, 87);
    let film = |game: &Game, side| game.film(Some(side), 1).unwrap().film;
    assert!(film(&usual, BLUE).iter().any(
        |(_, report)| matches!(report, Report::Battle(it) if it.kind == BattleKind::Bombardment)
    ));
    assert_eq!(film(&usual, BLUE), film(&shelled(20, 83), BLUE));
    assert_eq!(film(&usual, RED), film(&shelled(21, 87), RED));
}

#[test]
fn a_blip_cannot_be_counted_by_who_leaves_it_or_dies_in_it() {
    let blue = r#"units: [(id: "a", kind: Infantry, at: (2, 3)), (id: "guns", kind: Artillery, at: (1, 3), attack: 90)]"#;
    let [first_leaves, second_leaves] = ["x", "y"].map(|leaver| {
        let red = r#"units: [(id: "x", kind: Infantry, at: (4, 3)), (id: "y", kind: Infantry, at: (4, 3))]"#;
        let mut game = skirmish("", blue, red, "", 1);
        play(&mut game, "", &format!("{leaver:?}: Move(path: [(5, 3), (6, 3)])"));
        all_that_blue_gets(&game)
    });
    assert_eq!(first_leaves, second_leaves);
    let [first_dies, none_dies] = [40, 90].map(|strength| {
        let red = format!(r#"units: [(id: "x", kind: Infantry, at: (4, 3), strength: {strength}), (id: "y", kind: Infantry, at: (4, 3))]"#);
        let mut game = skirmish("", blue, &red, "dice: Fixed(6), tables: (losses: (eliminated_below: 39))", 1);
        play(&mut game, r#""guns": Fire(target: (4, 3))"#, "");
        assert_eq!(game.view(RED).units[0].at().is_none(), strength == 40);
        all_that_blue_gets(&game)
    });
    assert_eq!(first_dies, none_dies);
}

#[test]
fn a_unit_picked_up_far_off_cannot_be_told_from_a_stranger() {
    let blue =
        r#"units: [(id: "a", kind: Infantry, at: (2, 1)), (id: "b", kind: Infantry, at: (2, 8))]"#;
    let red =
        r#"units: [(id: "x", kind: Infantry, at: (3, 1)), (id: "y", kind: Infantry, at: (7, 8))]"#;
    let [same_unit, stranger] = ["x", "y"].map(|returner| {
        let mut game = skirmish("", blue, red, "turns: 9, dice: Fixed(1)", 1);
        play(
            &mut game,
            r#""a": Attack(target: (3, 1), intensity: Probe)"#,
            "",
        );
        play(
            &mut game,
            "",
            r#""x": Move(path: [(4, 1), (5, 1), (6, 1), (7, 1)])"#,
        );
        play(&mut game, "", r#""x": Move(to: (7, 8))"#);
        play(&mut game, "", "");
        try_order(&mut game, BLUE, "Plan()").unwrap();
        try_order(
            &mut game,
            RED,
            &format!("Plan(orders: {{{returner:?}: Move(path: [(6, 8), (5, 8), (4, 8)])}})"),
        )
        .unwrap();
        all_that_blue_gets(&game)
    });
    assert_eq!(same_unit.0.knowledge.live_contacts().count(), 1);
    assert_eq!(same_unit, stranger);
}
