//! A unit that is seen gives away no more than its level of contact allows.
//!
//! These tests play two games that differ only in one red unit at the front, the subject.

use super::all_that_blue_gets;
use crate::{
    ai::Player,
    game::Game,
    knowledge::Report,
    model::{Battle, BattleKind, Change, Decision, Hex, Order, Plan, Unit, UnitId},
    resolver::Event,
    tests::{
        BLUE, RED, decision, into_plan, latest_battles, latest_events, latest_record,
        random_scenario::RandomScenario,
    },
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
