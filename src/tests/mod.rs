//! Tests that cut across modules, and the helpers that all tests share.

pub mod campaigns;
mod films;
pub mod in_history;

mod authoring;
mod cases;
mod computer;
mod docs;
mod history;
mod large_inputs;
mod layers;
mod leaks;
mod planning;
mod properties;
mod random_scenario;
mod reactive;
mod referee;
mod sight;
mod standing;
mod story;
mod sturdiness;
mod tiled_import;

use std::{collections::BTreeSet, sync::Arc};

use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;

use crate::{
    ai::Player,
    cli::film::{self, Entry},
    film::Timeline,
    game::{Chronicle, Game, Options, TurnRecord, read_decision},
    knowledge::SideView,
    model::{Battle, Decision, Plan, Side, UnitId},
    resolver::Event,
    rng::Rng,
    ron_file::Source,
    scenario::{Recipe, Scenario, file::Rules},
};

pub use self::sturdiness::with_a_number_changed;

const BLUE: Side = Side::First;
const RED: Side = Side::Second;

/// The size of the map in a `skirmish`.
const SKIRMISH_COLUMNS: usize = 16;
const SKIRMISH_ROWS: usize = 10;

/// Makes a property test try the same cases on every run.
fn seeded(cases: u32) -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1944),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::with_cases(cases)
    }
}

pub fn scenario(text: &str) -> Scenario {
    Scenario::parse(Source::new("scenario", text)).unwrap_or_else(|problems| panic!("{problems}"))
}

pub fn generated(
    rules: Rules,
    (width, height): (usize, usize),
    units: usize,
    seed: u64,
) -> Scenario {
    let recipe = Recipe {
        width,
        height,
        units,
        seed,
        rules,
    };
    scenario(&recipe.text().unwrap())
}

/// A built-in battle after some decisions.
pub fn under_way(id: &str, player: Player, decisions: usize) -> Game {
    let built_in = Scenario::find(id.as_ref()).unwrap();
    let mut game = Game::new(&built_in, 1, Options::default());
    for _ in 0..decisions {
        let Some(&side) = game.awaiting().first() else {
            break;
        };
        game.submit(side, decision(&game, side, player, 1)).unwrap();
    }
    game
}

/// A WEGO game of 6 turns on a clear map, unless the arguments say otherwise. Each string holds
/// fields of its part of a scenario file.
pub fn skirmish(map: &str, blue: &str, red: &str, settings: &str, seed: u64) -> Game {
    let clear_rows = vec![".".repeat(SKIRMISH_COLUMNS); SKIRMISH_ROWS];
    let rows = default_field(map, "rows", &format!("{clear_rows:?}"));
    let rules = default_field(settings, "rules", "Wego");
    let turns = default_field(settings, "turns", "6");
    let format = default_field(settings, "format", "1");
    let text = format!(
        r#"({format} name: "Case", {rules} {turns} map: ({rows} {map}),
            sides: [(id: "blue", {blue}), (id: "red", {red})], {settings})"#
    );
    Game::new(&scenario(&text), seed, Options::default())
}

/// The field as RON, or nothing if `fields` gives it already.
fn default_field(fields: &str, name: &str, value: &str) -> String {
    if fields.contains(&format!("{name}:")) {
        String::new()
    } else {
        format!("{name}: {value},")
    }
}

/// Submits a decision that is written as in an order file. The error is the reason for a refusal.
pub fn try_order(game: &mut Game, side: Side, decision: &str) -> Result<(), String> {
    game.check_awaited(side)
        .map_err(|refused| refused.to_string())?;
    let decision = read_decision(Source::new("order", decision), &game.view(side))
        .map_err(|problems| problems.to_string())?;
    game.submit(side, decision)
        .map_err(|refused| refused.to_string())
}

/// Plays a turn from the `orders` of two plans.
pub fn play(game: &mut Game, blue: &str, red: &str) {
    for (side, orders) in [(BLUE, blue), (RED, red)] {
        try_order(game, side, &plan_text(orders)).unwrap_or_else(|refusal| panic!("{refusal}"));
    }
}

/// An order file with only these `orders`.
fn plan_text(orders: &str) -> String {
    format!("Plan(orders: {{{orders}}})")
}

fn read_plan(text: &str, view: &SideView) -> Plan {
    into_plan(read_decision(Source::new("plan", text), view).unwrap())
}

fn into_plan(decision: Decision) -> Plan {
    match decision {
        Decision::Plan(plan) => plan,
        Decision::Go(_) | Decision::Deploy(..) | Decision::Resign => {
            panic!("{decision:?} is not a plan")
        }
    }
}

/// What a player would decide. Its random numbers depend on the side's id, and not on whether the
/// side is first or second in the file.
pub fn decision(game: &Game, side: Side, player: Player, seed: u64) -> Decision {
    let view = game.view(side);
    let id_hash = u64::from(crc32fast::hash(view.setup.sides[side].key.as_bytes()));
    let turn = u64::from(view.turn);
    let earlier_decisions = game.latest_decisions() as u64;
    // The shifts give each number bits of its own.
    let mut rng = Rng::seed_from_u64(seed ^ turn ^ (id_hash << 16) ^ (earlier_decisions << 48));
    player.decide(&view, &mut rng)
}

/// Plays a game out, calling `inspect` after every decision.
pub fn play_out(game: &mut Game, player: Player, seed: u64, mut inspect: impl FnMut(&mut Game)) {
    while let Some(&side) = game.awaiting().first() {
        game.submit(side, decision(game, side, player, seed))
            .unwrap_or_else(|refused| panic!("{refused}"));
        inspect(game);
    }
}

pub fn save_and_load(game: &mut Game) {
    *game = Game::from_bytes(&game.to_bytes().unwrap()).unwrap();
}

pub fn history(game: &Game) -> Vec<Arc<TurnRecord>> {
    (1..=game.latest_turn())
        .map(|turn| game.record(turn).unwrap())
        .collect()
}

pub fn latest_record(game: &Game) -> Arc<TurnRecord> {
    game.record(game.latest_turn()).unwrap()
}

pub fn timeline(game: &Game, side: Side, turn: u16) -> Timeline {
    Chronicle::new(Some(side)).timeline(game, turn).unwrap()
}

fn latest_events(game: &Game) -> Vec<Event> {
    let record = latest_record(game);
    let events = &record.event_log.events;
    events.iter().map(|(_, event)| event.clone()).collect()
}

fn latest_battles(game: &Game) -> Vec<Battle<UnitId>> {
    let mut battles = Vec::new();
    for event in latest_events(game) {
        if let Event::Battle(battle) = event {
            battles.push(*battle);
        }
    }
    battles
}

/// What `hexreel film` prints of the latest turn, if there is one.
pub fn latest_entries(game: &Game, side: Option<Side>) -> Vec<Entry> {
    match game.record(game.latest_turn()) {
        Ok(record) => film::entries(game, &record, side).unwrap(),
        Err(_) => Vec::new(),
    }
}

/// A side's opening view with all its films folded in.
pub fn folded_view(game: &Game, side: Side) -> SideView {
    let (mut view, films) = game.films(Some(side)).unwrap();
    for film in &films {
        view.fold(film);
    }
    view
}

/// The words by which a game's films name what happened.
fn words_in_films(game: &Game) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for record in history(game) {
        for entry in film::entries(game, &record, None).unwrap() {
            for field in ["kind", "order", "battle", "result", "why"] {
                if let Some(word) = entry.json[field].as_str() {
                    words.insert(word.to_owned());
                }
            }
        }
    }
    words
}

/// `wanted` is a list of words with spaces between them.
fn assert_has_every_word(seen: &BTreeSet<String>, wanted: &str) {
    let missing: Vec<&str> = wanted
        .split(' ')
        .filter(|word| !seen.contains(*word))
        .collect();
    assert!(missing.is_empty(), "never seen: {missing:?}");
}
