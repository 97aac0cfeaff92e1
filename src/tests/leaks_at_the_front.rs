//! A unit that is seen gives away no more than its level of contact allows.
//!
//! The random tests play two games that differ only in one red unit at the front, the subject.

use super::{
    BLUE, RED, decision, into_plan, latest_battles, latest_events, latest_record,
    leaks::all_that_blue_gets, play, random_scenario::RandomScenario, skirmish,
};
use crate::{
    ai::Player,
    game::Game,
    knowledge::{Film, Report},
    model::{Battle, BattleKind, Change, Decision, Hex, Order, Plan, Side, Unit, UnitId},
    resolver::Event,
};

const SUBJECT_KEY: &str = "spy";

fn game_with_subject(seed: u64, fields: &str) -> Game {
    let mut scenario = RandomScenario::new(seed);
    let red = &mut scenario.sides[RED];
    let at = red.spare_hex;
    red.units
        .push(format!(r#"(id: "{SUBJECT_KEY}", at: {at}, {fields})"#));
    scenario.start(seed)
}

fn subject(game: &Game) -> UnitId {
    game.view(RED).unit_by_key(SUBJECT_KEY).unwrap().id
}

/// Whether a unit is the subject or one of its parts.
fn is_subject(game: &Game, id: UnitId) -> bool {
    let subject = subject(game);
    id == subject || game.position().unit(id).profile.whole == Some(subject)
}

/// Random plans for both sides, to be played in both games.
#[derive(Clone)]
struct Plans {
    blue: Plan,
    red: Plan,
}

impl Plans {
    fn random(game: &Game, seed: u64) -> Self {
        Self {
            blue: into_plan(decision(game, BLUE, Player::Random, seed)),
            red: into_plan(decision(game, RED, Player::Random, seed)),
        }
    }

    /// The plans with nothing for the subject but its move, and not even that if it can split.
    fn with_a_quiet_subject(&self, game: &Game) -> Self {
        let mut quiet = self.clone();
        for unit in game.position().units() {
            if is_subject(game, unit.id) {
                quiet.red.remove_unit(unit.id);
            }
        }
        let subject = subject(game);
        let can_split = !game.position().unit(subject).profile.parts.is_empty();
        if !can_split && let Some(order @ Order::Move(_)) = self.red.orders.get(&subject) {
            quiet.red.orders.insert(subject, order.clone());
        }
        quiet
    }

    fn play(self, game: &mut Game) {
        game.submit(BLUE, Decision::Plan(self.blue)).unwrap();
        game.submit(RED, Decision::Plan(self.red)).unwrap();
    }
}

fn subjects_battles(game: &Game) -> Vec<Battle<UnitId>> {
    let mut battles = latest_battles(game);
    battles.retain(|battle| {
        battle
            .breakdown
            .lines()
            .any(|line| is_subject(game, line.who))
    });
    battles
}

/// The kind and the column of each of the subject's battles.
fn subjects_odds(game: &Game) -> Vec<(BattleKind, usize)> {
    subjects_battles(game)
        .iter()
        .map(|battle| (battle.kind, battle.column))
        .collect()
}

fn has_subject_died(game: &Game) -> bool {
    latest_events(game).iter().any(|event| match event {
        Event::Unit(id, Change::Eliminated { .. }) => is_subject(game, *id),
        _ => false,
    })
}

/// Whether the last turn may rightly show the subject's figures: it fought on the ground, it died,
/// or shells had another effect on it in one game than in the other.
fn has_shown_its_figures(one: &Game, other: &Game) -> bool {
    let odds = subjects_odds(one);
    odds != subjects_odds(other)
        || odds.iter().any(|(kind, _)| kind.is_on_the_ground())
        || has_subject_died(one)
        || has_subject_died(other)
}

/// What Blue has in the subject's hex.
#[derive(PartialEq)]
enum ContactLevel {
    Unseen,
    Blip,
    Identified,
}

fn subjects_hex(game: &Game) -> Option<Hex> {
    game.position()
        .units()
        .filter(|unit| is_subject(game, unit.id))
        .find_map(Unit::at)
}

fn contact_with_subject(game: &Game) -> ContactLevel {
    let Some(at) = subjects_hex(game) else {
        return ContactLevel::Unseen;
    };
    let view = game.view(BLUE);
    match view.knowledge.contacts_at(at).next() {
        None => ContactLevel::Unseen,
        Some((_, contact)) if contact.is_blip() => ContactLevel::Blip,
        Some(_) => ContactLevel::Identified,
    }
}

#[test]
fn a_unit_at_the_front_shows_no_figure_until_it_fights_on_the_ground() {
    let rifles = r#"kind: Infantry, name: "Rifles", attack: 3, defence: 9, strength: 87,
        quality: 3"#;
    let guards = r#"kind: Infantry, name: "Guards", attack: 19, defence: 9, strength: 83,
        quality: 3, readiness: 95"#;
    let mut turns_seen = 0;
    let mut shellings = 0;
    for seed in 0..80 {
        let mut one = game_with_subject(seed, rifles);
        let mut other = game_with_subject(seed, guards);
        if !one.setup().fog {
            continue;
        }
        for _ in 1..one.setup().calendar.turns {
            let plans = Plans::random(&one, seed);
            plans.with_a_quiet_subject(&one).play(&mut one);
            plans.with_a_quiet_subject(&other).play(&mut other);
            if has_shown_its_figures(&one, &other) || one.is_over() || other.is_over() {
                break;
            }
            assert!(
                all_that_blue_gets(&one) == all_that_blue_gets(&other),
                "seed {seed}"
            );
            if contact_with_subject(&one) != ContactLevel::Unseen {
                turns_seen += 1;
            }
            shellings += subjects_battles(&one).len();
        }
    }
    assert!(
        turns_seen > 40 && shellings > 0,
        "it was seen in {turns_seen} turns and shelled {shellings} times"
    );
}

#[test]
fn a_blip_at_the_front_shows_nothing_of_splitting() {
    let fields = "kind: Infantry, size: 3, parts: 3";
    let mut blips = 0;
    for seed in 0..120 {
        let mut whole = game_with_subject(seed, fields);
        let mut split = game_with_subject(seed, fields);
        if !whole.setup().fog {
            continue;
        }
        let at = RandomScenario::new(seed).sides[RED].spare_hex;
        let was_blip = contact_with_subject(&whole) == ContactLevel::Blip;

        let plans = Plans::random(&whole, seed);
        plans.with_a_quiet_subject(&whole).play(&mut whole);
        let mut splitting = plans.with_a_quiet_subject(&split);
        splitting.red.split.insert(subject(&split));
        splitting.play(&mut split);

        if was_blip && !has_blue_identified(&whole, at) && !has_shown_its_figures(&whole, &split) {
            assert!(
                all_that_blue_gets(&whole) == all_that_blue_gets(&split),
                "seed {seed}"
            );
            blips += 1;
        }
    }
    assert!(blips >= 5, "only {blips} blips split");
}

/// Whether Blue identified anything in a hex at any moment of the last turn.
fn has_blue_identified(game: &Game, at: Hex) -> bool {
    let record = latest_record(game);
    let film = &record.event_log.films[BLUE];
    film.iter().any(|(_, report)| match report {
        Report::Contact(_, contact, _) => contact.at == at && !contact.is_blip(),
        _ => false,
    })
}

#[test]
fn fire_shows_neither_side_the_figures_of_the_other() {
    let blues_film = film_of_shelling(BLUE, 20, 87);
    assert!(blues_film.iter().any(|(_, report)| is_bombardment(report)));
    assert_eq!(blues_film, film_of_shelling(BLUE, 20, 83));
    assert_eq!(film_of_shelling(RED, 20, 87), film_of_shelling(RED, 21, 87));
}

fn is_bombardment(report: &Report) -> bool {
    matches!(report, Report::Battle(battle) if battle.kind == BattleKind::Bombardment)
}

/// Blue's guns with this `attack` shell a red unit of this `strength`.
fn film_of_shelling(viewer: Side, attack: u32, strength: u32) -> Film {
    let blue = observer_and_guns(attack);
    let red = format!(
        r#"units: [(id: "x", kind: Infantry, at: (4, 3), defence: 9, strength: {strength})]"#
    );
    let mut game = skirmish("", &blue, &red, "dice: Fixed(4)", 1);
    play(&mut game, r#""guns": Fire(target: (4, 3))"#, "");
    game.film(Some(viewer), 1).unwrap().film
}

/// Blue units that can detect and shell (4, 3).
fn observer_and_guns(attack: u32) -> String {
    format!(
        r#"units: [
            (id: "a", kind: Infantry, at: (2, 3)),
            (id: "guns", kind: Artillery, at: (1, 3), attack: {attack}),
        ]"#
    )
}

#[test]
fn a_blip_cannot_be_counted_by_who_leaves_it_or_dies_in_it() {
    let first_leaves = after_one_of_two_leaves("x");
    let second_leaves = after_one_of_two_leaves("y");
    assert_eq!(
        all_that_blue_gets(&first_leaves),
        all_that_blue_gets(&second_leaves)
    );

    let first_dies = after_two_are_shelled(40);
    let none_dies = after_two_are_shelled(90);
    assert!(first_dies.view(RED).units[0].at().is_none());
    assert!(none_dies.view(RED).units[0].at().is_some());
    assert_eq!(
        all_that_blue_gets(&first_dies),
        all_that_blue_gets(&none_dies)
    );
}

fn after_one_of_two_leaves(leaver: &str) -> Game {
    let red = r#"units: [
        (id: "x", kind: Infantry, at: (4, 3)),
        (id: "y", kind: Infantry, at: (4, 3)),
    ]"#;
    let mut game = skirmish("", &observer_and_guns(90), red, "", 1);
    let leave = format!("{leaver:?}: Move(path: [(5, 3), (6, 3)])");
    play(&mut game, "", &leave);
    game
}

fn after_two_are_shelled(first_strength: u32) -> Game {
    let red = format!(
        r#"units: [
            (id: "x", kind: Infantry, at: (4, 3), strength: {first_strength}),
            (id: "y", kind: Infantry, at: (4, 3)),
        ]"#
    );
    let settings = "dice: Fixed(6), tables: (losses: (eliminated_below: 39))";
    let mut game = skirmish("", &observer_and_guns(90), &red, settings, 1);
    play(&mut game, r#""guns": Fire(target: (4, 3))"#, "");
    game
}

#[test]
fn a_unit_picked_up_far_off_cannot_be_told_from_a_stranger() {
    let same_unit = all_that_blue_gets(&after_one_comes_into_sight("x"));
    let stranger = all_that_blue_gets(&after_one_comes_into_sight("y"));
    assert_eq!(same_unit.view.knowledge.live_contacts().count(), 1);
    assert_eq!(same_unit, stranger);
}

/// Blue fights "x", which then joins "y" out of sight. One of the two comes forward from there.
fn after_one_comes_into_sight(mover: &str) -> Game {
    let blue = r#"units: [
        (id: "a", kind: Infantry, at: (2, 1)),
        (id: "b", kind: Infantry, at: (2, 8)),
    ]"#;
    let red = r#"units: [
        (id: "x", kind: Infantry, at: (3, 1)),
        (id: "y", kind: Infantry, at: (7, 8)),
    ]"#;
    let probe = r#""a": Attack(target: (3, 1), intensity: Probe)"#;
    let withdraw = r#""x": Move(path: [(4, 1), (5, 1), (6, 1), (7, 1)])"#;
    let come_forward = format!("{mover:?}: Move(path: [(6, 8), (5, 8), (4, 8)])");
    let mut game = skirmish("", blue, red, "turns: 9, dice: Fixed(1)", 1);
    play(&mut game, probe, "");
    play(&mut game, "", withdraw);
    play(&mut game, "", r#""x": Move(to: (7, 8))"#);
    play(&mut game, "", "");
    play(&mut game, "", &come_forward);
    game
}
