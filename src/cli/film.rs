//! `hexreel film`: a turn's events, in truth or as one side saw them.

use serde_json::{Value, json};

use super::{Outcome, film_json};
use crate::{
    game::{Game, TurnRecord},
    model::{Side, Stamp},
    rules::{Event, Position},
    view::{Report, narrate},
};

/// One event, for programs and for people.
pub struct Entry {
    pub json: Value,
    pub text: String,
}

/// The turn asked for, or else the latest with any event.
pub fn record(game: &Game, side: Option<Side>, turn: Option<u16>) -> Result<&TurnRecord, String> {
    let latest = game.history().last().ok_or("no turn has been played yet")?;
    let Some(turn) = turn else {
        return Ok(game.history().iter().rfind(|record| !entries(game, record, side).is_empty()).unwrap_or(latest));
    };
    let record = game.history().iter().find(|record| record.turn == turn);
    record.ok_or_else(|| format!("there is no film of turn {turn}; the films are of turns 1 to {}", latest.turn))
}

pub fn print(game: &Game, side: Option<Side>, turn: Option<u16>, as_json: bool) -> Outcome {
    if turn.is_none() && game.history().is_empty() {
        return Ok(if as_json { "" } else { "No turn has been played yet.\n" }.to_owned());
    }
    let record = record(game, side, turn)?;
    let lines =
        entries(game, record, side).into_iter().map(|entry| if as_json { entry.json.to_string() } else { entry.text });
    Ok(lines.map(|line| line + "\n").collect())
}

pub fn entries(game: &Game, record: &TurnRecord, side: Option<Side>) -> Vec<Entry> {
    let calendar = &game.stage().calendar;
    let stamped = |stamp: Stamp, fields: Value, text: String| {
        let json = json!({"time": calendar.timestamp(record.turn, stamp.slice()), "phase": stamp.phase(), "slice": stamp.slice()});
        Entry {
            json: super::json::merged(json, fields),
            text: format!("{}  {text}", calendar.clock(record.turn, stamp.slice().into())),
        }
    };
    let Some(side) = side else {
        let events = record
            .chronicle
            .events
            .iter()
            .filter(|(_, event)| !matches!(event, Event::Deed(deed) if deed.is_bookkeeping()));
        return events
            .map(|(stamp, event)| {
                stamped(*stamp, film_json::event(event, game.position()), sentence(event, game.position()))
            })
            .collect();
    };
    let mut view = game.view_before(side, record.turn);
    let reports = record.chronicle.films[side].iter().filter_map(|(stamp, report)| {
        let is_told = !matches!(report, Report::Deed(deed) if deed.is_bookkeeping());
        let entry = is_told.then(|| stamped(*stamp, film_json::report(report, &view), narrate::report(report, &view)));
        view.apply(report);
        entry
    });
    reports.collect()
}

fn sentence(event: &Event, position: &Position) -> String {
    let (stage, name) = (&position.stage, |id| position.unit(id).name());
    match event {
        Event::Unit(id, change) => format!("{} {}", name(*id), narrate::change(change, stage)),
        Event::Battle(battle) => format!("{} (rolled {})", narrate::battle(battle, stage), battle.roll),
        Event::Fired { at, firers, .. } => narrate::blind_fire(firers.iter().map(|&id| name(id)), *at, stage),
        Event::Feature { feature, stands } => narrate::feature(*feature, *stands, stage),
        Event::Mission(mission) => narrate::mission(mission, mission.asset.map(name), stage),
        Event::Stores(side, stores) => format!("{}: {}", stage.sides[*side].name, narrate::stores(stores)),
        Event::Objective { index, holder } => narrate::objective(*index, *holder, stage),
        Event::Deed(deed) => narrate::deed(deed, name, stage).unwrap_or_default(),
        Event::TurnBegan(turn) => format!("Turn {turn} is next"),
        Event::GameOver(verdict) => verdict.headline(stage),
    }
}
