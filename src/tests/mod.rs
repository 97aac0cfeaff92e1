//! Tests that cut across modules.

mod authoring;
mod cases;
mod computer;
mod docs;
pub mod history;
mod layers;
mod leaks;
mod leaks_at_the_front;
mod planning;
mod properties;
mod random_scenario;
mod reactive;
mod referee;
mod sight;
mod sturdiness;

use std::{collections::BTreeSet, sync::Arc};

use rand::SeedableRng;

pub use self::sturdiness::with_a_number_changed;
use crate::{
    ai::Player,
    cli::film::{self, Entry},
    game::{Game, TurnRecord, read_decision},
    knowledge::SideView,
    model::{Decision, Side},
    rng::Rng,
    ron_file::Source,
    scenario::{Recipe, Scenario, file::Rules},
};

pub fn scenario(text: &str) -> Scenario {
    Scenario::parse(Source::new("scenario", text)).unwrap_or_else(|problems| panic!("{problems}"))
}

pub fn generated(
    rules: Rules,
    (width, height): (usize, usize),
    units: usize,
    seed: u64,
) -> Scenario {
    scenario(
        &Recipe {
            width,
            height,
            units,
            seed,
            rules,
        }
        .text()
        .unwrap(),
    )
}

/// A built-in battle after some decisions.
pub fn under_way(id: &str, player: Player, decisions: usize) -> Game {
    let mut game = Game::new(&Scenario::find(id.as_ref()).unwrap(), 1, Default::default());
    for _ in 0..decisions {
        let Some(&side) = game.awaiting().first() else {
            break;
        };
        game.submit(side, decision(&game, side, player, 1)).unwrap();
    }
    game
}

/// A game on a clear map of 16 by 10 hexes, unless `map` says otherwise. Each argument is fields of its part of a
/// scenario file.
pub fn skirmish(map: &str, blue: &str, red: &str, settings: &str, seed: u64) -> Game {
    let default = |fields: &str, name: &str, value: &str| {
        if fields.contains(&format!("{name}:")) {
            String::new()
        } else {
            format!("{name}: {value},")
        }
    };
    let rows = default(map, "rows", &format!("{:?}", vec![".".repeat(16); 10]));
    let (rules, turns) = (
        default(settings, "rules", "Wego"),
        default(settings, "turns", "6"),
    );
    let text = format!(
        r#"(format: 1, name: "Case", {rules} {turns} map: ({rows} {map}),
            sides: [(id: "blue", {blue}), (id: "red", {red})], {settings})"#
    );
    Game::new(&scenario(&text), seed, Default::default())
}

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
    for (side, orders) in Side::BOTH.into_iter().zip([blue, red]) {
        try_order(game, side, &format!("Plan(orders: {{{orders}}})"))
            .unwrap_or_else(|refusal| panic!("{refusal}"));
    }
}

/// What a player would decide, by a whim that depends on the side's id and not on its seat.
pub fn decision(game: &Game, side: Side, player: Player, seed: u64) -> Decision {
    let view = game.view(side);
    let name = crc32fast::hash(view.setup.sides[side].key.as_bytes());
    let earlier = game.latest_decisions() as u64;
    let mut rng =
        Rng::seed_from_u64(seed ^ u64::from(name) << 16 ^ u64::from(view.turn) ^ earlier << 48);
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

/// What `hexreel film` prints of the latest turn, if there is one.
pub fn latest_entries(game: &Game, side: Option<Side>) -> Vec<Entry> {
    game.record(game.latest_turn())
        .map_or(Vec::new(), |record| {
            film::entries(game, &record, side).unwrap()
        })
}

/// A side's opening view with all its films folded in.
pub fn folded_view(game: &Game, side: Side) -> SideView {
    let (mut view, films) = game.films(Some(side)).unwrap();
    for film in &films {
        view.fold(film);
    }
    view
}

/// Collects the words by which a game's films name what happened.
pub fn note_words(seen: &mut BTreeSet<String>, game: &Game) {
    let film = history(game)
        .into_iter()
        .flat_map(|record| film::entries(game, &record, None).unwrap());
    for event in film {
        let words = ["kind", "order", "battle", "result", "why"]
            .into_iter()
            .filter_map(|field| event.json[field].as_str());
        seen.extend(words.map(str::to_owned));
    }
}
