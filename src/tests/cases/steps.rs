//! The steps of a rule case: decisions to make, and what to expect of them.

use ron::value::RawValue;
use serde::Deserialize;
use serde_json::Value;

use super::patterns::{Purpose, check_ids, check_spelling, expect, fits};
use crate::{
    cli::show,
    game::Game,
    model::Side,
    tests::{BLUE, RED, latest_entries, try_order},
};

/// `tests/cases/README.md` says what each means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    Turn {
        blue: Option<Box<RawValue>>,
        red: Option<Box<RawValue>>,
    },
    Order(String, Box<RawValue>),
    Refuses(String, Box<RawValue>, String),
    Events(Value, Vec<Value>),
    Reports(String, Value, Vec<Value>),
    Unit(String, Value),
    Shows(Value),
    Knows(String, Value),
}

impl Step {
    pub fn run(&self, game: &mut Game) -> Result<(), String> {
        self.check_patterns(game)?;
        match self {
            Self::Turn { blue, red } => {
                try_order(
                    game,
                    BLUE,
                    blue.as_deref().map_or("Plan()", RawValue::get_ron),
                )?;
                try_order(
                    game,
                    RED,
                    red.as_deref().map_or("Plan()", RawValue::get_ron),
                )
            }
            Self::Order(key, decision) => try_order(game, side(game, key), decision.get_ron()),
            Self::Refuses(key, decision, reason) => {
                let outcome = try_order(game, side(game, key), decision.get_ron());
                expect_refusal(outcome, reason)
            }
            Self::Events(filter, wanted) => expect_events(latest_film(game, None), filter, wanted),
            Self::Reports(key, filter, wanted) => {
                let film = latest_film(game, Some(side(game, key)));
                expect_events(film, filter, wanted)
            }
            Self::Unit(id, wanted) => expect_unit(game, id, wanted),
            Self::Shows(wanted) => expect(wanted, &show::json(game, None)),
            Self::Knows(key, wanted) => expect(wanted, &show::json(game, Some(side(game, key)))),
        }
    }

    fn check_patterns(&self, game: &Game) -> Result<(), String> {
        match self {
            Self::Turn { .. } | Self::Order(..) | Self::Refuses(..) => Ok(()),
            Self::Events(filter, wanted) | Self::Reports(_, filter, wanted) => {
                check_spelling(filter, Purpose::Filter)?;
                check_ids(filter, game)?;
                check_spelling(&Value::Array(wanted.clone()), Purpose::Expectation)
            }
            Self::Unit(_, wanted) | Self::Shows(wanted) | Self::Knows(_, wanted) => {
                check_spelling(wanted, Purpose::Expectation)
            }
        }
    }
}

fn side(game: &Game, key: &str) -> Side {
    game.setup()
        .side_by_key(key)
        .expect("the sides are blue and red")
}

pub fn latest_film(game: &Game, side: Option<Side>) -> Vec<Value> {
    latest_entries(game, side)
        .into_iter()
        .map(|entry| entry.json)
        .collect()
}

fn expect_refusal(outcome: Result<(), String>, reason: &str) -> Result<(), String> {
    let Err(refusal) = outcome else {
        return Err("the decision was accepted".to_owned());
    };
    // The lines that quote the decision would match anything in it.
    let mut explanation = refusal.lines().filter(|line| !line.contains(" | "));
    if explanation.any(|line| line.contains(reason)) {
        Ok(())
    } else {
        Err(format!("refused for another reason: {refusal}"))
    }
}

fn expect_events(mut film: Vec<Value>, filter: &Value, wanted: &[Value]) -> Result<(), String> {
    film.retain(|event| fits(filter, event));
    expect(&Value::Array(wanted.to_vec()), &Value::Array(film))
}

fn expect_unit(game: &Game, id: &str, wanted: &Value) -> Result<(), String> {
    let shown = show::json(game, None);
    let units = shown["units"].as_array().unwrap();
    let assets = shown["assets"].as_array().unwrap();
    match units.iter().chain(assets).find(|unit| unit["id"] == id) {
        Some(unit) => expect(wanted, unit),
        None => Err(format!("{id} is not listed")),
    }
}
